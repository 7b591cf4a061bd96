"""Command-line flags generated from `Setting` declarations, so that each setting is defined once."""

from collections.abc import Callable, Sequence
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from ..batch.config import ONLY_FLAGS, load_config
from ..batch.options import Options
from ..engine.setting import Setting, flags_of
from ..engine.settings import Settings

_PANELS = {"Settings": flags_of(Settings), "Batch": flags_of(Options)}
_CONFIG = Setting("config", Path, "Read this in place of ./akn-annotator.toml.", metavar="FILE")
PLUGIN_CHOICE = "plugin enable disable"
ALL_FLAGS = " ".join(setting.name for settings in _PANELS.values() for setting in settings)


def configured(
    command: Callable[..., None], names: str, more: Sequence[Setting] = (), reading: Sequence[Setting] = ()
) -> Callable[..., None]:
    """Give a command `--config`, the core's flags in `names`, and `more`. It gets them all in its argument `config`.

    The flags in `reading` are passed as separate keyword arguments, and only if the user gives them.
    """
    chosen = [(panel, each) for panel, group in _PANELS.items() for each in group if each.name in names.split()]
    chosen += [("Settings", each) for each in (*more, _CONFIG)]

    @wraps(command)
    def run(**arguments: Any) -> None:
        flags = {setting.key: arguments.pop(setting.key) for _, setting in chosen}
        unused = [setting.key for setting in reading if arguments[setting.key] in (None, [])]
        command(
            config=load_config(flags.pop("config"), **flags), **{k: v for k, v in arguments.items() if k not in unused}
        )

    own = [
        each for each in signature(command, eval_str=True).parameters.values() if each.name not in ("config", "reading")
    ]
    parameters = [*own, *(_parameter(setting, panel) for panel, setting in chosen)]
    parameters += [_parameter(setting, "Reading the data") for setting in reading]
    run.__signature__ = signature(run).replace(parameters=parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _parameter(setting: Setting, panel: str) -> Parameter:
    """Make a setting's Typer parameter. It defaults to None, so that the configuration file applies if unset."""
    undo = f"/--no-{setting.name}" * (setting.type is bool and setting.flag and setting.name not in ONLY_FLAGS)
    default = f" Default: {setting.default}." * bool(setting.default)
    option = typer.Option(
        f"--{setting.name}{undo}",
        *["-j"] * (setting.name == "jobs"),
        metavar="" if setting.type is bool else setting.metavar,  # Typer would print <bool> after a switch.
        help=setting.help + default + " Repeatable." * setting.repeated,
        rich_help_panel=panel,
        show_default=False,
    )
    kind: Any = list[setting.type] if setting.repeated else setting.type  # type: ignore[name-defined]
    return Parameter(setting.key, Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, option])
