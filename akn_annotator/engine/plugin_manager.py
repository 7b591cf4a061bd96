"""Calling plugins' hooks, so that each answer and each failure is traced to its plugin."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pluggy

from ..errors import AnnotatorError, PluginError, UsageError
from ..files.steps import Steps
from . import hookspecs
from .later import Later
from .plugin_imports import imported_files
from .plugin_loading import BUILT_IN, HOOKS, load_plugins
from .setting import Setting, checked_settings, flags_of, with_defaults
from .settings import Settings

# These hooks change no annotation, so they are called even for a plugin that is off by default.
_ALWAYS_ON = ("register_commands", "register_settings", "register_taxonomies", "register_methods", "register_tasks")


@contextmanager
def _running(plugin: str, hook: str) -> Iterator[None]:
    try:
        yield
    except AnnotatorError:
        raise
    except (Exception, SystemExit) as error:
        raise PluginError(f"plugin {plugin} failed in {hook}: {type(error).__name__}: {error}") from error


class Plugins:
    """The plugins of one engine. `extra` adds objects that are already imported, by name."""

    def __init__(self, settings: Settings, extra: Mapping[str, object] | None = None) -> None:
        self.all = load_plugins(settings, extra or {})
        self.manager = pluggy.PluginManager(hookspecs.PROJECT)
        self.manager.add_hookspecs(hookspecs)
        for plugin in reversed(self.all):  # pluggy asks the last registered first
            if plugin.code is not None:
                self.manager.register(plugin.code, plugin.name)

    def check(self) -> None:
        """Raise UsageError if a plugin is broken, since going on without it would silently change the results."""
        for plugin in self.all:
            if plugin.fault:
                remedy = f"mend it, or leave it out with --disable {plugin.name}"
                raise UsageError(f"plugin {plugin.name} ({plugin.origin}): {plugin.fault.rstrip('.')} ({remedy})")

    @cached_property
    def sources(self) -> dict[str, tuple[str, list[Path]]]:
        """The version and the files of each plugin that is enabled, with the modules that it imports."""
        own = ((plugin, plugin.files) for plugin in self.all if plugin.enabled)
        return {
            plugin.name: (plugin.version, files if plugin.origin == BUILT_IN else files + imported_files(files))
            for plugin, files in own
        }

    @cached_property
    def _callers(self) -> dict[str, list[tuple[str, pluggy.HookCaller]]]:
        """For each hook, a caller for each plugin alone, with any wrappers around it."""
        callers: dict[str, list[tuple[str, pluggy.HookCaller]]] = {}
        for hook in HOOKS:
            off = [plugin.code for plugin in self.all if not plugin.enabled and hook not in _ALWAYS_ON]
            impls = reversed(getattr(self.manager.hook, hook).get_hookimpls())
            plain = {i.plugin_name: i.plugin for i in impls if not (i.wrapper or i.hookwrapper or i.plugin in off)}
            callers[hook] = []
            for name, code in plain.items():
                others = [other for other in (*plain.values(), *off) if other is not code and other is not None]
                callers[hook].append((name, self.manager.subset_hook_caller(hook, others)))
        return callers

    def answers(self, hook: str, skip: Collection[str] = (), /, **arguments: object) -> Iterator[tuple[str, Any]]:
        """Yield each plugin's name and answer. A plugin is called only when its answer is needed."""
        for name, caller in (pair for pair in self._callers[hook] if pair[0] not in skip):
            with _running(name, hook):
                answer = caller(**arguments)
                answers = [answer] if caller.spec and caller.spec.opts["firstresult"] else answer
                answers = [list(each) if isinstance(each, Iterator) else each for each in answers]
            yield from ((name, each) for each in answers if each is not None)

    def first(self, hook: str, skip: Collection[str] = (), /, **arguments: object) -> tuple[str, Any]:
        """The first answer and its plugin's name, or ("", None). The plugins in `skip` are not asked."""
        return next(self.answers(hook, skip, **arguments), ("", None))

    def first_later(self, hook: str, /, **arguments: object) -> Steps[tuple[str, Any]]:
        """Like `first`, for a hook whose answer may be put off until other judgments have reached it."""
        name, answer = self.first(hook, **arguments)
        if isinstance(answer, Later):
            yield
            with _running(name, hook):
                answer = answer.result()
        return name, answer

    def collect(self, hook: str, **arguments: object) -> list[Any]:
        """All that the plugins give to a `register_*` hook."""
        return [item for _, items in self.answers(hook, **arguments) for item in items]

    @cached_property
    def declared(self) -> list[tuple[str, Setting]]:
        """Each setting that a plugin declares, with the plugin's name."""
        return [(plugin, setting) for plugin, settings in self.answers("register_settings") for setting in settings]

    @property
    def flags(self) -> list[Setting]:
        """The flags that plugins own. Raises UsageError if two have one name."""
        owners = dict.fromkeys((setting.key for setting in flags_of(Settings)), "the core")
        for plugin, setting in self.declared:
            if setting.flag and (rival := owners.setdefault(setting.key, plugin)) != plugin:
                raise UsageError(f"the flag --{setting.name} belongs to both {rival} and {plugin}; rename one")
        return [setting for _, setting in self.declared if setting.flag]

    def completed(self, settings: Settings) -> Settings:
        """The settings with a checked value, or the default, for each flag that a plugin owns."""
        declared = self.flags
        if settings.flags.keys() - {setting.key for setting in declared} and settings.disable:
            # A disabled plugin is not loaded, but its flags must still be accepted.
            declared = [*declared, *Plugins(Settings(plugin=settings.plugin)).flags]
        values = checked_settings([*flags_of(Settings), *declared], settings.flags, "settings")
        return replace(settings, flags=with_defaults(declared, values))
