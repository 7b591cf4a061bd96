"""Each page's examples run, print what the page shows, and leave what the page says. See `tests/manual.py`."""

import json
import re
from decimal import Decimal
from itertools import cycle

import pytest
import typer.main
from lxml import etree

from akn_annotator import Order, annotate, read
from akn_annotator.cli.app import make_app
from akn_annotator.corpus import query_sql
from akn_annotator.engine import hookspecs
from akn_annotator.learning import find_model, read_samples
from tests.asking.support import chat_server, completion, response_line, rows_of, save, saying, schema_of
from tests.citations.support import citations
from tests.corpus.servers import serving
from tests.manual import PAGES, Reader, blocks, fits, steps, table, text_of
from tests.support import ANN, EXAMPLES, ROOT, canonical, judgment

CONTRACT = EXAMPLES / "judgments/en-contract.xml"


def answer(body):
    """What a stand-in for a language model says: the labels of each task in turn."""
    content = saying()(body)
    for task, labels in schema_of(body).get("$defs", {}).items():
        content[task] = dict(zip(content[task], cycle(labels["enum"])))
    return completion(content)


@pytest.fixture
def graphs():
    """The requests that have changed a stand-in for an RDF store."""
    return []


@pytest.fixture
def reader(request, tmp_path, graphs, monkeypatch):
    """A reader of the page that the test is named after. The test must take it to the page's end."""

    def chat(asked):
        return 200, json.dumps(answer(json.loads(asked.body))).encode()

    def store(asked):
        if asked.method == "GET":
            return 200, b'{"results": {"bindings": []}}'
        graphs.append(asked)
        return 201, b""

    monkeypatch.chdir(tmp_path)
    with chat_server(chat) as (chat_url, _), serving(store) as store_url:
        addresses = {"http://localhost:8080/v1": chat_url, "http://localhost:7878": store_url}
        yield (reader := Reader(request.node.name.removeprefix("test_"), tmp_path, addresses))
    assert not reader.left, "the test stopped before the page's last example"


