"""Writing a file whole or not at all, and never over one that somebody else wrote."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ..errors import NotOurs, UsageError

PARTIAL_SUFFIX = ".akn-partial"
_OLD_SCRATCH = re.compile(rf"\.\w{{8}}{PARTIAL_SUFFIX}")
"""The scratch folder that a killed Parquet export of release 0.1 left."""
_SCRATCH_SUFFIX = f".scratch{PARTIAL_SUFFIX}"
_in_use: set[str] = set()
"""The names of this process's partial files. A lock keeps out only other processes."""


def claim(path: Path, is_own: Callable[[Path], object], *, overwrite: bool = False) -> None:
    """Raise NotOurs if writing to the path would destroy a file that is not the command's own earlier output.

    `is_own` is asked only about a regular file that is not empty.
    """
    try:
        if overwrite or not path.is_file() or not path.stat().st_size or is_own(path):
            return
    except OSError as error:
        raise UsageError(f"{path} exists and cannot be read: {error.strerror}") from error
    raise refusal_of(path)


def refusal_of(path: object) -> NotOurs:
    return NotOurs(
        f"{path} is not this command's own earlier output, so it is left as it is; write elsewhere, or give --overwrite"
    )


def starts_with(prefix: bytes) -> Callable[[Path], bool]:
    """A test for `claim`, for a format that starts with these bytes."""

    def test(path: Path) -> bool:
        with path.open("rb") as file:
            return file.read(len(prefix)) == prefix

    return test


@contextmanager
def written_whole(path: Path) -> Iterator[BinaryIO]:
    """Write to a hidden file beside `path`, which takes its place only if the block ends without an error."""
    with _partial_file(path.parent) as (partial, file):
        yield file
        file.close()
        partial.replace(path)


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A hidden folder that is removed after the block, or by `remove_leftovers` if the process is killed."""
    with _partial_file(parent) as (partial, _):
        scratch = partial.with_suffix(_SCRATCH_SUFFIX)
        scratch.mkdir(mode=0o700)
        try:
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def _partial_file(folder: Path) -> Iterator[tuple[Path, BinaryIO]]:
    folder.mkdir(parents=True, exist_ok=True)
    partial = folder / f".{os.urandom(8).hex()}{PARTIAL_SUFFIX}"
    _in_use.add(partial.name)
    try:
        with partial.open("wb") as file:
            with suppress(OSError):  # Some network disks have no locks.
                _lock(file)
            yield partial, file
    finally:
        with suppress(OSError):
            partial.unlink()
        _in_use.discard(partial.name)


def _lock(file: BinaryIO) -> None:
    """Raise OSError if another process has the lock. Windows needs none, since it cannot remove an open file."""
    if sys.platform != "win32":
        import fcntl

        fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def is_locked_elsewhere(file: BinaryIO) -> bool:
    """Take a file's lock for as long as it is open, unless another process has it."""
    with suppress(OSError):  # Some network disks have no locks.
        try:
            _lock(file)
        except (BlockingIOError, PermissionError):
            return True
    return False


def remove_leftovers(folder: Path) -> None:
    """Remove the partial files of killed runs, which may hold text that has since been withdrawn."""
    for partial in [path for path in folder.glob(f".*{PARTIAL_SUFFIX}") if path.name not in _in_use]:
        with suppress(OSError):
            if partial.is_file():
                with partial.open("ab") as file:
                    _lock(file)
                shutil.rmtree(partial.with_suffix(_SCRATCH_SUFFIX), ignore_errors=True)
                partial.unlink()
            elif _OLD_SCRATCH.fullmatch(partial.name) and not partial.with_name(partial.stem[1:]).exists():
                shutil.rmtree(partial)
