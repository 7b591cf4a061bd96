"""Offers the taxonomies and models that lie beside this file."""

from pathlib import Path

import akn_annotator as akn


@akn.hookimpl
def register_taxonomies():
    return sorted(Path(__file__).parent.glob("*.ttl"))


@akn.hookimpl
def register_models():
    return sorted(Path(__file__).parent.glob("*.model"))
