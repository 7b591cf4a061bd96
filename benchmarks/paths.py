"""The CPU time of every command and public call, as a ratio to lxml doing the least that the job needs.

    python benchmarks/paths.py FOLDER... [--native FOLDER] [--megabytes 50 500] [--only index] [--publish KIND URL]

The corpora are copies of the judgments in the folders. Those in a draft of 3.0 are given its final namespace, so
that they are validated too. Commands run whole, from a cold start, with one worker. Each is one call of the Python
API, so the calls that are timed apart are those for single files.

`convert` is timed on copies of the files under `--native`. Its floor takes the bare text out of each file with the
format's own library, and then parses, validates and writes the XML that `convert` made of it.
"""

import argparse
import re
import resource
import shlex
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
# For each format that `convert` reads: what is imported, and how the bare text of `source` is taken.
BARE_TEXT = {
    "docx": ("from zipfile import ZipFile", "text_of(etree.parse(ZipFile(source).open('word/document.xml')))"),
    "pdf": (
        "from pypdfium2 import PdfDocument",
        "[page.get_textpage().get_text_range() for page in PdfDocument(source)]",
    ),
    "html": ("", "text_of(etree.parse(source, etree.HTMLParser()))"),
    "txt": ("", "source.read_text(errors='replace').split()"),
}
FLOORS |= {
    f"{suffix} text, parse, validate, write": (
        f"{SCHEMA}; text_of = etree.XPath('string()'); {imports}",
        f"from-{suffix}",
        f"source = Path('{suffix}', path.stem + '.{suffix}'); {job}; tree = etree.parse(path); schema.validate(tree);"
        f" {WRITE}",
    )
    for suffix, (imports, job) in BARE_TEXT.items()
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
    "query --cites": ("parse", "query corpus.duckdb --cites 'Human Rights Act 1998' --format jsonl"),
    "awards": ("parse", "awards corpus.duckdb --format csv"),
    "authorities": ("parse", "authorities corpus.duckdb --format csv"),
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


def copy(files, size, folder, suffix):
    """Fill a new folder with at least `size` bytes of these files, or for a size of 0 with one of a usual length."""
    Path(folder).mkdir()
    written = 0
    for number, data in enumerate(cycle(files) if size else [min(files, key=lambda data: abs(len(data) - SMALL))]):
        written += Path(folder, f"{number}.{suffix}").write_bytes(data)
        if written >= size:
            break


def ratio(floor, words):
    return floor, seconds("-m", "akn_annotator", *shlex.split(words)) / cold(*FLOORS[floor])


def measure_converting(natives, size, only):
    ratios = {}
    for suffix, files in natives.items():
        if files and ((name := f"convert {suffix}") in only or not only):
            copy(files, size, suffix, suffix)
            ratios[name] = ratio(
                f"{suffix} text, parse, validate, write", f"convert {suffix} -o from-{suffix} --jobs 1"
            )
    return ratios


def measure(judgments, size, commands, only):
    """Each path's floor and ratio, on at least `size` bytes."""
    copy(judgments, size, "plain", "xml")
    ratios = {}
    for name, (floor, words) in commands.items():
        if name == "diff":  # equal files would not be compared
            Path("edited").mkdir()
            for path in Path("marked").glob("*.xml"):
                Path("edited", path.name).write_bytes(path.read_bytes().replace(b"role-Law", b"role-Law-2"))
        if name in only or name == "annotate" or not only:
            ratios[name] = ratio(floor, words)
    for name, (floor, job) in CALLS.items():
        if name in only or not only:
            run = cold if size else warm
            ratios[name] = floor, run(*job) / run(*FLOORS[floor])
    return ratios


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--native", type=Path, help="a folder with Word, PDF, HTML and text files to convert")
    parser.add_argument("--megabytes", nargs="*", type=int, default=[50, 500])
    parser.add_argument("--only", nargs="+", default=[], help="names in the table; `annotate` always runs")
    parser.add_argument("--publish", nargs=2, action="append", default=[], metavar=("KIND", "URL"))
    args = parser.parse_args()
    commands = COMMANDS | {
        f"publish {kind}": ("parse", f"publish marked --to {kind} {url} --collection bench --force --jobs 1")
        for kind, url in args.publish
    }
    judgments = list(valid_judgments(args.folders))
    natives = {
        suffix: [path.read_bytes() for path in sorted(args.native.rglob(f"*.{suffix}"))]
        for suffix in (BARE_TEXT if args.native else ())
    }
    columns = []
    for size in (0, *(megabytes * 10**6 for megabytes in args.megabytes)):
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            ratios = measure(judgments, size, commands if size else commands | ONE_FILE_COMMANDS, args.only)
            columns.append(ratios | measure_converting(natives, size, args.only))

    print("| Path | Floor | One file | " + " | ".join(f"{size} MB" for size in args.megabytes) + " |")
    print("|---" * (len(columns) + 2) + "|")
    for name, (floor, _) in columns[0].items():
        cells = (f"{column[name][1]:.1f}" if name in column else "" for column in columns)
        print(f"| `{name}` | {floor} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
