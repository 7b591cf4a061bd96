"""What a reviewer does on a judgment's page, for the tests that drive Chromium."""

import pytest

from akn_annotator import Settings
from akn_annotator.review import write_report
from akn_annotator.review.pages import read_summary

from ..support import judgment
from .support import BUILT_INS, ORDERING, PLUGIN, Cases

expect = pytest.importorskip("playwright.sync_api").expect

SAVE = "Save as reviewed"
WITHOUT_AWARDS = {"plugin": [PLUGIN], "disable": BUILT_INS}

_FIND_WORDS = """words => {
    const block = [...document.querySelectorAll('#text .block')].find(each => each.textContent.includes(words));
    const [start, range] = [block.textContent.indexOf(words), new Range()];
    const nodes = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
    for (let at = 0, node; (node = nodes.nextNode()); at += node.length) {
        if (at <= start && start < at + node.length) range.setStart(node, start - at);
        const end = start + words.length;
        if (at < end && end <= at + node.length) range.setEnd(node, end - at);
    }
    return range;
}"""
SELECT_WORDS = f"words => {{ getSelection().removeAllRanges(); getSelection().addRange(({_FIND_WORDS})(words)); }}"
_POINT_AT_WORDS = f"""words => {{
    const range = ({_FIND_WORDS})(words);
    range.startContainer.parentElement.scrollIntoView({{block: 'center'}});
    const [box] = range.getClientRects();
    return [box.x + box.width / 2, box.y + box.height / 2];
}}"""


def page_of(site, name):
    """The address of a judgment's page."""
    return next(path.as_uri() for path in (site / "judgments").iterdir() if read_summary(path)["file"] == name)


class Desk(Cases):
    """A folder of judgments, its report, and a browser's tab."""

    def __init__(self, page, folder):
        super().__init__(folder)
        self.page, self.site, self.settings = page, folder / "site", ORDERING

    def write(self, body, name="a.xml", **facts):
        """Add a judgment whose body is this XML."""
        (self.folder / "in" / name).write_bytes(judgment(body, uri=f"/akn/{name}", **facts))
        return self

    def build(self, *corrections, **options):
        """Annotate and rebuild the site. Gives the warnings."""
        warnings = self.annotate(*corrections, settings=self.settings).warnings
        write_report(self.out, self.site, jobs=1, settings=Settings(**self.settings), **options)
        return warnings

    def start(self, settings=None):
        self.settings = self.settings if settings is None else settings
        self.build()
        return self.open()

    def open(self, name="a.xml", anchor=""):
        self.page.goto("about:blank")
        self.page.goto(page_of(self.site, name) + anchor)
        self.page.wait_for_selector("body.ready")
        return self

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("body.ready")

    def point_at(self, words):
        return self.page.evaluate(_POINT_AT_WORDS, words)

    def click(self, words):
        self.page.mouse.click(*self.point_at(words))

    def select(self, words):
        self.page.evaluate(SELECT_WORDS, words)

    def press(self, button):
        self.page.get_by_role("button", name=button, exact=True).last.click()

    def fill(self, button=SAVE, **inputs):
        """Fill in the open dialog and press a button. A name that starts with `field_` is a field's."""
        for name, value in inputs.items():
            field = self.page.locator(f"dialog[open] [name={name.replace('field_', 'field-')}]")
            kind = field.evaluate("field => field.type")
            {"select-one": field.select_option, "checkbox": field.set_checked}.get(kind, field.fill)(value)
        if button:
            self.press(button)

    def correct(self, words, button=SAVE, **inputs):
        self.click(words)
        self.fill(button, **inputs)

    def correct_role(self, words, button=SAVE, **inputs):
        self.click(words)
        self.press("Correct the role")
        self.fill(button, **inputs)

    def add(self, words, kind="an amount", button=SAVE, **inputs):
        self.select(words)
        self.press(f"Mark as {kind}")
        self.fill(button, **inputs)

    def decide(self, words, button=SAVE, **inputs):
        """Correct an amount's status and award."""
        self.page.locator(".mark", has_text=words).locator(".order").click()
        self.fill(button, **inputs)

    def fault(self, name):
        return self.page.locator(f"dialog[open] [name={name}]").evaluate("field => field.validationMessage")

    def tags(self, selector=".mark"):
        found = self.page.locator(f"#text {selector}:visible")
        return [tag.replace("\xa0", " ") for tag in found.evaluate_all("all => all.map(one => one.dataset.tag)")]

    def shown(self, selector, side):
        """What the style sheet puts before or after each element."""
        script = f"all => all.map(one => getComputedStyle(one, '::{side}').content)"
        return self.page.locator(selector).evaluate_all(script)

    def count_is(self, text):
        expect(self.page.locator("#correction-count")).to_have_text(text, timeout=20_000)

    def download(self, name="corrections.csv"):
        with self.page.expect_download() as started:
            self.page.click("#download")
        started.value.save_as(self.folder / name)
        return self.folder / name

    def apply(self, name="a.xml"):
        """Download, annotate and open the new page, which must have all the corrections. Gives the judgment."""
        assert self.build(self.download(f"round-{len(list(self.folder.glob('round-*')))}.csv")) == []
        self.open(name).count_is("No corrections")
        return self.read() if name == "a.xml" else None

    def amounts(self):
        return [(mark.text, mark.concept.name, mark.value, mark.currency, mark.by) for mark in self.read().amounts]
