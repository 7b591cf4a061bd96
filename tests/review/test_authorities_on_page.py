"""The authorities at the top of a judgment's page, and correcting citations, in Chromium."""

import pytest

from akn_annotator import Document, Metadata
from akn_annotator.review.case_names import name_before

from .browsing import SAVE, expect

URN = "urn:akn-annotator:citation:"
THEIRS = "<ref href='https://example.org/uksc/2019/903'>[2019] UKSC <i>903</i></ref>"


@pytest.fixture
def desk(desk):
    return desk.put(
        "He claims £900 under section 6 of the Waste Sites Act 2011: Oak v Elm Ltd [2016] UKSC 942, [2017] AC 999.",
        f"See {THEIRS}, and section 9 of the Waste Sites Act 2011.",
        "In [2016] UKSC 942 the court followed the Pine case.",
    ).start()


def citations(judgment):
    found = (mark for mark in judgment.marks if mark.kind == "citation" and mark.by == "review")
    return [(mark.text, mark.concept.name, mark.properties.get("identifier"), mark.value) for mark in found]


def test_each_authority_is_listed_once_with_its_name_places_and_address(desk, page):
    assert [item.split("\n") for item in page.locator("#authorities li").all_inner_texts()] == [
        ["Oak v Elm Ltd [2016] UKSC 942, [2017] AC 999", "at 1, 3 · read it"],
        ["[2019] UKSC 903", "at 2 · read it"],
        ["Waste Sites Act 2011", "s\xa06, s\xa09 · at 1, 2 · read it"],
    ]
    assert page.locator("#authorities .source").nth(1).get_attribute("href") == "https://example.org/uksc/2019/903"
    assert page.inner_text("#mark-count") == "1"
    page.locator("#authorities").get_by_role("link", name="3", exact=True).click()
    assert page.locator("#text :focus").evaluate("mark => mark.closest('.block').dataset.number") == "3."


def test_an_enactment_whose_identifier_is_a_urn_is_named_as_the_judgment_names_it(desk, page):
    text = "Visti l'art. 360, comma 1, c.p.c., l'art. 378 c.p.c. e l'art. 47 della legge n. 69/2009, la Corte decide."
    desk.write(f"<p>{text}</p>", language="ita", country="it").start()
    assert page.locator("#authorities .name").all_inner_texts() == ["c.p.c.", "legge n. 69/2009"]


def test_the_publishers_link_is_reached_but_not_corrected(desk, page):
    page.get_by_role("link", name="[2019] UKSC 903").click()
    expect(page.locator("#actions")).to_contain_text("[2019] UKSC 903 · the publisher’s own link")
    desk.select("UKSC 903")
    expect(page.locator("#actions button")).to_have_text(["Mark as an amount"])


def test_a_citation_is_rejected(desk, page):
    desk.correct("[2017] AC 999", "Reject")
    expect(page.locator("#stale-authorities")).to_be_visible()
    desk.apply()
    assert page.inner_text("#authorities .name") == "Oak v Elm Ltd [2016] UKSC 942"


def test_a_new_identifier_does_not_keep_the_old_address(desk, page):
    desk.correct("[2016] UKSC 942", None, field_identifier="[2016] UKHL 7 (Sc)")
    assert page.input_value("#editor [name=value]") == ""
    desk.press(SAVE)
    desk.correct("section 6", field_identifier="")
    assert citations(desk.apply()) == [
        ("section 6 of the Waste Sites Act 2011", "Legislation", None, f"{URN}unresolved"),
        ("[2016] UKSC 942", "Case", "[2016] UKHL 7 (Sc)", f"{URN}%5B2016%5D%20UKHL%207%20%28Sc%29"),
    ]
    for words in ("[2016] UKSC 942", "section 6"):
        desk.correct(words, "Take back")
    assert citations(desk.apply()) == []


def test_an_address_a_class_and_the_words_are_corrected(desk, page):
    desk.correct("[2017] AC 999", value="javascript:alert(1)")
    assert "https://" in desk.fault("value")
    desk.press("Start earlier")
    desk.fill(value="https://example.org/a.b.c", label="Legislation")
    assert citations(desk.apply()) == [(", [2017] AC 999", "Legislation", "[2017] AC 999", "https://example.org/a.b.c")]
    desk.correct("AC 999", value="https://example.org/a.b.d")
    assert citations(desk.apply())[0][3] == "https://example.org/a.b.d"


def test_a_missed_citation_is_added_and_gets_the_address_of_its_authority(desk, page):
    desk.add("the Pine case", "a citation", label="Case", field_identifier="[2016] UKSC 942")
    address = "https://caselaw.nationalarchives.gov.uk/uksc/2016/942"
    assert citations(desk.apply()) == [("the Pine case", "Case", "[2016] UKSC 942", address)]


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("As the Court of Appeal said in Oak & Sons Ltd. v. Elm plc ", "Oak & Sons Ltd. v. Elm plc"),
        ("In Oak v Elm, ", "Oak v Elm"),
        (
            "see R (on the application of Oak) v Secretary of State for Trees ",
            "R (on the application of Oak) v Secretary of State for Trees",
        ),
        ("He cited Oak Ltd (in liquidation) v Elm ", "Oak Ltd (in liquidation) v Elm"),
        ("It was so held by Lord Birch. Oak v Elm ", "Oak v Elm"),
        ("the rule (Re B (Children) ", "Re B (Children)"),
        ("judgment of 9 June 2016, Oak and Others, ", "Oak and Others"),
        ("Oak v Elm and Ash v Yew ", ""),
        ("Oak v Elm was reversed by ", ""),
        ("The Supreme Court ", ""),
    ],
)
def test_a_cases_name_is_read_from_the_words_before_its_citation(words, name):
    document, _ = Document.from_texts([f"{words}[2016] UKSC 942"], Metadata())
    assert name_before(document, len(words)) == name
