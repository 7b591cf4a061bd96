"""Keeping, listing and downloading corrections, in Chromium."""

import json
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

from akn_annotator import Settings, read
from akn_annotator.files.collection import select
from akn_annotator.review import read_corrections, write_report

from .browsing import Desk, expect, page_of
from .support import ORDERING, add, load

RELEASED = Path(__file__).parents[1] / "stored" / "format-1" / "report.zip"
"""A site of format 1, its source, and the corrections that its page stored in a browser."""


@pytest.fixture
def two(desk):
    """Two judgments, each with one correction."""
    desk.put("He claims £900. It rained.").put("Secret Smith claims £70.", name="b.xml").start()
    desk.correct_role("It rained", label="Law")
    desk.open("b.xml").correct("£70", label="Debt", value="75")
    return desk


def listed(page):
    page.click("#list-corrections")
    page.wait_for_selector("#correction-list[open]")
    return page.locator("#correction-list li > div")


def files_in(path):
    return [row["file"] for row in load(path)]


def test_the_list_has_every_pages_corrections_and_leads_to_each(two, page):
    page.get_by_role("link", name="All judgments").click()
    two.count_is("2 corrections")
    expect(listed(page)).to_have_text(
        ["It rained.Paragraph 1; Fact → Law", "£70Paragraph 1; Price → Debt · 70 GBP → 75 GBP"]
    )
    page.get_by_role("link", name="It rained.").click()
    expect(page.locator("#text :focus")).to_have_text("It rained.")


def test_a_correction_is_removed_from_the_list_and_put_back(two, page):
    listed(page)
    two.press("Remove: £70")
    expect(page.get_by_role("button", name="Remove: It rained.")).to_be_focused()
    assert two.tags() == ["Price · 85%"]
    two.press("Put back what was removed")
    two.count_is("2 corrections")
    two.press("Remove: It rained.")
    two.press("Close")
    assert files_in(two.download()) == ["b.xml"]


def test_applied_corrections_are_listed_and_taken_back(desk, page):
    desk.put("Roe must pay £900. It rained on £5.").start().correct_role("It rained", label="Law")
    desk.correct("£5", "Reject")
    desk.decide("£900", payer="other")
    desk.apply()
    assert [each.split("\n")[0] for each in listed(page).all_inner_texts()] == ["£900", "It rained on £5.", "£5"]
    for _ in range(3):
        page.locator(".applied").get_by_role("button", name="Take back").first.click()
    expect(page.locator("#correction-list li .note")).to_have_text(["Paragraph 1; taken back"] * 3)
    desk.press("Close")
    assert 'by="review"' in (desk.out / "a.xml").read_text("utf-8")
    desk.apply()
    assert 'by="review"' not in (desk.out / "a.xml").read_text("utf-8")


@pytest.mark.parametrize("is_reloaded", [True, False])
def test_a_download_leaves_out_applied_rows_of_pages_that_were_not_opened_again(two, page, is_reloaded):
    two.put("It cost £3.", name="c.xml").build()
    two.open("c.xml").build(two.download("first.csv"))
    if is_reloaded:
        two.reload()
        two.count_is("No corrections")
    two.correct("£3", value="4")
    assert files_in(two.download()) == ["c.xml"]


def test_applied_rows_are_left_out_on_a_web_server_too(browser, tmp_path):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, browser.new_context() as context:
        Thread(target=server.serve_forever, daemon=True).start()
        desk = Desk(context.new_page(), tmp_path).put("It rained.").put("It cost £3.", name="b.xml")
        desk.build()

        def visit(name):
            path = page_of(desk.site, name).removeprefix(desk.site.as_uri())
            desk.page.goto(f"http://127.0.0.1:{server.server_port}{path}")
            desk.page.wait_for_selector("body.ready")

        visit("a.xml")
        desk.correct_role("It rained", label="Law")
        desk.build(desk.download("first.csv"))
        visit("b.xml")
        desk.correct("£3", value="4")
        assert files_in(desk.download()) == ["b.xml"]
        server.shutdown()


