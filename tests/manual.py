"""Follows a page of the manual as a reader would.

A block with a title is a file to save, and a block of shell or Python is run. A block of text right after one is what
it prints, on standard output and standard error together. There, the width of a gap does not count, and `…` stands for
any words or, alone on its line, for any number of lines.
"""

import os
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from tests.support import EXAMPLES, ROOT

PAGES = {path.stem.lower(): path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
BLOCK = re.compile(r'^```(\w+)(?: title="([^\n]+)")?\n(.*?)^```\n(?:\n```text\n(.*?)^```)?', re.DOTALL | re.MULTILINE)
# These install something, or need a cluster or the shared data. Other tests and CI cover them.
NOT_RUN = re.compile(r"^(pip|make|dask|source) |\.\./shared|benchmarks|--scheduler")


class Step(NamedTuple):
    language: str
    title: str
    code: str
    shown: str


def text_of(name):
    return PAGES[name].read_text("utf-8")


def blocks(name, language):
    return [step.code for step in map(Step._make, BLOCK.findall(text_of(name))) if step.language == language]


def steps(name):
    """The files that the page has its reader save, and the examples that can be run here."""
    found = []
    for step in map(Step._make, BLOCK.findall(text_of(name))):
        if step.language == "sh":
            lines = step.code.replace("\\\n", "").splitlines()
            step = step._replace(code="\n".join(line for line in lines if not NOT_RUN.search(line)))
        if step.title or (step.language in ("sh", "python") and step.code):
            found.append(step)
    return found


def table(name, heading):
    """The rows of the page's table whose first column has this heading, without their backticks."""
    [lines] = re.findall(rf"^\| {re.escape(heading)} \|.*\n\|-.*\n((?:\|.*\n)+)", text_of(name), re.MULTILINE)
    return [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines.splitlines()]


def fits(shown, printed):
    def lines(text):
        return [" ".join(line.split()) for line in text.splitlines() if line.strip()]

    def pattern(line):
        return r"(?:.*\n)*" if line == "…" else ".*".join(re.escape(part.strip()) for part in line.split("…")) + "\n"

    return bool(re.fullmatch("".join(map(pattern, lines(shown))), "".join(f"{line}\n" for line in lines(printed))))


class Reader:
    """Somebody who works through one page, in a folder that has only `examples/`."""

    def __init__(self, name, folder, addresses):
        """`addresses` gives the stand-in for each server that the manual names."""
        self.left, self.folder, self.addresses, self.printed = steps(name), folder, addresses, ""
        (folder / "examples").symlink_to(EXAMPLES)

    def follow(self, until=None):
        """Do the remaining steps, or stop before the first that has these words."""
        while self.left and not (until and until in self.left[0].code):
            self._do(self.left.pop(0))
        assert self.left or not until, f"no example has {until!r}"

    def _do(self, step):
        if step.title:
            (self.folder / step.title).write_text(step.code, "utf-8")
            return
        code = step.code
        for named, own in self.addresses.items():
            code = code.replace(named, own)
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(
            ["sh", "-ec", code] if step.language == "sh" else [sys.executable, "-c", code],
            cwd=self.folder,
            env={**os.environ, "PATH": path, "NO_PROXY": "127.0.0.1", "PYTHONUNBUFFERED": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=300,
        )
        assert done.returncode == 0, f"{code}\n{done.stdout}"
        assert not step.shown or fits(step.shown, done.stdout), f"{code}\nshows:\n{step.shown}\nprints:\n{done.stdout}"
        self.printed = done.stdout
