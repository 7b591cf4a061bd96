import csv
import json
from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from akn_annotator import AnnotatorError, InputError, Resources, UsageError, annotate
from akn_annotator.learning import Data, read_samples
from akn_annotator.learning.data import read_dataset
from tests.learning.rows import cases, passage, passages, row
from tests.support import SHARED, judgment, needs_shared, run_cli

RESOURCES = Resources()


def dataset(path, task="roles", **options):
    return read_dataset(Data(path, **options), task, RESOURCES)


def items(samples):
    return [
        (sample.document.text[start:end], label)
        for sample in samples
        for (start, end), label in zip(sample.spans, sample.labels, strict=True)
    ]


def test_a_document_has_a_header_paragraphs_and_unlabelled_neighbours(write):
    sentences = [
        {"text": "High Court", "role": "Title", "label": "head", "paragraph": 0},
        {"text": " She  sued. ", "role": "Fact", "label": "body", "paragraph": 1},
        {"text": "He\nfled.", "role": None, "label": "body", "paragraph": 1},
        {"text": "Dismissed.", "role": "Holding", "label": "body"},
    ]
    path = write([{"doc": "a", "language": "eng", "country": "GB", "sentences": sentences}])
    (sample,) = read_samples(path, "roles")
    assert [(block.part, block.text) for block in sample.document.blocks] == [
        ("header", "High Court"),
        ("decision", "She sued. He fled."),
        ("decision", "Dismissed."),
    ]
    assert items([sample])[1:3] == [("She sued.", "Fact"), ("He fled.", None)]
    assert (sample.key, sample.caption, sample.document.language, sample.document.country) == ("a", 1, "en", "gb")

    (sample,) = read_samples(path, "roles", label_field="label")
    assert sample.labels == ["head", "body", "body", "body"]
    assert sample.caption == 0, "a header made from another field would give the labels away"


def test_passages_join_by_document_and_an_optional_amount_has_no_label(write):
    first = passage("Fined  £5 and £6.", ("£6", "Penalty"), ("£5", "Penalty"), doc="a")
    first["amounts"][0] |= {"optional": True, "value": "6.00", "currency": "gbp"}
    rows = [first, passage("Price £8.", ("£8", "Price"), doc="b"), passage("Costs of £7.", ("£7", "Costs"), doc="a")]
    sample, _ = read_samples(write(rows), "amounts")
    assert items([sample]) == [("£5", "Penalty"), ("£6", None), ("£7", "Costs")]
    assert (sample.pois[1].value, sample.pois[1].currency) == (Decimal(6), "GBP")
    assert sample.contexts[0].words[0].text == "Fined"


def test_a_plain_row_gets_its_amount_and_the_neighbours_from_the_finder(write):
    rows = [row("He is fined £1,200 today.", "Penalty"), row("Of £200, costs are £20.", "Costs", amount="£20")]
    samples = read_samples(write(rows), "amounts")
    assert items(samples) == [("£1,200", "Penalty"), ("£200", None), ("£20", "Costs")]
    assert samples[0].pois[0].value == 1200


@pytest.mark.parametrize(
    "text",
    [
        "doc,text,label\na,She sued.,Fact\na,Dismissed.,Holding\n",
        "\ufeffDoc;Sentence;Role\r\na;She sued.;fact \r\n;;\r\na;Dismissed.;HOLDING\r\n",
        "Our labels\n\ntext\tclass\tdoc\nShe sued.\tFact\ta\nDismissed.\tHolding\ta\n",
    ],
)
def test_csv_as_spreadsheets_save_it(write, text):
    (sample,) = dataset(write(text, "data.csv"), language="en").samples
    assert items([sample]) == [("She sued.", "Fact"), ("Dismissed.", "Holding")]


