"""Families of cue words, and the sections that they open."""

import numpy as np
import pytest

from akn_annotator import Document, Language, Metadata, Spans, UsageError
from akn_annotator.learning import Sample, pile_of
from akn_roles.cues import Cues
from akn_roles.features import featurise
from akn_roles.stored_cues import stored_cues

from .lessons import RESOURCES, sample

TABLE = """
asserting = "duole suo_dire sosti- -ebbe"
costs = "spese"
[sections]
facts = "fatto"
order = "dispositivo spese"
"""


def cues_of(folder, table=TABLE, like=None):
    (folder / "role-cues.toml").write_text(table, "utf-8")
    return Cues.of_language(Language("it", [folder]), like)


def inputs(cues, texts):
    return inputs_of(cues, sample([(text, None) for text in texts], "it"))


def inputs_of(cues, read):
    return cues.inputs(cues.find(featurise(read)), pile_of([read]))


def test_an_entry_is_a_word_a_pair_a_stem_or_a_suffix(tmp_path):
    texts = ["Sostiene ciò.", "A suo dire è così.", "Si duole.", "Sarebbe così.", "Il suo è un dire."]
    own = inputs(cues_of(tmp_path), texts)[0]
    assert own[:, 0] == pytest.approx([60 / 30, 60 / 32, 60 / 31, 60 / 30, 0])
    assert not own[:, 1].any()


def test_a_long_table_finds_each_of_its_words_and_no_other(tmp_path):
    words = sorted({"".join(letters) for letters in np.random.default_rng(0).choice(list("abcdefghil"), (4000, 7))})
    own = inputs(cues_of(tmp_path, f'many = "{" ".join(words[::2])}"'), words)[0]
    assert own[::2].all()
    assert not own[1::2].any()


def test_a_word_between_sentences_counts_for_none(tmp_path):
    document, _ = Document.from_texts(["spese uno spese due spese"], Metadata())
    blocks = inputs_of(cues_of(tmp_path), Sample(document, Spans.of([(6, 9), (16, 19)])))
    assert not any(block.any() for block in blocks)


def test_six_sentences_on_each_side_see_a_cue(tmp_path):
    _, before, after, _ = inputs(cues_of(tmp_path), ["Nulla."] * 8 + ["Si duole."] + ["Nulla."] * 8)
    assert np.flatnonzero(before[:, 0]).tolist() == list(range(9, 15))
    assert np.flatnonzero(after[:, 0]).tolist() == list(range(2, 8))


def test_only_a_short_line_opens_a_section(tmp_path):
    prose = "Le spese furono pagate per intero dal convenuto nel mese di maggio."
    states = inputs(cues_of(tmp_path), ["Corte", "FATTO", prose, "Dispositivo", "Nulla."])[-1]
    nearness, current, following, before, after = np.split(states, 5, axis=1)
    assert current.tolist() == [[0, 0], [1, 0], [1, 0], [0, 1], [0, 1]]
    assert nearness[1, 0] > nearness[2, 0] > 0
    assert following.tolist() == [[1, 0], [0, 1], [0, 1], [0, 0], [0, 0]]
    assert (before[-1].tolist(), after[0].tolist()) == ([1, 1], [1, 1])


def test_groups_take_their_columns_from_a_base(tmp_path):
    cues = cues_of(tmp_path, 'costs = "kosten"', like=cues_of(tmp_path))
    assert inputs(stored_cues(cues.to_arrays()), ["Kosten"])[0].tolist() == [[0, 2]]


@pytest.mark.parametrize(("table", "message"), [('fees = "x"', "fees is not one of"), ("costs = 3", "not a string")])
def test_a_group_that_cannot_be_used_is_refused(tmp_path, table, message):
    with pytest.raises(UsageError, match=f"role-cues.toml.*{message}"):
        cues_of(tmp_path, table, like=cues_of(tmp_path))


@pytest.mark.parametrize("code", ["it", "de", "fr", "es", "pt"])
def test_the_shipped_languages_name_the_same_groups(code):
    own, english = (Cues.of_language(RESOURCES.language(each)) for each in (code, "en"))
    assert (own.families, own.sections) == (english.families, english.sections)


@pytest.mark.parametrize("code", ["en", "it", "de", "fr", "es", "pt"])
def test_a_shipped_model_has_its_languages_present_cues(code):
    stored, table = stored_cues(RESOURCES.model("roles", code).arrays), Cues.of_language(RESOURCES.language(code))
    assert (stored.hashes.tolist(), stored.numbers.tolist()) == (table.hashes.tolist(), table.numbers.tolist())


def test_an_earlier_model_keeps_its_families_by_row():
    features = featurise(sample([("Nulla.", None), ("Si duole.", None)], "it"))
    table = np.zeros(1 << 18, np.uint8)
    table[features.running.word[-2]] = 2
    block = stored_cues({"families": table}).find(features)
    assert block == pytest.approx(np.array([[0, 0], [0, 60 / 31]]))
