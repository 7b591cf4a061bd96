"""The overview in Firefox, where a judgment's page in a folder cannot read what the overview has stored."""

from ..corpus.orders import orders
from .overview import site_of
from .test_firefox import firefox as firefox


def test_all_judgments_restores_the_filters(firefox, tmp_path):
    firefox.driver.navigate(site_of(tmp_path, orders()))
    firefox.find("#outcomes [data-tone=Dismissed]").click()
    firefox.find("#overview[aria-busy=false]:has(.chip) .title").click()
    firefox.find("a.home[href$=resume]").click()
    assert firefox.find("#overview[aria-busy=false] #rows").text.startswith("nothing.xml")
    assert (firefox.find(".chip").text, firefox.find("#range").text) == ("Dismissed", "1 judgment")
