"""Correcting sentences, amounts and a plugin's own labels in Chromium. Each correction is downloaded and applied."""

from decimal import Decimal

from akn_annotator.corpus.sums import distinct_sums
from akn_annotator.review import write_report

from ..support import EXAMPLES, run_cli
from .browsing import SAVE, WITHOUT_AWARDS, expect
from .support import KNOWN_FLAGS, PLUGIN, load

CLAIM, FEE = "He claims damages of £900. It is perhaps so.", "She must pay a fee of £215.10."
PAYMENTS = {"plugin": [EXAMPLES / "plugins/payments.py", PLUGIN.with_name("moods.py")], "disable": ["awards"]}


def total(judgment):
    return sum(found.counted for found in distinct_sums(judgment))


def test_a_corrections_whole_round_trip_through_the_command(desk):
    awkward = "<p>=𝔸😀 \\n<br/>x<marker name='tab'/>£7 and £8.</p>"
    desk.put(CLAIM, FEE).write(awkward * 2, "b.xml").start(WITHOUT_AWARDS)
    desk.correct_role("perhaps", label="Law")
    desk.correct("£215.10", label="LegalCosts", value="1215,20")
    desk.open("b.xml").page.locator(".mark").nth(3).click()
    desk.press("Reject")
    desk.page.get_by_role("link", name="All judgments").click()
    desk.count_is("3 corrections")

    done = run_cli("annotate", "in", "-o", "out", *KNOWN_FLAGS, "--corrections", desk.download(), cwd=desk.folder)
    assert (done.returncode, "warning" in done.stderr) == (0, False)
    roles = [(each.role, each.by) for each in desk.read().sentences]
    assert roles == [("Issue", "known"), ("Law", "review"), ("Holding", "known")]
    assert desk.amounts()[1] == ("£215.10", "LegalCosts", Decimal("1215.20"), "GBP", "review")
    desk.build()
    desk.open("b.xml").count_is("No corrections")
    assert [tag == "rejected" for tag in desk.tags()] == [False, False, False, True]
    assert desk.open().tags()[1] == "Legal costs · 1,215.20 GBP · reviewed"


def test_correcting_by_keyboard_alone_keeps_the_focus(desk, page):
    desk.put(CLAIM, FEE, "It cost 12 guineas.").start(WITHOUT_AWARDS)
    page.get_by_role("link", name="Skip to the text").press("Enter")

    def keys(*names, focus):
        for name in names:
            page.keyboard.press(name)
        page.wait_for_timeout(100)  # The storage answers, and the page must not lose the focus then either.
        expect(page.locator(":focus")).to_have_text(focus)

    keys("ArrowRight", "ArrowRight", "Enter", "Tab", "3", "Enter", focus="£215.10")
    keys("ArrowUp", "ArrowUp", "Enter", "L", "Tab", "Tab", "Enter", focus="It is perhaps so.")
    keys("ArrowDown", "ArrowDown", "Enter", "Escape", focus="It cost 12 guineas.")
    keys("Enter", "Tab", "Enter", "Tab", *"12.60", "Tab", *"gbp", focus="")
    page.get_by_role("button", name="End later").press("Enter")
    page.get_by_role("button", name=SAVE).press("Enter")
    keys(focus="12 guineas")
    assert [sentence.role for sentence in desk.apply().sentences] == ["Issue", "Law", "Holding", "Fact"]
    assert [(text, value) for text, _, value, *_ in desk.amounts()][1:] == [
        ("£215.10", 3),
        ("12 guineas", Decimal("12.6")),
    ]


def test_the_focus_stays_near_a_mark_that_is_undone_and_on_a_sentence_that_leaves_the_filter(desk, page):
    desk.put("He claims ten pounds.", FEE).start()
    desk.add("ten pounds", value="10", currency="GBP")
    desk.correct("ten pounds", "Undo correction")
    expect(page.locator(":focus")).to_have_text("He claims ten pounds.")
    page.get_by_role("button", name="Holding").click()
    desk.correct_role("She must", label="Law")
    expect(page.locator(":focus")).to_have_text(FEE)


