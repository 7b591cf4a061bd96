"""Awards in `show`, `review`, corrections and `diff`. A test plugin gives the labels, so no model takes part."""

import re
from decimal import Decimal
from itertools import count

import pytest

from akn_annotator import Annotator, Poi, Settings, UsageError, hookimpl, read
from akn_annotator.awards import Order
from akn_annotator.batch import diff_files
from akn_annotator.review import read_corrections, write_report
from tests.review.support import BUILT_INS, ORDERING, PLUGIN, Cases, save
from tests.support import ROOT, run_cli

CASE = (
    "Doe claims damages of £9000.",
    "The appeal is allowed. Roe must pay damages of £1500 each.",
    "He may pay a fee of £200. He might pay £70.",
    "He must pay £30 a week.",
)
FAR = "It rained. It snowed."
"""Enough sentences to part a sum from a ruling."""
WITHOUT = {"plugin": [PLUGIN], "disable": BUILT_INS}
_FILES = count()


@pytest.fixture
def cases(tmp_path):
    made = Cases(tmp_path).put(*CASE)
    made.annotate()
    return made


def row_for(cases, field, text):
    [row] = [row for row in cases.rows(only=field or "amounts") if row["field"] == field and text in row["text"]]
    return row


def saved(cases, *rows):
    return save(cases.folder / f"{next(_FILES)}.csv", rows)


def asked(rows):
    return [(row["field"], row["text"], row["label"]) for row in rows]


def reviewed(judgment):
    return {(item and item.text, task): label.name for item, task, label in judgment.labels if label.by == "review"}


def test_show_opens_with_the_outcome_and_the_awards(cases):
    shown = [" ".join(line.split()) for line in run_cli("show", cases.out / "a.xml").stdout.splitlines() if line]
    assert shown[:9] == [
        "High Court; 2021-03-04",
        "Outcome: Granted; confidence 0.90",
        "2. The appeal is allowed.",
        "award times period payer class paragraph",
        "1,500 GBP 2 once respondent Compensation 2.",
        "200 GBP 1 once unknown CourtFee 3.",
        "30 GBP 1 week unknown Price 4.",
        "Total ordered, DOUBTFUL: 3,200 GBP (2 × 1,500 + 200), not counting 30 GBP a week; confidence 0.35",
        "Why: A sum is <unclear>.",
    ]
    assert "£9000 9000 GBP Compensation 0.95 Issue Claimed" in shown
    assert "£200 200 GBP CourtFee 0.7 Fact Ordered award=true" in shown


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("He claims £5.", "nothing"),
        ("He must pay £1234.5.", "1,234.50 GBP"),
        ("He must pay £1. " * 13, "13 GBP (the sum of 13 awards)"),
        ("He must pay £5 a week.", "no lump sum, not counting 5 GBP a week"),
        (
            "He must pay £5, must pay €7 each, and must pay £?",
            "5 GBP and 14 EUR (2 × 7), not counting “£?”, which has no value",
        ),
    ],
)
def test_a_total_says_what_it_adds(tmp_path, text, total):
    Cases(tmp_path).put(text).annotate()
    heading = "Total ordered, DOUBTFUL" if "no value" in total else "Total ordered"
    assert f"\n{heading}: {total}; confidence" in run_cli("show", tmp_path / "out/a.xml").stdout


def test_an_uncertain_payer_does_not_look_certain(tmp_path):
    Cases(tmp_path).put("Roe perhaps must pay £5.").annotate()
    assert " respondent (55%) " in run_cli("show", tmp_path / "out/a.xml").stdout


def test_a_judgment_without_awards_claims_no_total(cases):
    cases.annotate(settings=WITHOUT)
    for path in (cases.out / "a.xml", ROOT / "tests/stored/format-1/annotated.xml"):
        done = run_cli("show", path)
        assert (done.returncode, re.findall("Total ordered|Outcome:|status", done.stdout)) == (0, [])
    assert {row["field"] for row in cases.rows()} == {""}
    write_report(cases.out, cases.folder / "site", jobs=1)
    assert 'id="order"' not in next((cases.folder / "site/judgments").iterdir()).read_text("utf-8")


