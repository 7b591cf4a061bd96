from akn_annotator.learning import read_samples
from akn_factors.files import read_cases, read_examples
from tests.manual import blocks


def test_the_sample_lines_can_be_read(secrets, jsonl):
    case, sentence, decision = blocks("factors", "json")
    assert read_cases(jsonl([case]), secrets)[0].winner == "plaintiff"
    assert read_examples(jsonl([sentence, {"text": "A.", "factors": "F4"}]), secrets)[0].names == {
        "Norrick": "defendant"
    }
    assert read_samples(jsonl([decision]), "findings")[0].labels[0] == "not present_ptsd"
