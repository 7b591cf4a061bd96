"""How long the report's overview takes to open and to answer, in Chromium and from a folder.

    python benchmarks/report_overview.py [JUDGMENTS]

The overview's data is written by the report's own code, from synthetic summaries; the judgments' pages are left out,
since the overview reads none. Each judgment has 6 sums, 21 authorities and 120 words of header, which are about the
averages of real ones, and 2 awards, which is far more. The floor is a report of 100 such judgments.

Opening runs from the request for the page until the totals, the charts and the first rows are painted. Each step is
the median of three, every one in a new browser profile. It needs playwright, and 1.5 GB of disk for 100,000.
"""

import shutil
import sys
import time
from itertools import accumulate
from pathlib import Path
from random import Random
from statistics import median
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from akn_annotator import annotate
from akn_annotator.review import write_report
from akn_annotator.review.overview import Overview
from akn_annotator.review.pages import ASSETS, read_summary
from akn_annotator.testing import judgment

BODY = (
    "<p>Having heard both sides at some length and read all that they put before me, I have come to the view that"
    " section 6 of the Equality Act 2010 applies to these facts, for the reasons that I gave at the hearing.</p>"
    "<p>The claim succeeds.</p><p>For all those reasons, and taking the evidence as a whole, I order the defendant"
    " to pay the claimant damages of £12,000 within 14 days of the date on which this judgment is handed down.</p>"
)
CLASSES = ["Remedy/Compensation", "Remedy/Interest", "Costs/LegalCosts", "Finance/Price", "Finance/Debt", "Asset"]
FLAGS = "--disable-gpu --disable-background-networking --disable-component-update --disable-sync"
PAINTED = """async () => {
    while (document.getElementById("overview")?.ariaBusy !== "false") await new Promise(requestAnimationFrame);
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now();
}"""
# Each step starts from the overview as it opens, so it includes loading the data that it needs.
STEPS = {
    "Sort by title": "sort=title",
    "Choose a court": "court=Court+1",
    "Search for a name": "search={name}",
    "Awards": "view=awards",
    "Authorities": "view=authorities",
    "Every figure mentioned": "view=figures",
}


def summaries(template, count):
    random, ledger = Random(1), template["ledger"]
    words = ["".join(random.choices(ascii_lowercase, k=random.randint(3, 10))) for _ in range(3 * count)]
    # The nth commonest word or authority is 1/n as common as the first.
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    classes = [["general", ["Amount", *path.split("/")], path.rpartition("/")[2]] for path in CLASSES]

    def common(size):
        return list(dict.fromkeys(random.choices(range(len(words)), cum_weights=weights, k=2 * size)))[:size]

    def money(entry, currency):
        value = f"{10 ** random.uniform(1, 7):.2f}"
        return entry | {"value": value, "currency": currency, "class": random.randrange(len(classes))}

    def cited(rank):
        names = {
            "name": f"[{1950 + rank % 75}] EWHC {rank}",
            "title": f"{words[rank].title()} v {words[-rank].title()}",
        }
        return ledger["cites"][0] | names | {"class": "Case" if rank % 3 else "Legislation"}

    for number in range(count):
        parties = [" ".join(random.choices(words, k=3)).title() for _ in range(2)]
        currency, outcome = random.choice(["GBP", "GBP", "EUR"]), random.choice(["Granted", "Dismissed", "Other"])
        own = {
            "sides": ["Claimant", "Defendant"],
            "citedAs": [f"[{1950 + number % 75}] EWHC {number}"],
            "header": " ".join(words[rank] for rank in common(120)),
            "outcome": ledger["outcome"] | {"name": outcome, "label": outcome},
            "doubtful": number % 5 == 0,
            "awards": [money(ledger["awards"][0], currency) for _ in range(2)],
            "sums": [money(ledger["sums"][0], currency) for _ in range(6)],
            "cites": list(map(cited, common(21))),
        }
        facts = {"page": f"{number}.html", "file": f"{number}.xml", "title": " v ".join(parties), "parties": parties}
        facts |= {"court": f"Court {number % 40}", "date": f"{random.randint(1990, 2025)}-03-{1 + number % 28:02}"}
        yield template | facts | {"classes": classes, "ledger": ledger | own}


def make_site(folder, count):
    """Return the overview's address, a party's name, and the seconds that making and writing the data took."""
    folder.mkdir()
    (folder / "first.xml").write_bytes(annotate(judgment(BODY)).xml)
    index = write_report(folder / "first.xml", folder / "site", jobs=1).index
    template, start = read_summary(next((folder / "site/judgments").iterdir())), time.perf_counter()
    for name, text in Overview().scripts(summaries(template, count), {}):
        (folder / "site" / ASSETS / name).write_text(text, "utf-8")
    return index.as_uri(), next(summaries(template, count))["parties"][0], time.perf_counter() - start


def measure(browser, address, step=None):
    """Seconds to open the overview, or to take one step from there."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(address, wait_until="domcontentloaded")
        start, end = 0, page.evaluate(PAINTED)
        if step:
            go = "hash => new Promise(done => { const now = performance.now(); onhashchange = () => done(now); location.hash = hash; })"  # noqa: E501
            start, end = page.evaluate(go, step), page.evaluate(PAINTED)
        if not page.locator("#rows tr").first.is_visible():
            raise RuntimeError(f"the overview shows no rows: {page.inner_text('main')}")
        return (end - start) / 1000


def main(count=100_000):
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])))
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        sites = [make_site(Path(folder, name), size) for name, size in [("floor", 100), ("full", count)]]
        sizes = {path.name: path.stat().st_size / 1e6 for path in Path(folder, "full/site", ASSETS).iterdir()}
        print(f"{count:,} judgments: {sum(sizes.values()):,.0f} MB of data in {sites[1][2]:.0f} seconds,", end=" ")
        print(f"of which {sizes['data-facts.js']:.1f} MB and the first rows' files are read to open\n")
        print("| Step | Seconds | Floor | Times the floor |\n|---|---|---|---|")
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS.split())
        for name, step in {"Open": None, **STEPS}.items():
            floor, seconds = (
                median(measure(browser, address, step and step.format(name=party)) for _ in range(3))
                for address, party, _ in sites
            )
            print(f"| {name} | {seconds:.2f} | {floor:.2f} | {seconds / floor:.1f} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
