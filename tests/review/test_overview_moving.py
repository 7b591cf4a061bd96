"""Moving about the overview, in Chromium: the keyboard, Back, bookmarks, and a site that is built again."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from akn_annotator.review.overview_data import words

from ..corpus.orders import decided, orders
from .overview import bar, drawn, go_back, show, site_of, texts, titles
from .support import all_text


def many(count):
    def one(number):
        facts = {"court": f"Court {number}", "date": f"{1980 + number}-01-01", "party": f"Party{number}x"}
        return decided(
            f"Ordered Debt GBP {number + 1} [award] under the Equality Act 2010.", "Outcome Granted.", **facts
        )

    return {f"{number}.xml": one(number) for number in range(count)}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return site_of(tmp_path_factory.mktemp("many"), many(40))


def focused(page):
    return drawn(page).locator(":focus").inner_text()


def test_the_first_row_is_a_few_keys_away(page, site):
    show(page, site)
    for _ in range(12):
        page.keyboard.press("Tab")
        if page.locator("#rows :focus").count():
            break
    assert focused(page) == "39.xml"
    show(page, site).locator("#skip").press("Enter")
    assert focused(page) == "39.xml"


def test_bars_are_chosen_by_keyboard_and_keep_the_focus(page, site):
    bar(show(page, site), "2019").focus()
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert (titles(page), focused(page)) == (["37.xml"], "2017\n1")
    for key in ("End", "Enter", "ArrowUp", "Enter"):
        drawn(page).keyboard.press(key)
    assert titles(page) == ["0.xml"]


def test_the_list_sorts_and_has_pages(page, site):
    show(page, site).select_option("#sort", "oldest")
    assert titles(page) == [f"{number}.xml" for number in range(25)]
    page.click("#next")
    assert (texts(page, "#range"), focused(page)) == (["26–40 of 40 judgments"], "25.xml")


def test_back_undoes_a_filter_and_a_whole_search(page, site):
    bar(show(page, site), "Granted").click()
    bar(page, "2019").click()
    drawn(page).locator("#search").press_sequentially("nobody")
    assert titles(page) == []
    for chips, rows in [(["Granted", "2019"], 1), (["Granted"], 25), ([], 25)]:
        go_back(page)
        assert (texts(page, ".chip"), len(titles(page)), page.input_value("#search")) == (chips, rows, "")


@pytest.mark.parametrize("way", ["link", "back", "new tab"])
def test_the_filters_and_the_place_survive_a_visit_to_a_judgment(page, site, way):
    show(page, site, view="awards", outcome="Granted", page=2)
    link = page.get_by_role("link", name="3.xml", exact=True)
    if way == "new tab":
        with page.context.expect_page() as opened:
            link.click(button="middle")
        page = opened.value
    else:
        link.click()
    page.wait_for_selector(".mark:focus")
    if way == "back":
        page.go_back()
    else:
        page.get_by_role("link", name="All judgments").click()
    assert (texts(page, ".chip"), texts(page, "#range")) == (["Granted"], ["26–40 of 40 awards"])
    assert focused(page) == "3.xml"
    assert page.evaluate("scrollY") > 1000


def test_a_bookmark_keeps_its_currency_when_another_becomes_the_commonest(page, tmp_path):
    page.goto(site_of(tmp_path, {"uk.xml": decided("Debt GBP 5 [award].")}))
    bookmark = drawn(page).evaluate("location.href")
    address = site_of(tmp_path, {f"{number}.xml": decided(f"Debt EUR {number} [award].") for number in (1, 2)})
    assert texts(show(page, address), ".headline") == ["3 EUR"]
    page.goto("about:blank")
    page.goto(bookmark)
    assert texts(page, ".headline") == ["5 GBP"]


def test_a_bookmark_of_an_earlier_release_or_with_nonsense_opens(page, tmp_path):
    address = site_of(tmp_path, orders() | {"a.xml": decided("Debt GBP 7 [Claimed].", court="The Commercial Court")})
    show(page, address, adds="Claimed", view="sums", court="The Commercial Court", sort="Value", order="ascending")
    assert (texts(page, ".chip"), titles(page)) == (["High Court", "Commercial Court", "Claimed"], ["a.xml"])
    show(page, address, **dict.fromkeys(["view", "ledger", "measure", "sort", "page"], "constructor"))
    assert len(titles(page)) == 5
    show(page, address, **dict.fromkeys(["class", "payer", "outcome", "cites", "total"], "<b>constructor"))
    assert texts(page, "#range") == ["No judgments match"]


def test_a_site_that_shrinks_keeps_no_data_file_of_the_larger_one(page, tmp_path, monkeypatch):
    monkeypatch.setattr(words, "_JUDGMENTS_A_FILE", 5)
    files = many(40)
    assert titles(show(page, site_of(tmp_path, files), search="party39 1 jan")) == []
    assert titles(show(page, site_of(tmp_path, {}), search="party39 court 2019")) == ["39.xml"]
    for name in list(files)[1:]:
        (tmp_path / "in" / name).unlink()
    assert titles(show(page, site_of(tmp_path, {}, prune=True))) == ["0.xml"]
    assert not any(f"party{number}x" in all_text(tmp_path / "site").lower() for number in range(1, 40))


def test_an_open_page_never_mixes_the_data_of_two_runs(page, tmp_path):
    show(page, site_of(tmp_path, {"b.xml": decided("Debt GBP 5.")}))
    site_of(tmp_path, {"a.xml": decided("Debt GBP 7.")})
    page.get_by_label("Every figure").check()
    assert "from another run" in texts(page, "#failure")[0]
    assert not page.locator("#rows").is_visible()
    with page.expect_navigation():
        page.click("#reload")
    assert texts(page, "#rows .money") == ["7 GBP", "5 GBP"]


class Caching(SimpleHTTPRequestHandler):
    """Lets a browser keep every file for a year."""

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=31536000")
        super().end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def served(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Caching, directory=tmp_path / "site")) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_a_rebuilt_site_on_a_web_server_never_shows_cached_data(browser, tmp_path, served):
    def visit(address, words):
        """Open the address afresh, and return what the page has when it is first seen with these words."""
        page.goto("about:blank")
        page.goto(address, wait_until="commit")
        page.locator("html:not([style*=opacity]) body", has_text=words).wait_for()
        return page.inner_text("body")

    site_of(tmp_path, {"a.xml": decided("Roe pays Debt GBP 5 [award]."), "b.xml": decided("Quillfeather wins.")})
    with browser.new_context() as context:
        page = context.new_page()
        assert "Debt GBP 5" in visit(served, "Roe pays")
        kept, withdrawn = drawn(page).locator("#rows .title").evaluate_all("links => links.map(link => link.href)")
        assert "Debt GBP 5" in visit(kept, "Roe pays")
        visit(withdrawn, "Quillfeather")

        (tmp_path / "in/b.xml").unlink()
        site_of(tmp_path, {"a.xml": decided("Roe pays Debt GBP 600 [award].")}, prune=True)
        assert "Debt GBP 600" in visit(served, "Roe pays")
        assert (titles(page), texts(page, "#total")) == (["a.xml"], ["600"])
        assert "Debt GBP 600" in visit(kept, "Roe pays")
        assert "Quillfeather" not in visit(withdrawn, "404")