def test_annotate_counts_the_outcomes_the_orders_and_the_doubts(cases):
    cases.put("He must pay £2.", name="sure.xml").put("He claims £3.", name="none.xml")
    flags = [word for name, values in ORDERING.items() for value in values for word in (f"--{name}", value)]
    said = run_cli("annotate", "in", "-o", "new", "--jobs", 1, *flags, cwd=cases.folder).stderr.splitlines()
    assert said[-2:] == [
        "3 outcomes: Dismissed 2, Granted 1",
        "a sum is ordered in 2 of 3 judgments; 1 doubtful total, which `review` lists",
    ]
    assert cases.annotate(settings=WITHOUT).orders == {}


def test_doubtful_totals_come_first_and_the_least_sure_of_them_leads(cases):
    cases.put("He may pay £1 or £?", name="0.xml").put("He must pay £2.", name="sure.xml").annotate()
    rows = cases.rows()
    assert asked(rows[:9]) == [
        ("award", "£9000", "false"),
        ("award", "£1500", "true"),
        ("times", "£1500", "2"),
        ("award", "£200", "true"),
        ("award", "£70", "false"),
        ("award", "£30", "true"),
        ("award", "£1", "true"),
        ("award", "£?", "false"),
        ("", "£?", "Price"),
    ]
    assert rows[0]["note"] == (
        "Doubtful total (35%): 3,200 GBP (2 × 1,500 + 200), not counting 30 GBP a week. Why: A sum is <unclear>."
    )
    assert {row["field"] for row in rows[8:]} == {""}
    assert cases.rows(only="totals") == rows[:8]


@pytest.mark.parametrize(
    ("paragraphs", "listed"),
    [
        (["It cost £32. That must be repaid."], ["It cost [[£32]]. That must be repaid."]),
        (["These must be repaid.", "Fees", "£32"], ["These must be repaid. | Fees | [[£32]]"]),
        (["It cost £32.", FAR, "That must be repaid."], []),
        (
            ["It cost £32 or €32. That must do."],
            ["It cost [[£32]] or €32. That must do.", "£32 or [[€32]]. That must do."],
        ),
        (["It cost £32. So £32 must do. It is £32."], ["It cost £32. So [[£32]] must do. It is £32."]),
        (["It cost £7. That must be repaid."], []),
    ],
)
def test_a_doubtful_total_lists_once_each_sum_near_a_ruling(tmp_path, paragraphs, listed):
    cases = Cases(tmp_path).put("He may pay £7.", FAR, *paragraphs)
    cases.annotate()
    award, *others = (row["context"] for row in cases.rows(only="totals"))
    assert award == "He may pay [[£7]]."
    assert len(others) == len(listed) and all(map(str.endswith, others, listed))


def test_a_second_order_of_an_equal_sum_is_listed_with_a_caution(tmp_path):
    cases = Cases(tmp_path).put("He may pay £7.", "She shall pay £7.")
    cases.annotate()
    rows = cases.rows(only="totals")
    assert [(row["label"], "both are owed" in row["note"]) for row in rows] == [("true", False), ("false", True)]


def test_a_sum_that_a_person_decided_is_not_listed_by_another_mention(tmp_path):
    cases = Cases(tmp_path).put("He may pay £7. It cost £32. He paid £32.")
    cases.annotate()
    _, row = cases.rows(only="totals")
    cases.annotate(saved(cases, row | {"decision": "confirm"}))
    assert asked(cases.rows(only="totals")) == [("award", "£7", "true")]


def test_the_report_asks_about_a_sum_that_the_model_is_sure_is_no_award(cases):
    write_report(cases.out, cases.folder / "site", jobs=1)
    page = next((cases.folder / "site/judgments").iterdir()).read_text("utf-8")
    assert ">£9000</a>" in page.partition("To settle it")[2].partition("</p>")[0]


