"""Cues that are whole words, phrases, beginnings and endings."""

import pytest

from akn_amount_classes.lexicon import AmountLexicon, read_lexicon
from akn_amount_classes.surroundings import surroundings
from akn_annotator import Pile, UsageError
from akn_annotator.learning import cue_groups
from tests.amount_classes.passages import sample

CUES = """# A *comment*.
spending: *kosten
lawyer: rechtsanwalt* des_verfahrens

tax: *steuer zoll/s
pay: lohn* verfahren*
other: lohnkosten
"""


def read(tmp_path, text):
    path = tmp_path / "amount-cues.txt"
    path.write_text(text, "utf-8")
    return AmountLexicon(read_lexicon(path)), cue_groups(path)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Reisekosten Kosten", ["spending", "spending"]),
        ("Rechtsanwaltskosten", ["lawyer"]),
        ("Lohnsteuer Lohnzahlung", ["tax", "pay"]),
        ("Lohnkosten Zolls", ["other", "tax"]),
        ("des Verfahrens", ["lawyer"]),
        ("Kostenlos Steuerrad Stundenlohn Recht Loh n", []),
    ],
)
def test_the_most_exact_cue_wins(tmp_path, words, expected):
    lexicon, names = read(tmp_path, CUES)
    passage = sample(f"Die {words} [€5]")
    around = surroundings(Pile.of([passage.document], [passage.spans]), slice(None))
    assert [names[group] for group in lexicon.groups(passage.document.tokens, around)[0] if group] == expected


def test_some_words_of_a_text_are_looked_up(tmp_path):
    lexicon, names = read(tmp_path, CUES)
    tokens = sample("Zoll Hundesteuer Zoll Zoll Zoll Lohngruppe").document.tokens
    assert [names[group] for group in lexicon.word_groups(tokens, slice(1, None, 2))] == ["tax", "tax", "pay"]


@pytest.mark.parametrize("entry", ["*", "los*", "*lohn*", "lo*hnt", "lohn*/s", "a" * 32 + "*"])
def test_a_faulty_affix_is_refused_with_its_file(tmp_path, entry):
    with pytest.raises(UsageError, match=r"amount-cues\.txt: .* is no cue"):
        read(tmp_path, f"pay: {entry}")
