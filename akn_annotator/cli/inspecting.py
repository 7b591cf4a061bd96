"""`validate`, `show` and `taxonomy`."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from .changes import Jobs
from .output import printable, standard_output


def register_commands(app: typer.Typer) -> None:
    for command in (validate, show, taxonomy):
        app.command()(command)


def validate(
    inputs: Annotated[list[Path], typer.Argument(help="Files, folders or zip archives.")],
    schema: Annotated[list[Path] | None, typer.Option(metavar="XSD", help="Use this XSD for its namespace.")] = None,
    jobs: Jobs = None,
) -> None:
    """Check judgments against the Akoma Ntoso schema, and explain each fault.

    Example: akn-annotator validate judgments/
    """
    from ..batch.validation import validate_files

    counts: Counter[str] = Counter()
    with standard_output() as out:
        for name, outcome in validate_files(inputs, schema=schema or (), jobs=jobs):
            if isinstance(outcome, InputError):
                print(printable(str(outcome)), file=sys.stderr)
                counts["not checked"] += 1
                continue
            for problem in outcome:
                print(printable(f"{name}:{problem.line}: {problem.cause}"), file=out)
                out.write(f"    at {printable(problem.path)}\n" if problem.path else "")
            out.write("" if outcome else f"{printable(name)}: valid\n")
            counts["invalid" if outcome else "valid"] += 1
    print(", ".join(f"{count} {state}" for state, count in counts.items()) or "No XML files found.", file=sys.stderr)
    raise typer.Exit(0 if counts.keys() == {"valid"} else 1)


def show(file: Annotated[Path, typer.Argument(help="A judgment, annotated or not.", show_default=False)]) -> None:
    """Print a judgment's title, outcome and awards, its text coloured by role, its amounts and its authorities.

    A judgment without marks is annotated first, in memory.

    Example: akn-annotator show annotated/case.xml
    """
    from ..akn.read import read
    from ..corpus.header_facts import HeaderFacts
    from ..engine.annotator import annotate
    from ..engine.resources import Resources
    from ..engine.settings import Settings
    from .drawing import draw_judgment

    judgments = read(file)
    if not any(judgment.sentences or judgment.marks for judgment in judgments):
        judgments = list(annotate(file, Settings(allow_invalid=True)).judgments)
    with standard_output() as out:
        for judgment in HeaderFacts(Resources().languages).complete(judgments):
            draw_judgment(out, judgment)


def taxonomy(
    name: Annotated[str | None, typer.Argument(help="A name or a Turtle file. Without one, list the names.")] = None,
    language: Annotated[str, typer.Option(metavar="CODE", help="The language of labels and definitions.")] = "en",
    definitions: Annotated[
        bool, typer.Option("--definitions", metavar="", help="Show each class's definition.")
    ] = False,
) -> None:
    """Print a taxonomy as a tree.

    Example: akn-annotator taxonomy audit-court --language it
    """
    from ..engine.resources import Resources
    from ..text.language_codes import language_code
    from .drawing import draw_taxonomy

    resources = Resources()
    with standard_output() as out:
        if name is None:
            out.writelines(f"{known}\n" for known in sorted(resources.taxonomy_sources))
        else:
            draw_taxonomy(out, resources.taxonomy(name), language_code(language), definitions=definitions)