def test_annotated_xml_gives_its_marks_but_no_class_that_was_climbed_to(write):
    result = annotate(judgment("<p>He is fined £500. The price was £20. Then £3.</p><p>The appeal is dismissed.</p>"))
    path = write(result.xml, "one.xml")
    assert items(read_samples(path.parent, "roles")) == [(each.text, each.role) for each in result.sentences]
    expected = [(mark.text, None if mark.best else mark.concept.name) for mark in result.amounts]
    assert items(read_samples(path, "amounts")) == expected
    assert "roles-en@" in dataset(path).sources[0].labelled_by
    with pytest.raises(InputError, match="no judgment there has a reviewed role"):
        dataset(path, reviewed_only=True)


def test_a_corrections_file_gives_only_the_decided_rows(write, tmp_path):
    write(annotate(judgment("<p>She bought an oven. It broke down.</p><p>Dismissed.</p>")).xml, "one.xml")
    path = tmp_path / "todo.csv"
    assert run_cli("review", tmp_path, "-o", path).returncode == 0
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    next(each for each in rows if each["text"] == "It broke down.").update(label="Law", decision="confirm")
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    assert items(read_samples(path, "roles")) == [("She bought an oven.", None), ("It broke down.", "Law")]


@pytest.mark.parametrize(
    ("labels", "taxonomy", "classes"),
    [
        (("Fact", "Holding"), "roles", ["Fact", "Holding"]),
        (("FACT", "holding"), "roles", ["Fact", "Holding"]),
        (("Fact", "Dissent"), "roles", ["Dissent", "Fact"]),
        (("Story/History", "The order"), "custom", ["Story-History", "The order"]),
        ((1, 0), "custom", ["0", "1"]),
    ],
)
def test_any_label_set(write, labels, taxonomy, classes):
    found = dataset(write(cases(6, *labels)))
    assert (found.taxonomy.name, found.labels) == (taxonomy, classes)
    assert set(classes) < found.taxonomy.concepts.keys()


def test_the_taxonomy_follows_the_labels_and_the_level_their_ancestors(write):
    assert dataset(write(passages()), "amounts", level=1).labels == ["Finance", "Remedy"]
    rows = [passage("Spese € 5, danno € 6.", ("€ 5", "court fee"), ("€ 6", "Equity"), language="it")]
    found = dataset(write(rows), "amounts")
    assert (found.taxonomy.name, found.labels) == ("audit-court", ["CourtFee", "Equity"])


def test_a_declared_class_is_no_mistake(write):
    assert "Holdings" in dataset(write([*cases(), row("So.", "Holdings")]), new_class=["Holdings"]).labels


def test_a_chosen_language_leaves_the_others_out_and_says_so(write, resources):
    path = write([*cases(2), row("Rigetta.", "Holding", language="it")])
    assert read_dataset(Data(path, language="eng"), "roles", resources).items == 4
    assert resources.notes == [f"documents left out, as not in en: 1, the first at {path}:5"]


def test_a_missing_language_is_told_from_the_text(write):
    assert dataset(write([{"text": "La somma che è nel conto della parte", "label": "Fact"}])).language == "it"


def span(start, end, label="Price"):
    return {"text": "It cost £5.", "language": "en", "amounts": [{"start": start, "end": end, "class": label}]}