def test_a_download_repeats_rows_that_are_not_applied_yet(two):
    two.download()
    two.count_is("2 corrections, downloaded")
    two.put("It cost £3.", name="c.xml").build()
    two.open("c.xml").correct("£3", value="4")
    assert files_in(two.download()) == ["a.xml", "b.xml", "c.xml"]


def test_a_download_leaves_out_a_withdrawn_judgment_and_says_so(two, page):
    for folder in ("in", "out"):
        (two.folder / folder / "b.xml").unlink()
    two.build(prune=True)
    file = two.open().download()
    assert (files_in(file), "Smith" in file.read_text("utf-8")) == (["a.xml"], False)
    expect(page.locator("#correction-list")).to_contain_text("Downloads leave out 1 correction of b.xml")
    assert "£70" not in page.inner_text("#correction-list")
    with page.expect_download() as started:
        two.press("Download them apart")
    assert files_in(started.value.path()) == ["b.xml"]
    page.on("dialog", lambda dialog: dialog.accept())
    two.press("Remove them")
    two.count_is("1 correction, downloaded")


def test_two_collections_with_one_path_are_told_apart(desk, page, tmp_path):
    folders = [add(tmp_path / name, "a.xml", f"<p>The {name} cost £5.</p>").parent for name in ("one", "two")]
    write_report(folders[0], desk.site)
    write_report(folders[1], desk.site, collection="two-named")
    page.goto(next(p for p in (desk.site / "judgments").iterdir() if "The two" in p.read_text("utf-8")).as_uri())
    page.wait_for_selector("body.ready")
    desk.correct("£5")
    [row] = read_corrections(desk.download())
    assert [row.collection == select([folder])[0].collection for folder in folders] == [False, True]


def test_a_full_storage_is_reported_and_loses_nothing(desk, page):
    desk.put("It cost £5.").start()
    page.frames[1].wait_for_load_state()
    page.frames[1].evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('full') } }")
    desk.correct("£5", label="Debt")
    expect(page.get_by_role("alert")).to_contain_text("Download them before you leave")
    assert [row.label for row in read_corrections(desk.download())] == ["Debt"]


@pytest.fixture
def released(desk, page):
    shutil.unpack_archive(RELEASED, desk.folder)
    page.goto(page_of(desk.site, "old.xml"))
    store = "rows => corrections.change(Object.entries(rows))"
    page.evaluate(store, json.loads((desk.folder / "stored.json").read_text("utf-8")))
    page.wait_for_function("localStorage.length == 7")
    return desk


def test_corrections_that_a_release_stored_are_shown_and_applied(released, page):
    released.build(collection="released")
    released.open("old.xml").count_is("3 corrections")
    assert released.tags()[1:] == ["Amount · 10 in no currency · corrected", "Compensation · 1,600 GBP · corrected"]
    expect(listed(page).last).to_contain_text("It has no currency, so it is in no total.")
    released.press("Close")
    released.correct("ten pounds", currency="GBP")
    assert released.build(released.download(), collection="released") == []
    [found] = read(released.out / "old.xml")
    assert [(mark.value, mark.currency) for mark in found.amounts] == [(9000, "GBP"), (10, "GBP"), (1600, "GBP")]
    assert (found.sentences[1].role, found.amounts[2].labels["payer"].name) == ("Holding", "other")
    released.open("old.xml").count_is("No corrections")


def test_a_page_that_a_release_wrote_still_works_in_a_site_that_has_grown(released, page):
    new = add(released.folder / "new", "a.xml", "<p>It cost £5.</p>")
    write_report(new.parent, released.site, jobs=1, settings=Settings(**ORDERING))
    page.reload()
    released.count_is("3 corrections")
    released.correct("£9000", value="9001")
    released.download()
    assert files_in(released.open().download()) == ["old.xml"] * 8
