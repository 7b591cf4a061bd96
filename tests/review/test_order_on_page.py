"""Reading and correcting the outcome and the awards, in Chromium."""

import pytest

from akn_annotator.awards import Order

from .browsing import SAVE, expect
from .support import load, save


@pytest.fixture
def desk(desk):
    return desk.put(
        "Doe claims £9000 and ten pounds.",
        "The appeal is allowed. Roe must pay damages of £1500 each.",
        "He may pay a fee of £200 a week. He might pay £70.",
    ).start()


def awards(judgment):
    return [(each.mark.text, each.payer, each.period, each.times) for each in Order.of(judgment).awards]


def outcome(page):
    return page.inner_text(".outcome b"), page.get_attribute(".outcome .label", "data-tag")


def test_the_page_opens_with_the_order(desk, page):
    assert outcome(page) == ("Granted", "90% · Edit")
    assert desk.tags(".label") == [
        "Claimed · 95%",
        "Award · 2 times · respondent pays · 99%",
        "Award · each week · 60%",
        "Ordered · 40% that it is an award",
    ]
    assert [row.split("\t") for row in page.locator("#order tbody tr").all_inner_texts()] == [
        ["2 × 1,500 GBP", "respondent", "Compensation", "2", "99% · Edit"],
        ["200 GBP a week", "unknown", "Court fee", "3", "60% · Edit"],
    ]
    total = "Doubtful Total ordered: 3,000 GBP (2 × 1,500), not counting 200 GBP a week 36% confidence"
    assert (page.inner_text(".total"), page.inner_text(".doubt")) == (total, "Why: A sum is <unclear>.")
    for link, words in (("The appeal is allowed.",) * 2, ("1,500 GBP", "£1500"), ("£70", "£70")):
        page.locator("#order").get_by_role("link", name=link).click()
        expect(page.locator("#text :focus")).to_have_text(words)
    expect(page.locator("#stale")).to_be_hidden()


def test_every_label_is_corrected_in_one_round(desk, page):
    page.get_by_role("button", name="Edit the outcome").click()
    desk.fill(label="Partly")
    desk.decide("£9000", award="true", payer="applicant", period="month", times="4")
    desk.decide("£1500", payer="unknown", times="1")
    desk.decide("£200", status="Earlier")
    desk.decide("£70")
    desk.reload()
    expect(page.locator("#stale")).to_be_visible()
    expect(page.locator("#order blockquote")).to_be_hidden()
    assert outcome(page) == ("Partly granted", "corrected · Edit")
    assert page.locator("#order .tag").all_inner_texts() == ["corrected · Edit", "no longer an award · Edit"]
    assert desk.tags(".label") == [
        "Award · 4 times · each month · applicant pays · corrected",
        "Award · corrected",
        "Decided earlier · corrected",
        "Ordered · corrected",
    ]
    found = desk.apply()
    assert awards(found) == [("£9000", "applicant", "month", 4), ("£1500", None, None, 1)]
    assert [mark.labels["status"].name for mark in found.amounts] == ["Ordered", "Ordered", "Earlier", "Ordered"]
    assert (outcome(page), page.locator(".flag").count()) == (("Partly granted", "reviewed · Edit"), 0)

    desk.decide("£9000", "Take back")
    desk.decide("£1500", award="false", forget=True)
    page.get_by_role("button", name="Edit the outcome").click()
    desk.press("Take back")
    assert (awards(desk.apply()), outcome(page)) == ([], ("Granted", "90% · Edit"))


def test_an_award_is_corrected_from_the_top_and_the_focus_returns_there(desk, page):
    for name, change in (("Edit the award of 200 GBP", {"payer": "other"}), ("Edit the outcome", {"label": "Other"})):
        page.get_by_role("button", name=name).press("Enter")
        desk.fill(**change)
        expect(page.get_by_role("button", name=name)).to_be_focused()
    page.get_by_role("button", name="Edit the award of 200 GBP").click()
    page.get_by_role("button", name="Class and value").click()
    desk.fill(value="250")
    found = desk.apply()
    assert (awards(found)[1], found.amounts[2].value) == (("£200", "other", "week", 1), 250)


def test_a_second_award_of_one_sum_is_pointed_out(desk, page):
    desk.put("Doe claims £1500.", "Roe must pay £1500.").start()
    desk.click("£1500")
    page.get_by_role("button", name="Status and award").click()
    expect(page.locator("#order-twice")).to_be_hidden()
    desk.fill(None, award="true")
    expect(page.locator("#order-twice")).to_contain_text("“£1500” in paragraph 2 is an award too")


def test_a_missed_amount_becomes_an_award_and_takes_its_labels_with_it_when_undone(desk, page):
    def add():
        desk.add("ten pounds", value="10", currency="gbp")
        desk.decide("ten pounds", award="true", payer="other")

    add()
    desk.correct("ten pounds", "Undo correction")
    desk.count_is("No corrections")
    add()
    desk.reload()
    expect(page.locator(".added .order")).to_have_attribute("data-tag", "Award · other pays · corrected")
    assert awards(desk.apply())[0] == ("ten pounds", "other", None, 1)
    desk.correct("ten pounds", "Take back")
    assert len(desk.apply().amounts) == 4


def test_the_keyboard_reaches_an_amounts_labels_once(desk, page):
    page.get_by_role("link", name="Skip to the text").press("Enter")
    for key in ["ArrowRight"] * 4 + ["Enter", "M"]:
        page.keyboard.press(key)
    page.get_by_role("button", name=SAVE).press("Enter")
    assert page.get_attribute(":focus", "data-tag") == "Mentioned · corrected"
    desk.decide("£1500", "Undo correction")
    desk.count_is("No corrections")


def test_a_language_models_answers_are_shown_apart_and_a_person_overrules_or_confirms_them(desk, page):
    def answered(only, text, label):
        return next(r for r in desk.rows(only=only) if text in r["text"]) | {"label": label, "reviewer": "m<1>"}

    answers = [
        ("amounts", "£9000", "Debt"),
        ("sentences", "Doe", "Law"),
        ("status", "£9000", "Cited"),
        ("outcome", "", "Other"),
    ]
    assert desk.build(save(desk.folder / "model.csv", [answered(*each) for each in answers])) == []
    desk.open()
    assert (desk.tags()[0], desk.tags(".label")[0].split(" · ")[1]) == ("Debt · checked by m<1>", "checked by m<1>")
    assert desk.shown(".sentence", "before")[0] == '"Law · checked by m<1>"'
    assert outcome(page)[1] == "checked by m<1> · Edit"

    desk.click("£9000")
    assert "checked by m<1>, a language model" in page.inner_text("#editor-was")
    expect(page.get_by_role("button", name="Take back")).to_have_count(0)
    desk.fill()
    desk.correct_role("Doe", label="Fact")
    desk.decide("£9000", None, status="Earlier")
    expect(page.get_by_role("button", name="Take back")).to_have_count(0)
    desk.fill()
    rows = [row for row in load(desk.download()) if row["field"] != "award"]
    assert [(row["reviewed_was"], row["reviewer"], row["reviewer_label"]) for row in rows] == [("model", "", "")] * 3
    found = desk.apply()
    [amount, *_], [sentence, *_] = found.amounts, found.sentences
    assert (amount.concept.name, amount.labels["status"].name, sentence.role) == ("Debt", "Earlier", "Fact")
    assert {amount.by, amount.labels["status"].by, sentence.by} == {"review"}
