"""The examples in the manual's pages on amounts and pattern files."""

import re

import pytest

from akn_annotator import Annotator, Settings, UsageError
from tests.amounts.reading import values
from tests.support import ROOT

ROWS = re.findall(r"^\| (\w\w) (\w\w) \| `(.+?)` \|([^|]*)\|", (ROOT / "docs/amounts.md").read_text("utf-8"), re.M)
PAGE = (ROOT / "docs/patterns.md").read_text("utf-8")
FIRST_FILE = PAGE.split('```json title="weights.json"\n')[1].split("```")[0]


@pytest.mark.parametrize(("language", "country", "text", "marks"), ROWS)
def test_a_row_of_a_table(language, country, text, marks):
    assert values(text, language, country) == marks.strip()


def test_the_first_file(tmp_path):
    (path := tmp_path / "weights.json").write_text(FIRST_FILE)
    assert values("Two and a half kilos", patterns=[path]) == values("2,5 chili", "it", patterns=[path]) == "2500 gram"


def test_the_error(tmp_path):
    (path := tmp_path / "weights.json").write_text(FIRST_FILE.replace("{{unit}}", "{{unti}}"))
    with pytest.raises(UsageError) as caught:
        Annotator(Settings(patterns=path))
    assert str(caught.value).replace(str(path), path.name) in PAGE
