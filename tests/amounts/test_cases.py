"""The small hard inputs of cases.jsonl, through the whole engine."""

import json

import pytest
from lxml import etree

from akn_annotator import annotate, strip
from tests.support import ANN, ROOT, canonical, judgment

CASES = [json.loads(line) for line in (ROOT / "tests/cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=[f"{n} {case['kind']}" for n, case in enumerate(CASES, 1)])
def test_case(case):
    source = judgment(case["body"], language=case["language"], country=case["country"])
    result = annotate(source)
    root = etree.fromstring(result.xml)
    ours = [e for e in root.iter("{*}quantity", "{*}inline") if e.get(ANN + "by") and not e.get(ANN + "continues")]
    amounts = [e for e in ours if e.tag.endswith("quantity")]
    valued = [(e.get("normalized"), e.get(ANN + "currency")) for e in amounts if e.get("normalized")]

    assert [f"{v.rstrip('0').rstrip('.') if '.' in v else v} {currency}" for v, currency in valued] == case["amounts"]
    assert len(amounts) - len(valued) == case["kind"].startswith("a figure that cannot")
    if "sentences" in case:
        assert sum(e.get("name") == "sentence" for e in ours) == case["sentences"]
    assert annotate(result.xml).xml == result.xml
    assert canonical(strip(result.xml)) == canonical(source)
