"""The traditions that apply to a judgment, and the steps from its text to its citations."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from akn_annotator import Document, Language, Spans

from .citation import Citation
from .definitions import Definitions
from .forms import Form, forms_of
from .provisions import Provisions
from .resolving import Resolver
from .scanning import Scanner
from .spelling import levelled
from .tradition import Tradition
from .wording import Wording

FOLDER = Path(__file__).parent / "traditions"
OF_A_LANGUAGE = "citations.toml"
_SHIPPED = {"european-union": (), "strasbourg": (), "united-states": ("en",), "commonwealth": ("en",), "italy": ("it",)}
"""The shipped traditions in the order in which they are tried, each with the languages for which its file is read."""
_NO_LANGUAGE = FOLDER / "any-language.toml"
_MARGIN = 1000
"""More characters than can lie between two citations that compete for a provision."""
_EARLY = 0.25
"""The largest share of a text that is read by itself, at the risk of reading it again with the rest."""


class Grammar(NamedTuple):
    """All that is needed for the judgments of one language and country."""

    scanner: Scanner
    provisions: Provisions
    wording: Wording
    own_forms: Sequence[Form]
    """The forms in which a header gives the judgment's own citation."""


class _File(NamedTuple):
    tradition: Tradition
    forms: list[Form]
    provisions: Provisions
    wording: Wording


class Finder:
    """Finds citations. `files` are the user's, whose forms are tried first."""

    def __init__(self, languages: Mapping[str, Language], files: Sequence[Path] = ()) -> None:
        self._languages, self._files = languages, tuple(files)
        self._read_files: dict[Path, _File] = {}
        self._grammars: dict[tuple[str, str], Grammar] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """Send a worker only the names of the files. It keeps one finder for them, however often they come."""
        return _finder_for, (tuple((code, tuple(each.folders)) for code, each in self._languages.items()), self._files)

    def find(self, document: Document, sentences: Spans) -> list[Citation]:
        """The judgment's citations, which are disjoint and in the order of the text."""
        return _marked(self._read_citations(document, sentences, len(document.text)))

    def find_before(self, document: Document, sentences: Spans, offset: int) -> list[Citation]:
        """The citations that `find` gives and that start before an offset. An early one spares reading the rest."""
        cut = document.text.find("\n", offset + _MARGIN)
        if 0 <= cut < _EARLY * len(document.text):
            early = [each for each in self._read_citations(document, sentences, cut) if each.start < offset]
            # What a short form refers to may depend on any later citation.
            if all(each.form and not each.form.choose for each in early):
                return _marked(early)
        return [each for each in self.find(document, sentences) if each.start < offset]

    def _read_citations(self, document: Document, sentences: Spans, end: int) -> list[Citation]:
        scanner, provisions, wording, _ = self.grammar(document.language, document.country)
        text = levelled(document.text)
        citations, places = scanner.scan(document, text, end)
        definitions = Definitions(text, citations, wording)
        citations = definitions.with_uses(citations)
        provisions.attach(text, citations, places)
        Resolver(document, text, sentences, definitions, wording).resolve(citations)
        return citations

    def grammar(self, language: str, country: str) -> Grammar:
        if (key := (language, country)) not in (grammars := self._grammars):
            data = self._languages.get(language, Language(language))
            own = self._read(data.file(OF_A_LANGUAGE) or _NO_LANGUAGE)
            shipped = (FOLDER / f"{name}.toml" for name, codes in _SHIPPED.items() if not codes or language in codes)
            files = [*map(self._read, [*self._files, *shipped]), own]
            forms = [
                form
                for file in files
                if not file.tradition.languages or language in file.tradition.languages
                for form in file.forms
                if form.applies_in(country)
            ]
            scanner = Scanner([form for form in forms if not form.is_own], own.provisions.anchors, data.months)
            grammars[key] = Grammar(scanner, own.provisions, own.wording, [form for form in forms if form.is_own])
        return grammars[key]

    def check(self, folders: Iterable[Path] = ()) -> None:
        """Raise UsageError for a fault in the user's files, or in the file of one of these languages' folders."""
        own = (folder / OF_A_LANGUAGE for folder in folders if (folder / OF_A_LANGUAGE).is_file())
        for file in map(self._read, [*self._files, *own]):
            _ = [form.compiled for form in file.forms], file.provisions.compiled, file.wording.compiled
            file.tradition.check()

    def _read(self, path: Path) -> _File:
        if path not in (files := self._read_files):
            tradition = Tradition(path)
            files[path] = _File(tradition, forms_of(tradition), Provisions(tradition), Wording(tradition))
        return files[path]


def _marked(citations: Iterable[Citation]) -> list[Citation]:
    return [citation for citation in citations if citation.is_marked and citation.name_of_class]


@lru_cache(1)
def _finder_for(folders: tuple[tuple[str, tuple[Path, ...]], ...], files: tuple[Path, ...]) -> Finder:
    return Finder({code: Language(code, own) for code, own in folders}, files)
