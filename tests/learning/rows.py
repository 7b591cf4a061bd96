"""Small model-written training data."""

from tests.support import EXAMPLES

TRAINING = EXAMPLES / "training"


def row(text, label, **fields):
    return {"text": text, "label": label, "language": "en", **fields}


def cases(count=6, fact="Fact", holding="Holding"):
    """Two sentences for each document, which their words tell apart."""
    return [
        row(text, label, doc=f"case-{number}")
        for number in range(count)
        for text, label in (("She bought an oven", fact), ("Appeal dismissed", holding))
    ]


def passage(text, *amounts, **fields):
    """Each amount is its words and its class."""
    spans = [{"start": text.index(words), "end": text.index(words) + len(words), "class": c} for words, c in amounts]
    return {"text": text, "amounts": spans, "language": "en", **fields}


def passages(count=6):
    return [
        passage(text.replace("£9", f"£9{number}"), (f"£9{number}", label), doc=f"case-{number}")
        for number in range(count)
        for text, label in (
            ("He is fined £9 for the offence.", "Penalty"),
            ("I award damages of £9 for the injury.", "Compensation"),
            ("The purchase price was £9 for the van.", "Price"),
        )
    ]
