"""Judgments whose awards are known, since tags after each amount spell out its labels and fields.

`CourtFee EUR 200 [award respondent x2]` is an award, and `[Claimed of=500]` is a claimed part of a total of 500.
A paragraph `Outcome Granted.` gives the outcome, and one that starts with `Doubt:` makes the total doubtful.
"""

import re
from dataclasses import replace
from decimal import Decimal
from functools import cache
from random import Random

import akn_awards
from akn_annotator import PART_OF, RANGE, TOTAL, Annotator, Finding, Scores, Settings, hookimpl
from tests.corpus.support import BUILT_INS, Literal, source

TAGS = re.compile(r" \[(.*?)\]")
LABELS = {
    "status": ("Mentioned", "Claimed", "Earlier", "Cited", "Ordered"),
    "payer": ("unknown", "applicant", "respondent", "other"),
    "period": ("once", "week", "month"),
}


def tags(document, mark):
    found = TAGS.match(document.text, mark.end)
    words = found[1].split() if found else []
    return words + ["Ordered"] * ("award" in words)


def fields(words):
    found = {}
    for word in words:
        if word == "total":
            found[TOTAL] = True
        elif word in ("from", "to"):
            found[RANGE] = word
        elif word.startswith("of="):
            found[PART_OF] = Decimal(word[3:])
        elif word.startswith("x"):
            found["times"] = int(word[1:])
    return found


def sentences_with(judgment, start):
    return [(at, sentence.text) for at, sentence in enumerate(judgment.sentences) if sentence.text.startswith(start)]


class Tagged(Literal):
    register_kinds = staticmethod(akn_awards.register_kinds)
    register_tasks = staticmethod(akn_awards.register_tasks)

    @hookimpl
    def find_patterns(self, document):
        return [replace(poi, properties=fields(tags(document, poi))) for poi in super().find_patterns(document)]

    @hookimpl
    def assign_labels(self, task, judgment, targets):
        if task.name == "outcome":
            [(at, text), *_] = sentences_with(judgment, "Outcome") or [(0, "Outcome Other.")]
            return replace(Scores.of([{text.split()[1].rstrip("."): 0.8}]), evidence=[at])
        own = [tags(judgment.document, mark) for mark in targets]
        if task.name == "award":
            return [{str("award" in words).lower(): 0.9} for words in own]
        default, *others = LABELS[task.name]
        return [next((name for name in others if name in words), default) for words in own]

    @hookimpl
    def describe_document(self, judgment, resources):
        concepts = resources.taxonomy("total").concepts
        for _, text in sentences_with(judgment, "Doubt:"):
            return [Finding(concepts["Doubtful"], confidence=0.4, explanation=text.removeprefix("Doubt: "))]
        return [Finding(concepts["Sure"], confidence=0.95)]


@cache
def annotator(taxonomy):
    return Annotator(Settings(taxonomy=taxonomy, language="en", disable=BUILT_INS), plugins={"tagged": Tagged()})


def decided(*sentences, taxonomy="general", **facts):
    return annotator(taxonomy).annotate(source(*sentences, **facts)).xml


@cache
def orders():
    return {
        "each.xml": decided(
            "Claimed Compensation GBP 80000 [Claimed], or else Compensation GBP 50000 [Claimed].",
            "The judge gave Compensation GBP 100000 [Earlier].",
            "I assess Compensation GBP 5000 [Ordered].",
            "Outcome Partly.",
            "Ordered that each of two pays Compensation GBP 5000 [award respondent x2].",
            "Ordered that the appellant pays LegalCosts GBP 700 [award applicant].",
            "Ordered that Income GBP 200 [award respondent week].",
            court="Appeals",
            date="2020-01-01",
        ),
        "twice.xml": decided(
            "Claimed Debt GBP 900 [Claimed total]: Debt GBP 800 [Claimed of=900], Interest GBP 100 [Claimed of=900].",
            "Outcome Granted.",
            "Ordered that Roe pays Debt GBP 400 [award respondent].",
            "Ordered that Doe pays Debt GBP 400 [award respondent].",
            "Doubt: two equal sums",
            court="Appeals",
            date="2021-01-01",
        ),
        "lire.xml": decided(
            "Outcome Granted.",
            "Ordered that Compensation ITL 1000000 [award x3], CourtFee EUR 50 [award other] and Tax GBP 1 [award].",
            court="Tribunale",
            date="2002-01-01",
        ),
        "nothing.xml": decided(
            "Ordered that the claim for Compensation GBP 80000 [Claimed] fails.",
            "Outcome Dismissed.",
            court="County",
            date="2022-01-01",
        ),
    }


def random_orders(count):
    """Judgments with few values and classes, so that totals, parts, ranges and lone mentions often coincide."""
    random = Random(1)
    courts = ["Court 0", "Court 1", "THE COURT 1", "Court 1 (First Division)"]
    cited = ["the Equality Act 2010", "section 6 of the Equality Act 2010", "[2016] UKSC 42", "[1993] AC 593"]

    def amount(value, *more):
        label = random.choice(["Amount", "Costs", "LegalCosts", "CourtFee", "Compensation", "Interest"])
        status = random.choice(["Claimed", "Earlier", "Mentioned", "award", "award x2", "award week"])
        payer = random.choice(LABELS["payer"][:3])
        return f"{label} GBP {value} [{' '.join([status, payer, *more])}]"

    def listing(depth):
        """Return a value, and a function that words it with its parts."""
        if not depth or random.random() < 0.3:
            value = random.choice([100, 200, 300, 500])
            return value, lambda *more: [amount(value, *more)]
        parts = [listing(depth - 1) for _ in range(random.choice([2, 3]))]
        value = sum(own for own, _ in parts)
        return value, lambda *more: [
            *(e for _, say in parts for e in say(f"of={value}")),
            amount(value, "total", *more),
        ]

    def judgment(number):
        amounts = [each for _ in range(3) for each in listing(random.choice([0, 1, 2]))[1]()]
        amounts.append(f"{amount(200, 'from')} to {amount(random.choice([300, 900]), 'to')}")
        amounts = [each.replace("GBP", "GBP" if number % 5 else "EUR") for each in amounts]
        amounts += [f"see {each}" for each in random.sample(cited, 2)]
        sentences = [f"{random.choice(['Ordered', 'Claimed', 'Then'])} {each}." for each in amounts]
        doubt = ["Doubt: unclear"] * (number % 3 == 0)
        outcome = f"Outcome {random.choice(['Granted', 'Dismissed'])}."
        facts = {"court": random.choice(courts), "date": f"{random.choice([2020, 2021, 2022])}-01-01"}
        return decided(*sentences, outcome, *doubt, party=random.choice(["Łukasz O’Hare", "Mary Stone"]), **facts)

    return {f"{number}.xml": judgment(number) for number in range(count)}
