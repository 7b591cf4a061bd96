"""The whole loop against llama.cpp. Its model is tiny, so this tests the protocol and not the labels."""

from akn_annotator import Order
from tests.asking.support import Corpus, numbered
from tests.corpus.servers import address
from tests.support import run_cli


def test_a_real_server_keeps_to_the_schema_and_its_answers_are_applied(tmp_path, monkeypatch):
    url = f"http://{address('llama')}/v1"
    corpus = Corpus(tmp_path, {"a.xml": "<p>The claim is allowed.</p><p>He must pay £800.</p>", **numbered(1)})
    words = ["review", corpus.annotated, "-o", corpus.answers, "--ask", url, "--ask-model", "smollm2", "--share", 1]
    refused = run_cli(*words)
    assert refused.returncode == 1
    assert "401 Unauthorized; set AKN_ASK_KEY" in refused.stderr

    monkeypatch.setenv("AKN_ASK_KEY", "test-key")
    cut = run_cli(*words, "--only", "roles", "--ask-option", "max_tokens=3")
    assert (cut.returncode, corpus.rows()) == (1, [])
    assert "7 answers dropped: cut off 7" in cut.stderr

    done = run_cli(*words, timeout=900)
    assert (done.returncode, "malformed" in done.stderr) == (0, False), done.stderr
    assert run_cli("annotate", corpus.plain, "-o", corpus.annotated, "--corrections", corpus.answers).returncode == 0
    for found in (corpus.judgment("a.xml"), corpus.judgment("0.xml")):
        assert {each.by for each in (*found.sentences, *found.amounts, Order.of(found).outcome)} == {"review:smollm2"}
    # A schema cannot forbid naming a mention twice, which so small a model does where there are several.
    assert corpus.judgment("a.xml").amounts[0].labels["award"].by == "review:smollm2"
    assert run_cli("validate", corpus.annotated).returncode == 0
