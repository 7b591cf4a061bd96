import os
import subprocess
import sys

import pytest

from akn_annotator import Annotator, Settings, UsageError, new_plugin
from tests.support import judgment, run_cli

WORDS = """
import akn_annotator as akn

@akn.hookimpl
def find_patterns(document, resources):
    word = resources.options("words").get("word", "Pay")
    at = document.text.index(word)
    return [akn.Poi(at, at + len(word), kind="word", element="term")]
"""
SOURCE = judgment("<p>Pay it today.</p>")


def write(folder, code=WORDS, name="words"):
    (folder / f"{name}.py").write_text(code)
    return folder / f"{name}.py"


def marks(**settings):
    result = Annotator(Settings(**settings)).annotate(SOURCE)
    assert not result.notes
    return [mark.text for mark in result.marks]


def test_a_file_named_twice_loads_once_and_takes_settings(tmp_path):
    path = write(tmp_path)
    assert marks(plugin=[path, tmp_path / "." / path.name], plugins={"words": {"word": "today"}}) == ["today"]
    assert marks(plugin=[path], disable=["words"]) == []


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import absent_module", "cannot be imported: ModuleNotFoundError"),
        ("def (", "SyntaxError"),
        ("raise SystemExit(3)", "SystemExit"),
        (WORDS.replace("find_patterns", "find_pattern"), "no hook find_pattern; did you mean find_patterns"),
        (WORDS.replace("(document,", "(documnet,"), "no argument documnet; did you mean document"),
        (WORDS.replace("@akn.hookimpl", ""), "lacks the decorator"),
        (WORDS.replace("@akn.hookimpl", "@akn.hookimpl(wrapper=True)"), "not a generator"),
    ],
)
def test_a_faulty_plugin_stops_the_run_by_name(tmp_path, code, cause):
    with pytest.raises(UsageError, match=f"plugin words .*{cause}"):
        marks(plugin=[write(tmp_path, code)])


@pytest.mark.parametrize("settings", [{"enable": ["factor"]}, {"disable": ["factor"]}, {"plugins": {"factor": {}}}])
def test_a_misspelt_plugin_is_wrong_usage(settings):
    with pytest.raises(UsageError, match="did you mean factors"):
        marks(**settings)


def install(folder, code):
    """What pip would leave for a package with an entry point. Gives the environment that finds it."""
    write(folder, code)
    (folder / "words-1.0.dist-info").mkdir()
    (folder / "words-1.0.dist-info/METADATA").write_text("Metadata-Version: 2.1\nName: words\nVersion: 1.0\n")
    (folder / "words-1.0.dist-info/entry_points.txt").write_text("[akn_annotator]\nwords = words\n")
    (folder / "case.xml").write_bytes(SOURCE)
    return {**os.environ, "PYTHONPATH": str(folder)}


def test_a_broken_installed_plugin_leaves_the_cli_working(tmp_path):
    env = install(tmp_path, "import absent_module")
    assert "Broken plugins: words" in run_cli("--help", env=env).stdout
    listing = run_cli("plugins", env=env)
    assert listing.returncode == 0
    assert "absent_module" in listing.stdout
    annotate = ["annotate", tmp_path / "case.xml", "-o", tmp_path / "out"]
    stopped = run_cli(*annotate, env=env)
    assert (stopped.returncode, "--disable words" in stopped.stderr) == (2, True)
    assert run_cli(*annotate, "--disable", "words", env=env).returncode == 0


@pytest.mark.parametrize(("flags", "count"), [((), 0), (("--enable", "words"), 1), (("--plugin", "words.py"), 1)])
def test_a_plugin_may_be_off_by_default(tmp_path, flags, count):
    env = install(tmp_path, f"{WORDS}\nENABLED_BY_DEFAULT = False")
    done = run_cli("annotate", "case.xml", "-o", "out", *flags, env=env, cwd=tmp_path)
    assert "dropped" not in done.stderr
    assert (tmp_path / "out/case.xml").read_text().count("<term ") == count


def test_a_new_plugin_passes_its_test_and_installs(tmp_path):
    assert run_cli("plugins", "new", "land-areas", "-o", tmp_path).returncode == 0
    subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=tmp_path / "land-areas", check=True)
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", tmp_path / "site", tmp_path / "land-areas"], check=True)
    listing = run_cli("plugins", env={**os.environ, "PYTHONPATH": str(tmp_path / "site")}).stdout
    assert listing.splitlines()[1].split()[:2] == ["land-areas", "on"]
    with pytest.raises(UsageError, match="exists already"):
        new_plugin("land-areas", tmp_path)


@pytest.mark.parametrize("name", ["../up", "9lives", "roles", "annotator"])
def test_a_new_plugin_needs_a_free_and_plain_name(tmp_path, name):
    with pytest.raises(UsageError):
        new_plugin(name, tmp_path)
    assert not list(tmp_path.iterdir())
