import json

import pytest

from akn_factors.analyst import Analyst
from tests.support import EXAMPLES, judgment, run_cli

EXAMPLE = EXAMPLES / "factors/trade-secret.xml"
SAFE = "The plaintiff kept its trade secret in a locked safe."
SIGNED = "The defendant signed a nondisclosure agreement."
PUBLISHED = "The plaintiff published the trade secret in a journal."
CORPUS = {
    "two": f"{SAFE} {SIGNED}",
    "one": f"{SIGNED} {PUBLISHED}",
    "other": PUBLISHED,
    "oven": "The bakery bought an oven in March. The oven burned the bread on six occasions.",
    "boat": "The skipper sailed the trawler into the harbour wall during a storm.",
}


def test_predict_from_factors(jsonl):
    cases = jsonl([{"case": "a", "factors": ["F15", "F16"], "reference_output": "defendant"}])
    done = run_cli(
        "predict", "--domain", "trade-secret", "--cases", cases, "--factors", "F6,F15,F16", "--format", "json"
    )
    record = json.loads(done.stdout)
    assert (record["winner"], record["factors"]) == ("defendant", ["F6", "F15", "F16"])
    assert [issue["winner"] for issue in record["issues"]] == ["defendant", "plaintiff", None, None, None]
    assert "research aid" in record["notice"]


def test_predict_from_a_judgment():
    lines = run_cli("predict", EXAMPLE).stdout.splitlines()
    assert lines[0] == "Predicted winner: plaintiff"
    assert "    “Castellan had signed a nondisclosure agreement the week before.”" in lines
    assert "research aid" in lines[-1]


def test_a_citation_stays_text_on_a_terminal(jsonl):
    cases = jsonl([{"case": "a\x1b[2J\nb", "factors": ["F15", "F16"], "winner": "plaintiff"}])
    printed = run_cli("predict", "--cases", cases, "--factors", "F15,F16").stdout
    assert "[2J" in printed
    assert "\x1b" not in printed


def test_a_domain_of_ones_own_from_a_configuration_file(tmp_path):
    files = {"domain": "ttl", "cases": "cases.jsonl", "sentences": "sentences.jsonl"}
    config, case = tmp_path / "settings.toml", tmp_path / "case.xml"
    lines = [f"{key} = '{EXAMPLES / f'factors/passing-off.{suffix}'}'" for key, suffix in files.items()]
    config.write_text("\n".join(["[plugins.factors]", *lines]))
    case.write_bytes(judgment("<p>The claimant has traded under that name for years. Customers were confused.</p>"))
    [record] = Analyst.of(config=config).predict_file(case)
    assert (record["factors"], record["winner"]) == (["ActualConfusion", "LongTrading"], "plaintiff")
    assert Analyst.of(config=config, domain="trade-secret").predict_factors("F15,F16")["winner"] == "plaintiff"


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ([], 2, "give one of"),
        (["--factors", "F9"], 2, "no factor 'F9'"),
        (["--factors", "F6", "--domain", "ptsd-claims"], 2, "findings read"),
        (["absent.xml"], 1, "absent.xml"),
        ([EXAMPLES / "judgments/it-civile.xml"], 1, "it-civile.xml: trade-secret has no example sentences"),
    ],
)
def test_faults_are_one_line(words, status, cause):
    done = run_cli("predict", *words)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert cause in done.stderr


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    top = tmp_path_factory.mktemp("corpus")
    (top / "in").mkdir()
    for name, text in CORPUS.items():
        (top / f"in/{name}.xml").write_bytes(judgment(f"<p>{text}</p>"))
    assert run_cli("annotate", top / "in", "-o", top / "out", "--enable", "factors", "--jobs", 1).returncode == 0
    assert run_cli("index", top / "out", "-o", top / "corpus.duckdb", "--jobs", 1).returncode == 0
    return top


def test_similar_ranks_by_shared_factors(corpus):
    done = run_cli("similar", EXAMPLE, corpus / "corpus.duckdb", "--limit", 2, "--format", "jsonl")
    first, second = map(json.loads, done.stdout.splitlines())
    assert "two.xml" in first["key"]
    assert (first["shared"], second["shared"], second["basis"]) == (["F4", "F6"], ["F4"], "factors")


def test_similar_ranks_by_text_where_there_are_no_factors(corpus, tmp_path):
    (tmp_path / "case.xml").write_bytes(judgment("<p>In May the new oven burned the bread at the bakery.</p>"))
    best = Analyst().similar(tmp_path / "case.xml", corpus / "corpus.duckdb")[0]
    assert "oven.xml" in best.key
    assert best.basis == "text"


@pytest.mark.parametrize("folder", ["in", "out"])
def test_a_judgment_is_not_its_own_precedent(corpus, folder):
    matches = Analyst().similar(corpus / folder / "two.xml", corpus / "corpus.duckdb")
    assert "one.xml" in matches[0].key
    assert not any("two.xml" in match.key or "other.xml" in match.key for match in matches)
