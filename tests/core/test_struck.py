"""Styles, and above all text that is struck through, which is no longer what the court says."""

import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from akn_annotator import annotate, corpus, read
from akn_annotator.testing import check_promises
from akn_annotator.text.draft import BOLD, ITALIC, STRUCK, UNDERLINE
from tests.support import judgment, run_cli


def struck(words):
    return f'<span style="text-decoration-line: line-through">{words}</span>'


BODY = (
    f"<p>{struck('He took £900 from the till.')} He {struck('never')} kept the books.</p>"
    f"<p>He must pay {struck('£5,000')} £3,000.</p>"
)


def test_nothing_is_marked_in_struck_words():
    result = check_promises(judgment(BODY))
    assert [sentence.text for sentence in result.sentences] == [
        "He never kept the books.",
        "He must pay £5,000 £3,000.",
    ]
    assert [amount.text for amount in result.amounts] == ["£3,000"]


@pytest.mark.parametrize("figure", ["£5{,000},500", "1,{200,}500 euros", "£1{2}3.50", "1{0}0{0}5 euros"])
def test_a_figure_that_is_struck_in_part_is_not_misread(figure):
    opening, closing = struck("|").split("|")
    assert not annotate(judgment(f"<p>Pay {figure.replace('{', opening).replace('}', closing)} now.</p>")).amounts


def test_show_the_tables_and_spacy_say_what_is_struck(tmp_path):
    (folder := tmp_path / "out").mkdir()
    (folder / "a.xml").write_bytes(annotate(judgment(BODY)).xml)
    assert "[struck out: He took £900 from the till.]" in run_cli("show", folder / "a.xml").stdout
    corpus.export(folder, tmp_path / "csv", "csv")
    with (tmp_path / "csv" / "sentences.csv").open(encoding="utf-8-sig") as file:
        assert [row["text"] for row in csv.DictReader(file)] == [
            "He [struck out: never] kept the books.",
            "He must pay [struck out: £5,000] £3,000.",
        ]
    spacy = pytest.importorskip("spacy")
    corpus.export(folder, tmp_path / "a.spacy", "docbin")
    [doc] = spacy.tokens.DocBin().from_disk(tmp_path / "a.spacy").get_docs(spacy.blank("en").vocab)
    assert [span.text for span in doc.spans["struck"]] == ["He took £900 from the till.", "never", "£5,000"]


def test_a_judgments_own_style_sheet_is_read_and_an_inner_none_ends_a_strike():
    sheet = b'<presentation source="#court"><style xmlns="http://www.w3.org/1999/xhtml">'
    sheet += b"#judgment .Gone { text-decoration: line-through; }</style></presentation></meta>"
    source = judgment('<p class="Gone">One <span style="text-decoration:none">two</span> three</p><p>Four</p>')
    document = read(source.replace(b"</meta>", sheet))[0].document
    assert document.quote(0, len(document.text)) == "[struck out: One] two [struck out: three]\nFour\n"


WRAPPERS = {"<i>{}</i>": ITALIC, "<b>{}</b>": BOLD, "<u>{}</u>": UNDERLINE, struck("{}"): STRUCK}
PIECES = st.tuples(st.text("ab ", max_size=5), st.lists(st.sampled_from([*WRAPPERS]), unique=True, max_size=2))


@given(st.lists(st.lists(PIECES, max_size=6), min_size=1, max_size=3))
def test_each_letter_has_the_styles_of_the_elements_around_it(paragraphs):
    body, expected = "", []
    for pieces in paragraphs:
        body += "<p>"
        for text, wrappers in pieces:
            wrappers = sorted(wrappers, key=lambda each: WRAPPERS[each] != UNDERLINE)
            expected += [sum(map(WRAPPERS.get, wrappers))] * len(text.replace(" ", ""))
            for wrapper in wrappers:
                text = wrapper.format(text)
            body += text
        body += "</p>"
    document = read(judgment(body), styles=True)[0].document
    runs = list(zip(document.styling.runs, document.styling.styles, strict=True))
    letters = [at for at, each in enumerate(document.text) if each in "ab"]
    assert [sum(style for (start, end), style in runs if start <= at < end) for at in letters] == expected
    assert [bool(document.struck_in(at, at + 1)) for at in letters] == [bool(each & STRUCK) for each in expected]


@given(st.text("{}.,;:#a -\n", max_size=30), st.text(":; line-through", max_size=30))
def test_no_style_sheet_breaks_the_reader(sheet, declarations):
    added = f'<presentation source="#court"><style xmlns="urn:x">{sheet}</style></presentation></meta>'
    source = judgment(f'<p class="a" style="{declarations}">Text</p>').replace(b"</meta>", added.encode())
    assert read(source, styles=True)[0].document.text == "Text\n"
