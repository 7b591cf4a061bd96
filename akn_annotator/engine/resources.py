"""What hooks share for the life of an engine: its settings, and all that plugins have declared."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from ..errors import PluginError, UsageError, advice
from ..marks.kinds import MarkKind, merged_kinds
from ..models.method import Method, Pipeline, Sample
from ..models.model import Model, ModelCard, read_card
from ..models.scores import Scores
from ..models.tasks import AMOUNTS, Task, checked_tasks
from ..taxonomy.courts import names_court
from ..taxonomy.loading import load_taxonomy
from ..taxonomy.tree import Taxonomy
from ..text.document import Document
from ..text.language_codes import is_code, language_code
from ..text.languages import Language, common_words
from .later import LONGEST, Calls, Later
from .plugin_manager import Plugins
from .setting import checked_settings, with_defaults
from .settings import Settings

R = TypeVar("R")
S = TypeVar("S")
T = TypeVar("T")


class Resources:
    """The settings, plugins, languages, taxonomies and models of an engine. Each file is read once, when needed."""

    def __init__(self, settings: Settings | None = None, extra: Mapping[str, object] | None = None) -> None:
        self.plugins = Plugins(settings or Settings(), extra)
        self.settings = self.plugins.completed(settings or Settings())
        self._kept: dict[object, Any] = {}
        self.notes: list[str] = []
        self.calls: Calls | None = None
        """Set while several judgments take turns at each hook."""

    def check(self) -> None:
        """Raise UsageError now for settings that would fail on every judgment."""
        self.plugins.check()
        try:
            _ = self.tasks, self.languages
            for plugin in self.plugins.sources:
                self.options(plugin)
            for _, task in self.active_tasks:
                self.taxonomy_of(task)
            list(self.plugins.answers("check_settings", resources=self))
        except PluginError as error:
            raise UsageError(str(error)) from error
        self.pipeline()
        chosen = self._chosen_taxonomies
        uses: dict[tuple[str, str], Path] = {}
        for path, card in self._user_models:
            self.method(card.task, card.method)
            self._model_at(path)
            self.pipeline(card)
            if (taxonomy := chosen.get(card.taxonomy.kind)) and not _fits(card, taxonomy):
                cause = f"its classes are of the taxonomy {card.taxonomy.name}, not {taxonomy.name}"
                raise UsageError(f"{path}: {cause}; leave out --taxonomy, or train the model for that one")
            if (rival := uses.setdefault((card.taxonomy.kind, card.language), path)) != path:
                raise UsageError(f"{rival} and {path} are both for {card.task} in language {card.language}; give one")

    def options(self, plugin: str) -> Mapping[str, Any]:
        """The plugin's table in the configuration file: checked, and with defaults, if it declares its settings."""
        given = self.settings.plugins.get(plugin, {})
        declared = [setting for owner, setting in self.plugins.declared if owner == plugin and not setting.flag]
        if not declared:
            return given
        return with_defaults(declared, checked_settings(declared, given, f"[plugins.{plugin}]"))

    def keep(self, key: object, make: Callable[[], T]) -> T:
        """Return the value cached under `key`, calling `make` the first time. The cache lasts as long as the engine."""
        if key not in self._kept:
            self._kept[key] = make()
        kept: T = self._kept[key]
        return kept

    def together(
        self, function: Callable[[S, Sequence[T]], Sequence[R]], shared: S, item: T, document: Document
    ) -> R | Later[R]:
        """Answer `split_sentences`, `label_sentences` or `classify` with what `function` gives for the item.

        In a batch, one call may get the items of several documents. No item's result may depend on the others.
        """
        if self.calls is None or len(document.text) > LONGEST:
            return function(shared, [item])[0]
        return self.calls.add(function, shared, item, len(document.text))

    def note(self, message: str) -> None:
        """Say what was left undone in the current file, and why. The summary groups equal notes."""
        if message not in self.notes:
            self.notes.append(message)

    @contextmanager
    def without_notes(self) -> Iterator[None]:
        """Drop the notes that are made inside the `with` block."""
        earlier = len(self.notes)
        yield
        del self.notes[earlier:]

    @cached_property
    def kinds(self) -> dict[str, MarkKind]:
        return merged_kinds(self.plugins.collect("register_kinds"))

    @cached_property
    def tasks(self) -> dict[str, Task]:
        """Every task that can be trained, by name."""
        taken = [name for kind in self.kinds.values() for name in (kind.name, *kind.fields)]
        enabled = [task for _, task in self._enabled_tasks]
        names = {*taken, *(task.name for task in enabled)}
        # Disabling a plugin frees the names of its tasks.
        others = [task for task in self.plugins.collect("register_tasks") if task.name not in names]
        return checked_tasks([*enabled, *others], taken)

    @cached_property
    def active_tasks(self) -> list[tuple[str, Task]]:
        """The tasks of the plugins that are enabled, each with its plugin's name."""
        return [(plugin, self.tasks[task.name]) for plugin, task in self._enabled_tasks]

    @cached_property
    def _enabled_tasks(self) -> list[tuple[str, Task]]:
        enabled = {plugin.name for plugin in self.plugins.all if plugin.enabled}
        answers = self.plugins.answers("register_tasks")
        return [(plugin, task) for plugin, tasks in answers if plugin in enabled for task in tasks]

    def task(self, name: str) -> Task:
        if name not in self.tasks:
            self.plugins.check()
            raise UsageError(f"no plugin declares the task {name}; {advice(name, self.tasks)}")
        return self.tasks[name]

    @cached_property
    def languages(self) -> dict[str, Language]:
        folders: dict[str, list[Path]] = {}
        for folder in map(Path, self.plugins.collect("register_languages", resources=self)):
            if not (folder.is_dir() and (code := language_code(folder.resolve().name)) and is_code(code)):
                raise UsageError(f"{folder}: a language is a folder that is named after its code, such as de")
            folders.setdefault(code, []).append(folder)
        return {code: Language(code, own) for code, own in folders.items()}

    def language(self, code: str) -> Language:
        """Return the language with this code. One that has no folder is returned without files."""
        return self.languages.get(code) or Language(code)

    def from_language(self, code: str, make: Callable[[Language], T]) -> T:
        """Call `make` on the language with this code, and cache the result for this engine."""
        return self.keep((make, code), lambda: make(self.language(code)))

    @cached_property
    def common_words(self) -> dict[str, str]:
        return common_words(self.languages.values())

    @cached_property
    def taxonomy_sources(self) -> dict[str, Path | Taxonomy]:
        """Each registered taxonomy, or its file, by name."""
        given = [*self.plugins.collect("register_taxonomies"), *(task.taxonomy for task in self.tasks.values())]
        sources = (each if isinstance(each, Taxonomy) else Path(each) for each in reversed(given))
        return {s.name if isinstance(s, Taxonomy) else s.stem: s for s in sources if getattr(s, "suffix", True)}

    @cached_property
    def taxonomies(self) -> list[Taxonomy]:
        """The registered taxonomies, in the order of their names."""
        return list(map(self.taxonomy, sorted(self.taxonomy_sources)))

    def taxonomy(self, name: str | Path) -> Taxonomy:
        """A registered taxonomy by its name, or one in a Turtle file."""
        return self.keep((Taxonomy, name), lambda: self._load_taxonomy(name))

    def _load_taxonomy(self, name: str | Path) -> Taxonomy:
        source = self.taxonomy_sources.get(str(name), Path(name))
        if isinstance(source, Taxonomy):
            return source
        if not source.suffix and not source.is_file():
            raise UsageError(f"no taxonomy or .ttl file is called {name}; {advice(str(name), self.taxonomy_sources)}")
        return self.keep(source, lambda: load_taxonomy(source))

    def taxonomy_of(self, task: Task) -> Taxonomy:
        taxonomy = task.taxonomy if isinstance(task.taxonomy, Taxonomy) else self.taxonomy(task.taxonomy)
        if taxonomy.kind != task.kind:
            raise UsageError(f"the taxonomy of the task {task.name} must classify {task.kind}, not {taxonomy.kind}")
        return taxonomy

    def taxonomy_for(self, kind: str, document: Document) -> Taxonomy:
        """Choose a taxonomy: the user's, else that of a user's model, else the court's, else the kind's default."""
        if kind in self._chosen_taxonomies:
            return self._chosen_taxonomies[kind]
        for _, card in self._user_models:
            if card.taxonomy.kind == kind and card.language == document.language:
                return card.taxonomy
        fitting = [taxonomy for taxonomy in self.taxonomies if taxonomy.kind == kind]
        task = next((task for task in self.tasks.values() if task.kind == kind), None)
        for taxonomy in fitting:
            if names_court(taxonomy, document) and self.model((task or AMOUNTS).name, document.language, taxonomy):
                return taxonomy
        if task:
            return self.taxonomy_of(task)
        return fitting[0] if fitting else self.keep((Taxonomy.flat, kind), lambda: Taxonomy.flat(kind, kind))

    @cached_property
    def _chosen_taxonomies(self) -> dict[str, Taxonomy]:
        chosen: dict[str, Taxonomy] = {}
        for taxonomy in map(self.taxonomy, self.settings.taxonomy):
            if (rival := chosen.setdefault(taxonomy.kind, taxonomy)) is not taxonomy:
                raise UsageError(f"{rival.name} and {taxonomy.name} both classify {taxonomy.kind}; give one")
        return chosen

    @cached_property
    def _user_models(self) -> list[tuple[Path, ModelCard]]:
        return [(Path(path), read_card(path)) for path in self.settings.model]

    @cached_property
    def model_files(self) -> list[tuple[Path, ModelCard]]:
        """Each model's file and card: the user's, then the registered ones, then those of the languages."""
        folders = (folder for language in self.languages.values() for folder in language.folders)
        paths = [*self.plugins.collect("register_models"), *(p for f in folders for p in sorted(f.glob("*.model")))]
        return self._user_models + [(Path(path), read_card(path)) for path in paths]

    def is_given(self, model: Model) -> bool:
        """Whether the user named the model's file."""
        return any(self._model_at(path) is model for path, _ in self._user_models)

    def model(self, task: str, language: str, taxonomy: Taxonomy | None = None) -> Model | None:
        model = self.keep((Model, task, language, taxonomy), lambda: self._find_model(task, language, taxonomy))
        kinds = (card.taxonomy.kind for _, card in self._user_models)
        if model and model.card.taxonomy.kind in kinds and not self.is_given(model):
            self.note(f"{model.card.name} was used, since no --model is for {task} in language {language}")
        return model

    def _find_model(self, task: str, language: str, taxonomy: Taxonomy | None) -> Model | None:
        for path, card in self.model_files:
            if (card.task, card.language) == (task, language) and (taxonomy is None or _fits(card, taxonomy)):
                return self._model_at(path)
        return None

    def _model_at(self, path: Path) -> Model:
        return self.keep(path, lambda: Model.load(path))

    @cached_property
    def methods(self) -> list[Method]:
        return self.plugins.collect("register_methods", resources=self)

    def method(self, task: str, name: str | None = None) -> Method:
        """Return the task's method of this name, or else its default, which installing a method never changes."""
        return self.keep((Method, task, name), lambda: self._find_method(task, name))

    def _find_method(self, task: str, name: str | None) -> Method:
        declared = self.task(task)
        known = {method.name: method for method in reversed(self.methods) if method.task in (task, declared.family)}
        if (name := name or declared.method) not in known:
            self.plugins.check()
            raise UsageError(f"no plugin gives the method {name} for {task}; {advice(name, known)}")
        return known[name]

    def pipeline(self, card: ModelCard | None = None) -> Pipeline | None:
        """The pipeline whose lemmas the model reads; without a card, the one that the settings choose."""
        if card and not card.pipeline:
            return None
        try:
            found: Pipeline | None = self.plugins.first(
                "load_pipeline", recorded=card and card.pipeline, resources=self
            )[1]
            if card and not found:
                raise UsageError(f"no plugin that is enabled can load the pipeline {card.pipeline}")
        except UsageError as error:
            raise UsageError(f"the model {card.name} reads lemmas, but {error}") if card else error from None
        return found

    def as_trained(self, sample: Sample, card: ModelCard) -> Sample:
        """The sample as the model reads it: with lemmas only if it was trained on them."""
        pipeline = self.pipeline(card)
        return pipeline.lemmatise(sample) if pipeline else sample

    def score(self, model: Model, sample: Sample) -> Scores:
        """Run a model by the method that made it."""
        return self._score_all(model, [sample])[0]

    def score_together(self, model: Model, sample: Sample) -> Scores | Later[Scores]:
        """Run a model as `together` does. Its method gains by that if it has `predict_all(model, samples)`."""
        return self.together(self._score_all, model, sample, sample.document)

    def _score_all(self, model: Model, samples: Sequence[Sample]) -> list[Scores]:
        card = model.card
        method, read = self.method(card.task, card.method), [self.as_trained(sample, card) for sample in samples]
        predict_all = getattr(method, "predict_all", None) if len(read) > 1 else None
        return [
            replace(answer, model=model.id, taxonomy=card.taxonomy)
            if isinstance(answer, Scores)
            else Scores(card.labels, answer, model.id, card.taxonomy)
            for answer in (predict_all(model, read) if predict_all else [method.predict(model, each) for each in read])
        ]


def _fits(card: ModelCard, taxonomy: Taxonomy) -> bool:
    return card.taxonomy.root == taxonomy.root and taxonomy.concepts.keys() >= set(card.labels)


def with_plugins(settings: Settings | None) -> Resources:
    """Load the plugins that `annotate` would, without its models, for a command that reads annotated files."""
    resources = Resources(replace(settings or Settings(), model=()))
    resources.plugins.check()
    return resources