def test_a_row_quotes_enough_to_decide_it(cases):
    assert row_for(cases, "outcome", "")["context"] == "The appeal is allowed."
    assert row_for(cases, "award", "£70")["context"] == "He may pay a fee of £200. He might pay [[£70]]."
    cases.put("Lost earnings", "£80").annotate()
    assert row_for(cases, "award", "£80")["context"] == "Lost earnings | [[£80]]"


def test_answering_the_rows_settles_the_total(cases):
    answers = {("times", "£1500"): {"label": "3"}, ("award", "£70"): {"label": "yes"}}
    rows = [row | answers.get((row["field"], row["text"]), {"decision": "ok"}) for row in cases.rows(only="totals")]
    assert cases.annotate(saved(cases, *rows)).warnings == []
    order = Order.of(cases.read())
    assert (order.totals, order.is_doubtful) == ({"GBP": 4770}, False)
    assert cases.rows(only="totals") == []


def test_awards_leave_room_for_sentences_and_amounts(cases):
    for number in range(9):
        cases.put("He may pay £1 and may pay £2.", FAR, "He perhaps claims £3, £4 and £5.", name=f"{number}.xml")
    cases.annotate()
    rows = cases.rows(limit=20)
    first = [row["file"] for row in rows if row["note"].startswith("Doubtful")]
    assert first == ["a.xml"] * 6 + ["0.xml", "0.xml", "1.xml", "1.xml"]
    rest = [row["kind"] if not row["field"] else "task" for row in rows[10:]]
    assert sorted(map(rest.count, ["sentence", "amount", "task"])) == [3, 3, 4]
    assert len({(row["file"], row["field"], row["text"]) for row in rows}) == 20
    assert len(cases.rows(limit=1)) == 1


@pytest.mark.parametrize(
    ("only", "labels"),
    [
        ("outcome", ["Granted"]),
        ("status", ["Claimed", *["Ordered"] * 4]),
        ("award", ["false", "true", "2", "true", "false", "true"]),
        ("payer", ["respondent", "unknown", "unknown"]),
        ("period", ["once", "once", "week"]),
        ("times", ["2"]),
    ],
)
def test_only_takes_each_task(cases, only, labels):
    assert [row["label"] for row in cases.rows(only=only)] == labels


@pytest.mark.parametrize(
    "words", ["TRUE FALSE", "VERO FALSO", "WAHR FALSCH", "VRAI FAUX", "VERDADERO FALSO", "VERDADEIRO FALSO", "1 0"]
)
@pytest.mark.parametrize("columns", [["label"], ["label_was"], ["label", "label_was"]])
def test_a_spreadsheets_truth_values_are_no_edit(cases, words, columns):
    saved_as = dict(zip(["true", "false", "2"], [*words.split(), "2,00"], strict=True))
    rows = [row | {name: saved_as[row[name]] for name in columns} for row in cases.rows(only="totals")]
    assert read_corrections(saved(cases, *rows)) == []
    confirmed = read_corrections(saved(cases, *(row | {"decision": "confirm"} for row in rows)))
    assert [(each.label, each.was.label) for each in confirmed] == [
        (label, label) for label in ("false", "true", "2", "true", "false", "true")
    ]


@pytest.mark.parametrize(("typed", "meant"), [("Yes", "true"), ("SÌ", "true"), ("oui", "true"), ("não", "false")])
def test_yes_and_no_are_understood(cases, typed, meant):
    row = row_for(cases, "award", "£70" if meant == "true" else "£200")
    assert [each.label for each in read_corrections(saved(cases, row | {"label": typed}))] == [meant]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"label": "maybe"}, "write true or false"),
        ({"decision": "reject"}, "write false under label"),
        ({"decision": "yes"}, "yes may mean"),
    ],
)
def test_an_unclear_answer_is_refused(cases, changes, message):
    with pytest.raises(UsageError, match=f"csv:2: .*{message}"):
        read_corrections(saved(cases, row_for(cases, "award", "£70") | changes))


