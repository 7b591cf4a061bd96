"""Whether a batch keeps its memory level, and how much a second worker gives.

    python benchmarks/scaling.py memory [FILES]    peak memory for FILES (50,000) against a tenth of them
    python benchmarks/scaling.py workers [FILES]   the speed of two workers against one, on an idle machine

The judgments are made up from a seed, with words, names and figures that rarely repeat, so that any cache grows.
"""

import random
import shutil
import statistics
import string
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from akn_annotator.testing import judgment

SENTENCES = {
    "eng": [
        "The claimant {name} seeks damages of £{sum:,} for the {word} of {year}.",
        "Section {year} of the {name} Act does not apply to a {word}.",
        "I order {name} to pay costs of £{sum:,}.50 within 14 days.",
        "In my judgment the evidence of <i>{name}</i> about the {word} cannot be accepted.",
    ],
    "ita": [
        "Il convenuto {name} è condannato al pagamento di euro {sum},00 per il {word}.",
        "Ai sensi dell'art. 5 della legge n. 20 del {year}, il {word} non rileva.",
        "La difesa di <b>{name}</b> contesta che il {word} sia provato.",
    ],
}
ROUNDS = 3


def make_corpus(folder, files, paragraphs):
    folder.mkdir()
    chance = random.Random(files)

    def sentence(language):
        word, name = ("".join(chance.choices(string.ascii_lowercase, k=chance.randint(4, 11))) for _ in range(2))
        figures = {"sum": chance.randrange(10**7), "year": chance.randint(1900, 2030)}
        return chance.choice(SENTENCES[language]).format(word=word, name=name.title(), **figures)

    for number in range(files):
        language, country = chance.choice([("eng", "gb"), ("ita", "it")])
        texts = (" ".join(sentence(language) for _ in range(3)) for _ in range(chance.randint(1, paragraphs)))
        body = "".join(f"<p>{text}</p>" for text in texts)
        (folder / f"judgment-{number}.xml").write_bytes(judgment(body, language=language, country=country))
    return folder


def command(source, output, jobs):
    shutil.rmtree(output, ignore_errors=True)
    return [sys.executable, "-m", "akn_annotator", "annotate", source, "-o", output, "--jobs", str(jobs)]


def peak_memory(source, output):
    """The resident megabytes of the run and of its worker, each at its highest."""
    process, peaks = psutil.Popen(command(source, output, 1), stderr=subprocess.DEVNULL), [0, 0]
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            for at, each in enumerate([process, *process.children()[:1]]):
                peaks[at] = max(peaks[at], each.memory_info().rss / 1e6)
        time.sleep(0.1)
    if process.returncode:
        sys.exit("annotate failed")
    return peaks


def memory(work, files=50_000):
    few, many = (peak_memory(make_corpus(work / str(n), n, 6), work / "out") for n in (files // 10, files))
    print(f"{'process':8}{files // 10:>10,}{files:>10,}   ratio")
    for name, before, after in zip(("run", "worker"), few, many, strict=True):
        print(f"{name:8}{before:7.1f} MB{after:7.1f} MB{after / before:8.3f}")


def workers(work, files=3000):
    source = make_corpus(work / "in", files, 200)

    def seconds(jobs):
        words = command(source, work / "out", jobs)
        start = time.perf_counter()
        subprocess.run(words, check=True, capture_output=True)
        return time.perf_counter() - start

    ratios = [seconds(1) / seconds(2) for _ in range(ROUNDS)]
    print(f"two workers against one: {statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})")


if __name__ == "__main__":
    measure = {"memory": memory, "workers": workers}.get("".join(sys.argv[1:2]))
    if measure is None:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder), *map(int, sys.argv[2:]))
