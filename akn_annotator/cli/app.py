"""Gathers the commands, and turns errors into one line and an exit status."""

import gc
import sys
from contextlib import suppress
from itertools import pairwise
from typing import Annotated

import typer
from typer.models import CommandInfo, TyperInfo

from ..batch.config import load_config
from ..engine.plugin_manager import Plugins
from ..engine.setting import Setting
from ..engine.settings import Settings
from ..engine.threads import start_with_one_thread
from ..errors import AnnotatorError, PluginError, UsageError
from ..files.machine import RARE_COLLECTIONS
from ..version import __version__
from . import annotating, corpus, extending, inspecting, learning, publishing, reviewing
from .output import printable

_STEPS = {
    "Prepare judgments": "convert validate",
    "Annotate": "annotate show diff strip",
    "Check and correct": "report review explain",
    "Search and total": "index awards authorities query",
    "Pass on": "export publish",
    "Train and extend": "taxonomy train evaluate models plugins",
}
"""The core's commands in the order of the work, as `--help` lists them."""


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"akn-annotator {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", metavar="", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Enrich court judgments in Akoma Ntoso XML: who won, who pays how much, and on what authority.

    Example: akn-annotator annotate judgments/ -o annotated/
    """


def _plugin_flags(installed: Plugins) -> list[Setting]:
    """Return the flags that plugins add, including plugin files named by `--plugin` or the configuration file."""
    words = [piece for word in sys.argv[1:] for piece in (word.split("=", 1) if word.startswith("--") else [word])]
    given = {flag: [value for name, value in pairwise(words) if name == flag] for flag in ("--plugin", "--config")}
    with suppress(AnnotatorError):  # A command that needs the settings reports the error itself.
        if words[:1] in (["annotate"], ["train"], ["evaluate"], ["explain"]):
            files = load_config(next(reversed(given["--config"]), None), plugin=given["--plugin"]).settings().plugin
            return Plugins(Settings(plugin=files)).flags if files else installed.flags
    with suppress(AnnotatorError):
        return installed.flags
    return []


def make_app() -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    plugins = Plugins(Settings())
    flags = _plugin_flags(plugins)
    annotating.register_commands(app, flags)
    inspecting.register_commands(app)
    learning.register_commands(app, flags)
    for module in (corpus, reviewing, publishing, extending):
        module.register_commands(app)
    broken = [plugin.name for plugin in plugins.all if plugin.fault]
    warning = f"Broken plugins: {', '.join(broken)}. `akn-annotator plugins` says why." if broken else None
    app.callback(epilog=warning)(_options)
    try:
        list(plugins.answers("register_commands", app=app))
    except PluginError as error:
        print(f"warning: {error}", file=sys.stderr)
    _group_commands(app)
    return app


def _group_commands(app: typer.Typer) -> None:
    steps = {name: step for step, names in _STEPS.items() for name in names.split()}
    places = {name: place for place, name in enumerate(steps)}

    def name_of(each: CommandInfo | TyperInfo) -> str:
        return each.name or getattr(each.callback, "__name__", "")

    app.registered_commands.sort(key=lambda each: places.get(name_of(each), len(places)))
    commands: list[CommandInfo | TyperInfo] = [*app.registered_commands, *app.registered_groups]
    for each in commands:
        if not isinstance(each.rich_help_panel, str):
            each.rich_help_panel = steps.get(name_of(each), "From plugins")


def main() -> None:
    start_with_one_thread()
    gc.set_threshold(RARE_COLLECTIONS)
    try:
        make_app()(prog_name="akn-annotator")
    except AnnotatorError as error:
        print(printable(f"error: {error}"), file=sys.stderr)
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        print(f"error: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}", file=sys.stderr)
        sys.exit(1)
    finally:
        gc.freeze()  # This spares the collections that Python makes as it exits.