@pytest.mark.parametrize("times", ["0", "-2", "1.5", "two"])
def test_times_is_a_number_of_persons(cases, times):
    [warning] = cases.annotate(saved(cases, row_for(cases, "times", "£1500") | {"label": times})).warnings
    assert ("not applied" in warning, Order.of(cases.read()).totals) == (True, {"GBP": 3200})


class Contrary:
    """Another model, which finds longer amounts and has other labels for them."""

    @hookimpl
    def find_patterns(self, document):
        found = re.finditer(r"£(\d+)( each| a week)?", document.text)
        return [Poi(*each.span(), Decimal(each[1]), "GBP") for each in found]

    @hookimpl
    def assign_labels(self, task, targets):
        labels = {"outcome": "Other", "status": "Cited", "award": "true", "payer": "other", "period": "year"}
        return [labels[task.name]] * len(targets)


def test_a_correction_of_each_label_survives(cases):
    wanted = {
        (None, "outcome"): "Partly",
        ("£9000", "status"): "Earlier",
        ("£200", "award"): "false",
        ("£1500", "payer"): "unknown",
        ("£30", "period"): "once",
    }
    rows = [row_for(cases, task, text or "") | {"label": label} for (text, task), label in wanted.items()]
    file = saved(cases, *rows, row_for(cases, "times", "£1500") | {"label": "1"})
    assert cases.annotate(file).warnings == []
    first = (cases.out / "a.xml").read_bytes()
    assert (reviewed(cases.read()), Order.of(cases.read()).totals) == (wanted, {"GBP": 1530})
    assert not re.search(rb'ann:(award="false"|payer="unknown"|period="once")', first)

    assert cases.annotate(force=True).warnings == cases.annotate(source="out", output="again").warnings == []
    assert (cases.out / "a.xml").read_bytes() == (cases.folder / "again/a.xml").read_bytes() == first
    assert len(cases.annotate(settings=WITHOUT).warnings) == 6
    cases.annotate()
    (cases.out / ".akn-annotator.sqlite").unlink()
    cases.annotate(force=True)
    assert (cases.out / "a.xml").read_bytes() == first

    other = Annotator(Settings(disable=BUILT_INS[2:4]), plugins={"contrary": Contrary()})
    for source, corrections in ((first, []), (cases.folder / "in/a.xml", read_corrections(file))):
        result = other.annotate(source, corrections=corrections)
        [judgment] = read(result.xml)
        kept = {(text and text.split()[0], task): label for (text, task), label in reviewed(judgment).items()}
        assert (kept, result.unapplied) == (wanted, [])


def test_a_label_that_followed_its_amount_can_still_be_withdrawn(cases):
    row = row_for(cases, "period", "£30") | {"label": "day"}
    given = read_corrections(saved(cases, row))
    other = Annotator(Settings(disable=BUILT_INS[2:4]), plugins={"contrary": Contrary()})
    moved = other.annotate(cases.out / "a.xml", corrections=given)
    assert reviewed(moved.judgments[0]) == {("£30 a week", "period"): "day"}
    withdrawal = read_corrections(saved(cases, row | {"decision": "withdraw"}))
    assert reviewed(other.annotate(moved.xml, corrections=[*given, *withdrawal]).judgments[0]) == {}


def test_an_amount_becomes_an_ordered_award_with_its_payer_in_one_round(cases):
    row = row_for(cases, "award", "£9000")
    payer = row | {"field": "payer", "label": "applicant", "label_was": ""}
    assert cases.annotate(saved(cases, payer, row | {"label": "true"})).warnings == []
    award = Order.of(cases.read()).awards[0]
    assert (award.mark.text, award.payer, award.mark.labels["status"].name) == ("£9000", "applicant", "Ordered")
    cases.annotate(saved(cases, row | {"label": "true", "decision": "withdraw"}))
    assert cases.read().amounts[0].labels["status"].name == "Claimed"


