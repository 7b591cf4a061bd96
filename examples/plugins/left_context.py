"""Gives only the five tokens before each pattern of interest."""

import numpy as np

import akn_annotator as akn


@akn.hookimpl
def build_context(document, pois):
    for poi in pois:
        first = np.searchsorted(document.tokens.starts, poi.start)
        indexes = np.arange(max(first - 5, 0), first)
        yield akn.Context(document.tokens, indexes, indexes - first)
