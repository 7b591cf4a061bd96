"""What the engine does with plugins' answers, right and wrong."""

import re
from decimal import Decimal

import numpy as np
import pytest
import xmlschema
from lxml import etree

import akn_schemas
from akn_annotator import Finding, PluginError, Poi, Scores, Taxonomy, hookimpl, read
from akn_annotator.testing import check_promises
from tests.core.plugins import Simple, alone, hooks, sketch
from tests.support import ANN, judgment

SOURCE = judgment("<p>Pay £5 now. Or later.</p><p>Done.</p>")
GUESS = {"CourtFee": 0.4, "LegalCosts": 0.3, "Tax": 0.3}


def run(settings=None, source=SOURCE, **functions):
    return alone(settings, simple=Simple(), mine=hooks(**functions)).annotate(source, name="case.xml")


def test_the_stages_run_once_and_in_order():
    stages = ["split_sentences", "label_sentences", "find_patterns", "build_context", "classify", "describe_document"]
    calls = []
    run(**{stage: (lambda name: lambda: calls.append(name))(stage) for stage in stages})
    assert calls == stages


@pytest.mark.parametrize(
    ("least", "name", "confidence", "best"),
    [
        (0, "CourtFee", 0.4, None),
        (0.4, "CourtFee", 0.4, None),
        (0.6, "Costs", 0.7, "CourtFee"),
        (1, "Amount", 1, "CourtFee"),
    ],
)
def test_a_class_climbs_until_it_is_likely_enough(least, name, confidence, best):
    (amount,) = run({"min_confidence": least}, classify=lambda: [GUESS]).amounts
    assert (amount.concept.name, amount.confidence, amount.best) == (name, confidence, best)


@pytest.mark.parametrize(
    ("hook", "answer", "cause"),
    [
        ("split_sentences", [(0, 999)], "out of range"),
        ("split_sentences", [(-1, 3)], "out of range"),
        ("split_sentences", [(0, 25)], "past the end of its block"),
        ("split_sentences", [(0, 6), (4, 10)], "overlap"),
        ("label_sentences", ["Fact"], "1 rows of scores for 3"),
        ("label_sentences", ["Fact", "Fiction", "Law"], "'Fiction' is not a class"),
        ("find_patterns", [Poi(5, 500)], "out of range"),
        ("find_patterns", [Poi(3, 4)], "blank"),
        ("find_patterns", [(0, 3)], "a Poi was expected"),
        ("find_patterns", [Poi(0, 3, 1.1)], "Decimal"),
        ("find_patterns", [Poi(0, 3, Decimal(1), "pounds")], "ISO 4217"),
        ("find_patterns", [Poi(0, 3, "soon", element="date")], "soon"),
        ("find_patterns", [Poi(0, 3, element="p")], "is not one of"),
        ("find_patterns", [Poi(0, 3, label="Nonsense")], "not a class"),
        ("find_patterns", [Poi(0, 3, properties={"by": "review"})], "cannot name a property"),
        ("build_context", [], "one Context"),
        ("classify", [{"Tax": float("nan")}], "probabilities"),
        ("describe_document", [Finding(Taxonomy.flat("t", "topic").root, evidence=[3])], "out of range"),
    ],
)
def test_a_wrong_answer_fails_the_file_and_names_the_plugin(hook, answer, cause):
    with pytest.raises(PluginError, match=f"^case.xml: plugin mine .*{hook}.*{cause}"):
        run(**{hook: lambda: answer})


def test_a_plugin_that_raises_is_named_even_from_a_generator():
    def find_patterns():
        yield Poi(0, 1 // 0)

    with pytest.raises(PluginError, match="plugin mine failed in find_patterns: ZeroDivisionError"):
        run(find_patterns=find_patterns)


def test_the_longer_of_two_overlapping_marks_wins_and_the_loser_is_reported():
    result = run(find_patterns=lambda: [Poi(4, 10, kind="deadline", element="term")])
    assert [(mark.text, mark.by) for mark in result.marks] == [("£5 now", "mine")]
    assert result.notes == ("dropped: amount '£5' by simple, which overlaps deadline '£5 now' by mine",)


def test_a_sentence_never_ends_inside_a_mark():
    result = run(find_patterns=lambda: [Poi(7, 14, kind="phrase", element="term")])
    assert sketch(result.xml) == "<p>[Pay {£5} {now. Or} later.]</p><p>[Done.]</p>"


def test_a_wrapper_can_change_another_plugins_answer():
    class Sceptic:
        @hookimpl(wrapper=True)
        def label_sentences(self):
            return ["Law" for _ in (yield)]

    assert {s.role for s in alone(simple=Simple(), sceptic=Sceptic()).annotate(SOURCE).sentences} == {"Law"}


def test_every_kind_of_mark_is_valid_and_reads_back():
    topic = Taxonomy.flat("topics", "topic", ["Debt"]).concepts["Debt"]
    plugin = hooks(
        find_patterns=lambda: [
            Poi(0, 3, "pay", kind="verb", element="concept", properties={"mood": "imperative"}),
            Poi(7, 10, "2020-02-29", kind="day", element="date"),
            Poi(12, 14, kind="word", element="entity"),
            Poi(15, 20, Decimal("1E+3"), unit="day", kind="delay"),
        ],
        classify=lambda taxonomy: [GUESS] if taxonomy.kind == "amount" else None,
        describe_document=lambda: [Finding(topic, "yes", 0.75, [0, 2], "It says <pay>.")],
    )
    source = judgment("<p>Pay £5 n<b>ow. O</b>r later.</p><p>Done.</p>")
    result = check_promises(source, lambda: alone(simple=Simple(), mine=plugin))
    (again,) = read(result.xml)
    assert again.marks == result.marks
    assert again.findings == result.judgments[0].findings
    assert b'normalized="1000"' in result.xml

    ours = xmlschema.XMLSchema(akn_schemas.FOLDER / "markup.xsd")
    for element in etree.fromstring(result.xml).iter("*"):
        if element.tag.startswith(ANN):
            ours.validate(element)
        for name, value in element.items():
            if name.startswith(ANN) and name != f"{ANN}mood":
                ours.maps.attributes[name].validate(value)


def test_a_role_may_have_any_name():
    taxonomy = Taxonomy.flat("house", "role", ['Facts/History & "100%"'])
    label = taxonomy.children("Role")[0].name
    result = run(label_sentences=lambda: Scores([label], np.ones((3, 1)), taxonomy=taxonomy))
    assert [sentence.role for sentence in read(result.xml)[0].sentences] == [label] * 3


def test_a_rerun_mends_marks_whose_references_were_lost():
    xml = run().xml
    assert run(source=re.sub(b"<TLCConcept[^>]*>", b"", xml)).xml == xml
