"""Finds sums of money in English and Italian, and whatever the pattern files of --patterns describe."""

from __future__ import annotations

from typing import TYPE_CHECKING

from akn_annotator import hookimpl

if TYPE_CHECKING:
    from akn_annotator import Document, Poi, Resources


@hookimpl
def find_patterns(document: Document, resources: Resources) -> list[Poi]:
    from .search import find_all

    return find_all(document, resources)


@hookimpl
def check_settings(resources: Resources) -> None:
    if resources.settings.patterns:
        from .domains import check_domains

        check_domains(resources)
