"""Reading a judgment's page, in Chromium."""

from dataclasses import replace
from xml.sax.saxutils import escape

import pytest

from akn_annotator import read
from akn_annotator.review import write_report
from akn_annotator.review.outline import headings_of

from ..support import SHARED, judgment, needs_shared, resources
from .browsing import WITHOUT_AWARDS, expect
from .support import annotator, load

STRIKE = "<span style='text-decoration-line:line-through'>{}</span>"
NOTE = "<authorialNote marker='{}'><p>{}</p></authorialNote>"
PHONE = {"width": 360, "height": 700}


def long_judgment(desk, paragraphs=60):
    """Each paragraph has a Fact, and every tenth a Holding too."""
    texts = (
        f"Event {n} took place, and cost £{n}." + f" He must do thing {n}." * (n % 10 == 0)
        for n in range(1, paragraphs + 1)
    )
    return desk.put(*texts).start()


def style_of(desk, words, name):
    x, y = desk.point_at(words)
    return desk.page.evaluate(f"getComputedStyle(document.elementFromPoint({x}, {y})).{name}")


def is_in_middle(target):
    box, window = target.bounding_box(), target.page.viewport_size
    return abs(box["y"] + box["height"] / 2 - window["height"] / 2) < 5


def spoken(page):
    """The text as Chromium gives it to a screen reader."""
    nodes = {n["nodeId"]: n for n in page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]}

    def words(node):
        if node["role"]["value"] == "StaticText":
            return node["name"]["value"]
        return " ".join(words(nodes[child]) for child in node.get("childIds", ()) if child in nodes)

    return " ".join(words(next(n for n in nodes.values() if n["role"]["value"] == "article")).split())


def test_struck_text_is_unmistakable_to_the_eye_the_ear_and_the_clipboard(desk, page):
    struck = STRIKE.format("He took £70 <i>twice</i>.")
    desk.put("He shouted.", struck, f"The appeal is {STRIKE.format('not')} allowed.").start()
    assert style_of(desk, "He took", "textDecorationLine") == "line-through"
    assert [tag.split(" / ")[0] for tag in desk.shown("del", "before")] == [
        '"Struck out"',
        "none",
        "none",
        '"Struck out"',
    ]
    assert "He shouted. 2. Struck out: He took £70 twice . End of struck text. 3." in spoken(page)
    assert page.inner_text("#order blockquote") == "The appeal is [struck out: not] allowed."
    assert (page.locator(".mark").count(), page.inner_text("#mark-count")) == (0, "0")

    desk.select("is not allowed")
    copy = """() => { const clipboardData = new DataTransfer();
        document.dispatchEvent(new ClipboardEvent('copy', {clipboardData}));
        return clipboardData.getData('text/plain') }"""
    assert page.evaluate(copy) == "is [struck out: not] allowed"
    page.evaluate("getSelection().removeAllRanges()")
    desk.correct_role("allowed", button=None)
    assert page.inner_text("#editor-text") == "The appeal is [struck out: not] allowed."
    desk.fill(label="Holding")
    assert load(desk.download())[0]["text"] == "The appeal is [struck out: not] allowed."


def test_marks_that_an_earlier_release_put_on_struck_text_are_not_shown(desk, page):
    desk.put("He shouted.", "<span>He must pay £70.</span>").annotate()
    path = desk.out / "a.xml"
    path.write_text(path.read_text("utf-8").replace("<span>", STRIKE.partition("{")[0]), "utf-8")
    write_report(desk.out, desk.site, jobs=1)
    desk.open()
    assert (len(desk.read().amounts), page.locator(".mark, #order tbody tr").count()) == (1, 0)
    assert "Holding" not in spoken(page) + page.inner_text("#roles")


def test_a_rejected_mark_does_not_look_struck(desk):
    desk.put("He claims £70.").start().correct("£70", "Reject")
    assert (desk.tags(), style_of(desk, "£70", "textDecorationLine")) == (["rejected"], "none")


@needs_shared
def test_a_real_judgments_struck_allegations_are_all_shown(desk, page):
    source = SHARED / "akn/judgments/uk/test71.xml"
    (desk.folder / "a.xml").write_bytes(annotator().annotate(source).xml)
    write_report(desk.folder / "a.xml", desk.site, jobs=1)
    desk.open()
    document = read(source)[0].document
    assert "".join(page.locator("del").all_text_contents()) == "".join(document.text[a:b] for a, b in document.struck)
    assert page.locator("del[data-first]").count() == len(document.struck) > 0


