"""Samples from passages in which each amount is written as [text] or [text|Class]."""

import re
from decimal import Decimal

from akn_annotator import Document, Metadata, Poi, Taxonomy
from akn_annotator.learning import ModelCard, Sample
from akn_context.window import windows

CURRENCIES = {"£": "GBP", "€": "EUR"}


def sample(*paragraphs, language="en", words=20):
    texts, spans, amounts = [], [], []
    for number, paragraph in enumerate(paragraphs):
        text = ""
        for place, piece in enumerate(re.split(r"\[(.*?)\]", paragraph)):
            if place % 2:
                piece, _, label = piece.partition("|")
                spans.append((number, len(text), len(text) + len(piece)))
                amounts.append((piece, label or None))
            text += piece
        texts.append(text)
    document, spans = Document.from_texts(texts, Metadata(language=language), spans=spans)
    pois = [
        Poi(start, end, Decimal(text[1:]), CURRENCIES[text[0]]) if text[0] in CURRENCIES else Poi(start, end)
        for (start, end), (text, _) in zip(spans, amounts, strict=True)
    ]
    return Sample(document, spans, pois, windows(document, pois, words), [label for _, label in amounts], document.text)


def card(method, labels, language="en", **parameters):
    return ModelCard(
        name="test",
        task="amounts",
        method=method.name,
        language=language,
        labels=labels,
        taxonomy=Taxonomy.flat("test", "amount", labels),
        parameters={**method.defaults, **parameters},
    )
