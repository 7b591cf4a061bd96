import re

from akn_factors.domain import load_domain
from akn_factors.files import read_cases, read_decisions, read_examples
from tests.support import ROOT


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs/factors.md").read_text("utf-8"), re.S)


def test_the_sample_lines_can_be_read(secrets, jsonl):
    case, sentence, decision = blocks("json")
    assert read_cases(jsonl([case]), secrets)[0].winner == "plaintiff"
    assert read_examples(jsonl([sentence, {"text": "A.", "factors": "F4"}]), secrets)[0].names == {
        "Norrick": "defendant"
    }
    assert read_decisions(jsonl([decision]), load_domain("ptsd-claims"))[0].outcome == "Denied"
