import shutil

import pytest

FLAGS = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if program is None:
        pytest.skip("Chromium is not on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS.split())


@pytest.fixture
def page(browser):
    """A tab in a fresh profile. A script error, a breach of the CSP or a use of the network fails the test."""
    faults = []
    with browser.new_context() as context:
        context.set_default_timeout(20_000)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda message: message.type == "error" and faults.append(message.text))
        context.on("request", lambda request: request.url.startswith("http") and faults.append(request.url))
        yield context.new_page()
    # A page of format 1 asks for the focus, which it is rightly refused when another page opens it unseen.
    assert [fault for fault in faults if not str(fault).startswith("Blocked autofocusing")] == []


@pytest.fixture
def desk(page, tmp_path):
    from .browsing import Desk

    return Desk(page, tmp_path)
