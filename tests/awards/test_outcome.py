"""The outcome and its evidence, by the shipped models and by newly trained ones."""

import json

import pytest

from akn_annotator import Annotator, Language, Resources, Settings, UsageError, tokenize
from akn_annotator.awards import Order
from akn_annotator.learning import Data, Model, find_model, read_samples, train, update
from akn_annotator.testing import judgment
from akn_awards.outcome.lexicon import Lexicon

ANNOTATOR, RESOURCES = Annotator(), Resources()
RULINGS = {"Granted": "The appeal is allowed.", "Dismissed": "The appeal is dismissed."}


def outcome(*paragraphs, language="eng"):
    """Return the outcome's name, its confidence and the text of its evidence."""
    body = "".join(text if text.startswith("<") else f"<p>{text}</p>" for text in paragraphs)
    [annotated] = ANNOTATOR.annotate(judgment(body, language=language)).judgments
    found = Order.of(annotated).outcome
    return found.concept.name, found.confidence, [annotated.sentences[number].text for number in found.evidence]


def data(folder, *pairs, language="en"):
    rows = [
        {"doc": str(n), "language": language, "outcome": name, "text": text} for n, (name, text) in enumerate(pairs)
    ]
    (path := folder / f"{len(list(folder.iterdir()))}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return path


def label(model, path):
    return [
        model.card.labels[RESOURCES.score(model, sample).probabilities.argmax()]
        for sample in read_samples(path, "outcome")
    ]


@pytest.mark.parametrize(
    ("language", "ruling", "expected"),
    [
        ("eng", "I would therefore allow this appeal.", "Granted"),
        ("eng", "The tenant's appeal is upheld.", "Granted"),
        ("eng", "The order of the county court is upheld.", "Dismissed"),
        ("eng", "There will be judgment for the claimant.", "Granted"),
        ("eng", "There will be judgment for the defendant.", "Dismissed"),
        ("eng", "This claim cannot succeed.", "Dismissed"),
        ("eng", "The claim has not been made out.", "Dismissed"),
        ("eng", "We allow the appeal and dismiss the cross-appeal.", "Granted"),
        ("eng", "The tenant's appeal is allowed in part.", "Partly"),
        ("eng", "We dismiss the appeal for lack of jurisdiction.", "Inadmissible"),
        ("eng", "The appeal has been withdrawn.", "Other"),
        ("ita", "La Corte rigetta il ricorso e compensa le spese.", "Dismissed"),
        ("ita", "La Corte dichiara il ricorso inammissibile.", "Inadmissible"),
        ("deu", "Die Revision des Klägers wird zurückgewiesen.", "Dismissed"),
        ("deu", "Der Bescheid des Amtes wird aufgehoben.", "Granted"),
        ("fra", "La Cour casse et annule le jugement.", "Granted"),
        ("spa", "Se estima parcialmente la demanda.", "Partly"),
        ("por", "Acordam em negar provimento à apelação.", "Dismissed"),
    ],
)
def test_a_ruling(language, ruling, expected):
    name, _, evidence = outcome(ruling, language=language)
    assert (name, evidence) == (expected, [ruling])


def test_the_court_below_and_the_parties_do_not_decide():
    ruling = "For these reasons the appeal is allowed."
    name, confidence, evidence = outcome(
        "The judge dismissed the claim in May.",
        "The respondent submits that the appeal should be dismissed.",
        "The notice was served too early to be valid.",
        ruling,
        "There will be no order as to costs.",
    )
    assert (name, evidence) == ("Granted", [ruling])
    assert confidence > 0.7


def test_a_dissent_does_not_decide():
    story = ["The tenant left the flat in March."] * 6
    dissent = ["ROE, Justice, dissenting.", "I would allow the appeal and reverse the judgment."]
    name, _, evidence = outcome(*story, "We dismiss the appeal.", *dissent)
    assert (name, evidence) == ("Dismissed", ["We dismiss the appeal."])


@pytest.mark.parametrize("text", ["The weather was fine.", "So be it.", "§"])
def test_nothing_to_go_by(text):
    name, confidence, evidence = outcome(text)
    assert (name, evidence) == ("Other", [])
    assert confidence < 0.3


def test_the_evidence_is_at_most_three_sentences():
    assert 1 <= len(outcome(*["The appeal is dismissed."] * 200)[2]) <= 3


def test_the_verdict_explains_the_outcome(tmp_path):
    [sample, blank] = read_samples(
        data(tmp_path, ("Granted", "The order is set aside."), ("Other", "Rain.")), "outcome"
    )
    method, model = RESOURCES.method("outcome", None), find_model("outcome-en")
    weights = dict(method.explain(model, sample, 0, "Granted"))
    assert max(weights, key=weights.get) == "set aside"
    assert dict(method.explain(model, sample, 0, "Dismissed"))["set aside"] < 0
    assert method.explain(model, blank, 0, "Other") == []


def test_training_is_repeatable_and_survives_saving(tmp_path):
    path = data(tmp_path, *list(RULINGS.items()) * 3)
    (model := train("outcome", path, score=False)).save(tmp_path / "own.model")
    assert label(Model.load(tmp_path / "own.model"), path) == list(RULINGS) * 3
    assert train("outcome", path, score=False).id == model.id


def test_an_update_learns_a_new_class_and_keeps_the_old(tmp_path):
    new = data(
        tmp_path, *[("Settled", f"The {case} is compromised and settled.") for case in ("claim", "suit", "case")]
    )
    model = update("outcome-en", Data(new, new_class=["Settled"]), score=False)
    assert label(model, new) == ["Settled"] * 3
    assert label(model, data(tmp_path, *RULINGS.items())) == list(RULINGS)


def test_a_new_language_needs_only_cues(tmp_path):
    pairs = [("Granted", "Het beroep is gegrond."), ("Dismissed", "Het beroep is ongegrond.")]
    path = data(tmp_path, *pairs, language="nl")
    with pytest.raises(UsageError, match=r"outcome-cues\.txt for nl"):
        train("outcome", path, score=False)
    (folder := tmp_path / "nl").mkdir()
    (folder / "outcome-cues.txt").write_text("verdict.for.succeed: gegrond\nverdict.against.fail: ongegrond\n")
    model = train("outcome", path, score=False, resources=Resources(Settings(language_folder=[folder])))
    assert label(model, path) == ["Granted", "Dismissed"]


def lexicon(folder, text):
    (folder / "outcome-cues.txt").write_text(text, "utf-8")
    return Lexicon.read(Language("xx", [folder]))


def test_the_longest_cue_wins(tmp_path):
    cues = lexicon(tmp_path, "verdict.for.a: ha_lugar anulé/e\nverdict.against.b: no_ha_lugar\nnegation.not.not: no è")
    found = cues.find(tokenize("No ha lugar; no, ha lugar e ANULEE").hashes)
    assert list(zip(found.places.tolist(), found.ends.tolist(), strict=True)) == [(0, 3), (4, 5), (6, 8), (9, 10)]
    assert found.groups[0] != found.groups[2] == found.groups[3]


@pytest.mark.parametrize(
    ("text", "message"), [("verdikt.for.a: yes", "verdict"), ("verdict.for.a: a_b_c_d_e_f", "from 1 to 5 tokens")]
)
def test_a_faulty_cue_is_named(tmp_path, text, message):
    with pytest.raises(UsageError, match=rf"outcome-cues\.txt.*{message}"):
        lexicon(tmp_path, text)


def test_one_correction_does_not_overturn_the_rest(tmp_path):
    odd = data(
        tmp_path, ("Granted", "Quillon sued Harrowmere over nine faulty kilns.\nThe zebra petition is dismissed.")
    )
    model = update("outcome-en", odd, score=False)
    [sample], column = read_samples(odd, "outcome"), model.card.labels.index("Granted")
    before, after = (
        RESOURCES.score(each, sample).probabilities[0, column] for each in (find_model("outcome-en"), model)
    )
    assert after > 2 * before
    assert label(model, data(tmp_path, *RULINGS.items())) == list(RULINGS)


def test_a_judgment_without_text_has_no_outcome_and_no_total():
    [found] = Annotator().annotate(judgment("<p/>")).judgments
    assert found.findings == []
