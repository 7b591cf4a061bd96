"""A plugin whose answers the tests know: words in the text choose the labels."""

import re
from decimal import Decimal

from akn_annotator import Concept, Finding, Poi, hookimpl

ROLES = {"must": {"Holding": 0.9}, "claims": {"Issue": 0.8}, "perhaps": {"Reasoning": 0.4}}
CLASSES = {
    "fee of ": {"CourtFee": 0.7},
    "damages of ": {"Compensation": 0.95},
    "some ": {"Tax": 0.4, "Penalty": 0.3},
    "sum of ": {"Interest": 0.4, "Penalty": 0.35},
}
CURRENCIES = {"£": "GBP", "€": "EUR", "₤": "ITL"}


@hookimpl
def split_sentences(document):
    return [found.span() for found in re.finditer(r"\S[^\n]*?(?:\.(?=\s)|(?=\n))", document.text)]


@hookimpl
def label_sentences(document, sentences):
    texts = (document.text[start:end] for start, end in sentences)
    return [next((role for word, role in ROLES.items() if word in text), {"Fact": 0.99}) for text in texts]


@hookimpl
def find_patterns(document):
    return [
        Poi(*found.span(), None if found[2] == "?" else Decimal(found[2]), CURRENCIES[found[1]])
        for found in re.finditer(r"([£€₤])(\d+(?:\.\d+)?|\?)", document.text)
    ]


@hookimpl
def classify(document, pois, taxonomy):
    other = {"Price": 0.85} if taxonomy.name == "general" else {"CourtFee": 0.85}
    return [
        next((row for words, row in CLASSES.items() if document.text.endswith(words, 0, poi.start)), other)
        for poi in pois
    ]


@hookimpl
def describe_document(judgment):
    factor = Concept("urn:test:Delay", "Delay", "tests", "factor")
    evidence = [index for index, sentence in enumerate(judgment.sentences) if "late" in sentence.text.split()]
    return [Finding(factor, "<present>", 0.75, evidence, "It was <i>late</i>")] if evidence else []
