"""The overview, in Chromium."""

import pytest

from akn_annotator.review import write_report

from .support import add


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("overview")
    add(
        folder, "in/a.xml", "<p>He claims damages of £1000.10. She must pay damages of £1000.10 and a fee of £0.20.</p>"
    )
    add(folder, "in/b.xml", "<p>He claims damages of £90071992547409.93.</p>", court="Città Court", date="2019-01-02")
    add(folder, "in/c.xml", "<p>It cost ₤1936270, or €1000. It had a fee of €5.</p>")
    add(folder, "in/d.xml", "<p>It cost €70.</p>", taxonomy=["audit-court"])
    return write_report([folder / "in"], folder / "site").index.as_uri()


def bars(page, chart):
    return page.locator(f"#by-{chart} button").evaluate_all("bars => bars.map(bar => bar.ariaLabel.split(', from')[0])")


def titles(page):
    return page.locator("#rows a").all_inner_texts()


def test_totals_are_exact_and_never_merge_currencies_or_taxonomies(page, index):
    page.goto(index)
    totals = {}
    for option in page.locator("#ledger option").all_inner_texts():
        page.select_option("#ledger", label=option)
        totals[option] = page.inner_text("#total")
    assert totals == {
        "GBP · general (3 sums)": "90,071,992,548,410.23 GBP",
        "EUR · general (2 sums)": "1,005 EUR",
        "EUR · audit-court (1 sum)": "70 EUR",
    }


def test_charts_by_class_year_and_court(page, index):
    page.goto(index)
    assert bars(page, "year") == ["2019: total 90,071,992,547,409.93", "2020: total 0", "2021: total 1,000.30"]
    page.get_by_label("Median").check()
    assert bars(page, "court") == ["Città Court: median 90,071,992,547,409.93", "High Court: median 500.15"]
    page.get_by_label("Count", exact=True).check()
    assert bars(page, "class") == ["Remedy: count 2", "Compensation: count 2", "Costs: count 1", "Court fee: count 1"]


def test_filters_work_by_keyboard_and_survive_a_visit(page, index):
    page.goto(index)
    page.get_by_role("button", name="Remedy:").press("Enter")
    assert titles(page) == ["b.xml", "a.xml"]
    page.select_option("#role", "Holding")
    assert (titles(page), page.inner_text("#total")) == (["a.xml"], "1,000.10 GBP")
    page.get_by_label("Sums", exact=True).check()
    with page.expect_navigation():
        page.locator("#rows a").press("Enter")
    assert page.locator(".mark:focus").inner_text() == "£1000.10"
    page.go_back()
    assert page.locator("#rows td").all_inner_texts()[3:] == ["Compensation", "Issue, Holding", "2", "1,000.10"]
    page.get_by_role("button", name="Remove the filter Remedy").press("Enter")
    assert page.inner_text("#total") == "1,000.30 GBP"


def test_the_table_sorts_and_is_searched(page, index):
    page.goto(index)
    page.get_by_role("button", name="Judgment", exact=True).press("Enter")
    assert titles(page) == ["a.xml", "b.xml", "c.xml", "d.xml"]
    page.keyboard.press("Enter")
    assert titles(page) == ["d.xml", "c.xml", "b.xml", "a.xml"]
    page.fill("#search", "citta 2019")
    assert titles(page) == ["b.xml"]
    page.fill("#search", "nothing")
    assert (titles(page), page.inner_text("#total"), page.inner_text("#range")) == ([], "–", "Nothing matches")


def test_a_long_table_without_sums_has_pages(page, tmp_path):
    for number in range(51):
        add(tmp_path / "in", f"{number}.xml", "<p>No money.</p>")
    page.goto(write_report([tmp_path / "in"], tmp_path / "site", jobs=1).index.as_uri() + "#sort=Judgment")
    assert len(titles(page)) == 50
    page.click("#next")
    assert (titles(page), page.inner_text("#range")) == (["50.xml"], "51–51 of 51")
