"""Marks periods such as "within 14 days"."""

import re
from decimal import Decimal

import akn_annotator as akn

DEADLINE = re.compile(r"\bwithin (\d{1,4}) (day|week|month)s?\b")


@akn.hookimpl
def check_settings(resources):
    if not isinstance(resources.options("deadlines").get("longest", 0), int):
        raise akn.UsageError("[plugins.deadlines]: longest is a whole number")


@akn.hookimpl
def find_patterns(document, resources):
    longest = resources.options("deadlines").get("longest", 9999)
    for match in DEADLINE.finditer(document.text):
        if int(match[1]) <= longest:
            yield akn.Poi(*match.span(), value=Decimal(match[1]), unit=match[2], kind="deadline")
