"""What a learning method works with, re-exported from the lower layers that define them."""

from ..engine.stages import sample_of
from ..files.rows import Row, json_rows
from ..models.method import Method, Sample, pile_of
from ..models.model import DataSource, Model, ModelCard, read_card
from ..models.tasks import Task

__all__ = [
    "DataSource",
    "Method",
    "Model",
    "ModelCard",
    "Row",
    "Sample",
    "Task",
    "json_rows",
    "pile_of",
    "read_card",
    "sample_of",
]
