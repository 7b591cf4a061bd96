"""What the overview shows, in Chromium."""

import re
import shutil

import pytest

from akn_annotator import corpus
from akn_annotator.review import write_report

from ..corpus.orders import annotator, decided, orders
from ..corpus.support import annotated
from ..support import ROOT, judgment
from .overview import bar, bars, drawn, show, site_of, texts, titles

LONG = "The Regional Administrative Tribunal for the Northern and Western Islands sitting at "


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return site_of(tmp_path_factory.mktemp("orders"), orders() | {"old.xml": annotated("Ordered CourtFee GBP 5.")})


def with_header(header, *sentences, **facts):
    body = "".join(f"<p>{sentence}</p>" for sentence in sentences or ["Outcome Granted."])
    return annotator("general").annotate(judgment(body, header=header, **facts)).xml


def party(name, side):
    return f'<p><party refersTo="#court" as="#{side}">{name}</party></p>'


def test_it_opens_on_outcomes_and_awards_and_adds_no_two_currencies(page, site):
    show(page, site)
    assert bars(page, "outcomes") == {
        "Granted": "2 judgments",
        "Partly granted": "1 judgment",
        "Dismissed": "1 judgment",
        "No outcome given": "1 judgment",
    }
    assert texts(page, ".headline, #other-totals") == ["11,501 GBP (general)", "Counted apart:\n1,599.37 EUR"]
    assert texts(page, "#left-out") == ["In no total: 1 periodic payment; 1 judgment annotated without awards."]
    assert bars(page, "payers") == {
        "Respondent pays": "total 10,800 GBP, 3 awards, 1 doubtful judgment",
        "Applicant pays": "total 700 GBP, 1 award",
        "Payer not known": "total 1 GBP, 1 award",
    }
    assert [*zip(titles(page), (cell.splitlines() for cell in texts(page, "#rows .amount")), strict=True)] == [
        (
            "each.xml",
            [
                *("10,000 GBP", "Respondent pays", "700 GBP", "Applicant pays"),
                *("200 GBP a week", "Respondent pays", "Total: 95% confidence"),
            ],
        ),
        ("twice.xml", ["800 GBP", "Respondent pays · 2 awards", "Total: 40% confidence"]),
        (
            "lire.xml",
            [
                *("1,549.37 EUR", "Payer not known", "50 EUR", "Someone else pays"),
                *("1 GBP", "Payer not known", "Total: 95% confidence"),
            ],
        ),
        ("nothing.xml", ["No sum found", "95% confidence"]),
        ("old.xml", ["Annotated without awards"]),
    ]


def test_a_doubtful_total_says_so_wherever_it_is_shown(page, site):
    show(page, site, view="awards")
    assert texts(page, "#doubt")[0].startswith("Doubtful 800 GBP of it, in 1 judgment.")
    assert texts(page, "#rows .doubt") == ["Doubtful two equal sums"] * 2
    assert texts(page, "#rows .in-doubt") == ["400 GBP"] * 2
    assert texts(page, "#by-year .in-doubt .name") == ["2021"]
    page.get_by_role("button", name="Leave them out").click()
    assert (texts(page, "#total"), texts(page, ".in-doubt, .doubt-flag")) == (["10,701"], [])


def test_an_uncertain_outcome_says_so(page, tmp_path):
    sure = decided("Outcome Granted.", "Ordered so.")
    unsure = decided("Outcome Dismissed.").replace(b'confidence="0.80"', b'confidence="0.36"')
    show(page, site_of(tmp_path, {"a.xml": sure, "b.xml": unsure}))
    assert texts(page, "#rows .verdict") == ["Granted\n80% confidence", "Dismissed\nUncertain\n36% confidence"]
    assert texts(page, "#uncertain") == ["The outcome is uncertain in 1 judgment."]


