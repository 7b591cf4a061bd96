"""The main job: parse, validate, walk, call the hooks, write, validate again."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from threading import Lock

from ..akn.parse import Parsed, parse, serialize
from ..akn.read import has_reviews, read_judgment
from ..akn.strip import remove_marks
from ..akn.validate import Problem, StandardSchema, not_validated, schemas_by_namespace
from ..akn.view import View, view
from ..akn.walk import has_loose_text
from ..akn.write import Writer
from ..errors import InputError, PluginError
from ..files.reading import Source, read_source
from ..files.steps import Steps, finish
from ..marks.corrections import Correction
from ..marks.judgment import Judgment, Mark, Sentence
from ..text.document import Document
from .resources import Resources
from .reviewing import Reviewer
from .settings import Settings
from .stages import assign_labels, describe, mark_up
from .threads import one_thread


@dataclass(frozen=True, eq=False)
class Result:
    """One annotated file. A `documentCollection` may hold several judgments; any other file holds one."""

    xml: bytes
    judgments: Sequence[Judgment]
    notes: Sequence[str] = ()
    """What was left undone, and why."""
    unapplied: Sequence[tuple[Correction, str]] = ()
    """The corrections that no longer fit or that conflict with another, each with the reason."""

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for judgment in self.judgments for sentence in judgment.sentences]

    @property
    def marks(self) -> list[Mark]:
        return [mark for judgment in self.judgments for mark in judgment.marks]

    @property
    def amounts(self) -> list[Mark]:
        return [mark for judgment in self.judgments for mark in judgment.amounts]


class Annotator:
    """Loads plugins, models and schemas once, to annotate any number of files. Wrong settings raise UsageError.

    `plugins` adds objects with hook implementations, by name, to those that the settings give.
    """

    def __init__(self, settings: Settings | None = None, *, plugins: Mapping[str, object] | None = None) -> None:
        self.resources = Resources(settings, plugins)
        self.settings = self.resources.settings
        self.resources.check()
        self._schemas = schemas_by_namespace(self.settings.schema)
        self._busy = Lock()

    def annotate(self, source: Source, *, name: str | None = None, corrections: Sequence[Correction] = ()) -> Result:
        """Annotate a file's bytes, or the file at a path. Raises InputError if the file cannot be annotated."""
        data, name = read_source(source, name)
        with self._busy, one_thread():
            return finish(self.steps(data, name, corrections))

    def steps(self, data: bytes, name: str, corrections: Sequence[Correction] = ()) -> Steps[Result]:
        """Annotate a file step by step. The caller keeps to one thread, and keeps NumPy to one."""
        notes: list[str] = []
        steps = self._steps(data, name, corrections)
        try:
            while True:
                self.resources.notes = notes  # Other files may have taken a step meanwhile.
                yield next(steps)
        except StopIteration as end:
            result: Result = end.value
            return result
        except PluginError as error:
            raise PluginError(error.cause, name) from error.__cause__

    def _steps(self, data: bytes, name: str, corrections: Sequence[Correction]) -> Steps[Result]:
        parsed = parse(data, name)
        schema = self._schemas.get(parsed.dialect.namespace)
        if self.settings.allow_invalid or parsed.is_marked or not isinstance(schema, StandardSchema):
            return (yield from self._annotate(parsed, corrections, self._admit(parsed)))
        # Adding marks mends no fault under this schema. So if the output is valid, the input was too.
        try:
            return (yield from self._annotate(parsed, corrections, []))
        except Exception:
            self._admit(parse(data, name))
            raise

    def _annotate(self, parsed: Parsed, corrections: Sequence[Correction], known: Sequence[Problem]) -> Steps[Result]:
        # There is no pause between two steps that go through the tree, which is then still in the cache.
        judgments, unapplied = yield from self._write_marks(parsed, corrections)
        self._verify(parsed, known)
        return Result(serialize(parsed.root), judgments, tuple(self.resources.notes), unapplied)

    def _write_marks(
        self, parsed: Parsed, corrections: Sequence[Correction]
    ) -> Steps[tuple[list[Judgment], list[tuple[Correction, str]]]]:
        """Return the file's judgments, and the corrections that could not be applied."""
        elements = parsed.judgments
        earlier = [read_judgment(parsed, element) for element in elements] if has_reviews(parsed) else []
        declared_by_publisher = remove_marks(parsed)
        writer = Writer(parsed, declared_by_publisher=declared_by_publisher)
        language, common, is_reviewed = (
            self.settings.language,
            self.resources.common_words,
            bool(earlier or corrections),
        )
        views = [view(each, parsed, language=language, common=common, tables=is_reviewed) for each in elements]
        reviewer = Reviewer([seen.document for seen in views], earlier, corrections, self.resources)
        judgments = []
        for seen in views:
            yield
            judgment = reviewer.correct_marks((yield from self._mark_up(seen)))
            for plugin, task in self.resources.active_tasks:
                yield
                # The task sees what reviewers have decided, so that its other labels can agree with that.
                judgment = reviewer.correct_labels(judgment, task, quietly=True)
                judgment = reviewer.correct_labels(assign_labels(judgment, task, plugin, self.resources), task)
            judgment = describe(reviewer.finish(judgment), self.resources)
            judgments.append(_unmasked(judgment, seen.document))
            judgment.document.forget_tokens()
            yield
            writer.write(seen, judgments[-1])
        return judgments, reviewer.unapplied

    def _mark_up(self, seen: View) -> Steps[Judgment]:
        language = seen.document.language
        if seen.declared_language not in ("", language) and not self.settings.language:
            self.resources.note(
                f"declared as language {seen.declared_language}, but read as {language}, the language of its text"
            )
        return mark_up(seen.document, self.resources)

    def _admit(self, parsed: Parsed) -> list[Problem]:
        schema = self._schemas.get(parsed.dialect.namespace)
        if schema is None:
            self.resources.note(not_validated(parsed))
            return []
        problems = schema.problems(parsed)
        if problems and not self.settings.allow_invalid:
            more = f" (and {len(problems) - 1} more)" if len(problems) > 1 else ""
            advice = "`akn-annotator validate` explains; --allow-invalid annotates it as it is"
            raise InputError(f"invalid: {problems[0].cause}{more} {advice}", parsed.name, problems[0].line)
        if problems:
            self.resources.note("invalid, and annotated as it is because of --allow-invalid")
            if any(has_loose_text(judgment, parsed.dialect) for judgment in parsed.judgments):
                self.resources.note("has text outside any paragraph, in which no sentences or amounts are marked")
        return problems

    def _verify(self, parsed: Parsed, known: Sequence[Problem]) -> None:
        schema = self._schemas.get(parsed.dialect.namespace)
        problems = schema.problems(parsed) if schema else []
        allowed = Counter(problem.fault for problem in known)
        for problem in problems:
            allowed[problem.fault] -= 1
            if allowed[problem.fault] < 0:
                cause = f"not written, since the marks would make it invalid: {problem.cause}"
                raise InputError(cause, parsed.name, problem.line)


def _unmasked(judgment: Judgment, document: Document) -> Judgment:
    """Give a judgment back the struck words that were hidden from the plugins."""
    if judgment.document is document:
        return judgment
    marks = [replace(mark, text=document.text[mark.start : mark.end]) for mark in judgment.marks]
    return replace(judgment, document=document, sentences=replace(judgment.sentences, text=document.text), marks=marks)


def annotate(source: Source, settings: Settings | None = None) -> Result:
    """Annotate one file. For many files with the same settings, make an `Annotator` once."""
    return (Annotator(settings) if settings else _default_annotator()).annotate(source)


@cache
def _default_annotator() -> Annotator:
    return Annotator()
