"""Reading labelled data."""

from collections.abc import Iterable
from pathlib import Path

from ..resources import Resources
from ..taxonomy import AMOUNT, ROLE
from .drafts import drafts_of
from .method import Sample
from .model import Task
from .rows import json_rows
from .samples import sample_of_draft


def read_samples(
    paths: str | Path | Iterable[str | Path],
    task: Task,
    *,
    label_field: str | None = None,
    resources: Resources | None = None,
) -> list[Sample]:
    """A sample for each document in the files."""
    resources = resources or Resources()
    return [
        sample_of_draft(draft, ROLE if task == "roles" else AMOUNT, resources)
        for path in ([paths] if isinstance(paths, str | Path) else paths)
        for draft in drafts_of(json_rows(Path(path)), task, label_field)
    ]
