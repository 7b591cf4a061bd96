"""Small files are done several at a time, and each comes out as it does alone."""

import os
import time

import pytest

from akn_annotator import Annotator, Settings
from akn_annotator.batch import Options, annotate_files, jobs
from akn_roles.two_stage import TwoStage
from tests.batch.corpora import corpus, put, tree
from tests.support import EXAMPLES, SHARED, judgment, needs_shared


def annotate(folder, settings=None, **options):
    summary = annotate_files(folder / "in", folder / "out", settings, Options(jobs=1, **options))
    return summary, tree(folder / "out")


def assert_as_alone(folder, sources):
    (folder / "in").mkdir()
    for number, source in enumerate(sources):
        (folder / f"in/{number}.xml").write_bytes(source)
    annotator = Annotator()
    assert annotate(folder)[1] == {f"{number}.xml": annotator.annotate(each).xml for number, each in enumerate(sources)}


@pytest.fixture
def calls(tmp_path, monkeypatch):
    """How many judgments the role model was given in each call. A worker that is forked keeps the patch."""
    log, predict_all = tmp_path / "calls", TwoStage.predict_all

    def logged(self, model, samples):
        with log.open("a") as file:
            print(len(samples), file=file)
        if any("poison" in sample.document.text for sample in samples):
            raise ValueError("it is poisoned")
        return predict_all(self, model, samples)

    monkeypatch.setattr(TwoStage, "predict_all", logged)
    return lambda: list(map(int, log.read_text().split()))


def test_the_examples_come_out_as_they_do_alone(tmp_path, calls):
    examples = [path.read_bytes() for path in sorted((EXAMPLES / "judgments").glob("*.xml"))]
    assert_as_alone(tmp_path, [*examples, judgment("<p/>"), judgment("<p>£5</p>"), *reversed(examples)] * 4)
    assert max(calls()) > 1


@needs_shared
def test_real_judgments_come_out_as_they_do_alone(tmp_path):
    paths = sorted((SHARED / "akn/judgments").rglob("*.xml"))
    assert_as_alone(tmp_path, [path.read_bytes() for path in paths if path.stat().st_size < 40_000])


def test_each_file_keeps_its_own_notes_and_errors(tmp_path, calls):
    corpus(tmp_path / "in", 40)
    (tmp_path / "in/03.xml").write_bytes(judgment("<p>Καλή μέρα.</p>", language="ell"))
    (tmp_path / "in/04.xml").write_bytes(judgment("<p>It is <wrong/>.</p>"))
    put(tmp_path / "in/05.xml", "It is poison.")
    summary, written = annotate(tmp_path)
    causes = {os.path.basename(error.file): error.cause for error in summary.errors}  # noqa: PTH119
    assert causes.pop("04.xml").startswith("invalid: Element 'wrong'")
    assert causes == {"05.xml": "plugin roles failed in label_sentences: ValueError: it is poisoned"}
    assert len(written) == 38
    assert {tuple(note.examples) for note in summary.notes.values()} == {(str(tmp_path / "in/03.xml"),)}


@pytest.mark.parametrize(("fault", "cause"), [(lambda: os._exit(3), "died"), (lambda: time.sleep(60), "longer than")])
def test_a_file_that_stops_its_worker_fails_alone(tmp_path, monkeypatch, fault, cause):
    apply = jobs.Annotating.apply
    monkeypatch.setattr(
        jobs.Annotating,
        "apply",
        lambda job, data, *rest: fault() if "£6.".encode() in data else apply(job, data, *rest),
    )
    corpus(tmp_path / "in", 20)
    summary, written = annotate(tmp_path, timeout=4)
    (error,) = summary.errors
    assert (error.file, cause in error.cause, len(written)) == (str(tmp_path / "in/05.xml"), True, 19)


def test_with_another_plugin_the_files_do_not_take_turns(tmp_path, calls):
    corpus(tmp_path / "in", 20)
    annotate(tmp_path, Settings(plugin=[EXAMPLES / "plugins/word_count.py"]))
    assert calls() == [1] * 20