def test_styles_note_marks_and_the_places_of_images_are_shown(desk, page):
    notes = f"{NOTE.format('7', 'One.')} and{NOTE.format('8', 'Two.')}"
    first = f"<i>Aye. Bee</i> <b>£5</b>,000 <u>sea</u> H<sub>x</sub>{notes}"
    desk.write(f"<p><img src='seal.png'/></p><p>{first}</p><p>See <img src='p.png' alt='the plan'/> here.</p>").start()
    styles = [("Aye", "fontStyle"), ("Bee", "fontStyle"), ("£5", "fontWeight"), (",000", "fontWeight")]
    assert [style_of(desk, *pair) for pair in styles] == ["italic", "italic", "700", "400"]
    assert (style_of(desk, "sea", "textDecorationLine"), page.inner_text("#text sub")) == ("underline", "x")
    assert [tag.split(" / ")[0] for tag in desk.shown(".note-place", "before")] == ['"7"', '"8"']
    assert desk.shown(".inset.note", "before") == ['"Note 7"', '"Note 8"']
    assert desk.shown(".image-place", "before") == ['"Image, not shown"', '"Image: the plan"']
    assert "(note 7)" in spoken(page)


def test_offsets_stay_right_after_note_marks_images_and_styles(desk, page):
    opening = f"😀 Roe{NOTE.format('12', 'A note.')} drew <img src='p.png' alt='a plan'/> {STRIKE.format('badly')}"
    desk.put(f"{opening} for <i>ten</i> pou<b>nds and</b> £8{NOTE.format('13', 'More.')}").start()
    before = page.locator(".block").first.text_content(), desk.shown(".note-place, .image-place, del", "before")
    desk.add("ten pounds", value="10", currency="GBP")
    desk.correct("£8", value="80")
    assert (
        page.locator(".block").first.text_content(),
        desk.shown(".note-place, .image-place, del", "before"),
    ) == before
    assert [style_of(desk, words, "fontWeight") for words in ("pou", "nds", "and")] == ["400", "700", "700"]
    desk.apply()
    assert [(text, value) for text, _, value, *_ in desk.amounts()] == [("ten pounds", 10), ("£8", 80)]


def test_text_stays_text(desk, page):
    words = "</script><script>document.title='run'</script><img src=x onerror=\"document.title='run'\"> &amp; $title"
    text, attribute = escape(words), escape(words, {"'": "&apos;", '"': "&quot;"})
    insets = f"<img src='x' alt='{attribute}'/>{NOTE.format(attribute, 'Note.')}"
    link = f"<ref href='javascript:{attribute}'>{text}</ref>"
    body = (
        f"<paragraph><num>{text}</num><heading>{text}</heading><content><p>£5 {link}{insets}</p></content></paragraph>"
    )
    desk.write(body, "'a.xml", court=attribute).build()
    desk.open("'a.xml")
    assert page.inner_text(".block") == page.text_content("#authorities .name") == words
    assert page.inner_text("#outline .heading") == f"{words} {words}"
    desk.correct_role("</script>", button=None)
    assert page.inner_text("#editor-text") == words
    desk.fill()
    page.click("#list-corrections")
    assert page.inner_text("#correction-list li a") == words
    assert (page.title(), page.locator("img, [href^=javascript]").count()) == ("'a.xml", 0)


def test_the_outline_has_headings_and_follows_the_reader(desk, page):
    def paragraphs(numbers):
        return "".join(f"<paragraph><num>{n}.</num><content><p>It rained.</p></content></paragraph>" for n in numbers)

    sections = (f"<section><heading>{name}</heading>{paragraphs(range(30))}</section>" for name in ("Facts", "Costs"))
    desk.write("".join(sections), header="<p>In court</p>").write(paragraphs(range(1, 26)), "b.xml").start()
    assert page.locator("#outline a").all_text_contents() == ["Header", "Decision", "Facts", "Costs"]
    page.get_by_role("link", name="Costs").click()
    expect(page.locator("#outline [aria-current]")).to_have_text("Costs")
    assert 0 < page.get_by_role("heading", name="Costs").bounding_box()["y"] < 150
    desk.open("b.xml")
    assert page.locator("#outline a").all_text_contents() == ["Decision", "Paragraph 10", "Paragraph 20"]


def test_a_line_with_the_role_title_is_a_heading_unless_it_is_in_a_title_page_or_at_the_end():
    lines = ["IN COURT", "OAK", "AND", "ELM", "It rained.", "FACTS", "It rained.", "* * *", "It rained."]
    lines += ["Section 9 provides:", "It rained.", "ROE J"]
    [found] = annotator().annotate(judgment("".join(f"<p>{line}</p>" for line in lines))).judgments
    title = resources().taxonomy("roles").concepts["Title"]
    roles = [each.concept if "rained" in each.text else title for each in found.sentences]
    assert headings_of(replace(found, sentences=replace(found.sentences, concepts=roles))) == {lines.index("FACTS")}


@pytest.mark.parametrize("size", [{"width": 1280, "height": 720}, PHONE])
def test_a_link_lands_with_its_mark_or_sentence_in_the_middle(desk, page, size):
    page.set_viewport_size(size)
    found = long_judgment(desk).read()
    for anchor in (f"#m{found.marks[30].start}", f"#m{found.marks[-1].start}", "#s20"):
        desk.open(anchor=anchor)
        assert is_in_middle(page.locator("#text :focus"))
    assert page.inner_text("#text :focus") == found.sentences[20].text


