"""A language model's answers in `annotate`, beside a person's decisions."""

from decimal import Decimal

import pytest

from akn_annotator import Annotator, Order, UsageError, strip
from akn_annotator.batch import Options, annotate_files
from akn_annotator.corpus import export
from akn_annotator.review import read_corrections, write_todo
from tests.asking.support import MODEL, ORDER, Corpus, rows_of, save, saying
from tests.support import canonical, run_cli

STAMP = f"review:{MODEL}"


def amount(corpus, text):
    return next(mark for mark in corpus.judgment().amounts if mark.text == text)


def order(corpus):
    return Order.of(corpus.judgment())


def person(corpus, text, name="person.csv", **cells):
    """Write a person's correction to the amount or the sentence with these words."""
    paragraph = next(block.text for block in corpus.judgment().document.blocks if text in block.text)
    start, kind = paragraph.index(text), "amount" if text.startswith("£") else "sentence"
    row = {"file": "a.xml", "kind": kind, "paragraph": paragraph, "start": start, "end": start + len(text), "label": ""}
    return save(corpus.plain.parent / name, [row | cells])


def edit(corpus, text, field="", **cells):
    rows = corpus.rows()
    next(row for row in rows if (row["text"], row["field"]) == (text, field)).update(cells)
    return save(corpus.answers, rows, delimiter=";")


def assert_it_lasts(corpus):
    """The output can be made again from the record, from the XML alone, and from the output without its record."""
    xml = (corpus.annotated / "a.xml").read_bytes()
    corpus.annotate(force=True)
    assert (corpus.annotated / "a.xml").read_bytes() == xml == Annotator(corpus.settings).annotate(xml).xml
    (bare := corpus.plain.parent / "bare").mkdir(exist_ok=True)
    (bare / "a.xml").write_bytes(xml)
    annotate_files([corpus.plain], bare, options=Options(force=True, overwrite=True))
    assert (bare / "a.xml").read_bytes() == xml


def test_its_marks_carry_its_name_and_last(corpus):
    awards = [("£800", {"times": 3, "payer": "other"}), ("£150", {"period": "week"})]
    corpus.respond(saying(awards, roles="Law", amounts="Tax", status="Cited", outcome="Partly"))
    assert not corpus.annotate(corpus.answers).notes
    found, xml = corpus.judgment(), (corpus.annotated / "a.xml").read_bytes()
    assert {(each.role, each.by, each.confidence) for each in found.sentences} == {("Law", STAMP, None)}
    assert {(each.concept.name, each.by) for each in found.amounts} == {("Tax", STAMP)}
    assert [(a.mark.text, a.payer, a.times, a.period) for a in order(corpus).awards] == [
        ("£150", "respondent", 1, "week"),
        ("£800", "other", 3, None),
    ]
    assert [mark.labels["status"].name for mark in found.amounts] == ["Cited", "Cited", "Ordered", "Cited", "Ordered"]
    assert (order(corpus).outcome.concept.name, order(corpus).outcome.by) == ("Partly", STAMP)
    assert f'ann:by="review" ann:reviewer="{MODEL}"'.encode() in xml
    assert canonical(strip(xml)) == canonical((corpus.plain / "a.xml").read_bytes())
    assert f"checked by {MODEL}" in run_cli("show", corpus.annotated / "a.xml").stdout
    export(corpus.annotated, tables := corpus.plain.parent / "tables", "csv")
    assert {row["marked_by"] for name in ("sentences", "awards") for row in rows_of(tables / f"{name}.csv")} == {STAMP}
    assert_it_lasts(corpus)


def test_nothing_is_asked_twice_unless_another_model_is_to_answer(corpus):
    corpus.respond(saying(roles="Law"), only="roles", share=0.4)
    assert not corpus.review(only="roles", share=0.4).estimate().requests
    corpus.annotate(corpus.answers)
    corpus.answers.unlink()
    assert not corpus.review(only="roles", share=0.4, model="other").estimate().requests
    assert corpus.review(only="roles", share=0.6).estimate().questions == {"roles": 1}
    corpus.respond(saying(roles="Issue"), only="roles", share=0.4, model="other", again=True)
    corpus.annotate(corpus.answers)
    reviewed = [(each.role, each.by) for each in corpus.judgment().sentences if each.confidence is None]
    assert reviewed == [("Issue", "review:other")] * 2


@pytest.mark.parametrize("runs", [[["person"], ["model"]], [["model"], ["person"]], [["person", "model"]]])
def test_a_person_outranks_it_in_any_order(corpus, runs):
    corpus.respond(saying(roles="Law", amounts="Tax", status="Cited"), only=["roles", "amounts", "status"])
    files = {
        "model": [corpus.answers],
        "person": [
            person(corpus, "The claim is allowed.", "1.csv", label="Holding"),
            person(corpus, "£800", "2.csv", label="LegalCosts"),
            person(corpus, "£150", "3.csv", field="status", label="Ordered"),
            person(corpus, "£9,000", "4.csv", decision="reject"),
        ],
    }
    for run in runs:
        assert not corpus.annotate(*(file for who in run for file in files[who])).notes
    found = corpus.judgment()
    assert [(s.role, s.by) for s in found.sentences[1:4]] == [("Law", STAMP), ("Holding", "review"), ("Law", STAMP)]
    assert [(m.concept.name, m.by) for m in found.amounts] == [*[("Tax", STAMP)] * 3, ("LegalCosts", "review")]
    assert [m.labels["status"].by for m in found.amounts] == [STAMP, "review", STAMP, STAMP]
    assert_it_lasts(corpus)


