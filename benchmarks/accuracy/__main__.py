"""Measure the product's accuracy, and write the figures into docs/accuracy.md and the README's table.

    python -m benchmarks.accuracy                    measure all that needs no long training, and write
    python -m benchmarks.accuracy --slow             also cross-validate with whole courts held out
    python -m benchmarks.accuracy --only 'roles*'    take just the measurements with such names, slow or not
    python -m benchmarks.accuracy --check            hold the bounds and compare the pages, as CI does; write nothing

figures.json keeps the last result of each measurement under its name, and supplies those that a run does not take.
A result is refused once the shipped models on which it rests have changed.
`--slow` needs `pip install blingfire nupunkt pysbd` beside the `dev` extra.
"""

import argparse
import sys
from fnmatch import fnmatch

from benchmarks.outside import ROOT, SHARED, MeasurementError

from . import bounds, further, slow
from .pages import differences, rewritten
from .record import read_record, write_record
from .tables import page_tables, readme_tables

PAGES = {"docs/accuracy.md": page_tables, "README.md": readme_tables}


def chosen(options, everything):
    if options.only:
        return [each for each in everything if any(fnmatch(each.name, name) for name in options.only)]
    if options.slow:
        return everything
    return [*bounds.measurements(), *(() if options.check else further.measurements())]


def measure(measurements, record):
    """Put each result into the record, and yield the faults of those that fail."""
    for each in measurements:
        try:
            record[each.name] = each.take()
            print(f"{each.name}:", *(f"{name}={value}" for name, value in record[each.name].items()), flush=True)
        except MeasurementError as error:
            yield f"{each.name}: {error}"


def update_pages(record, *, only_compare):
    """Rewrite the pages, or yield the lines in which they differ from the record."""
    for name, tables in PAGES.items():
        written = (ROOT / name).read_text("utf-8")
        try:
            measured = rewritten(written, tables(record), record)
        except MeasurementError as error:
            yield f"{name}: {error}"
            continue
        if only_compare:
            for old, new in differences(written, measured):
                yield f"{name} is out of date; run `make accuracy`\n- {old}\n+ {new}"
        else:
            (ROOT / name).write_text(measured, "utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--slow", action="store_true")
    parser.add_argument("--only", nargs="+", metavar="PATTERN")
    options = parser.parse_args()
    if not SHARED.is_dir():
        parser.error(f"{SHARED} is absent, and holds the data and check.py")
    everything = [*bounds.measurements(), *further.measurements(), *slow.measurements()]
    if not (measurements := chosen(options, everything)):
        parser.error("no measurement has such a name; benchmarks/accuracy/figures.json lists them")

    record = read_record()
    faults = list(measure(measurements, record))
    if not options.check:
        write_record({each.name: record[each.name] for each in everything if each.name in record})
    if stale := [each.name for each in everything if each.is_stale(record)]:
        faults += [f"not measured on the shipped models; run `make accuracy ARGS='--only {' '.join(stale)}'`"]
    return "\n".join(faults or update_pages(record, only_compare=options.check)) or 0


if __name__ == "__main__":
    sys.exit(main())
