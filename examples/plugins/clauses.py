"""Ends a sentence at a semicolon too."""

import re

import akn_annotator as akn

CLAUSE = re.compile(r"\S.*?(?:[.;](?=\s)|$)", re.MULTILINE)


@akn.hookimpl
def split_sentences(document):
    return [match.span() for match in CLAUSE.finditer(document.text)]
