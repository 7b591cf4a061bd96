"""A publisher's link near the top is identified without reading the rest, unless the rest could matter."""

import pytest

from akn_annotator import read
from akn_citations.finder import Finder
from tests.citations.support import source
from tests.support import resources

FILLER = "\n".join(["Nothing is cited in this paragraph, which only takes up room."] * 100)


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ("See [2016] UKSC 42, and section 6 of the Orchards Act 1998.", ["[2016] UKSC 42", "Orchards Act 1998~s6"]),
        ("See section 3 of the 2001 Act.", ["Hedges Act 2001~s3"]),
        ("See nothing.", []),
    ],
)
def test_the_opening_is_read_as_it_is_in_the_whole(opening, expected):
    [judgment] = read(source(f"{opening}\n{FILLER}\nThe Hedges Act 2001 applies."))
    document, finder = judgment.document, Finder(resources().languages)
    found = finder.find_before(document, judgment.sentences.spans, document.text.index(opening) + len(opening))
    assert [each.identifier for each in found] == expected
