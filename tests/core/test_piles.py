"""What is found in a document does not depend on the others in a call, nor on the pieces in which it is read."""

from unittest.mock import patch

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

import akn_roles.features
import akn_roles.surroundings
from akn_annotator import DIGIT, Document, Metadata, Pile, Poi, Spans, tokenize
from akn_annotator.learning import Sample
from akn_annotator.text import tokens as tokens_module
from akn_context.window import windows
from akn_sentences.lexicon import lexicon_of
from akn_sentences.split import split_all
from tests.support import resources

PIECES = [
    *'.?!…,:;()"“”«»',
    *[" ", " ", ". ", ". ", "12", "1. ", "a) ", "A. ", "Xqz. ", "Xqz ", "L. Rev. ", "Mr. ", "The ", "asked ", "When "],
    *["FATTO", "P.Q.M.", "spese ", "interessi ", "condanna ", "costs ", "interest ", "Background", "submits "],
]
TEXTS = st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), max_size=5)
LANGUAGES = st.sampled_from(["en", "it", "de"])
many = settings(max_examples=max(300, settings().max_examples))


def document_of(texts, language):
    return Document.from_texts(texts, Metadata(language=language))[0]


def split(documents, language):
    return split_all(resources().from_language(language, lexicon_of), documents)


def predict(task, language, samples):
    model = resources().model(task, language, resources().taxonomy("general") if task == "amounts" else None)
    return [each.tolist() for each in resources().method(task, model.card.method).predict_all(model, samples)]


def sentences_of(texts, language):
    document = document_of(texts, language)
    return Sample(document, split([document], language)[0])


def amounts_of(texts, language):
    document = document_of(texts, language)
    pois = [Poi(*span) for span, kind in zip(document.tokens, document.tokens.kinds, strict=True) if kind == DIGIT]
    return Sample(document, Spans.of((poi.start, poi.end) for poi in pois), pois, pois and windows(document, pois, 20))


def columns(tokens):
    return [np.asarray(value).tolist() for value in vars(tokens).values()]


@given(st.lists(TEXTS, min_size=1, max_size=4))
def test_a_pile_has_the_tokens_of_the_joined_text(texts):
    documents = [document_of(each, "en") for each in texts]
    pile = Pile.of(documents, [each.block_spans for each in documents])
    assert columns(pile.tokens) == columns(tokenize("".join(each.text for each in documents)))
    assert [pile.tokens.text[start:end] for start, end in pile.spans] == [b.text for d in documents for b in d.blocks]


@many
@given(st.lists(TEXTS, min_size=2, max_size=4), LANGUAGES | st.just("el"))
def test_sentences_are_split_as_they_are_alone(texts, language):
    documents = [document_of(each, language) for each in texts]
    assert list(map(list, split(documents, language))) == [list(split([each], language)[0]) for each in documents]


@many
@given(
    st.lists(TEXTS, min_size=2, max_size=4),
    LANGUAGES,
    st.sampled_from([("roles", sentences_of), ("amounts", amounts_of)]),
)
def test_probabilities_are_exactly_what_they_are_alone(texts, language, kind):
    task, sample_of = kind
    samples = [sample_of(each, language) for each in texts]
    assert predict(task, language, samples) == [predict(task, language, [each])[0] for each in samples]


@given(st.text(max_size=60))
def test_a_long_text_is_hashed_in_pieces_as_it_would_be_whole(text):
    whole = columns(tokenize(text))
    with patch.multiple(tokens_module, _PIECE_BITS=3, _PIECE=8):
        assert columns(tokenize(text)) == whole


@given(st.lists(TEXTS, min_size=1, max_size=3), LANGUAGES)
def test_roles_are_scored_in_pieces_as_they_would_be_whole(texts, language):
    samples = [sentences_of(each, language) for each in texts]
    whole = predict("roles", language, samples)
    with patch.object(akn_roles.features, "_PIECE", 4):
        assert predict("roles", language, samples) == whole
    with patch.object(akn_roles.surroundings, "_ROWS", 2):
        for own, expected in zip(predict("roles", language, samples), whole, strict=True):
            np.testing.assert_allclose(own, expected, atol=1e-5)
