"""Train the outcome models of several languages together, so that each learns from the others' judgments.

    python data/outcome_models.py ../shared/data plugins/akn_languages en it de fr es pt

It prints the accuracy and the calibration on held-out courts, which each model's card records too.
"""

import json
import random
import re
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from with_text import judgments, written

from akn_annotator import Resources
from akn_annotator.awards import OUTCOME
from akn_annotator.learning import DataSource, ModelCard, read_samples
from akn_awards.outcome import DecidingSentences

HERE = Path(__file__).parent
PREFIX = "model-written/"
REAL = "model-labelled", "public court decisions; each judgment's source is named in its doc field"
WRITTEN = "model-written and model-labelled", "written for this project"
ENGLISH_SETS = "; some texts via BUILD (OpenNyAI, CC BY-SA 4.0), MARRO and VetClaims (MIT)"
"""The public sets that are among the English judgments."""
VARIANTS = 12
"""How many short judgments are made from each written ruling."""


def rows_of(path):
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]


def short_judgments(path):
    """Yield judgments of a few sentences, each put together around one of a file's rulings."""
    lines = [line.split(": ", 1) for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]
    before, after = ([text for name, text in lines if name == side] for side in ("before", "after"))
    chance = random.Random(0)
    for number, (name, ruling) in enumerate(lines * VARIANTS):
        if name not in ("before", "after"):
            parts = [*chance.sample(before, chance.randrange(3)), ruling, *chance.sample(after, chance.randrange(2))]
            text = re.sub(r"\{(.*?)\}", lambda choice: chance.choice(choice[1].split("|")), "\n".join(parts))
            yield {"doc": f"{PREFIX}{path.stem}/{number}", "outcome": name, "text": text}


def sources(language, data):
    """Yield the name and the rows of each source of labelled judgments."""
    texts = judgments(data, language)
    yield f"{language}.train.jsonl", rows_of(data / f"awards/{language}.train.jsonl")
    for path in [*HERE.glob(f"labels/awards-{language}.jsonl"), *HERE.glob(f"outcomes/labels-{language}.jsonl")]:
        yield path.name, [texts[row["doc"]] | row for row in rows_of(path)]
    for path in HERE.glob(f"judgments/written-{language}.txt"):
        yield path.name, [labels | source for labels, source in written(path)]
    for path in HERE.glob(f"outcomes/rulings-{language}.txt"):
        yield path.name, list(short_judgments(path))


def training_set(language, data, method, resources):
    """Return the samples of one language, and the card of its model."""
    # These long judgments are kept for reading the results on.
    kept_aside = {path.name for path in (data.parent / "akn/judgments/uk-csd11").glob("*.xml")}
    samples, listed = [], []
    for name, rows in sources(language, data):
        lines = [
            json.dumps({"language": language, **{key: row.get(key) for key in ("doc", "country", "text", OUTCOME)}})
            for row in rows
            if Path(row["doc"]).name not in kept_aside
        ]
        with TemporaryDirectory() as folder:
            Path(folder, "rows.jsonl").write_text("\n".join(lines))
            own = read_samples(Path(folder, "rows.jsonl"), OUTCOME, resources=resources)
        labelled_by, licence = WRITTEN if own[0].key.startswith(PREFIX) else REAL
        if any(sample.key.startswith(("build/", "marro-uk/", "bva/")) for sample in own):
            licence += ENGLISH_SETS
        samples += own
        listed += [DataSource(name=name, labelled_by=labelled_by, licence=licence, documents=len(own), items=len(own))]
    taxonomy = resources.taxonomy(OUTCOME)
    return samples, ModelCard(
        name=f"outcome-{language}",
        task=OUTCOME,
        method=method.name,
        language=language,
        labels=sorted(taxonomy.concepts.keys() - {taxonomy.root.name}),
        taxonomy=taxonomy,
        parameters={**method.defaults, "written": PREFIX},
        data=listed,
    )


def with_shared_data(card, cards):
    """Add the other languages' judgments to a card's data, since its model has learnt from them too."""
    others = [each for each in cards if each.language != card.language]
    count = sum(source.documents for each in others for source in each.data)
    shared = DataSource(
        name=f"the data of {', '.join(each.name for each in others)}, for the weights that the languages share",
        labelled_by="model-labelled, and in part model-written",
        licence="as on those models' cards",
        documents=count,
        items=count,
    )
    return replace(card, data=[*card.data, shared]) if others else card


def main(data, models, *languages):
    resources = Resources()
    method = DecidingSentences(resources)
    sets = [training_set(each, Path(data), method, resources) for each in languages]
    cards = [card for _, card in sets]
    for model in method.train_together([(samples, with_shared_data(card, cards)) for samples, card in sets]):
        model.save(Path(models, model.card.language, f"{model.card.name}.model"))
        print(model.card.name, model.card.scores)


if __name__ == "__main__":
    main(*sys.argv[1:])
