"""The narrowed schema changes no verdict, and neither does validating the input only when the output fails."""

import re
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from akn_annotator import InputError, annotate
from akn_annotator.akn.parse import parse
from akn_annotator.akn.quick_schema import QuickSchema
from akn_annotator.akn.validate import StandardSchema, schemas_by_namespace
from tests.support import AKN, judgment

PATH = schemas_by_namespace()[AKN].path
BODY = (
    '<paragraph eId="one"><num>1.</num><content><p>Pay <b>£5</b>. It is <i>due</i>.</p></content></paragraph>'
    "<blockList><item><p>It was late.</p></item></blockList><table><tr><td><p>£7</p></td></tr></table>"
)
NAMES = re.findall(
    r"\w+", "p b span inline num heading content paragraph chapter item tr td br abbr mod date ref meta wrong"
)
ATTRIBUTES = ["eId", "GUID", "wId", "status", "name", "refersTo", "href", "date", "wrong"]
VALUES = ["one", "two", "", "a b", " two", "#court", "#a#b", "removed", "2020-01-02"]
PLACE = st.integers(0, 1000)
EDITS = st.lists(
    st.tuples(st.sampled_from(["rename", "add"]), PLACE, st.sampled_from(NAMES))
    | st.tuples(st.just("set"), PLACE, st.tuples(st.sampled_from(ATTRIBUTES), st.sampled_from(VALUES)))
    | st.tuples(st.sampled_from(["remove", "fill"]), PLACE, st.none()),
    max_size=2,
)


@cache
def whole():
    return etree.XMLSchema(file=PATH)


def edited(edits):
    root = etree.fromstring(judgment(BODY))
    for action, place, value in edits:
        elements = list(root.iter())[2:]
        element = elements[-1 - place % len(elements)]
        if action == "rename":
            element.tag = f"{{{AKN}}}{value}"
        elif action == "add":
            etree.SubElement(element, f"{{{AKN}}}{value}")
        elif action == "set":
            element.set(*value)
        elif action == "fill":
            element.text = "Some words."
        else:
            element.getparent().remove(element)
    return etree.tostring(root)


@settings(max_examples=max(400, settings().max_examples))
@given(EDITS)
def test_a_file_is_annotated_if_the_whole_schema_accepts_it_and_only_then(edits):
    source = edited(edits)
    if whole().validate(etree.fromstring(source)):
        assert whole().validate(etree.fromstring(annotate(source).xml))
    else:
        with pytest.raises(InputError, match=r"invalid: .*--allow-invalid"):
            annotate(source)


def test_the_schema_is_widened_once_for_names_that_it_lacks():
    parsed = parse(judgment('<chapter GUID="g"><content><p><abbr>ibid</abbr></p></content></chapter>'))
    assert not QuickSchema(PATH).accepts(parsed)
    schema = StandardSchema(PATH)
    assert schema.problems(parsed) == []
    assert schema._narrow.accepts(parsed)
    assert "_quick" not in vars(schema)
    (problem,) = schema.problems(parse(judgment('<p GUID="g">A</p><p GUID="g">B</p>')))
    assert "Duplicate key-sequence" in problem.cause
