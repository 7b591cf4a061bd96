"""The folder that `report` writes."""

import json
import re

import pytest
from lxml import html

from akn_annotator import UsageError, read
from akn_annotator.review import write_report

from ..support import ROOT, SHARED, judgment, needs_shared, run_cli
from .support import add, all_text, annotator


def only_page(site):
    [path] = (site / "judgments").iterdir()
    return html.fromstring(path.read_bytes())


def texts(page, name):
    return [found.text_content().replace("\n", "\u2028") for found in page.find_class(name)]


def snapshot(site):
    return {path.relative_to(site): path.read_bytes() for path in site.rglob("*") if path.is_file()}


def test_the_structure_is_shown(tmp_path):
    body = (
        "<paragraph><num>12.</num><heading>Costs</heading><content>"
        "<p>Pay<br/>£5<authorialNote><p>A note.</p></authorialNote> now.</p>"
        "<p><embeddedStructure><p>A quotation.</p></embeddedStructure></p>"
        "<table><tr><td><p>Rent</p></td><td><p>£6</p></td></tr></table></content></paragraph>"
    )
    write_report([add(tmp_path, "a.xml", body, header="<p>In court</p>")], tmp_path / "site")
    page = only_page(tmp_path / "site")
    assert page.xpath("//article/section/h2/text()") == ["header", "decision"]
    assert page.xpath("//h3[@data-number='12.']//text()") == ["Costs"]
    insets = {inset.get("class"): texts(inset, "block") for inset in page.find_class("inset")}
    assert insets == {"inset note": ["A note."], "inset quotation": ["A quotation."], "inset table": ["Rent", "£6"]}
    assert "Pay\u2028£5\tnow." in texts(page, "block")


def test_cells_keep_their_rows_and_columns(tmp_path):
    rows = [
        "<th/><th colspan='2'><p>Sums</p></th>",
        "<td rowspan='2'><p>Rent</p><p>due</p></td><td><p>£1</p></td><td><p>£2</p></td>",
        "<td><p> </p></td><td><p>£3</p></td>",
    ]
    table = f"<table><caption>Losses</caption><tr>{'</tr><tr>'.join(rows)}</tr></table>"
    write_report(add(tmp_path, "a.xml", table * 2), tmp_path / "site")
    grids = [
        [[(texts(cell, "block"), int(cell.get("colspan"))) for cell in row] for row in table]
        for table in only_page(tmp_path / "site").iter("table")
    ]
    grid = [[([], 1), (["Sums"], 2)], [(["Rent", "due"], 1), (["£1"], 1), (["£2"], 1)], [([], 2), (["£3"], 1)]]
    assert grids == [grid, grid]


def test_findings_link_to_their_evidence(tmp_path):
    write_report([add(tmp_path, "a.xml", "<p>It came. It was late again.</p>")], tmp_path / "site")
    page = only_page(tmp_path / "site")
    [item] = page.xpath("//*[@class='findings']//li")
    assert item.text_content() == "Delay: <present> 75% confidence · It was <i>late</i> · sentence 2"
    assert page.get_element_by_id(item.xpath(".//a/@href")[0][1:]).text == "It was late again."


@needs_shared
def test_real_judgments_keep_their_text_and_marks(tmp_path):
    for number, path in enumerate(sorted((SHARED / "akn/judgments/uk").rglob("*.xml"))[::8]):
        (tmp_path / "a.xml").write_bytes(annotator().annotate(path).xml)
        write_report([tmp_path / "a.xml"], tmp_path / str(number))
        page, [found] = only_page(tmp_path / str(number)), read(tmp_path / "a.xml")
        assert texts(page, "block") == [block.text for block in found.document.blocks]
        assert texts(page, "sentence") == [sentence.text for sentence in found.sentences]
        assert texts(page, "mark") == [mark.text for mark in found.marks]


def test_workers_write_the_same_site(tmp_path):
    for number in range(7):
        add(tmp_path / "in", f"{number % 2}/{number // 2}.xml", f"<p>Pay £{number}.</p>")
    assert write_report([tmp_path / "in", tmp_path / "in"], tmp_path / "one", jobs=1).judgments == 7
    assert write_report([tmp_path / "in"], tmp_path / "two", jobs=2).judgments == 7
    assert snapshot(tmp_path / "one") == snapshot(tmp_path / "two")


def test_a_later_run_replaces_what_changed_and_keeps_the_rest(tmp_path):
    site = tmp_path / "site"
    for name in ("in/a.xml", "in/b.xml", "other/a.xml"):
        add(tmp_path, name, f"<p>Text of {name}</p>")
    write_report([tmp_path / "in", tmp_path / "other"], site)
    add(tmp_path, "in/a.xml", "<p>Revised</p>")
    report = write_report([tmp_path / "in"], site, prune=True)
    changes = report.changes
    assert (len(changes.replaced), changes.unchanged, changes.removed, report.judgments) == (1, 1, [], 3)
    assert sorted(re.findall(r"Text of [\w/.]+|Revised", all_text(site))) == [
        "Revised",
        "Text of in/b.xml",
        "Text of other/a.xml",
    ]


