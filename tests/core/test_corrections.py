from decimal import Decimal

import pytest

from akn_annotator import Annotator, Correction, strip
from tests.core.plugins import alone
from tests.support import canonical, judgment

BLOCK = "Pay £5 now. Or £6 later."
SOURCE = judgment(f"<p>{BLOCK}</p><p>{BLOCK}</p>")


def correction(words, target="mark", **fields):
    start = BLOCK.index(words)
    return Correction(**{"target": target, "block": BLOCK, "start": start, "end": start + len(words), **fields})


def test_corrections_apply_to_their_own_paragraph_and_survive_in_the_xml():
    corrections = [
        correction("£5", label="Tax", value=Decimal("5.50"), occurrence=1),
        correction("£6", reject=True),
        correction("Pay £5 now.", "sentence", label="holding"),
    ]
    result = alone().annotate(SOURCE, corrections=corrections)
    assert not result.unapplied
    assert [(a.value, a.concept.name, a.by) for a in result.amounts] == [
        (5, "Amount", "simple"),
        (Decimal("5.50"), "Tax", "review"),
        (6, "Amount", "simple"),
    ]
    assert [(s.role, s.by) for s in result.sentences[:2]] == [("Holding", "review"), ("Fact", "simple")]
    assert b'name="rejected" ann:by="review">\xc2\xa36<' in result.xml
    assert alone().annotate(result.xml).xml == result.xml
    assert canonical(strip(result.xml)) == canonical(SOURCE)


def test_a_reviewed_sentence_keeps_its_own_bounds():
    result = alone().annotate(SOURCE, corrections=[correction("now. Or", "sentence", label="Law")])
    assert [(s.text, s.role) for s in result.sentences[:3]] == [
        ("Pay £5", "Fact"),
        ("now. Or", "Law"),
        ("£6 later.", "Fact"),
    ]
    assert alone().annotate(result.xml).xml == result.xml


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"block": "Pay £5 today."}, "text has changed"),
        ({"occurrence": 2}, "text has changed"),
        ({"end": 99}, "offsets"),
        ({"label": "Taxes"}, "not a class"),
        ({"value": "five"}, "not a number"),
    ],
)
def test_a_correction_that_does_not_fit_is_reported_and_changes_nothing(fields, reason):
    result = alone().annotate(SOURCE, corrections=[correction("£5", **fields)])
    assert reason in result.unapplied[0][1]
    assert result.xml == alone().annotate(SOURCE).xml


def corrected_citation(*changes):
    text = "See [2016] UKSC 9042 for that."
    place = {"target": "mark", "kind": "citation", "block": text, "start": 4, "end": 20}
    corrections = [Correction(**place | each) for each in changes]
    result = Annotator().annotate(judgment(f"<p>{text}</p>"), corrections=corrections)
    assert not result.unapplied
    assert Annotator().annotate(result.xml).xml == result.xml
    [mark] = result.judgments[0].marks
    return mark


def test_a_citations_address_follows_its_corrected_identifier_unless_the_reviewer_gave_one():
    identifier = {"field": "identifier", "label": "[2016] UKSC 9024"}
    assert corrected_citation(identifier).value == "urn:akn-annotator:citation:%5B2016%5D%20UKSC%209024"
    assert corrected_citation(identifier, {"value": "https://example.org/9024"}).value == "https://example.org/9024"


def test_a_field_can_be_removed_and_its_row_does_not_move_a_mark_that_a_reviewer_placed():
    mark = corrected_citation({"field": "identifier", "reject": True}, {"start": 0, "label": "Case"})
    assert (mark.text, mark.properties) == ("See [2016] UKSC 9042", {})
    assert mark.value == "urn:akn-annotator:citation:unresolved"


def test_an_amount_takes_the_place_of_a_citation_that_it_overlaps():
    mark = corrected_citation({"kind": "amount", "start": 16, "end": 24, "label": "Debt", "value": Decimal(9042)})
    assert (mark.kind, mark.text, mark.value) == ("amount", "9042 for", 9042)


def test_a_reviewed_role_outlives_a_mark_that_joins_its_sentence_to_a_longer_one():
    fixes = [correction("Pay £5 now.", "sentence", label="Law"), correction("now. Or", label="Tax")]
    result = Annotator().annotate(judgment(f"<p>{BLOCK}</p>"), corrections=fixes)
    assert [(each.text, each.role, each.by) for each in result.sentences] == [(BLOCK, "Law", "review")]
    fixes.append(correction("Or £6 later.", "sentence", label="Fact"))
    assert "reviewed roles differ" in Annotator().annotate(judgment(f"<p>{BLOCK}</p>"), corrections=fixes).notes[0]
