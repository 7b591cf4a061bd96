"""`annotate` and `strip`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from ..settings import DEFAULT_MIN_CONFIDENCE, Settings

Output = Annotated[Path, typer.Option("--output", "-o")]


def register_commands(app: typer.Typer) -> None:
    app.command()(annotate)
    app.command()(strip)


def annotate(
    inputs: list[Path],
    output: Output,
    jobs: int = 1,
    taxonomy: list[str] | None = None,
    min_confidence: float = DEFAULT_MIN_CONFIDENCE,
    model: list[Path] | None = None,
    patterns: list[Path] | None = None,
    enable: list[str] | None = None,
    spacy: str | None = None,
) -> None:
    from ..engine import Annotator

    annotator = Annotator(
        Settings(
            taxonomy=taxonomy or (),
            min_confidence=min_confidence,
            model=model or (),
            patterns=patterns or (),
            enable=enable or (),
            spacy=spacy,
        )
    )
    _run(inputs, output, lambda path: annotator.annotate(path).xml)


def strip(inputs: list[Path], output: Output) -> None:
    from ..akn.strip import strip

    _run(inputs, output, strip)


def _run(inputs: list[Path], output: Path, job: Callable[[Path], bytes]) -> None:
    failed = False
    for given in inputs:
        for path in sorted(given.rglob("*.xml")) if given.is_dir() else [given]:
            target = output / (path.relative_to(given) if given.is_dir() else path.name)
            target.parent.mkdir(parents=True, exist_ok=True)
            try:
                target.write_bytes(job(path))
            except InputError as error:
                print(error, file=sys.stderr)
                failed = True
    raise typer.Exit(int(failed))
