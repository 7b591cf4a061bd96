"""Annotated corpora with known labels, and corrections files as reviewers change them."""

import csv
from functools import cache
from pathlib import Path

from akn_annotator import Annotator, Settings
from akn_annotator.review import read_corrections

from ..support import judgment

PLUGIN = Path(__file__).with_name("known.py")
BUILT_INS = ("sentences", "roles", "amounts", "amount-classes")
KNOWN_FLAGS = ["--plugin", PLUGIN, *(word for name in BUILT_INS for word in ("--disable", name))]


@cache
def annotator(*taxonomy):
    return Annotator(Settings(plugin=[PLUGIN], disable=BUILT_INS, taxonomy=taxonomy))


def add(folder, name, body, *, taxonomy=(), **metadata):
    """Write an annotated judgment into the folder."""
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(annotator(*taxonomy).annotate(judgment(body, **metadata)).xml)
    return path


def corrected(path, corrections_file):
    """The result of applying the file to one annotated judgment. All of it must fit."""
    result = annotator().annotate(path, corrections=[row.correction for row in read_corrections(corrections_file)])
    assert not result.unapplied
    return result


def load(path):
    csv.field_size_limit(10**7)
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(path, rows, delimiter=","):
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)
    return path


def all_text(site):
    return "".join(path.read_text("utf-8") for path in site.rglob("*") if path.is_file())