def test_an_ambiguous_value_is_not_saved_and_a_correction_can_be_undone(desk, page):
    desk.put(CLAIM).start().correct("£900", value="1,500")
    assert "two ways" in desk.fault("value")
    page.keyboard.press("Escape")
    desk.count_is("No corrections")
    desk.correct("£900", value="1500")
    desk.reload()
    expect(page.locator(".mark")).to_have_attribute("data-tag", "Compensation · 1,500\xa0GBP · corrected")
    desk.correct("£900", "Undo correction")
    assert desk.tags() == ["Compensation · 95%"]


def test_an_added_amount_needs_a_real_currency_and_enters_the_totals(desk, page):
    desk.put(f"😀 Pay ten pounds now. {'Word ' * 8000}ends.").start()
    desk.add("ten pounds", label="Penalty")
    assert (desk.fault("value"), desk.fault("currency")) == ("Give the value.", "Give the currency.")
    desk.fill(value="10", currency="GPB")
    assert desk.fault("currency") == "GPB is not the code of a currency."
    desk.count_is("No corrections")
    desk.fill(currency="gbp")
    desk.reload()
    expect(page.locator(".mark")).to_have_text("ten pounds")
    assert "paragraph_3" in load(desk.download())[0]
    assert (total(desk.apply()), desk.amounts()) == (10, [("ten pounds", "Penalty", 10, "GBP", "review")])
    desk.correct("ten pounds", "Take back")
    assert desk.apply().marks == []


def test_nothing_is_added_on_the_publishers_own_figure(desk, page):
    desk.put("It cost <quantity refersTo='#court'>ten pounds</quantity> in all.").start()
    desk.add("in all", button=None)
    desk.press("Start earlier")
    expect(page.get_by_role("button", name=SAVE)).to_be_disabled()
    assert "The publisher has marked a figure there" in page.inner_text("#extent-note")


def test_a_double_click_selects_an_unmarked_figure_and_opens_a_marked_one(desk, page):
    desk.put("He paid 450 guineas, and claims £900 of it.").start()
    page.mouse.dblclick(*desk.point_at("450"), delay=50)
    expect(page.get_by_role("button", name="Mark as an amount")).to_be_visible()
    assert page.locator("dialog[open]").count() == 0
    desk.press("Mark as an amount")
    assert (page.inner_text("#editor-title"), page.inner_text("#editor-text mark")) == ("Add an amount", "450")
    desk.press("Cancel")

    page.mouse.dblclick(*desk.point_at("£900"), delay=50)
    assert (page.inner_text("#editor-title"), page.inner_text("#editor-text mark")) == ("Amount", "£900")


def test_the_second_half_of_a_double_click_presses_nothing_in_the_dialog(desk, page):
    desk.put(CLAIM).start().click("£900")
    box = page.get_by_role("button", name="Reject").bounding_box()
    page.mouse.move(box["x"] + 5, box["y"] + 5)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(page.locator("#editor")).to_be_visible()
    desk.count_is("No corrections")


def test_a_new_class_is_offered_for_every_mention_of_a_sum(desk, page):
    desk.put("It cost £500.", "That £500 was paid.", "The £500 is gone.", "She paid a fee of £500.").start()
    assert total(desk.read()) == 1000
    desk.correct("£500", button=None, label="Debt")
    boxes = page.locator("#mentions input")
    assert [box.is_checked() for box in boxes.all()] == [True, True, False]
    assert page.locator("#mentions small").last.inner_text() == "Paragraph 4 · Court fee"
    desk.press(SAVE)
    desk.correct("£500", "Undo correction")
    desk.count_is("No corrections")

    desk.correct("£500", label="Debt")
    assert (total(desk.apply()), [each[1] for each in desk.amounts()]) == (1000, ["Debt", "Debt", "Debt", "CourtFee"])
    desk.correct("£500", "Take back")
    assert (total(desk.apply()), [each[1] for each in desk.amounts()]) == (1000, ["Price"] * 3 + ["CourtFee"])

    desk.correct("£500", button=None, label="Debt")
    boxes.first.uncheck()
    desk.press(SAVE)
    assert (total(desk.apply()), [each[1] for each in desk.amounts()]) == (1500, ["Debt", "Price", "Debt", "CourtFee"])