def test_reviewers_who_contradict_each_other_about_an_award_are_told(cases):
    rows = row_for(cases, "award", "£9000") | {"label": "true"}, row_for(cases, "status", "£9000") | {"decision": "ok"}
    assert (
        "reviewers made £9000 an award with the status Claimed; change one" in cases.annotate(saved(cases, *rows)).notes
    )


def test_the_payer_of_what_is_no_longer_an_award_is_reported_and_comes_back(cases):
    cases.annotate(saved(cases, row_for(cases, "payer", "£200") | {"label": "applicant"}))
    status = row_for(cases, "status", "£200") | {"label": "Claimed"}
    [warning] = cases.annotate(saved(cases, status)).warnings
    assert "the payer counts only where award is true; it is kept" in warning
    assert Order.of(cases.read()).totals == {"GBP": 3000}
    # These folders' records know nothing of the payer, so only the XML can carry it.
    assert len(cases.annotate(source="out", output="copy").warnings) == 1
    assert cases.annotate(saved(cases, status | {"decision": "withdraw"}), source="copy", output="last").warnings == []
    assert [award.payer for award in Order.of(cases.read("last")).awards] == ["respondent", "applicant", None]


def test_a_corrected_value_changes_the_total(cases):
    cases.annotate(saved(cases, row_for(cases, "", "£1500") | {"value": "15000"}))
    assert Order.of(cases.read()).totals == {"GBP": 30200}


def test_a_confirmed_outcome_keeps_its_sentence(cases):
    cases.annotate(saved(cases, row_for(cases, "outcome", "") | {"decision": "confirm"}))
    outcome = Order.of(cases.read()).outcome
    assert (outcome.by, outcome.evidence) == ("review", [1])


def changes(cases, old, new):
    def brief(reading):
        return reading and " ".join(str(part) for part in (reading.label, *reading[1:]) if part is not None)

    [(_, found)] = diff_files(cases.folder / old, cases.folder / new, jobs=1)
    return [(each.kind, each.text, brief(each.old), brief(each.new)) for each in found if each.kind != "sentence"]


def test_diff_lists_what_changed_and_not_what_follows_from_it(cases):
    edits = [("outcome", "", "Partly"), ("status", "£200", "Claimed"), ("times", "£1500", "3")]
    cases.annotate(saved(cases, *(row_for(cases, *edit[:2]) | {"label": edit[2]} for edit in edits)), output="new")
    assert changes(cases, "out", "new") == [
        ("outcome", "outcome", "outcome:Granted", "outcome:Partly"),
        ("total", "ordered in GBP", "total:Doubtful 3200 GBP", "total:Doubtful 4500 GBP"),
        ("times", "£1500", "2", "3"),
        ("status", "£200", "status:Ordered", "status:Claimed"),
        ("award", "£200", "award:true", "award:false"),
    ]


def test_diff_against_a_run_without_awards_lists_only_the_order(cases):
    cases.annotate(output="old", settings=WITHOUT)
    assert [(kind, text) for kind, text, *_ in changes(cases, "old", "out")] == [
        ("outcome", "outcome"),
        ("total", "ordered in GBP"),
        *(("award", text) for text in ("£1500", "£200", "£30")),
    ]


def test_diff_shows_a_total_that_has_gone_as_one_change(tmp_path):
    cases = Cases(tmp_path)
    cases.put("He must pay £5.").annotate()
    cases.put("He must pay nothing.").annotate(output="new")
    assert changes(cases, "out", "new") == [
        ("total", "no sum ordered", "total:Sure 5 GBP", "total:Sure"),
        ("amount", "£5", "general:Price 5 GBP", None),
        ("award", "£5", "award:true", None),
    ]
