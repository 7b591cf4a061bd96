"""The built-in amounts and the user's own patterns, for one document."""

from functools import partial

from akn_annotator import Document, Poi, Resources

from .finder import Finder
from .pattern_file import LANGUAGES, built_in


def find_all(document: Document, resources: Resources) -> list[Poi]:
    language, country = document.language, document.country
    if language not in LANGUAGES:
        resources.note(f"no amount patterns for language {language}: only unambiguous figures were read")
    finder = resources.keep((__name__, language, country), partial(Finder, built_in(language), country))
    return finder.find(document)