def test_a_row_that_a_person_edits_or_confirms_becomes_theirs_and_can_be_withdrawn(corpus):
    corpus.respond(saying(amounts="Tax"), only="amounts")
    before = [(mark.concept.name, mark.by) for mark in corpus.judgment().amounts]
    corpus.annotate(corpus.answers, person(corpus, "£800", label="Debt"))
    edit(corpus, "£9,000", label="Price")
    save(corpus.answers, rows := rows_of(corpus.answers, delimiter=";"))
    corpus.annotate(edit(corpus, "£4,000", decision="confirm"))
    said = [(mark.concept.name, mark.by) for mark in corpus.judgment().amounts]
    assert said == [("Price", "review"), ("Tax", "review"), ("Tax", STAMP), ("Tax", STAMP), ("Debt", "review")]
    corpus.annotate(save(corpus.answers, [row | {"decision": "withdraw"} for row in rows]))
    assert [(mark.concept.name, mark.by) for mark in corpus.judgment().amounts] == [*before[:4], ("Debt", "review")]


def test_a_models_row_cannot_change_a_value(corpus):
    with pytest.raises(UsageError, match=r"person.csv:2: a row that names a reviewer is a language model's"):
        read_corrections(person(corpus, "£800", label="Debt", value="5", reviewer="m"))


def test_answers_that_no_longer_fit_are_noted_and_add_no_mark(corpus):
    corpus.respond(saying(amounts="Tax"), only="amounts")
    words = person(corpus, "£800", "words.csv", start=0, end=3, label="Debt", reviewer="m")
    (path := corpus.plain / "a.xml").write_bytes(path.read_bytes().replace(b"the roof", b"the wall"))
    assert set(corpus.annotate(corpus.answers, words).notes) == {
        f"some answers of {MODEL} are not applied, since their paragraphs have changed",
        "some answers of m are not applied, since the amount that they are about is no longer marked",
    }
    assert [mark.by == STAMP for mark in corpus.judgment().amounts] == [False, True, True, True, True]


@pytest.mark.parametrize(
    ("said", "cells", "awards"),
    [
        (["£4,000", "£150", "£800"], ("£4,150", "award", "true"), ["£4,150", "£800"]),
        (["£4,150", "£800"], ("£9,000", "award", "true"), ["£9,000", "£4,150", "£800"]),
        (["£4,150", "£800"], ("£800", "award", "false"), ["£4,150"]),
        (["£4,150", "£800"], ("£800", "status", "Claimed"), ["£4,150"]),
        (["£4,150"], ("£4,150", "award", "true"), ["£4,150"]),
    ],
)
def test_a_persons_award_and_the_models_never_count_a_sum_twice(corpus, said, cells, awards):
    corpus.respond(saying(said), only="awards")
    corpus.annotate(corpus.answers, person(corpus, cells[0], field=cells[1], label=cells[2]))
    assert [award.mark.text for award in order(corpus).awards] == awards
    assert_it_lasts(corpus)


def test_a_total_is_doubtful_while_a_person_has_chosen_only_one_of_its_parts(corpus):
    corpus.respond(saying(["£4,150", "£800"]), only="awards")
    corpus.annotate(corpus.answers, person(corpus, "£4,000", field="award", label="true"))
    assert order(corpus).is_doubtful


def test_a_person_moves_an_award_to_another_mention_of_its_sum(tmp_path):
    far = "<p>The parties wrote to each other.</p>" * 12
    corpus = Corpus(tmp_path, {"a.xml": f"<p>I assess the costs at £800.00.</p>{far}{ORDER}"})
    corpus.respond(saying(["£4,150", "£800"]), only="awards")
    corpus.annotate(corpus.answers, person(corpus, "£800.00", field="award", label="true"))
    assert [award.mark.text for award in order(corpus).awards] == ["£800.00", "£4,150"]
    assert_it_lasts(corpus)


def test_a_total_is_sure_if_both_models_come_to_it(tmp_path):
    corpus = Corpus(tmp_path, {"a.xml": ORDER.replace("claimant £4,150", "claimant a total of £4,150")})
    assert order(corpus).totals == {"GBP": 4950}
    corpus.respond(saying(["£4,000", "£150", "£800"]), only="awards")
    corpus.annotate(corpus.answers)
    assert (order(corpus).totals, order(corpus).is_doubtful, order(corpus).confidence) == ({"GBP": 4950}, False, None)


def test_a_total_on_which_they_differ_is_doubtful_until_a_person_settles_it(corpus, tmp_path):
    corpus.respond(saying(["£9,000"]), only="awards")
    corpus.annotate(corpus.answers)
    assert (order(corpus).totals, order(corpus).is_doubtful) == ({"GBP": Decimal(9000)}, True)
    assert f"£9,000: {MODEL} and the fast model differ" in order(corpus).certainty.explanation
    write_todo(corpus.annotated, todo := tmp_path / "todo.csv", only="totals")
    corpus.annotate(save(todo, [row | {"decision": "confirm"} for row in rows_of(todo)]))
    assert (order(corpus).totals, order(corpus).is_doubtful) == ({"GBP": Decimal(9000)}, False)