def test_a_marks_words_are_changed_and_its_labels_go_with_it(desk, page):
    desk.put("Roe must pay £5 <i>million</i> each.").start()
    desk.decide("£5", payer="other", times="3")
    desk.click("£5")
    desk.press("End later")
    desk.fill(value="5000000")
    desk.reload()
    expect(page.locator(".mark")).to_have_text("£5 million")
    desk.count_is("1 correction")
    [mark] = desk.apply().marks
    said = mark.text, mark.value, mark.labels["payer"].name, mark.properties
    assert said == ("£5 million", 5_000_000, "other", {"times": "3"})

    desk.select("5 million each")
    desk.press("Make this the amount")
    desk.press(SAVE)
    [mark] = desk.apply().marks
    assert (mark.text, mark.value, mark.labels["payer"].name, mark.properties) == ("5 million each", *said[1:])


def test_a_change_of_words_is_undone_and_taken_back(desk, page):
    desk.put("It cost £5 million.").start()

    def extend():
        desk.click("£5")
        desk.press("End later")
        desk.fill(value="5000000")

    extend()
    desk.correct("million", "Undo correction")
    expect(page.locator(".mark")).to_have_text("£5")
    extend()
    desk.apply()
    desk.correct("million", "Take back")
    desk.apply()
    assert desk.amounts() == [("£5", "Price", 5, "GBP", "known")]


def test_nothing_stays_behind_when_a_reviewed_mark_moves_and_is_then_taken_back(desk):
    desk.put("Roe must pay £5 million.").start().correct("£5", label="Debt")
    desk.decide("£5", payer="other", times="3")
    desk.apply()
    desk.click("£5")
    desk.press("End later")
    desk.fill(value="5000000")
    desk.apply()
    desk.decide("£5", times="4")
    [mark] = desk.apply().marks
    assert (mark.text, mark.concept.name, mark.labels["payer"].name, mark.properties) == (
        "£5 million",
        "Debt",
        "other",
        {"times": "4"},
    )
    desk.correct("£5", "Take back")
    desk.apply()
    assert 'by="review"' not in (desk.out / "a.xml").read_text("utf-8")


def test_an_amount_takes_the_place_of_a_citation_that_it_cuts(desk):
    desk.put("He paid [2016] UKSC 942 pounds.").start().add("942 pounds", value="942", currency="GBP")
    assert [(mark.kind, mark.text) for mark in desk.apply().marks] == [("amount", "942 pounds")]


def test_a_mark_may_grow_over_another_and_into_the_next_sentence(desk, page):
    desk.put("It cost £5. £6 more was due.").start()
    desk.correct("£6", value="7")
    desk.select("£5. £6")
    desk.press("Make this the amount")
    assert "It takes the place of “£6”." in page.inner_text("#extent-note")
    desk.fill(value="11")
    assert (page.locator(".mark").all_text_contents(), page.inner_text(".block")) == (
        ["£5. £6"],
        "It cost £5. £6 more was due.",
    )
    desk.apply()
    assert desk.amounts() == [("£5. £6", "Price", 11, "GBP", "review")]


def test_a_rejection_takes_the_marks_reviewed_labels_with_it_and_is_taken_back(desk):
    desk.put("Roe must pay £5.").start().decide("£5", payer="other", times="2")
    desk.apply()
    desk.correct("£5", "Reject")
    assert desk.apply().marks == []
    desk.correct("£5", "Take back")
    [mark] = desk.apply().marks
    assert (mark.by, mark.labels["payer"].name, mark.properties) == ("known", "respondent", {})


def test_a_rejected_amount_is_made_an_amount_again(desk):
    desk.put(CLAIM).start().correct("£900", "Reject")
    desk.apply()
    desk.correct("£900", label="Debt", value="90", currency="EUR")
    desk.apply()
    assert desk.amounts() == [("£900", "Debt", 90, "EUR", "review")]


def test_reviewers_of_one_report_are_merged(desk, page):
    desk.write("<p>The sums are these.</p><table><tr><td><p>Costs</p></td><td><p>£500</p></td></tr></table>").start()
    [listed] = desk.rows(only="amounts")
    page.on("dialog", lambda dialog: dialog.accept())
    files = []
    for name, change in (("value.csv", {"value": "5000"}), ("class.csv", {"label": "Interest"})):
        desk.open().correct("£500", **change)
        files.append(desk.download(name))
        assert [(row["anchor"], row["file"]) for row in load(files[-1])] == [(listed["anchor"], listed["file"])]
        page.click("#list-corrections")
        desk.press("Remove all")
        desk.count_is("No corrections")
    assert (desk.build(*files), desk.amounts()) == ([], [("£500", "Interest", 5000, "GBP", "review")])