def lines_of(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def test_readme(reader):
    reader.follow()
    assert len(list(reader.folder.glob("out/demo/site/judgments/*.html"))) == 6
    assert (reader.folder / "out/demo/site/index.html").is_file()
    demo = re.findall(r"\$\(BIN\)/(akn-annotator .*)", (ROOT / "Makefile").read_text("utf-8"))
    assert demo == steps("readme")[0].code.splitlines()


def test_tutorial(reader):
    reader.follow(until="--corrections")
    assert (reader.folder / "out/site/index.html").is_file()
    rows = {row["text"]: row for row in rows_of("out/todo.csv")}
    assert len(rows) == 4 and rows["£3,200"]["label"] == "false"
    for text, label, decision in table("tutorial", "`text`"):
        rows[text] |= {"label": label, "decision": decision}
    save("out/todo.csv", list(rows.values()))

    reader.follow()
    totals, awards = rows_of("out/totals.csv"), rows_of("out/awards.csv")
    # What the judgments order, by a reading of their text.
    assert [Decimal(row["ordered"]) for row in totals] == [89_500, 9_500, 35_500, 0, 60_000, 45_200]
    assert {row["doubtful"] for row in totals} == {"False"}
    assert len(awards) == 9 and all(row["payer"] and row["class"] and row["text"] in row["sentence"] for row in awards)


def test_convert(reader):
    reader.follow()
    xml = etree.parse("converted/en-roof.xml")
    assert xml.find(".//{*}FRBRWork/{*}FRBRdate").get("date") == "2022-06-10"
    assert re.fullmatch(r"/akn/gb/judgment/[^/]+/2022-06-10/[^/]+", xml.find(".//{*}FRBRWork/{*}FRBRuri").get("value"))


def test_annotate(reader):
    reader.follow()
    assert canonical((reader.folder / "originals/en-contract.xml").read_bytes()) == canonical(CONTRACT.read_bytes())
    assert (reader.folder / "annotated/.akn-annotator.sqlite").is_file()
    log = lines_of(reader.folder / "run.jsonl")
    assert [line["status"] for line in log] == ["written"] * 4
    assert all(f"`{key}`" in text_of("annotate") for line in log for key in line)
    [configured] = read("configured/it-corte-dei-conti.xml")
    assert {amount.concept.taxonomy for amount in configured.amounts} == {"general"}


def test_results(reader):
    reader.follow()
    for said, total in table("results", "The judgment says"):
        [decided] = annotate(judgment(f"<p>{said}</p>")).judgments
        assert Order.of(decided).totals.get("GBP", 0) == Decimal(total.replace(",", "")), said


@pytest.mark.parametrize(("text", "identifier", "site"), table("results", "Text"))
def test_a_citation_is_identified_and_linked_as_the_manual_says(text, identifier, site):
    starts = {
        "": "urn:akn-annotator:citation:",
        "Find Case Law": "https://caselaw.nationalarchives.gov.uk/",
        "legislation.gov.uk": "https://www.legislation.gov.uk/",
        "CourtListener": "https://www.courtlistener.com/",
        "EUR-Lex": "https://eur-lex.europa.eu/",
        "Normattiva": "https://www.normattiva.it/",
    }
    [mark] = citations(text, *(("it", "it") if text.startswith(("art.", "Cass.", "Cons.")) else ()))
    assert mark.properties["identifier"] == identifier and mark.value.startswith(starts[site])


def test_review(reader):
    reader.follow(until="--corrections todo.csv")
    rows = rows_of("todo.csv")
    assert len(rows) == 20 and rows[0]["note"].startswith("Doubtful total")
    assert all(f"`{column}`" in text_of("review") for column in rows[0])
    sentence = next(row for row in rows if row["kind"] == "sentence")
    sentence["decision"] = "confirm"
    save("todo.csv", rows)

    reader.follow(until="--responses")
    [checked] = read(f"annotated/{sentence['file']}")
    assert {"review", "review:my-model"} <= {each.by for each in checked.sentences}
    answered = len(rows_of("answers.csv"))
    responses = [response_line(each, answer(each["body"])) for each in lines_of(reader.folder / "requests.jsonl")]
    (reader.folder / "responses.jsonl").write_text("".join(responses), "utf-8")

    reader.follow()
    assert len(rows_of("answers.csv")) > answered
    [interest] = [each for each in read("annotated/en-contract.xml")[0].amounts if each.value == 17_235]
    assert (interest.concept.name, interest.by) == ("Debt", "review")


def test_query(reader):
    reader.follow(until="--collection")
    exported = {path.stem for path in reader.folder.glob("tables/*.parquet")}
    assert exported == {name for cell, _ in table("query", "Table") for name in re.findall(r"\w+", cell)}
    assert "urn:akn-annotator:vocabulary#" in (reader.folder / "corpus.ttl").read_text("utf-8")
    reader.follow()
    assert list(query_sql("corpus.duckdb", "SELECT key FROM judgments")[1]) == []


def test_publish(reader, graphs):
    reader.follow()
    names = sorted(path.name for path in (EXAMPLES / "judgments").iterdir())
    assert sorted(each.params["graph"] for each in graphs) == [f"urn:akn-annotator:judgment:appeals/{n}" for n in names]


def test_train(reader):
    reader.follow(until="building")
    assert b"roles-de-custom@" in (reader.folder / "annotated/de-urteil.xml").read_bytes()
    assert (reader.folder / "roles.png").read_bytes().startswith(b"\x89PNG")
    assert "was trained on de-roles.csv" in reader.printed
    assert len(find_model("roles-de-2.model").card.data) == 2
    reader.follow()
    assert "Works" in find_model("building.model").card.labels

    (reader.folder / "whole.jsonl").write_text(json.dumps(json.loads(blocks("train", "json")[0])), "utf-8")
    assert list(read_samples("whole.jsonl", "status")[0].labels) == ["Claimed", "Ordered"]


def test_extend(reader):
    reader.follow()
    assert b'ann:identifier="BGB~444"' in (reader.folder / "german/de-urteil.xml").read_bytes()
    [dutch] = read("dutch/nl-vonnis.xml")
    assert dutch.sentences[1].text.startswith("Dhr. Jansen kocht") and all(each.role for each in dutch.sentences)
    assert [(each.value, each.concept.name) for each in dutch.amounts] == [(9400, "Price"), (2000, "Compensation")]
    named = {name for cell, *_ in table("extend", "File") for name in re.findall(r"[\w-]+\.t\w+", cell)}
    assert named == {path.name for path in (ROOT / "plugins/akn_languages/en").glob("*.t*")}


def test_plugins(reader):
    reader.follow()
    assert (reader.folder / "my-plugins/deadlines/pyproject.toml").is_file()
    hooks = {name for name, each in vars(hookspecs).items() if hasattr(each, f"{hookspecs.PROJECT}_spec")}
    rows = [(re.findall(r"\w+", names), example) for names, _, example in table("plugins", "Hook")]
    assert {name for names, _ in rows for name in names} == hooks
    for names, example in rows:
        path = ROOT / "plugins/akn_spacy/__init__.py" if "akn_spacy" in example else EXAMPLES / "plugins" / example
        assert all(f"def {name}(" in path.read_text("utf-8") for name in names), example


def test_factors(reader):
    reader.follow(until="passing-off")
    assert b'ann:evidence="#factor-trade-secret-F4"' in (reader.folder / "annotated/trade-secret.xml").read_bytes()
    assert "en-contract.xml" in reader.printed and "/trade-secret.xml" not in reader.printed
    reader.follow()


def test_python(reader):
    reader.follow()
    assert {row["reviewer"] for row in rows_of("answers.csv")} == {"> my-model"}
    assert find_model("amounts-de.model").card.language == "de"


def test_the_markup_that_is_shown_is_written():
    def words(element):
        return "".join(element.itertext()).split()

    written = etree.fromstring(annotate(CONTRACT).xml)
    shown = etree.fromstring(f'<all xmlns:ann="{ANN.strip("{}")}">{blocks("markup", "xml")[0]}</all>')
    assert len(shown) == 3
    for element in shown.iterdescendants():
        alike = written.iter(f"{{*}}{etree.QName(element).localname}")
        assert any(set(element.items()) <= set(each.items()) and words(each) == words(element) for each in alike)


@pytest.mark.parametrize("name", [name for name in PAGES if steps(name)])
def test_a_page_with_examples_shows_their_output_and_has_a_test(name):
    assert any(step.shown.strip("… \n") for step in steps(name))
    assert f"test_{name}" in globals()


@pytest.mark.parametrize(
    ("shown", "is_fitting"),
    [
        ("a 1\nb 2\nc 3", True),
        ("…\nb …\n…", True),
        ("a 1\nb 2", False),
        ("…\nb 3\n…", False),
        ("a …\nc 3", False),
        ("…\nc 3\n…\na 1\n…", False),
    ],
)
def test_shown_output_must_fit_line_by_line(shown, is_fitting):
    assert fits(shown, "a   1\n\nb   2\nc   3\n") == is_fitting


def test_the_flags_that_the_manual_names_exist():
    def flags(command):
        own = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
        return own.union(*map(flags, getattr(command, "commands", {}).values()))

    # The other pages name the flags of the benchmarks too.
    prose = "".join(map(text_of, [name for name in PAGES if steps(name)] + ["markup"]))
    assert set(re.findall(r"`(--[a-z-]+)", prose)) - flags(typer.main.get_command(make_app())) == {"--help"}


@pytest.mark.parametrize("page", [*PAGES.values(), ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
