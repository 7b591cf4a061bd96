"""Gives the words around each amount, with their side and distance."""

from __future__ import annotations

from typing import TYPE_CHECKING

from akn_annotator import UsageError, hookimpl

if TYPE_CHECKING:
    from collections.abc import Sequence

    from akn_annotator import Context, Document, Poi, Resources

DEFAULT_WORDS = 20


@hookimpl
def check_settings(resources: Resources) -> None:
    options = resources.options("context")
    if unknown := sorted(options.keys() - {"words"}):
        raise UsageError(f"the plugin context has no setting {unknown[0]}; its only setting is words")
    words = options.get("words", DEFAULT_WORDS)
    if type(words) is not int or words < 1:
        raise UsageError(f"the plugin context needs a whole number from 1 up for words, not {words!r}")


@hookimpl
def build_context(document: Document, pois: Sequence[Poi], resources: Resources) -> list[Context]:
    from .window import windows

    return windows(document, pois, resources.options("context").get("words", DEFAULT_WORDS))
