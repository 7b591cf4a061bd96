"""Reading zip archives, within limits that keep a small archive from filling the memory or the disk."""

import io
import os
import zlib
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ..errors import InputError
from .reading import MAX_BYTES, check_size
from .writing import PARTIAL_SUFFIX

MAX_EXPANSION = 100
FREE_MEMBER_BYTES = 10_000_000
FREE_ARCHIVE_BYTES = 100_000_000
"""Up to these sizes, a member and an archive may expand any number of times."""
MAX_LISTING_BYTES = 10_000_000
MAX_DEPTH = 100
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, KeyError, OSError)
_LONG_LISTING = f"its list of members is larger than {MAX_LISTING_BYTES // 10**6} MB, the limit"


class _Bounded(io.FileIO):
    """A file that refuses an oversized member list, which zipfile would load whole before any check could run."""

    listed = False

    def read(self, size: int | None = -1, /) -> bytes:
        if not self.listed and (size or 0) > MAX_LISTING_BYTES:
            raise InputError(f"{_LONG_LISTING}; unpack it first", self.name)
        return super().read(size)

    def __del__(self) -> None:
        self.close()


class _BoundedBytes(io.BytesIO):
    """Bytes in memory that refuse an oversized member list."""

    listed = False

    def read(self, size: int | None = -1, /) -> bytes:
        if not self.listed and (size or 0) > MAX_LISTING_BYTES:
            raise InputError(_LONG_LISTING)
        return super().read(size)


class Archive:
    """A zip archive in memory, such as a Word file. Damage, or a member over the limits, raises InputError."""

    def __init__(self, data: bytes) -> None:
        file, self._size = _BoundedBytes(data), len(data)
        try:
            self._zip = ZipFile(file)
        except _DAMAGE as error:
            raise InputError("it is damaged or cut short") from error
        file.listed = True
        self.names = self._zip.namelist()

    def read(self, name: str) -> bytes:
        member = self._zip.getinfo(name)
        # A false packed size would get a member past the limit on expansion.
        member.compress_size = min(member.compress_size, self._size)
        if cause := _unreadable(member) or _oversize(member):
            raise InputError(cause)
        try:
            return _expand(self._zip, member)
        except (*_DAMAGE, OverflowError) as error:
            raise InputError("it is damaged") from error


def list_members(path: Path, suffixes: tuple[str, ...]) -> list[tuple[str, str | None]]:
    """List each member's name with the reason, if any, to refuse it. Raises InputError to refuse the archive."""
    try:
        members = [member for member in _open(path).infolist() if not member.filename.endswith(("/", "\\"))]
        size = path.stat().st_size
    except _DAMAGE as error:
        raise InputError(f"cannot read the archive: {getattr(error, 'strerror', None) or error}", path) from error
    wanted = (member for member in members if member.filename.lower().endswith(suffixes) and not _overgrown(member))
    if sum(member.file_size for member in wanted) > max(FREE_ARCHIVE_BYTES, MAX_EXPANSION * size):
        raise InputError(_too_much(FREE_ARCHIVE_BYTES), path)
    return sorted(((member.filename, _refusal(member)) for member in members), key=lambda pair: pair[0])


def size_of_member(path: Path, member: str) -> int:
    """Return a member's unpacked size, or 0 if `read_member` will fail."""
    try:
        return _open(path).getinfo(member).file_size
    except (*_DAMAGE, InputError):
        return 0


def read_member(path: Path, member: str, name: str) -> bytes:
    try:
        archive = _open(path)
        check_size(archive.getinfo(member).file_size, name)
        return _expand(archive, archive.getinfo(member))
    except _DAMAGE as error:
        raise InputError(f"cannot read it from the archive: {error}", name) from error


def _expand(archive: ZipFile, member: ZipInfo) -> bytes:
    with archive.open(member) as file:
        # Only a read of a given length bounds the expansion of a member whose stated size is false.
        return file.read(member.file_size + 1)


def _refusal(member: ZipInfo) -> str | None:
    place = PureWindowsPath(member.filename)
    if place.anchor or ".." in place.parts or PARTIAL_SUFFIX in member.filename:
        return "its path leads out of the archive"
    if len(place.parts) > MAX_DEPTH:
        return f"it is more than {MAX_DEPTH} folders deep, the limit"
    if cause := _unreadable(member):
        return f"{cause}; unpack the archive first"
    return _oversize(member)


def _unreadable(member: ZipInfo) -> str | None:
    if member.flag_bits & 1:
        return "it is encrypted"
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        # zipfile cannot bound the expansion of the other methods.
        return "it is not packed by the usual method, Deflate"
    return None


def _oversize(member: ZipInfo) -> str | None:
    if _overgrown(member):
        too_large = f"it expands to more than {MAX_BYTES // 10**6} MB, the limit"
        return too_large if member.file_size > MAX_BYTES else _too_much(FREE_MEMBER_BYTES)
    return None


def _overgrown(member: ZipInfo) -> bool:
    size = member.file_size
    return size > FREE_MEMBER_BYTES and size > min(MAX_BYTES, MAX_EXPANSION * member.compress_size)


def _too_much(free: int) -> str:
    return f"it expands to over {free // 10**6} MB and {MAX_EXPANSION} times its packed size, the limit"


def _open(path: Path) -> ZipFile:
    status = path.stat()
    # Forked workers would share one position in the file, so each opens its own.
    return _opened(path, os.getpid(), status.st_ino, status.st_size, status.st_ctime_ns)


@lru_cache(maxsize=1)
def _opened(path: Path, *_version: int) -> ZipFile:
    file = _Bounded(path)
    archive = ZipFile(file)
    file.listed = True
    return archive