def test_every_figure_mentioned_has_no_total_unless_it_is_asked_for(page, site):
    show(page, site, view="figures", status="Claimed")
    assert texts(page, "#basis") == ["5 figures in GBP (general), in 3 judgments"]
    assert "210,900" not in page.inner_text("main")
    assert bars(page, "by-class")["Compensation"] == "3 figures"
    page.select_option("#measure", "total")
    assert bars(page, "by-class")["Compensation"] == "total 210,000 GBP, 3 figures"
    assert "not what was ordered" in page.inner_text("main")


def test_totals_are_exact_and_keep_taxonomies_apart(page, tmp_path):
    files = {
        "a.xml": decided("Debt EUR 90071992547409.93 [award] and Debt EUR 0.10 [award] and Tax EUR ? [award]."),
        "b.xml": decided("CourtFee EUR 70 [award].", taxonomy="audit-court"),
    }
    show(page, site_of(tmp_path, files), view="awards")
    assert texts(page, ".headline") == ["90,071,992,547,410.03 EUR (general)"]
    assert texts(page, "#basis") == ["2 awards in 1 judgment, with a median of 45,035,996,273,705.015"]
    assert texts(page, "#rows .money") == ["90,071,992,547,409.93 EUR", "0.10 EUR", "“EUR ?”"]
    assert "1 award without a readable value" in page.inner_text("#left-out")
    page.get_by_role("button", name="70 EUR (audit-court)").click()
    assert (texts(page, "#total"), titles(page)) == (["70"], ["b.xml"])


def test_without_awards_it_says_what_to_do(page, tmp_path):
    show(page, site_of(tmp_path, {"a.xml": annotated("Ordered CourtFee GBP 5.")}))
    assert "Run annotate and report again" in page.inner_text("#money")
    assert not page.locator("#total").count()


def test_a_row_has_parties_sentence_and_confidence_and_leads_to_the_mention(page, tmp_path):
    filler = [f"Fact number {number}." for number in range(80)]
    sentences = [
        "Claimed Debt GBP 40 [Claimed].",
        *filler,
        "Ordered that Roe pays Debt GBP 40 [award respondent].",
        *filler,
    ]
    header = party("Ada Quill", "claimant") + party("Roe Ltd", "defendant")
    address = site_of(tmp_path, {"a.xml": with_header(header, *sentences)})
    for state in ({}, {"view": "awards"}, {"view": "figures", "role": "Holding"}):
        show(page, address, **state)
        assert texts(page, "#rows .parties bdi") == ["Ada Quill", "Roe Ltd"]
        assert texts(page, "#rows blockquote") == ["Ordered that Roe pays Debt GBP 40 [award respondent]."]
        assert re.search(r"\d+% confidence", page.inner_text("#rows"))
        page.click("#rows blockquote a")
        mention = page.locator(".mark:focus")
        assert "Roe pays" in mention.evaluate("mark => mark.closest('.block').textContent")
        assert 0.3 < mention.bounding_box()["y"] / page.viewport_size["height"] < 0.7


def test_a_quoted_sentence_marks_struck_words(page, tmp_path):
    struck = '<span style="text-decoration-line:line-through">and costs</span>'
    show(page, site_of(tmp_path, {"a.xml": decided(f"Ordered Debt GBP 4 [award] {struck} today.")}))
    assert texts(page, "#rows blockquote") == ["Ordered Debt GBP 4 [award] [struck out: and costs] today."]


def test_a_language_model_is_told_from_a_person_here_and_in_query(page, tmp_path):
    stamps = {"a.xml": '"review"', "b.xml": '"review" ann:award-reviewer="qwen3"', "c.xml": '"tagged"'}
    files = {
        name: decided(f"Debt GBP {9 - at} [award].").replace(b'award-by="tagged"', f"award-by={stamp}".encode())
        for at, (name, stamp) in enumerate(stamps.items())
    }
    show(page, site_of(tmp_path, files), view="awards")
    assert texts(page, "#rows .amount") == ["9 GBP\nreviewed", "8 GBP\nchecked by qwen3", "7 GBP\n90% confidence"]
    corpus.index(tmp_path / "in", tmp_path / "corpus.duckdb", jobs=1)
    for by, name in [("review", "a.xml"), ("review:qwen3", "b.xml")]:
        found = corpus.query(tmp_path / "corpus.duckdb", corpus.Conditions(where=f"award_by={by}"))
        assert [each["file"] for each in found] == [name]


