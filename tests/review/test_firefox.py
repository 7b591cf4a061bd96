"""Firefox gives each file of a folder a storage of its own, so keeping corrections is tested there too."""

import shutil
import socket

import pytest

from akn_annotator.review import write_report

from .browsing import WITHOUT_AWARDS, page_of
from .support import Cases, load

marionette = pytest.importorskip("marionette_driver")


class Firefox:
    """A browser that can be closed and started again with the same profile."""

    def __init__(self, program, folder):
        self.downloads = folder / "downloads"
        self.downloads.mkdir()
        prefs = {
            "network.dns.disabled": True,
            "browser.download.folderList": 2,
            "browser.download.dir": str(self.downloads),
        }
        # Automation would turn this off, and with it the very separation of files that is tested.
        prefs["security.fileuri.strict_origin_policy"] = True
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        options = {"prefs": prefs, "headless": True, "workspace": str(folder), "gecko_log": str(folder / "gecko.log")}
        self.driver = marionette.marionette.Marionette(port=port, bin=program, **options)
        self.driver.start_session()

    def until(self, condition):
        return marionette.Wait(
            self.driver, timeout=30, ignored_exceptions=marionette.errors.NoSuchElementException
        ).until(lambda _: condition())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element("css selector", selector))

    def open(self, address, count):
        self.driver.navigate(address)
        self.until(lambda: self.find("#list-corrections").text == count)

    def correct(self, value):
        self.find("body.ready .mark").click()
        field = self.find("#editor [name=value]")
        field.clear()
        field.send_keys(value, marionette.keys.Keys.ENTER)

    def download(self):
        before = set(self.downloads.glob("*.csv"))
        self.find("#download").click()
        return self.until(lambda: [path for path in set(self.downloads.glob("*.csv")) - before if path.stat().st_size])[
            0
        ]


@pytest.fixture
def firefox(tmp_path):
    program = next(filter(None, map(shutil.which, ["firefox-esr", "firefox"])), None)
    if program is None:
        pytest.skip("Firefox is not on PATH")
    browser = Firefox(program, tmp_path)
    yield browser
    browser.driver.cleanup()


def test_corrections_are_kept_across_the_files_of_a_folder_and_a_restart(firefox, tmp_path):
    cases, site = Cases(tmp_path).put("It cost £500.").put("It cost £700.", name="b.xml"), tmp_path / "site"
    cases.annotate(settings=WITHOUT_AWARDS)
    index = write_report(cases.out, site, jobs=1).index.as_uri()
    firefox.open(page_of(site, "a.xml"), "No corrections")
    firefox.driver.execute_script("localStorage.setItem('own', 'a')")
    firefox.correct("55")
    firefox.open(page_of(site, "b.xml"), "1 correction")
    assert firefox.driver.execute_script("return localStorage.getItem('own')") is None
    firefox.correct("77")
    firefox.open(index, "2 corrections")

    firefox.driver.restart(in_app=True)
    firefox.open(index, "2 corrections")
    file = firefox.download()
    assert [(row["file"], row["value"]) for row in load(file)] == [("a.xml", "55"), ("b.xml", "77")]
    assert cases.annotate(file, settings=WITHOUT_AWARDS).warnings == []
    assert cases.read().amounts[0].value == 55

    write_report(cases.out, site, jobs=1)
    firefox.open(page_of(site, "a.xml"), "No corrections")
