"""One judgment from a cold start, as a ratio to importing NumPy and Typer and compiling the schema.

python benchmarks/cold_start.py JUDGMENT.xml
"""

import resource
import statistics
import subprocess
import sys
import tempfile
import time

from akn_annotator.akn.dialects import AKN3
from akn_annotator.akn.validate import schemas_by_namespace

ROUNDS = 15
XSD = str(schemas_by_namespace()[AKN3].path)
FLOOR = f"import numpy, typer; from lxml import etree; etree.XMLSchema(file={XSD!r})"


def clocks():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter(), usage.ru_utime + usage.ru_stime


def seconds(*words):
    before = clocks()
    subprocess.run([sys.executable, *words], check=True, capture_output=True)
    return [end - start for start, end in zip(before, clocks(), strict=True)]


def ratios():
    with tempfile.TemporaryDirectory() as out:
        ours = seconds("-m", "akn_annotator", "annotate", sys.argv[1], "-o", out)
    return [own / floor for own, floor in zip(ours, seconds("-c", FLOOR), strict=True)]


if __name__ == "__main__":
    wall, cpu = map(statistics.median, zip(*(ratios() for _ in range(ROUNDS)), strict=True))
    print(f"wall time: {wall:.2f} times the floor; CPU time: {cpu:.2f}")
