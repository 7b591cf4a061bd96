"""Adds the command `words`."""

from pathlib import Path

import akn_annotator as akn


def words(file: Path):
    """Count the words of a judgment."""
    print(sum(len(judgment.document.text.split()) for judgment in akn.read(file)))


@akn.hookimpl
def register_commands(app):
    app.command()(words)
