"""The kinds of mark, fields and tasks that the plugins declare, for the dialogs of a judgment's page."""

from typing import Any

from ..engine.resources import Resources
from ..marks.kinds import may_hold


def declarations(resources: Resources) -> dict[str, Any]:
    """Return the value of `SITE.declared`. With it, a reviewer can give a mark a field or a label that it lacks."""
    kinds = {
        name: {
            "element": kind.element,
            "taxonomy": next((each.name for each in resources.taxonomies if each.kind == name), name),
            "fields": {field: own.__name__ for field, own in kind.fields.items()},
            "holds": [inner for inner in resources.kinds if may_hold(resources.kinds, name, inner)],
        }
        for name, kind in resources.kinds.items()
    }
    tasks = {
        task.name: {"target": task.target, "taxonomy": resources.taxonomy_of(task).name}
        for _, task in resources.active_tasks
        if not (task.multiple or task.where)
    }
    return {"kinds": kinds, "tasks": tasks}
