"""One digest of all that decides an output, apart from its input and corrections.

Files count by their content and not their place, so that a copy on another machine has the same digest.
"""

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path

from lxml import etree

from ..engine.resources import Resources
from ..errors import UsageError
from ..version import code_digest


def fingerprint(resources: Resources) -> str:
    settings = resources.settings
    parts = {field.name: getattr(settings, field.name) for field in fields(settings)}
    parts |= {
        "code": code_digest(),
        # Their effect is which plugins there are, and in what order.
        "plugin": [[name, *source] for name, source in resources.plugins.sources.items()],
        "enable": None,
        "disable": None,
        "model": [path for path, _ in resources.model_files],
        "taxonomies": resources.taxonomy_sources,
        "languages": [sorted(folder.glob("*.*")) for each in resources.languages.values() for folder in each.folders],
        "schema": [_with_imports(Path(path), []) for path in settings.schema],
        "inputs": resources.plugins.collect("register_inputs", resources=resources),
    }
    return hashlib.sha256(json.dumps(_by_content(parts, {}), sort_keys=True, default=str).encode()).hexdigest()


def check_fingerprint(expected: str, resources: Resources) -> None:
    """Raise UsageError if a worker's resources are not those of the run. An empty digest expects nothing."""
    if expected and expected != fingerprint(resources):
        raise UsageError("a worker has other plugins, models or files than this run; install the same everywhere")


def _by_content(value: object, digests: dict[str, str]) -> object:
    """Any value that names a file stands for that file, in a plugin's own settings too."""
    if isinstance(value, Mapping):
        return {key: _by_content(each, digests) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_by_content(each, digests) for each in value]
    if isinstance(value, str | Path) and os.path.isfile(path := os.fspath(value)) and os.access(path, os.R_OK):  # noqa: PTH113
        if path not in digests:
            with open(path, "rb") as file:  # noqa: PTH123  A Path for each of hundreds of files costs too much.
                digests[path] = hashlib.file_digest(file, "sha256").hexdigest()
        # Taxonomies and plugins are named after their files.
        return [os.path.basename(path), digests[path]]  # noqa: PTH119
    return value


def _with_imports(schema: Path, found: list[Path]) -> list[Path]:
    if schema.is_file() and schema.resolve() not in found:
        found.append(schema.resolve())
        for element in etree.fromstring(schema.read_bytes()).iterfind("*[@schemaLocation]"):
            _with_imports(schema.parent / element.get("schemaLocation", ""), found)
    return found
