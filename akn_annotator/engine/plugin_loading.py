"""Finding and importing plugins. A broken plugin is recorded with its fault, so that the others still load."""

import hashlib
import inspect
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib.metadata import EntryPoint, entry_points
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import pluggy

from ..errors import UsageError, advice
from ..version import __version__, files_of_package
from . import hookspecs
from .settings import Settings

BUILT_IN = "built-in"
HOOKS = [name for name, value in vars(hookspecs).items() if hasattr(value, f"{hookspecs.PROJECT}_spec")]


@dataclass(frozen=True)
class Plugin:
    name: str
    origin: str
    """"built-in", the package that installed it, or its file."""
    version: str = ""
    enabled: bool = False
    code: object = None
    """The module or object with the hooks. None if it is broken or was disabled."""
    hooks: tuple[str, ...] = ()
    fault: str = ""
    """Why it cannot be used."""

    @property
    def summary(self) -> str:
        return (self.code.__doc__ or "").strip().partition("\n")[0] if self.code else ""

    @property
    def files(self) -> list[Path]:
        """Every file in the plugin's package, or its single file if it has no package."""
        file = _file_of(self.code)
        if file is None or file.name != "__init__.py":
            top = sys.modules.get(getattr(inspect.getmodule(self.code), "__package__", None) or "")
            file = _file_of(top) or file
        if file is None or file.name != "__init__.py":
            return [file] if file else []
        return files_of_package(file.parent)


def load_plugins(settings: Settings, extra: Mapping[str, object]) -> list[Plugin]:
    """Load the plugins, in the order in which they are asked: objects, files, installed packages, built-ins."""
    found: dict[str, Plugin] = {}
    names: dict[object, str] = {}  # by the identity of their code
    known: set[str] = set()

    def add(name: str, origin: str, version: str, load: Callable[[], object]) -> None:
        known.add(name)
        if name in settings.disable:
            found[name] = Plugin(name, origin, version)
            return
        plugin = _load(Plugin(name, origin, version), load, asked_for=name in settings.enable or not version)
        identity = _identity(plugin.code)
        if twin := names.get(identity):
            found[twin] = replace(found[twin], enabled=found[twin].enabled or plugin.enabled)
        elif name in found:
            found[name] = replace(plugin, code=None, enabled=False, fault=f"{found[name].origin} has the same name")
        else:
            found[name] = plugin
            if plugin.code is not None:
                names[identity] = name

    for point, package, version in _installed(tuple(sys.path)):
        add(point.name, package, version, point.load)
    for path in dict.fromkeys(Path(given).resolve() for given in settings.plugin):
        add(path.stem, str(path), "", partial(_import_file, path))
    for name, code in extra.items():
        add(name, "object", "", partial(lambda given: given, code))

    for name in (*settings.enable, *settings.disable, *settings.plugins):
        if name not in known:
            raise UsageError(f"no plugin is called {name}; {advice(name, known)}")
    if both := sorted({*settings.enable} & {*settings.disable}):
        raise UsageError(f"the plugin {both[0]} is both enabled and disabled")
    return list(reversed(found.values()))


@cache
def _installed(_search_path: tuple[str, ...]) -> list[tuple[EntryPoint, str, str]]:
    """Each entry point with its package and version, built-ins first."""
    points = sorted(entry_points(group=hookspecs.PROJECT), key=lambda point: point.name, reverse=True)
    packages = {dist: dist.metadata for dist in {point.dist for point in points} if dist}
    rows = [(point, packages[point.dist]["Name"], packages[point.dist]["Version"]) for point in points if point.dist]
    ours = [(point, BUILT_IN, __version__) for point, package, _ in rows if package == "akn-annotator"]
    return ours + [row for row in rows if row[1] != "akn-annotator"]


def _import_file(path: Path) -> object:
    source = path.read_bytes()
    name = f"akn_plugin_{hashlib.sha256(bytes(path) + source).hexdigest()[:12]}"
    if name not in sys.modules:
        spec = spec_from_file_location(name, path)
        if spec is None:
            raise ImportError("a plugin file's name must end in .py")
        module = sys.modules[name] = module_from_spec(spec)
        try:
            # Bypass the loader, whose bytecode cache misses an edit made within a second of the last.
            exec(compile(source, path, "exec"), vars(module))
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _load(plugin: Plugin, load: Callable[[], object], *, asked_for: bool) -> Plugin:
    try:
        code = load()
    except (Exception, SystemExit) as error:
        return replace(plugin, fault=f"it cannot be imported: {type(error).__name__}: {error}")
    try:
        hooks = _hooks_of_built_in(code) if plugin.origin == BUILT_IN else _hooks_of(code)
    except ValueError as error:
        return replace(plugin, fault=str(error))
    return replace(plugin, code=code, hooks=hooks, enabled=asked_for or getattr(code, "ENABLED_BY_DEFAULT", True))


def _hooks_of(code: object) -> tuple[str, ...]:
    """List the hooks that a plugin implements. Raises ValueError for an unknown hook or argument."""
    trial = pluggy.PluginManager(hookspecs.PROJECT)
    trial.register(code)
    implemented = set(vars(trial.hook))
    for hook, caller in vars(trial.hook).items():
        for impl in caller.get_hookimpls():
            if hook not in HOOKS:
                if impl.optionalhook:
                    continue
                raise ValueError(f"there is no hook {hook}; {advice(hook, HOOKS)}")
            offered = inspect.signature(getattr(hookspecs, hook)).parameters
            for argument in impl.argnames:
                if argument not in offered:
                    raise ValueError(f"the hook {hook} has no argument {argument}; {advice(argument, offered)}")
    try:
        trial.add_hookspecs(hookspecs)
    except pluggy.PluginValidationError as error:
        raise ValueError(" ".join(str(error).split())) from error
    home = getattr(code, "__name__", type(code).__module__)
    for hook in set(dir(code)) & set(HOOKS):
        if getattr(getattr(code, hook), "__module__", None) == home and hook not in implemented:
            raise ValueError(f"{hook} lacks the decorator @hookimpl, and would never be called")
    return tuple(hook for hook in HOOKS if hook in implemented)


_hooks_of_built_in = cache(_hooks_of)


def _file_of(code: object) -> Path | None:
    file = getattr(inspect.getmodule(code), "__file__", None) if code else None
    return Path(file) if file else None


def _identity(code: object) -> object:
    """Return a key that identifies a plugin. A module's is its file, whatever its name and however it was loaded."""
    return (Path(code.__file__).resolve() if code.__file__ else code) if inspect.ismodule(code) else id(code)
