"""`publish`."""

from typing import Annotated

import typer

from ..batch.config import Config
from .changes import Collection, Inputs, Jobs, Prune, finish, tally
from .output import Format, FormatOption, print_rows
from .settings import PLUGIN_CHOICE, configured


def register_commands(app: typer.Typer) -> None:
    app.command()(configured(publish, PLUGIN_CHOICE))


def publish(
    config: Config,
    inputs: Inputs,
    to: Annotated[
        tuple[str, str],
        typer.Option(metavar="KIND URL", help="xmldb, opensearch, sparql or a plugin's kind, and its address."),
    ],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", metavar="", help="List what would change, and change nothing.")
    ] = False,
    prune: Prune = False,
    force: Annotated[
        bool, typer.Option("--force", metavar="", help="Send unchanged files too; let --prune empty a folder.")
    ] = False,
    collection: Collection = None,
    retries: Annotated[int, typer.Option(metavar="N", help="How often a passing fault is tried again.")] = 4,
    jobs: Jobs = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Send annotated judgments to an XML database, a search engine or an RDF store, and list the changes.

    Credentials come from AKN_PUBLISH_USER and AKN_PUBLISH_PASSWORD, or from AKN_PUBLISH_TOKEN.

    Example: akn-annotator publish annotated/ --to opensearch http://localhost:9200/judgments
    """
    from .. import corpus

    changes = corpus.publish(
        inputs,
        *to,
        collection=collection,
        prune=prune,
        dry_run=dry_run,
        force=force,
        retries=retries,
        jobs=jobs,
        settings=config.settings(),
    )
    listed = {"add": changes.added, "replace": changes.replaced, "remove": changes.removed}
    if rows := [{"change": change, "key": key} for change, keys in listed.items() for key in keys]:
        print_rows(["change", "key"], rows, form)
    finish(
        changes, f"Dry run, nothing was changed; would be {tally(changes)}" if dry_run else f"Files: {tally(changes)}"
    )
