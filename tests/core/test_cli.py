import json
import os
import re
import subprocess
import sys

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from akn_annotator import __version__
from akn_annotator.cli.app import make_app
from tests.support import EXAMPLES, ROOT, judgment, run_cli


def imported_by(*words):
    command = [sys.executable, "-X", "importtime", "-m", "akn_annotator", *map(str, words)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return set(re.findall(r"\| +(\w+)", done.stderr))


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_help_and_version_import_nothing_heavy(flag):
    modules = imported_by(flag)
    assert "typer" in modules
    assert not modules & {"numpy", "spacy", "lxml"}


def test_annotate_imports_only_what_it_needs(tmp_path):
    modules = imported_by("annotate", EXAMPLES / "judgments", "-o", tmp_path)
    assert "numpy" in modules
    assert not modules & {"scipy", "sklearn", "spacy", "rdflib", "xmlschema", "jsonschema", "duckdb", "rich", "httpx"}


def test_annotate_counts_the_marks_of_other_kinds(tmp_path):
    patterns = {"format": 1, "kind": "weight", "patterns": [{"match": "{{value}} kg", "unit": "kg"}]}
    (tmp_path / "weights.json").write_text(json.dumps(patterns))
    (tmp_path / "case.xml").write_bytes(judgment("<p>He had 2 kg, and sold 1 kg for £5.</p>"))
    done = run_cli("annotate", "case.xml", "-o", "out", "--patterns", "weights.json", "--log", "-", cwd=tmp_path)
    assert "2 other marks: weight 2" in done.stderr.splitlines()
    assert json.loads(done.stdout)["other_marks"] == {"weight": 2}


def test_version():
    assert run_cli("--version").stdout == f"akn-annotator {__version__}\n"


def test_every_command_has_an_example():
    def lacking(command):
        inner = [name for each in getattr(command, "commands", {}).values() for name in lacking(each)]
        return inner + [command.name] * ("Example" not in (command.help or ""))

    assert lacking(get_command(make_app())) == []


def test_help_gives_switches_no_type_and_doubles_no_signs():
    def paths(command, *path):
        return [path, *(p for name, each in getattr(command, "commands", {}).items() for p in paths(each, *path, name))]

    app = make_app()
    for path in paths(get_command(app)):
        shown = CliRunner().invoke(app, [*path, "--help"]).output
        # Typer makes --help itself, so that switch cannot be given an empty metavar.
        assert [line for line in shown.splitlines() if "<bool>" in line and "--help" not in line] == []
        assert not re.search(r"\.\.\.\}|\[\[", re.search("Usage:.*", shown)[0])


def test_validate_explains_each_file(tmp_path):
    (tmp_path / "good.xml").write_bytes(judgment("<p>Fine.</p>"))
    assert run_cli("validate", tmp_path).returncode == 0
    (tmp_path / "bad.xml").write_bytes(judgment("\n<p><quantity>£5</quantity></p>"))
    done = run_cli("validate", tmp_path)
    assert done.returncode == 1
    assert re.search(r"bad.xml:2: .*refersTo.*\n +at .*/p/quantity\n.*good.xml: valid", done.stdout)


def test_show_gives_roles_and_amounts_and_keeps_text_as_text(tmp_path):
    (tmp_path / "case.xml").write_bytes(judgment("<p>He must pay [bold]£1,250.50[/bold] \x9b31m in costs.</p>"))
    shown = run_cli("show", tmp_path / "case.xml").stdout
    assert re.search(r"(?m)^\[[A-Z]\w+\] He must pay \[bold\]£1,250.50\[/bold\] +31m", shown)
    assert re.search(r"£1,250.50 +1250.50 +GBP", shown)
    assert "\x1b[" in run_cli("show", tmp_path / "case.xml", env={**os.environ, "FORCE_COLOR": "1"}).stdout


def test_taxonomy_prints_the_tree():
    assert re.search(r"Costs  Spese processuali\n.*CourtFee", run_cli("taxonomy", "general", "--language", "it").stdout)
    wrong = run_cli("taxonomy", "genral")
    assert (wrong.returncode, "did you mean general" in wrong.stderr) == (2, True)


def test_built_in_plugins_import_only_the_public_api():
    public = r"akn_annotator(\.(awards|learning|corpus|cli|testing))?"
    for path in (ROOT / "plugins").rglob("*.py"):
        for module in re.findall(r"(?m)^\s*(?:from|import) (akn_annotator\S*)", path.read_text("utf-8")):
            assert re.fullmatch(public, module), path


def test_the_shipped_models_are_small():
    sizes = [path.stat().st_size for path in (ROOT / "plugins").rglob("*.model")]
    assert 0 < sum(sizes) < 15_000_000


def test_help_groups_the_commands_in_the_order_of_the_work():
    listed = run_cli("--help").stdout
    assert re.search(r"(?s)Prepare.*convert .*Check.*review .*index .*export .*plugins .*From plugins", listed)
    assert re.findall(r"(?m)^│ (\w+)", listed.partition("From plugins")[2]) == ["predict", "similar", "findings"]
