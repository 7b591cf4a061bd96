"""Find a domain's factors in the text, and predict the outcome from precedents (SMILE and IBP)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from akn_annotator import hookimpl

if TYPE_CHECKING:
    import typer

    from akn_annotator import Finding, Judgment, Resources

    from .analyst import Analyst

ENABLED_BY_DEFAULT = False


def _analyst(resources: Resources) -> Analyst:
    from .analyst import Analyst

    return resources.keep(Analyst, lambda: Analyst(resources))


@hookimpl
def check_settings(resources: Resources) -> None:
    _analyst(resources).check()


@hookimpl
def describe_document(judgment: Judgment, resources: Resources) -> list[Finding]:
    return _analyst(resources).describe(judgment)


@hookimpl
def register_commands(app: typer.Typer) -> None:
    from .cli import register

    register(app)
