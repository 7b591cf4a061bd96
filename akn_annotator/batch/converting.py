"""Converting as a job that a batch can run on each file."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path, PurePosixPath

from ..akn.validate import schemas_by_namespace
from ..converting.converter import Converter
from ..converting.facts_file import FactsFile
from ..converting.given_facts import GivenFacts
from ..engine.settings import Settings
from ..errors import UsageError
from ..files.inputs import Input
from ..files.steps import Steps
from ..marks.corrections import Correction
from .fingerprint import check_fingerprint, fingerprint
from .jobs import CONVERT, Job, Product


class Converting(Job):
    """Can be sent to other processes, each of which loads its own plugins."""

    verb = CONVERT
    # With a record of its own, the folder is an ordinary source for `annotate`, even in place.
    record_name = ".akn-converted.sqlite"
    weight = 4  # Word files are packed.

    def __init__(self, settings: Settings, country: str | None, metadata: str | Path | None) -> None:
        self._settings, self._facts = settings, FactsFile(metadata)
        self._country = GivenFacts.of_mapping({"country": country}).country
        self.fingerprint = fingerprint(self._converter.resources)
        self.suffixes = self._converter.suffixes
        if not self.suffixes:
            raise UsageError("no plugin that is enabled gives a reader")

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_converter"}

    @cached_property
    def _converter(self) -> Converter:
        converter = Converter(self._settings)
        check_fingerprint(self.fingerprint, converter.resources)
        return converter

    def output_of(self, file: str) -> str:
        return str(PurePosixPath(file).with_suffix(".xml"))

    def check(self, sources: Iterable[Input], warn: Callable[[str], None]) -> None:
        self._facts.check((source.name for source in sources), warn)

    def prepare(self) -> None:
        for schema in schemas_by_namespace().values():
            schema.compile()

    def recipe_for(self, name: str) -> str:
        return f"{self.fingerprint} {self._given(name)!a}"

    def _given(self, name: str) -> GivenFacts:
        given = self._facts.facts_for(name)
        return replace(given, country=given.country or self._country)

    def apply(self, data: bytes, name: str, corrections: Sequence[Correction]) -> Steps[Product]:
        yield
        result = self._converter.convert(data, name=name, facts=self._given(name))
        return Product(result.xml, notes=result.notes, furniture=len(result.furniture))
