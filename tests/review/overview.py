"""Building a site and reading its overview, which draws itself a moment after each change."""

from urllib.parse import urlencode

from akn_annotator.review import write_report

from ..corpus.support import write


def site_of(folder, files, **options):
    """Write the annotated files into `in`, and return the address of their report."""
    return write_report(write(folder / "in", files), folder / "site", jobs=1, **options).index.as_uri()


def drawn(page):
    page.wait_for_selector("#overview[aria-busy=false]")
    return page


def show(page, address, /, **state):
    """Open the overview as a bookmark would."""
    page.goto("about:blank")
    page.goto(f"{address}#{urlencode(state)}")
    return drawn(page)


def go_back(page):
    """Go back within the overview. It starts to draw at the same event that this waits for."""
    page.evaluate("new Promise((done) => { addEventListener('hashchange', done, {once: true}); history.back(); })")


def texts(page, selector):
    return drawn(page).locator(selector).all_inner_texts()


def titles(page):
    return texts(page, "#rows .title")


def bars(page, chart):
    """What each bar tells a screen reader, by its name."""
    labels = drawn(page).locator(f"#{chart} .bar").evaluate_all("bars => bars.map(bar => bar.ariaLabel)")
    return dict(label.rsplit(": ", 1) for label in labels)


def bar(page, name):
    return drawn(page).get_by_role("button", name=f"{name}:")
