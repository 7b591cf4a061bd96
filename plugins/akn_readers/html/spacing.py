"""White space as a browser shows it, and the lines that `<br>` makes."""

import re
from collections.abc import Iterable

from akn_annotator import Run

_SPACES = re.compile(r"[ \t\r\n\f](?:[ \t\r\n\f]+|(?<! ))")
_UNSEEN = re.compile("[\xad\u200b\u2060\ufeff]")
_GAP = re.compile(r"\s\s+")
_CLOSING = {"(": ")", "[": "]"}


def collapsed(text: str) -> str:
    return text if text.isprintable() and "  " not in text else _SPACES.sub(" ", text)


def lines_in(runs: Iterable[Run]) -> list[list[Run]]:
    lines: list[list[Run]] = [[]]
    for run in runs:
        if "\n" in run.text:
            first, *others = run.text.split("\n")
            lines[-1].append(Run(first, run.style))
            lines += ([Run(text, run.style)] for text in others)
        else:
            lines[-1].append(run)
    return lines


def tidy(line: Iterable[Run]) -> list[Run]:
    """A line with no space at either end, one space or tab in each gap, and one run for each stretch of a style."""
    runs: list[Run] = []
    gap = ""
    for run in line:
        text = run.text
        if not text.isprintable():
            text = _UNSEEN.sub("", text)
        words = text.strip()
        if not words and run.note is None and run.image is None:
            gap += text
            continue
        before, _, after = text.partition(words) if words else ("", "", "")
        if runs and (gap := gap + before):
            runs.append(Run(_space(gap, runs[-1].text), runs[-1].style & run.style))
        if not words.isprintable():
            words = _GAP.sub(lambda found: _space(found[0], found.string[found.start() - 1]), words)
        runs.append(run if words is run.text else Run(words, *run[1:]))
        gap = after
    return merged(runs)


def _space(gap: str, before: str) -> str:
    """Pages write a tab as a row of no-break spaces. One space in its place could make one figure of two."""
    if len(gap) == 1:
        return gap
    width = len(gap) - gap.count(" ")
    return "\t" if "\t" in gap or width > (1 if before[-1:].isdigit() else 2) else " "


def merged(runs: Iterable[Run]) -> list[Run]:
    groups: list[tuple[Run, list[str]]] = []
    for run in runs:
        if run.text and groups and (last := groups[-1][0]).text and last.style == run.style:
            groups[-1][1].append(run.text)
        elif run.text or run.note or run.image is not None:
            groups.append((run, [run.text]))
    return [run if len(texts) == 1 else Run("".join(texts), run.style) for run, texts in groups]


def drop_brackets(runs: list[Run]) -> None:
    """Remove the brackets around each call of a footnote, which would otherwise stand empty."""
    for at in [at for at, run in enumerate(runs) if run.note]:
        before = next((each for each in range(at - 1, max(at - 5, -1), -1) if runs[each].text.strip()), at)
        after = next((each for each in range(at + 1, min(at + 5, len(runs))) if runs[each].text.strip()), at)
        left, right = runs[before].text.rstrip(), runs[after].text.lstrip()
        if right and _CLOSING.get(left[-1:]) == right[0]:
            runs[before + 1 : after] = [run._replace(text="") for run in runs[before + 1 : after]]
            runs[before] = runs[before]._replace(text=left[:-1].rstrip(" \xa0"))
            runs[after] = runs[after]._replace(text=right[1:])
