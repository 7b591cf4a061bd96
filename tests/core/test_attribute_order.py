"""The reader takes a short cut for attributes in our own order. Other tools may reorder them, or drop some."""

import pytest
from lxml import etree

from akn_annotator import annotate, read
from tests.support import judgment

CONFIDENCE = "{urn:akn-annotator:markup}confidence"


def sentences_after(change):
    root = etree.fromstring(annotate(judgment("<p>It is so.</p>" * 4)).xml)
    elements = root.findall(".//{*}judgmentBody//{*}inline")
    for element, confidence in zip(elements, ["0.50", "0.75", "0.125", "0.75"], strict=True):
        attributes = {**element.attrib, CONFIDENCE: confidence}
        element.attrib.clear()
        element.attrib.update(change(attributes))
    return read(etree.tostring(root))[0].sentences[-4:]


@pytest.mark.parametrize(
    "change",
    [
        lambda own: own,
        lambda own: dict(reversed(own.items())),
        lambda own: {name: value for name, value in own.items() if name != "eId"},
        lambda own: own | {"title": "0.99"},
    ],
)
def test_each_sentence_has_its_own_confidence(change):
    assert [each.confidence for each in sentences_after(change)] == [0.5, 0.75, 0.125, 0.75]