def test_an_authority_leads_to_the_judgments_that_cite_it(page, tmp_path):
    cites = "In Quill v Roe Ltd [2016] UKSC 42 the point was decided."
    files = {
        "a.xml": decided(cites, "See the Equality Act 2010.", date="2020-01-01"),
        "b.xml": decided("We follow [2016] UKSC 42."),
        "own.xml": with_header("<p><neutralCitation>[2016] UKSC 42</neutralCitation></p>", "This is [2016] UKSC 42."),
    }
    show(page, site_of(tmp_path, files))
    assert texts(page, "#most-cited .bar") == ["Quill v Roe Ltd [2016] UKSC 42\n2", "Equality Act 2010\n1"]
    page.get_by_label("Authorities", exact=True).check()
    drawn(page).fill("#find", "quill")
    assert titles(page) == ["Quill v Roe Ltd [2016] UKSC 42"]
    assert page.get_by_role("link", name="Read it in this report").get_attribute("href").startswith("judgments/own-")
    page.click("#rows .title")
    page.wait_for_selector(".chip")
    assert texts(page, "#rows blockquote") == ["We follow [2016] UKSC 42.", cites]


@pytest.fixture(scope="module")
def named(tmp_path_factory):
    headers = {
        "a": party("Nora O’Neill", "appellant") + "<p>Neutral Citation Number: [2020] EWHC 1237 (QB)</p>",
        "b": party("Alma Bates and Others", "claimant") + party("Post Office Limited", "defendant"),
        "c": party("Oławska Città S.p.A.", "claimant") + "<p>Neutral Citation Number: [2020] EWHC 12370 (QB)</p>",
        "d": party("Ann Doe", "claimant") + "<p>Fernbrook Holdings intervening, by Mr Bates</p>",
        "e": party("ΟΔΥΣΣΕΎΣ Weiß", "claimant"),
    }
    files = {f"{name}.xml": with_header(header, f"Case {name} is late.") for name, header in headers.items()}
    return site_of(tmp_path_factory.mktemp("names"), files)


SEARCHES = {
    "O'Neill": "a", "oneill": "a", "neill": "a", "[2020] EWHC 1237": "a", "Bates v Post Office": "b", "post off": "b",
    "Olawska": "c", "OŁAWSKA citta": "c", "olawska spa": "c", "Fernbrook": "d", "Bates": "bd", "οδυσσευς weiss": "e",
    "Bates Olawska": "", "late": "", "((": "abcde",
}  # fmt: skip


def test_search_finds_names_as_people_type_them(page, named):
    show(page, named)
    found = {}
    for words in SEARCHES:
        page.fill("#search", words)
        links = drawn(page).locator("#rows .title").evaluate_all("links => links.map(link => link.pathname)")
        found[words] = "".join(link.rpartition("/")[2][0] for link in links)
    assert found == SEARCHES
    page.fill("#search", "Bates")
    assert ["found in its header" in cell for cell in texts(page, "#rows .reference")] == [False, True]


def test_one_court_has_one_bar_and_its_whole_name(page, tmp_path):
    courts = [
        "Court of Appeal",
        "The Court of Appeal of England and Wales (Civil Division)",
        LONG + "Ayr",
        LONG + "Rum",
    ]
    show(page, site_of(tmp_path, {f"{at}.xml": decided(f"Case {at}.", court=name) for at, name in enumerate(courts)}))
    assert bars(page, "by-court") == {
        "Court of Appeal": "2 judgments",
        LONG[4:] + "Ayr": "1 judgment",
        LONG[4:] + "Rum": "1 judgment",
    }
    whole = "names => names.map(name => name.scrollWidth <= name.clientWidth && name.scrollHeight <= name.clientHeight)"
    assert page.locator("#by-court .name").evaluate_all(whole) == [True] * 3
    bar(page, "Court of Appeal").click()
    bar(page, "Civil Division").click()
    assert titles(page) == ["1.xml"]