def test_a_plugins_labels_and_fields_are_corrected(desk, page):
    desk.put("Roe shall pay £500 within 14 days.").start(PAYMENTS)
    assert desk.tags(".label")[:3] == ["precision: Exact · 70%", "days: 14", "mood: Calm · 60%"]
    for field, label in (("relief", "Other"), ("precision", "Rough"), ("mood", "Cross")):
        page.locator(f"[data-field={field}]").first.click()
        desk.fill(label=label)
    page.locator("[data-field=days]").first.click()
    expect(page.locator("[name=field-days]")).to_be_focused()
    desk.fill(field_days="28")
    found = desk.apply()
    decided = {(task, label.name) for _, task, label in found.labels if label.by == "review"}
    assert (decided, found.marks[0].properties) == (
        {("precision", "Rough"), ("relief", "Other"), ("mood", "Cross")},
        {"days": "28"},
    )

    desk.correct("shall pay", field_days="")
    assert desk.apply().marks[0].properties == {}


def test_a_declared_field_label_or_mark_that_is_missing_is_added(desk, page):
    desk.put("Doe shall pay £7 soon. Poe owes a horse.").start(PAYMENTS)
    desk.correct("soon", field_days="a week")
    assert desk.fault("field-days") == "Write a whole number."
    desk.fill(field_days="07")
    desk.click("£7")
    page.click("dialog[open] summary")
    desk.fill(field_partOf="507", field_hasMultipleEnumeration="true")
    desk.add("owes a horse", "a payment")
    desk.correct_role("Poe", "Mood: none")
    desk.fill(label="Cross")
    page.get_by_role("button", name="Edit the length").click()
    desk.fill(label="Short")
    found = desk.apply()
    assert [(mark.text, mark.properties) for mark in found.marks] == [
        ("shall pay £7 soon", {"days": "7"}),
        ("£7", {"partOf": "507", "hasMultipleEnumeration": "true"}),
        ("owes a horse", {}),
    ]
    assert {(task, label.name) for _, task, label in found.labels if label.by == "review"} == {
        ("mood", "Cross"),
        ("length", "Short"),
    }

    desk.correct("£7", "Take back")
    [amount] = desk.apply().amounts
    assert (amount.by != "review", amount.properties) == (True, {})


def test_a_report_that_lacks_a_plugin_leaves_its_mark_around_an_amount_alone(desk):
    desk.settings = PAYMENTS
    desk.put("Roe shall pay £500 net within 14 days.").annotate(settings=PAYMENTS)
    write_report(desk.out, desk.site, jobs=1)
    desk.open().click("£500")
    desk.press("End later")
    desk.fill(value="400")
    assert [mark.text for mark in desk.apply().marks] == ["shall pay £500 net within 14 days", "£500 net"]


def test_one_class_of_a_task_with_several_is_corrected(desk, page):
    desk.put("Poe owes a horse.").start(PAYMENTS)
    page.locator(".findings li", has_text="Horse").get_by_role("button").click()
    desk.fill(label="not Horse")
    assert "not Horse" in page.inner_text(".findings")
    found = desk.apply()
    assert [(label.name, label.by) for _, task, label in found.labels if task == "animals"] == [
        ("not Horse", "review"),
        ("not Cow", "moods"),
    ]
    page.locator(".findings li", has_text="Horse").get_by_role("button").click()
    desk.press("Take back")
    assert [label.name for _, task, label in desk.apply().labels if task == "animals"] == ["Horse", "not Cow"]


def test_a_date_is_added_and_corrected(desk):
    desk.put("It is due at Easter.").start(PAYMENTS).add("Easter", "a deadline", value="2021-02-30")
    assert desk.fault("value") == "Write the date as YYYY-MM-DD."
    desk.fill(value="2021-04-03")
    desk.apply()
    desk.correct("Easter", value="2021-04-04")
    assert [(mark.kind, mark.value) for mark in desk.apply().marks] == [("deadline", "2021-04-04")]
