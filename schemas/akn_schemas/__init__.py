"""The formats that this project defines: its XML attributes, taxonomies and pattern files."""

from pathlib import Path

FOLDER = Path(__file__).parent
