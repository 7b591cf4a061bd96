"""The release's number, and a digest of its code for what changes under one number."""

import hashlib
import os
from functools import cache
from pathlib import Path

__version__ = "0.2.0"


@cache
def code_digest() -> str:
    """A digest of the core's code and templates. Line endings do not count, since a checkout may change them."""
    digest = hashlib.sha256()
    for path in files_of_package(Path(__file__).parent):
        if path.suffix in (".py", ".html"):
            digest.update(path.read_bytes().replace(b"\r", b""))
    return digest.hexdigest()


def files_of_package(folder: Path) -> list[Path]:
    """List the files below a folder, without bytecode, in the same order on every system."""
    found = []
    for inner, folders, names in os.walk(folder):
        folders[:] = sorted(set(folders) - {"__pycache__"})
        found += [Path(inner, name) for name in sorted(names)]
    return found
