"""The CPU time of every command and public call, as a ratio to lxml doing the least that the job needs.

    python benchmarks/paths.py FOLDER... [--megabytes 50 500] [--only index report] [--publish KIND URL]

The corpora are copies of the judgments in the folders. Those in a draft of 3.0 are given its final namespace, so
that they are validated too. Commands run whole, from a cold start, with one worker. Each is one call of the Python
API, so the calls that are timed apart are those for single files.
"""

import argparse
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import timeit
from contextlib import chdir, suppress
from itertools import cycle
from pathlib import Path

import akn_annotator as akn
from akn_annotator.akn.dialects import AKN3
from akn_annotator.akn.validate import schemas_by_namespace

SMALL = 100_000
LXML = "from pathlib import Path; from lxml import etree"
SCHEMA = f"{LXML}; schema = etree.XMLSchema(file={str(schemas_by_namespace()[AKN3].path)!r})"
API = "from pathlib import Path; import akn_annotator as akn"
WRITE = "tree.write(Path('out', path.name), encoding='utf-8')"

# Python jobs: the set-up, the folder, and what is done for each path in it.
FLOORS = {
    "parse": (LXML, "marked", "etree.parse(path)"),
    "parse twice": (LXML, "marked", "etree.parse(path); etree.parse(path)"),
    "parse, write": (LXML, "marked", f"tree = etree.parse(path); {WRITE}"),
    "parse, validate": (SCHEMA, "marked", "schema.validate(etree.parse(path))"),
    "whole job": (SCHEMA, "plain", f"tree = etree.parse(path); schema.validate(tree); schema.validate(tree); {WRITE}"),
}
CALLS = {
    "annotate()": ("whole job", (API, "plain", "Path('out', path.name).write_bytes(akn.annotate(path).xml)")),
    "read()": ("parse", (API, "marked", "akn.read(path)")),
    "strip()": ("parse, write", (API, "marked", "Path('out', path.name).write_bytes(akn.strip(path))")),
    "validate()": ("parse, validate", (API, "marked", "akn.validate(path)")),
}
# Each may use what those before it wrote.
COMMANDS = {
    "annotate": ("whole job", "annotate plain -o marked --force --jobs 1"),
    "annotate, nothing stale": ("parse", "annotate plain -o marked --jobs 1"),
    "strip": ("parse, write", "strip marked -o out --jobs 1"),
    "validate": ("parse, validate", "validate marked --jobs 1"),
    "diff": ("parse twice", "diff marked edited --format csv --jobs 1"),
    "index": ("parse", "index marked -o corpus.duckdb --jobs 1"),
    "query": ("parse", "query corpus.duckdb --amount Amount>200GBP --format jsonl"),
    "query --by": ("parse", "query corpus.duckdb --by class"),
    "similar": ("parse", "similar marked/0.xml corpus.duckdb"),
    **{
        f"export {form}": ("parse", f"export marked --format {form} -o out --jobs 1")
        for form in ("csv", "parquet", "jsonl", "turtle", "docbin")
    },
    "report": ("parse", "report marked -o out --jobs 1"),
    "review": ("parse", "review marked -o out/todo.csv --jobs 1"),
    "review --requests": ("parse", "review marked --requests out/requests.jsonl --max-tokens 1000000000 --jobs 1"),
}
# Their work does not grow with a corpus of judgments.
ONE_FILE_COMMANDS = {
    "show": ("parse", "show marked/0.xml"),
    "explain": ("parse", "explain marked/0.xml"),
    "predict": ("parse", "predict marked/0.xml"),
    "evaluate": ("parse", "evaluate marked --model roles-en"),
    "train": ("parse", "train roles marked -o out/roles.model"),
    "models": ("parse", "models"),
    "plugins": ("parse", "plugins"),
    "taxonomy": ("parse", "taxonomy general"),
    "--help": ("parse", "--help"),
}


def valid_judgments(folders):
    for path in sorted(path for folder in folders for path in folder.rglob("*.xml")):
        data = re.sub(rb"(?<=/akn/3\.0)/\w+", b"", path.read_bytes())
        with suppress(akn.InputError):
            if not akn.validate(data):
                yield data


def seconds(*words):
    shutil.rmtree("out", ignore_errors=True)
    Path("out").mkdir()
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([sys.executable, *words], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def cold(setup, folder, job):
    return seconds("-c", f"{setup}\nfor path in sorted(Path({folder!r}).glob('*.xml')): {job}")


def warm(setup, folder, job):
    return min(timeit.repeat(job, f"{setup}; path = Path({folder!r}, '0.xml')", number=5, repeat=10))


def measure(judgments, size, commands, only):
    """Each path's floor and ratio, on at least `size` bytes."""
    Path("plain").mkdir()
    written = 0
    for number, data in enumerate(cycle(judgments)):
        written += Path(f"plain/{number}.xml").write_bytes(data)
        if written >= size:
            break
    ratios, one_file = {}, len(judgments) == 1
    for name, (floor, words) in commands.items():
        if name == "diff":  # equal files would not be compared
            Path("edited").mkdir()
            for path in Path("marked").glob("*.xml"):
                Path("edited", path.name).write_bytes(path.read_bytes().replace(b"role-Law", b"role-Law-2"))
        if name in only or name == "annotate" or not only:
            cost = seconds("-m", "akn_annotator", *words.split())
            ratios[name] = floor, cost / cold(*FLOORS[floor])
    for name, (floor, job) in CALLS.items():
        if name in only or not only:
            run = warm if one_file else cold
            ratios[name] = floor, run(*job) / run(*FLOORS[floor])
    return ratios


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--megabytes", nargs="*", type=int, default=[50, 500])
    parser.add_argument("--only", nargs="+", default=[], help="names in the table; `annotate` always runs")
    parser.add_argument("--publish", nargs=2, action="append", default=[], metavar=("KIND", "URL"))
    args = parser.parse_args()
    commands = COMMANDS | {
        f"publish {kind}": ("parse", f"publish marked --to {kind} {url} --collection bench --force --jobs 1")
        for kind, url in args.publish
    }
    judgments = list(valid_judgments(args.folders))
    small = min(judgments, key=lambda data: abs(len(data) - SMALL))
    runs = [([small], 0, commands | ONE_FILE_COMMANDS), *((judgments, n * 10**6, commands) for n in args.megabytes)]
    columns = []
    for run in runs:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            columns.append(measure(*run, args.only))

    print("| Path | Floor | One file | " + " | ".join(f"{size} MB" for size in args.megabytes) + " |")
    print("|---" * (len(columns) + 2) + "|")
    for name, (floor, _) in columns[0].items():
        cells = (f"{column[name][1]:.1f}" if name in column else "" for column in columns)
        print(f"| `{name}` | {floor} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
