"""Training a domain's classifiers of findings, and measuring them on decisions that they did not see."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from zipfile import is_zipfile

from akn_annotator import UsageError
from akn_annotator.learning import DataSource, Model

from .domain import Domain
from .files import Decision, read_decisions
from .findings import VALUES, FindingsReader, bags_of, fit, require_findings
from .tally import Tally, tally

_MOST_FOLDS = 50


def train_findings(
    domain: Domain,
    path: str | Path,
    output: str | Path,
    *,
    labelled_by: str = "not stated",
    licence: str = "not stated",
) -> list[Tally]:
    """Write the model, and give its scores for each finding and for the outcome.

    Up to 50 decisions are left out one at a time; more, a fiftieth at a time.
    """
    require_findings(domain)
    if Path(output).is_file() and not is_zipfile(output):
        raise UsageError(f"{output} exists and is no model; name another file with -o")
    decisions = read_decisions(path, domain)
    bags = bags_of(domain, decisions)
    usable = [index for index, bag in enumerate(bags) if bag]
    _check(domain, [decisions[index] for index in usable], path)

    def model_of(indexes: Sequence[int]) -> Model:
        return fit(domain, [bags[index] for index in indexes], [decisions[index] for index in indexes])

    names = {name: number for number, name in enumerate(dict.fromkeys(decision.name for decision in decisions))}
    folds = [names[decision.name] % _MOST_FOLDS for decision in decisions]
    pairs = []
    for fold in sorted(set(folds)):
        reader = FindingsReader(domain, model_of([index for index in usable if folds[index] != fold]))
        pairs += [(each, reader.read(each.sentences)) for each, at in zip(decisions, folds, strict=True) if at == fold]
    scores = [
        tally(name, [(VALUES[truth.findings[name]], VALUES[read.findings.get(name)]) for truth, read in pairs])
        for name in domain.issues
    ]
    scores.append(tally("outcome", [(truth.outcome, read.outcome) for truth, read in pairs]))

    model = model_of(usable)
    source = DataSource(
        name=Path(path).name, labelled_by=labelled_by, licence=licence, documents=len(usable), items=len(usable)
    )
    card = replace(model.card, data=[source], scores={"left_out": [score._asdict() for score in scores]})
    try:
        Model(card, model.arrays).save(output)
    except OSError as error:
        raise UsageError(f"{output}: cannot write the model: {error.strerror}") from error
    return scores


def _check(domain: Domain, decisions: Sequence[Decision], path: str | Path) -> None:
    if not decisions:
        raise UsageError(f"{path}: no decision has a sentence on the tax:topic in a tax:readsSection of {domain.name}")
    if len(languages := sorted({decision.language for decision in decisions})) > 1:
        raise UsageError(f"{path}: the decisions are in {' and '.join(languages)}; train a model for each language")
    for name in domain.issues:
        for found, label in ((True, "positive"), (False, "negative")):
            if len({decision.name for decision in decisions if decision.findings[name] == found}) < 2:
                raise UsageError(f"{path}: {name} is {label} in fewer than two decisions with text to read; add more")