def test_pruning_leaves_none_of_the_text_and_all_that_is_not_ours(tmp_path):
    site = tmp_path / "site"
    add(tmp_path / "in", "a.xml", "<p>It stays.</p>")
    header = "<p><party refersTo='#court'>Quillfeather</party></p>"
    gone = add(
        tmp_path / "in", "quillfeather.xml", "<p>Quillfeather pays £8765.43.</p>", header=header, court="Zed Court"
    )
    write_report([tmp_path / "in"], site)
    theirs = [site / "notes.txt", site / "judgments" / "mine.html", site / "akn-report" / "extra.css"]
    for path in theirs:
        path.write_text("mine")
    (site / "judgments" / ".0123.akn-partial").write_text("Quillfeather")
    gone.unlink()
    assert write_report([tmp_path / "in"], site).judgments == 2
    assert all(words in all_text(site) for words in ("Quillfeather", "8765.43", "Zed Court"))
    assert len(write_report([tmp_path / "in"], site, prune=True).changes.removed) == 1
    assert not re.search("(?i)quillfeather|8765.43|Zed Court", all_text(site) + str(list(site.rglob("*"))))
    assert all(path.read_text() == "mine" for path in theirs)


def test_files_that_were_never_annotated_are_named(tmp_path):
    add(tmp_path / "in", "a.xml", "<p>Text.</p>")
    (tmp_path / "in" / "raw.xml").write_bytes(judgment("<p>Other text.</p>", uri="/akn/j/2"))
    [(note, files)] = write_report(tmp_path / "in", tmp_path / "site").changes.notes.items()
    assert ("annotate" in note, files) == (True, [str(tmp_path / "in" / "raw.xml")])


def test_every_class_of_a_given_taxonomy_is_offered(tmp_path):
    turtle = tmp_path / "mine.ttl"
    turtle.write_text(
        (ROOT / "taxonomies/akn_taxonomies/general.ttl").read_text("utf-8").replace("Threshold", "Quota"), "utf-8"
    )
    path = add(tmp_path / "in", "a.xml", "<p>A fee of £5.</p>", taxonomy=[turtle])

    def offered(**options):
        write_report([path], tmp_path / "site", **options)
        site = json.loads((tmp_path / "site/akn-report/site.js").read_text().partition("=")[2].rstrip(";\n"))
        return [entry["name"] for entry in site["taxonomies"]["mine"]["classes"]]

    assert offered() == ["Amount", "Costs", "CourtFee"]
    assert "Quota" in offered(taxonomy=[turtle])


def test_a_collection_file_has_a_page_for_each_judgment(tmp_path):
    def collection(size):
        one = judgment("<p>The same.</p>").decode().replace(' eId="court"', "")
        head, inner = one.removesuffix("</akomaNtoso>").split(">", 1)
        parts = f"<component>{inner}</component>" * size
        xml = f"{head}><documentCollection><collectionBody>{parts}</collectionBody></documentCollection></akomaNtoso>"
        (tmp_path / "a.xml").write_text(xml)
        return write_report([tmp_path / "a.xml"], tmp_path / "site").judgments

    assert collection(3) == 3
    assert sorted(re.findall(r'data-occurrence="(\d)"', all_text(tmp_path / "site"))) == ["1", "2"]
    assert collection(2) == 2


def test_a_named_collection_can_move(tmp_path):
    add(tmp_path / "in", "a.xml", "<p>Text.</p>")
    write_report([tmp_path / "in"], tmp_path / "site", collection="cases")
    moved = (tmp_path / "in").rename(tmp_path / "moved")
    assert write_report([moved], tmp_path / "site", collection="cases").judgments == 1


def test_another_index_page_is_not_replaced(tmp_path):
    (tmp_path / "index.html").write_text("<!doctype html>mine")
    with pytest.raises(UsageError, match="own earlier output"):
        write_report([add(tmp_path / "in", "a.xml", "<p>Text.</p>")], tmp_path)
    assert (tmp_path / "index.html").read_text() == "<!doctype html>mine"


def test_a_newer_report_is_refused(tmp_path):
    path = add(tmp_path / "in", "a.xml", "<p>Text.</p>")
    index = write_report([path], tmp_path / "site").index
    index.write_bytes(index.read_bytes().replace(b'report" content="2"', b'report" content="3"'))
    with pytest.raises(UsageError, match="a newer akn-annotator"):
        write_report([path], tmp_path / "site")


def test_the_command_keeps_the_page_of_a_file_that_fails(tmp_path):
    path = add(tmp_path / "in", "a.xml", "<p>Earlier text.</p>")
    write_report([path.parent], tmp_path / "site")
    path.write_text("<akomaNtoso")
    add(path.parent, "b.xml", "<p>New text.</p>")
    done = run_cli("report", path.parent, "-o", tmp_path / "site", "--prune")
    assert (done.returncode, done.stdout.strip()) == (1, str(tmp_path / "site" / "index.html"))
    assert "a.xml:1: not well-formed" in done.stderr
    assert "in the report: 2; files: 1 added, 0 replaced, 0 removed, 0 unchanged, 1 failed" in done.stderr
    assert "Earlier text." in all_text(tmp_path / "site")
