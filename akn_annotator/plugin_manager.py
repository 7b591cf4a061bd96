"""Finding, loading and calling plugins."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from importlib.metadata import entry_points
from typing import Any

import pluggy

from . import hookspecs
from .errors import AnnotatorError, PluginError
from .settings import Settings


class Plugins:
    """The plugins of one engine. `extra` adds objects that are already imported, by name."""

    def __init__(self, settings: Settings, extra: Mapping[str, object] | None = None) -> None:
        self.manager = pluggy.PluginManager(hookspecs.PROJECT)
        self.manager.add_hookspecs(hookspecs)
        # pluggy asks the last registered first.
        for point in sorted(entry_points(group=hookspecs.PROJECT), key=lambda point: point.name):
            plugin = point.load()
            wanted = getattr(plugin, "ENABLED_BY_DEFAULT", True) or point.name in settings.enable
            if wanted and point.name not in settings.disable:
                self.manager.register(plugin, point.name)
        for name, plugin in (extra or {}).items():
            self.manager.register(plugin, name)
        self.manager.check_pending()

    @cached_property
    def _callers(self) -> dict[str, list[tuple[str, pluggy.HookCaller]]]:
        """For each hook, a caller for each plugin alone (with any wrappers), so that its answer has a name."""
        callers = {}
        for hook, caller in vars(self.manager.hook).items():
            plain = [impl for impl in reversed(caller.get_hookimpls()) if not (impl.wrapper or impl.hookwrapper)]
            plugins = {impl.plugin_name: impl.plugin for impl in plain}
            callers[hook] = [
                (
                    name,
                    self.manager.subset_hook_caller(hook, [p for p in plugins.values() if p is not plugin]),
                )
                for name, plugin in plugins.items()
            ]
        return callers

    def answers(self, hook: str, **arguments: object) -> Iterator[tuple[str, Any]]:
        """Each plugin's name and answer. A plugin is asked only when the answers before it are used up."""
        for name, caller in self._callers[hook]:
            try:
                answer = caller(**arguments)
                answers = [answer] if caller.spec and caller.spec.opts["firstresult"] else answer
                answers = [list(each) if isinstance(each, Iterator) else each for each in answers]
            except AnnotatorError:
                raise
            except Exception as error:
                raise PluginError(f"plugin {name} failed in {hook}: {type(error).__name__}: {error}") from error
            yield from ((name, each) for each in answers if each is not None)

    def first(self, hook: str, **arguments: object) -> tuple[str, Any]:
        """The first answer and its plugin's name, or ("", None)."""
        return next(self.answers(hook, **arguments), ("", None))

    def collect(self, hook: str) -> list[Any]:
        """All that the plugins give to a `register_*` hook."""
        return [item for _, items in self.answers(hook) for item in items]