def test_a_link_can_be_followed_twice_and_back_returns_to_the_top(desk, page):
    desk.put(*["It rained."] * 40, "Roe must pay £5.").start()
    for _ in range(2):
        page.locator("#order").get_by_role("link", name="5 GBP").click()
        assert is_in_middle(page.locator(".mark"))
    page.go_back()
    expect(page.locator("#order")).to_be_in_viewport()


def test_roles_are_named_where_they_change_and_are_filtered(desk, page):
    desk.put("He claims £900. It is perhaps so. It is perhaps not.", "She must pay a fee of £215.10.").start()
    assert [tag.split()[0] for tag in desk.shown(".sentence", "before")] == [
        '"Issue"',
        '"Reasoning"',
        "none",
        '"Holding"',
    ]
    assert desk.shown(".mark", "after") == ['"Price · 85%"', '"Court fee · 70%"']
    page.get_by_role("button", name="Holding").press("Space")
    assert page.locator(".sentence:visible").all_inner_texts() == ["She must pay a fee of £215.10."]
    page.get_by_role("button", name="Amounts").click()
    page.get_by_role("button", name="900 GBP").click()
    assert page.locator(".sentence:visible").count() == 4


def test_clearing_a_filter_keeps_the_readers_place(desk, page):
    long_judgment(desk, 400)
    holdings = page.locator("#roles").get_by_role("button", name="Holding")

    def height_of(words):
        return page.locator("#text .sentence", has_text=words).bounding_box()["y"]

    desk.point_at("Event 33 took")
    before = height_of("Event 33 took")
    holdings.click()
    expect(page.get_by_text("thing 30.")).to_be_in_viewport()
    holdings.click()
    assert height_of("Event 33 took") == pytest.approx(before, abs=2)

    holdings.click()
    desk.click("thing 250.")
    before = height_of("thing 250.")
    holdings.click()
    assert height_of("thing 250.") == pytest.approx(before, abs=2)


def test_a_table_has_its_figures_and_no_role_chips(desk, page):
    cells = "".join(f"<td><p>£{n}00000</p></td>" for n in range(1, 8))
    desk.write(f"<table>{f'<tr><td><p>He claims</p></td>{cells}</tr>' * 2}</table>").start()
    assert set(desk.shown("td .sentence", "before")) == {"none"}
    assert page.locator(".inset.table").evaluate("table => table.scrollWidth <= table.clientWidth")
    page.locator("#roles").get_by_role("button", name="Issue").click()
    assert (page.locator(".mark:visible").count(), page.inner_text("#shown")) == (14, "2 of 16 sentences")
    desk.click("He claims")
    expect(page.locator("#actions")).to_contain_text("Issue · 80%")
    desk.click("£100000")
    desk.press("Status and award: Claimed")
    desk.fill(status="Earlier")
    assert desk.apply().amounts[0].labels["status"].name == "Earlier"


def test_an_amount_without_a_class_does_not_look_certain(desk, page):
    desk.put("There was some ₤5 in it.").start(WITHOUT_AWARDS)
    assert desk.tags() == ["Amount · 5 ITL · unsure"]
    desk.click("₤5")
    assert page.inner_text("#editor-was") == "The model was too unsure to give a class. It leans to Tax."


def test_a_phone_has_everything_on_the_screen(desk, page):
    page.set_viewport_size(PHONE)
    desk.put(*["It rained."] * 30, "Under [2016] UKSC 942, Roe must pay damages of £1500000 each.").start()

    def fits(selector):
        boxes = [each.bounding_box() for each in page.locator(f"{selector}:visible").all()]
        return boxes and all(box["x"] >= 0 and box["x"] + box["width"] <= PHONE["width"] for box in boxes)

    assert fits("#order tbody :is(th, td)") and page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    expect(page.locator("#panel")).to_be_hidden()
    desk.press("Contents")
    page.get_by_role("link", name="Paragraph 30").click()
    expect(page.locator("#panel")).to_be_hidden()
    desk.click("£1500000")
    assert fits("dialog[open] :is(input, select, button)")
    desk.fill(label="Debt")
    page.click("#list-corrections")
    with page.expect_download():
        desk.press("Download CSV")


def test_the_page_follows_a_dark_setting(desk, page):
    desk.put(f"He {STRIKE.format('never')} must pay £5.").start()
    colours = "[document.body, ...document.querySelectorAll('del, .sentence')].map(one => getComputedStyle(one).color)"
    light = page.evaluate(colours)
    page.emulate_media(color_scheme="dark")
    assert all(before != after for before, after in zip(light, page.evaluate(colours), strict=True))