def test_the_bars_of_sums_without_a_narrower_class_can_be_chosen(page, tmp_path):
    show(page, site_of(tmp_path, {"a.xml": decided("Amount GBP 1, Costs GBP 2 and CourtFee GBP 4.")}), view="figures")
    for name, figures in [("No class", ["1 GBP"]), ("Costs, unspecified", ["2 GBP"]), ("Costs", ["4 GBP", "2 GBP"])]:
        bar(page, name).click()
        assert (texts(page, "#rows .money"), texts(page, ".chip")) == (figures, [name])


@pytest.mark.parametrize("view", ["judgments", "awards", "authorities", "figures"])
def test_on_a_phone_the_money_is_on_the_screen(page, tmp_path, view):
    page.set_viewport_size({"width": 340, "height": 700})
    sentence = "Ordered under the Equality Act 2010 that Debt GBP 123456789012.55 [award respondent]."
    show(page, site_of(tmp_path, {f"{'long' * 20}.xml": decided(sentence, court=LONG)}), view=view)
    page.click("#facets summary")
    box = page.locator("#rows .money").bounding_box()
    assert 0 <= box["x"] < box["x"] + box["width"] <= 340 == page.evaluate("document.documentElement.scrollWidth")


def test_text_is_legible_in_light_and_dark(page, site):
    def luminance(colour):
        shares = [int(each) / 255 for each in re.findall(r"\d+", colour)[:3]]
        linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in shares]
        return sum(weight * each for weight, each in zip((0.2126, 0.7152, 0.0722), linear, strict=True)) + 0.05

    colours = """all => all.filter(each => each.checkVisibility() && each.firstChild?.data?.trim()).map(each => {
        let under = each;
        while (getComputedStyle(under).backgroundColor === "rgba(0, 0, 0, 0)") under = under.parentElement;
        return [getComputedStyle(each).color, getComputedStyle(under).backgroundColor];
    })"""
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        pairs = [
            [*map(luminance, pair)]
            for pair in show(page, site, court="Appeals").locator("main *").evaluate_all(colours)
        ]
        assert min(max(pair) / min(pair) for pair in pairs) >= 4.5
        assert (pairs[0][0] > pairs[0][1]) == (scheme == "dark")


@pytest.mark.parametrize("stored", ["format-1", "format-2"])
def test_the_pages_of_an_earlier_release_stay_in_the_overview(page, tmp_path, stored):
    shutil.unpack_archive(ROOT / "tests/stored" / stored / "project.zip", tmp_path / "earlier")
    (tmp_path / "new.xml").write_bytes(orders()["twice.xml"])
    corpus.index([tmp_path / "earlier/out", tmp_path / "new.xml"], tmp_path / "corpus.duckdb", jobs=1)
    address = write_report(tmp_path / "new.xml", tmp_path / "earlier/site", jobs=1).index.as_uri()
    assert sorted(titles(show(page, address))) == ["1.xml", "2.xml", "3.xml", "new.xml"]
    assert "An earlier version added 3 judgments" in page.inner_text("#earlier")
    show(page, address, view="figures", measure="total", court="High Court")
    [row] = corpus.totals(tmp_path / "corpus.duckdb", [], corpus.Conditions(court="High Court"))
    assert bars(page, "by-court")["High Court"] == f"total {row['total']:,.0f} GBP, {row['sums']} figures"
    name, _, anchor = page.locator("#rows .title").first.get_attribute("href").partition("#")
    assert f'id="{anchor}"' in (tmp_path / "earlier/site" / name).read_text("utf-8")
