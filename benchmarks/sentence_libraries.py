"""Compare the `sentences` plugin with ready-made splitters, on the same paragraphs.

    pip install blingfire nupunkt pysbd spacy
    python benchmarks/sentence_libraries.py ../shared/data/sentences/*.dev.jsonl

A line of a file is a judgment: `text`, `language`, `country` and the `spans` of its sentences. Only boundaries
inside a paragraph count. The sets differ on whether a bare label, or a line without a stop, is a sentence, so a
boundary after one counts neither way. A library that is not installed is left out.

The libraries run as they ship. None is the plugin's starting point, because the best one differs by language, and none
is faster than rules that reuse the tokens which the other plugins need anyway. The rules were revised on the errors in
the odd lines of the English, Italian and Portuguese files, so the even lines are the better guide.
"""

import argparse
import json
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from akn_annotator import Document, Metadata, Resources
from akn_sentences import split_sentences

Splitter = Callable[[Document], Iterable[int]]
"""Gives the offsets at which sentences start."""

_FIRST_WORD = re.compile(r"\w|\n")


def by_paragraph(starts_in: Callable[[str], Iterable[int]]) -> Splitter:
    return lambda document: [block.start + start for block in document.blocks for start in starts_in(block.text)]


def blingfire(language: str) -> Splitter:
    from blingfire import text_to_sentences_and_offsets

    return by_paragraph(lambda text: (start for start, _ in text_to_sentences_and_offsets(text)[1]))


def nupunkt(language: str) -> Splitter:
    from nupunkt import sent_spans

    return by_paragraph(lambda text: (start for start, _ in sent_spans(text)))


def pysbd(language: str) -> Splitter:
    from pysbd import Segmenter

    segmenter = Segmenter(language=language, char_span=True)
    return by_paragraph(lambda text: (span.start for span in segmenter.segment(text)))


def spacy_sentencizer(language: str) -> Splitter:
    import spacy

    pipeline = spacy.blank(language)
    pipeline.add_pipe("sentencizer")
    return by_paragraph(lambda text: (sentence.start_char for sentence in pipeline(text).sents))


def ours(language: str) -> Splitter:
    resources = Resources()
    # A copy has no tokens yet, so their cost is counted.
    return lambda document: split_sentences(replace(document), resources).starts.tolist()


SPLITTERS = (ours, blingfire, nupunkt, pysbd, spacy_sentencizer)


def inner_boundaries(document: Document, starts: Iterable[int]) -> set[int]:
    """Each as the first letter or digit of its sentence, so that it does not matter where a quotation mark goes."""

    def firsts(offsets: Iterable[int]) -> set[int]:
        return {
            found.start() for at in offsets if (found := _FIRST_WORD.search(document.text, at)) and found[0] != "\n"
        }

    return firsts(starts) - firsts(document.block_spans.starts.tolist())


def load(line: str) -> tuple[Document, set[int], set[int]]:
    """The document, its boundaries, and the places that do not count. A line break starts a paragraph."""
    row = json.loads(line)
    text, spans = row["text"], sorted(row["spans"])
    breaks = [start for (_, end), (start, _) in pairwise(spans) if "\n" in text[end - 1 : start + 1]]
    paragraphs = list(pairwise([0, *breaks, len(text)]))
    document, sentences = Document.from_texts(
        [text[start:end] for start, end in paragraphs],
        Metadata(language=row["language"], country=row["country"]),
        spans=[
            (index, start - low, min(end, high) - low)
            for index, (low, high) in enumerate(paragraphs)
            for start, end in spans
            if low <= start < high
        ],
    )
    texts = [document.text[start:end] for start, end in sentences]
    after_labels = [start for start, text in zip(sentences.starts[1:].tolist(), texts, strict=False) if _is_label(text)]
    free = inner_boundaries(document, after_labels)
    return document, inner_boundaries(document, sentences.starts.tolist()) - free, free


def _is_label(text: str) -> bool:
    return not (re.search(r"[^\W\d_]{3}", text) and re.search(r"[.!?…]\W*\d*\W*$", text))


def f1(pairs: Sequence[tuple[set[int], set[int]]]) -> float:
    return 2 * sum(len(true & found) for true, found in pairs) / sum(len(true) + len(found) for true, found in pairs)


def compare(path: Path) -> Iterator[tuple[str, tuple[float, float, float, float]]]:
    """For each splitter: its F1 on all lines, the odd ones and the even ones, and its CPU time beside ours."""
    documents, truths, frees = zip(*map(load, path.read_text("utf-8").strip().split("\n")), strict=True)
    unit = 0.0
    for make in SPLITTERS:
        try:
            splitter = make(documents[0].language)
        except ImportError as error:
            print(f"{make.__name__} is left out: {error}", file=sys.stderr)
            continue
        splitter(documents[0])  # loads its model
        began = time.process_time()
        starts = [splitter(document) for document in documents]
        spent = time.process_time() - began
        unit = unit or spent
        found = map(inner_boundaries, documents, starts)
        pairs = [(true, own - free) for true, own, free in zip(truths, found, frees, strict=True)]
        yield make.__name__, (f1(pairs), f1(pairs[::2]), f1(pairs[1::2]), spent / unit)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    for file in parser.parse_args().files:
        print(f"{file.name:22}{'F1':>7}{'odd lines':>11}{'even lines':>12}{'CPU, ours = 1':>15}")
        for name, (whole, odd, even, cost) in compare(file):
            print(f"{name:22}{whole:7.3f}{odd:11.3f}{even:12.3f}{cost:15.1f}")
