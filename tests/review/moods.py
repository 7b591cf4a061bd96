"""A plugin with a kind of date, a task for sentences, a task with several classes, and one that it never answers."""

import akn_annotator as akn


@akn.hookimpl
def register_kinds():
    return [akn.MarkKind("deadline", "date")]


@akn.hookimpl
def register_tasks():
    return [
        akn.Task("mood", akn.SENTENCE, akn.Taxonomy.flat("mood", "mood", ["Calm", "Cross"])),
        akn.Task("animals", akn.JUDGMENT, akn.Taxonomy.flat("animals", "animals", ["Horse", "Cow"]), multiple=True),
        akn.Task("length", akn.JUDGMENT, akn.Taxonomy.flat("length", "length", ["Short", "Long"])),
    ]


@akn.hookimpl
def assign_labels(task, judgment, targets):
    if task.name == "mood" and "Poe" not in judgment.document.text:
        return [{"Calm": 0.6}] * len(targets)
    if task.name == "animals":
        return [{"Horse": 0.9, "Cow": 0.1}]
    return None
