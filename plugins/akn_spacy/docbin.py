"""Judgments as spaCy documents: sentences as spans with their roles, and marks as entities."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import zip_longest
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from akn_annotator import Ints, Judgment, written_whole
from akn_annotator.corpus import FORMAT, Destination, Table, records

if TYPE_CHECKING:  # spaCy is optional, and slow to import.
    from spacy.tokens import Doc, DocBin, Token

_ATTRIBUTES = ["ORTH", "SENT_START", "ENT_IOB", "ENT_TYPE", "ENT_KB_ID"]
_CACHED_WORDS = 100_000
_SHARD_TOKENS = 2_000_000
_Piece = dict[str, Any]
"""The attributes of a `DocBin` with one judgment. The object itself would be compressed on its way from a worker."""


def _empty_bin() -> DocBin:
    from spacy.tokens import DocBin

    return DocBin(_ATTRIBUTES, store_user_data=True)


def write(pieces: Iterable[_Piece], destination: Destination) -> None:
    """Write one DocBin, or numbered shards if the output is a folder, since each DocBin must fit in memory."""
    path, in_shards, written = destination.targets["corpus"], destination.is_folder, []
    earlier = set(path.parent.glob(f"{path.stem}-{'[0-9]' * 5}{path.suffix}")) if in_shards else set()
    for shard in sorted(earlier):
        destination.claim(shard)
    for number, docs in enumerate(_merged(pieces, _SHARD_TOKENS if in_shards else inf), 1):
        written.append(path.with_stem(f"{path.stem}-{number:05}") if in_shards else path)
        with written_whole(written[-1]) as file:
            file.write(docs.to_bytes())
    for shard in earlier - set(written):
        shard.unlink()


def is_own(path: Path, schema: object) -> bool:
    """Whether the file is an earlier export, whose documents all have a key and a collection in their user data."""
    try:
        facts = _empty_bin().from_disk(path).user_data
    except (ValueError, KeyError, TypeError):
        return False
    return bool(facts) and all(each and b"collection" in each and b"key" in each for each in facts)


def _merged(pieces: Iterable[_Piece], most: float) -> Iterator[DocBin]:
    docs, size = _empty_bin(), 0
    for attributes in pieces:
        vars(piece := _empty_bin()).update(attributes)
        if size >= most:
            yield docs
            docs, size = _empty_bin(), 0
        docs.merge(piece)
        size += sum(map(len, piece.tokens))
    yield docs


def encode(judgment: Judgment, tables: Mapping[str, Table], names: Sequence[str]) -> _Piece:
    docs = _empty_bin()
    docs.add(cast("Doc", _WithoutRepeats(_as_doc(judgment, tables))))
    return vars(docs)


class _WithoutRepeats:
    """A `Doc` whose iterator skips each token that is like an earlier one.

    `DocBin.add` takes the tokens as arrays, and iterates over them only to gather their strings, which is slow.
    """

    def __init__(self, doc: Doc) -> None:
        self._doc = doc

    def __getattr__(self, name: str) -> Any:
        return getattr(self._doc, name)

    def __iter__(self) -> Iterator[Token]:
        columns = self._doc.to_array(["ORTH", "NORM", "ENT_TYPE", "ENT_KB_ID"]).T
        firsts = np.concatenate([np.unique(column, return_index=True)[1] for column in columns])
        return map(self._doc.__getitem__, set(firsts.tolist()))


def _as_doc(judgment: Judgment, tables: Mapping[str, Table]) -> Doc:
    """Make a `Doc` whose entities have their class as label and its IRI as `kb_id`. `user_data` holds the rows."""
    from spacy.tokens import Span

    sentences, marks = judgment.sentences.spans, judgment.marks
    edges = np.array([(mark.start, mark.end) for mark in marks], np.int64).reshape(-1, 2)
    struck = np.column_stack([judgment.document.struck.starts, judgment.document.struck.ends])
    doc, starts = _tokenized(
        judgment, np.concatenate([sentences.starts, sentences.ends, edges.ravel(), struck.ravel()])
    )
    doc.spans["struck"] = [Span(doc, first, last, "STRUCK") for first, last in np.searchsorted(starts, struck).tolist()]
    firsts, lasts = np.searchsorted(starts, sentences.starts), np.searchsorted(starts, sentences.ends)
    if len(doc):
        opens = np.full(len(doc), -1, np.int64)
        opens[0] = opens[firsts] = 1
        doc.from_array(["SENT_START"], opens.astype(np.uint64))  # type: ignore[arg-type]
    roles = (role or "" for role in tables["sentences"]["role"])
    doc.spans["sentences"] = [Span(doc, *span) for span in zip(firsts.tolist(), lasts.tolist(), roles, strict=True)]
    doc.spans["marks"] = spans = [
        Span(doc, first, last, mark.concept.name, kb_id=mark.concept.iri)
        for mark, (first, last) in zip(marks, np.searchsorted(starts, edges).tolist(), strict=True)
    ]
    # Entities cannot nest, so a mark that holds the next one is only among the spans.
    doc.set_ents([span for span, later in zip_longest(spans, spans[1:]) if later is None or later.start >= span.end])
    doc.cats = {f"{task}:{label.name}": label.confidence or 1 for item, task, label in judgment.labels if item is None}
    rows = {
        name: [{key: _plain(cell) for key, cell in row.items() if key != "sentence"} for row in records(table)]
        for name, table in tables.items()
        if name != "judgments" and (name != "sentences" or judgment.sentences.labels)
    }
    facts = {name: value and str(value) for name, [value] in tables["judgments"].items()}
    doc.user_data = {"format": FORMAT, **facts, **rows}
    return doc


def _plain(cell: object) -> object:
    return cell if cell is None or isinstance(cell, int | float) else str(cell)


def _tokenized(judgment: Judgment, edges: Ints) -> tuple[Doc, Ints]:
    """Tokenize with spaCy, also splitting at sentence and mark edges. Return the `Doc` and its token offsets."""
    text = judgment.document.text
    tokenizer, cached = _tokenizer(judgment.document.language)
    # spaCy stops caching at a text's first special case, such as a line feed, so cache each new word by itself.
    for word in set(text.split()) - cached if len(cached) < _CACHED_WORDS else ():
        tokenizer(word)
        cached.add(word)
    doc = tokenizer(text)
    starts, lengths = doc.to_array(["IDX", "LENGTH"]).astype(np.int64).reshape(-1, 2).T
    ends = starts + lengths
    hosts = np.searchsorted(starts, edges, side="right") - 1
    cuts = np.unique(edges[(edges > starts[hosts]) & (edges < ends[hosts])])
    if len(cuts):
        starts, ends = np.sort(np.concatenate([starts, cuts])), np.sort(np.concatenate([ends, cuts]))
        words = [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
        doc = type(doc)(doc.vocab, words, (np.append(starts[1:], len(text)) > ends).tolist())
    return doc, starts


@cache
def _tokenizer(language: str) -> tuple[Any, set[str]]:
    """Return a language's tokenizer, and the set of words that are already in its cache."""
    import spacy
    from spacy.attrs import NORM  # type: ignore[import-not-found]

    try:
        tokenizer: Any = spacy.blank(language).tokenizer
    except ImportError:
        tokenizer = spacy.blank("xx").tokenizer
    # Of all that spaCy works out for each new word, a `DocBin` stores only its normal form.
    tokenizer.vocab.lex_attr_getters = {NORM: tokenizer.vocab.lex_attr_getters[NORM]}
    tokenizer.max_cache_size = _CACHED_WORDS
    return tokenizer, set()
