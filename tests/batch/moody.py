"""A plugin that marks pounds, and misbehaves as a judgment's first words tell it to."""

import ctypes
import os
import re
import signal
import time
from decimal import Decimal
from pathlib import Path

from akn_annotator import Poi, hookimpl


@hookimpl
def label_sentences(sentences, resources):
    return [resources.options("moody").get("role", "Fact")] * len(sentences)


@hookimpl
def find_patterns(document):
    order, _, rest = document.blocks[0].text.partition(" ")
    if order == "RAISE":
        raise RuntimeError("out of humour")
    if order == "RANGE":
        return [Poi(5, 10**6)]
    if order == "DIE":
        os.kill(os.getpid(), signal.SIGKILL)
    if order == "PRINT":
        print("chatter", flush=True)
    if order == "GATE" and (gate := Path(rest)).exists():
        Path(f"{gate}.{os.getpid()}").touch()
        order = "HANG"
    while order == "HANG":
        # In C, and holding the interpreter's lock.
        ctypes.PyDLL(None).sleep(600)
    if order == "NAP":
        time.sleep(0.2)
    found = re.finditer(r"£(\d+)", document.text)
    return [Poi(*match.span(), Decimal(match[1]), "GBP", label="CourtFee") for match in found]
