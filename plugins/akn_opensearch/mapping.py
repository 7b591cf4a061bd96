"""The index that `publish` makes."""

from typing import Any

_KINDS: list[tuple[str, dict[str, Any]]] = [
    ("date", {"type": "date", "format": "strict_date"}),
    ("text sentence explanation", {"type": "text"}),
    ("title court name", {"type": "text", "fields": {"keyword": {"type": "keyword", "ignore_above": 1024}}}),
    ("number sentence_number sum_number mentions format", {"type": "integer"}),
    ("confidence euro", {"type": "double"}),
]
_TYPES = {name: kind for names, kind in _KINDS for name in names.split()}


def _fields(names: str, **others: dict[str, Any]) -> dict[str, Any]:
    return {name: _TYPES.get(name, {"type": "keyword"}) for name in names.split()} | others


def _nested(names: str, **others: dict[str, Any]) -> dict[str, Any]:
    """Without `nested`, the class of one amount and the value of another would match together."""
    return {"type": "nested", "properties": _fields(names, **others)}


_CLASS = "taxonomy class class_path classes"
_PLACE = "part role sentence_number sentence"
_FIGURE = {"type": "double"}
"""`_source` keeps the exact decimal."""

INDEX = {
    # The default of 10,000 is fewer sentences than a long judgment has.
    "settings": {"index.mapping.nested_objects.limit": 2_000_000},
    "mappings": {
        "dynamic": False,
        "properties": _fields(
            "format version key collection file uri title court date language country",
            parties=_nested("name role"),
            sentences=_nested("number part role confidence marked_by text"),
            amounts=_nested(f"number text currency unit euro confidence sum_number {_CLASS} {_PLACE}", value=_FIGURE),
            sums=_nested(f"number currency mentions {_CLASS}", value=_FIGURE),
            marks=_nested(f"number text value kind confidence {_CLASS} {_PLACE}"),
            findings=_nested("kind taxonomy name value confidence explanation"),
        ),
    },
}
