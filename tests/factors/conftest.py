import importlib.util
import json
import os

import pytest

from akn_factors.domain import load_domain


@pytest.fixture(scope="session")
def secrets():
    return load_domain("trade-secret")


@pytest.fixture(scope="session")
def parser():
    if name := os.environ.get("AKN_TEST_SPACY_MODEL"):
        return name
    if not importlib.util.find_spec("en_core_web_sm"):
        pytest.skip("no spaCy parser: install en_core_web_sm, or set AKN_TEST_SPACY_MODEL as .ci/parser does")
    return "en_core_web_sm"


@pytest.fixture
def jsonl(tmp_path):
    def write(rows, name="rows.jsonl"):
        path = tmp_path / name
        path.write_text("".join(f"{row if isinstance(row, str) else json.dumps(row)}\n" for row in rows), "utf-8")
        return path

    return write
