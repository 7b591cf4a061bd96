"""The taxonomies that ship with the package."""

from pathlib import Path

from akn_annotator import hookimpl

FOLDER = Path(__file__).parent


@hookimpl
def register_taxonomies() -> list[Path]:
    return sorted(FOLDER.glob("*.ttl"))