@pytest.mark.parametrize(
    ("task", "content", "line", "words"),
    [
        (
            "roles",
            [*cases(), row("So.", "Holdng")],
            13,
            "unknown class 'Holdng' in the taxonomy roles; did you mean Hold",
        ),
        ("roles", cases(6, "Fact", "Holdings"), 2, "did you mean Holding?"),
        ("roles", [*cases(), row("So.", "Banana")], 13, "unknown class 'Banana'"),
        ("roles", [*cases(6, "story", "order"), row("So.", "ordre")], 13, "did you mean order?"),
        ("roles", [*cases(1), row("Rigetta.", "Fact", language="it")], 3, "the language is it, but it is en at"),
        ("roles", [*cases(1), row("Rigetta.", "Fact", language="it", doc="case-0")], 3, "earlier rows"),
        ("roles", [{"text": "Xyzzy", "label": "Fact"}], 1, "give --language"),
        ("roles", '{"text": "a", "label": "Fact"}\n\n{"text": ', 3, "broken JSON"),
        ("roles", [row("So.", "Fact", language="Deutsch")], 1, "no language code"),
        ("roles", "", 1, "the file is empty"),
        ("roles", b'\n{"text": "caf\xe9"}', 2, "not UTF-8"),
        ("roles", [["a", "Fact"]], 1, "an object such as"),
        ("roles", [row(" ", "Fact")], 1, '"text" is missing or empty'),
        ("roles", [{"text": "So.", "tag": "Fact"}], 1, "--label-field"),
        ("roles", [row("So.", ["Fact"])], 1, '"label" must be text'),
        ("roles", [row("So.", "a\x00b")], 1, "cannot be shown"),
        ("roles", [{"sentences": "So."}], 1, "must be a list"),
        ("roles", passages(1), 1, "data for amounts"),
        ("amounts", [span(8, 10), span(8, 99)], 2, "8 to 99 are outside the text, which has 11"),
        ("amounts", [span(-1, 3)], 1, "outside the text"),
        ("amounts", [span(7, 8)], 1, "blank"),
        ("amounts", [span("x", 8)], 1, "whole number"),
        ("amounts", [span(8, 10), span(8, 10, "Prise")], 2, "did you mean Price?"),
        ("amounts", [row("£5 or £6", "Price")], 1, "2 patterns"),
        ("amounts", [row("£5", "Price", amount="£6")], 1, "occurs 0 times"),
        ("amounts", [row("£5", "Price", amount="£5"), row("£5", "Tax", amount="£5")], 2, "overlaps"),
    ],
)
def test_bad_data_is_named_by_file_and_line(write, task, content, line, words):
    path = write(content)
    with pytest.raises(InputError) as caught:
        dataset(path, task)
    assert (caught.value.file, caught.value.line) == (str(path), line)
    assert words in caught.value.cause


def test_a_named_taxonomy_takes_no_other_class(write):
    with pytest.raises(InputError, match=":2: unknown class 'Dissent'"):
        dataset(write(cases(6, "Fact", "Dissent")), taxonomy="roles")


@pytest.mark.parametrize(
    ("options", "words"),
    [({"taxonomy": "general"}, "cannot learn"), ({"level": 0}, "counts from 1"), ({"licence": ["a", "b"]}, "2 times")],
)
def test_wrong_options(write, options, words):
    with pytest.raises(UsageError, match=words):
        dataset(write(cases()), **options)


_FIELDS = st.sampled_from(["text", "label", "start", "end", "amount", "amounts", "sentences", "doc", "value"])
_VALUES = st.recursive(
    st.none() | st.integers(-1, 9) | st.floats() | st.text(max_size=9) | st.just("£5 paid"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_FIELDS, inner),
    max_leaves=6,
)
_SOUND = [row("Paid £5", "a", start=5, end=7), passage("Paid £5", ("£5", "a")), {"sentences": [row("So.", "a")]}]


@given(st.sampled_from(_SOUND), st.dictionaries(_FIELDS, _VALUES, max_size=2), st.sampled_from(["roles", "amounts"]))
def test_any_row_is_read_soundly_or_refused(tmp_path_factory, sound, changes, task):
    path = tmp_path_factory.getbasetemp() / "fuzz.jsonl"
    path.write_text(json.dumps(sound | changes))
    with suppress(AnnotatorError):
        assert all(text.strip() for text, _ in items(dataset(path, task, language="en").samples))


@needs_shared
def test_real_amounts_keep_their_words():
    path = SHARED / "data/amounts/it.dev.jsonl"
    rows = map(json.loads, path.read_text("utf-8").split("\n")[:-1])
    given = ["".join(row["text"][a["start"] : a["end"]].split()) for row in rows for a in row["amounts"]]
    assert sorted("".join(text.split()) for text, _ in items(read_samples(path, "amounts"))) == sorted(given)
