"""Small judgments, and ways to run the product on them."""

import subprocess
import sys
from pathlib import Path

import pytest
from lxml import etree

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
EXAMPLES = ROOT / "examples"
AKN = "http://docs.oasis-open.org/legaldocml/ns/akn/3.0"
ANN = "{urn:akn-annotator:markup}"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the folder ../shared is absent")


def judgment(body, *, header="", language="eng", country="gb", court="High Court", date="2021-03-04", uri="/akn/j/1"):
    """A valid judgment's bytes. `body` is the XML inside <decision>."""
    frbr = (
        f'<FRBRthis value="{uri}"/><FRBRuri value="{uri}"/>'
        f'<FRBRdate date="{date}" name="judgment"/><FRBRauthor href="#court"/>'
    )
    return (
        f'<akomaNtoso xmlns="{AKN}"><judgment name="judgment"><meta><identification source="#court">'
        f'<FRBRWork>{frbr}<FRBRcountry value="{country}"/></FRBRWork>'
        f'<FRBRExpression>{frbr}<FRBRlanguage language="{language}"/></FRBRExpression>'
        f"<FRBRManifestation>{frbr}</FRBRManifestation></identification>"
        f'<references source="#court"><TLCOrganization eId="court" href="/court" showAs="{court}"/></references>'
        f"</meta><header>{header}</header><judgmentBody><decision>{body}</decision></judgmentBody>"
        "</judgment></akomaNtoso>"
    ).encode()


def canonical(xml):
    return etree.tostring(etree.fromstring(xml).getroottree(), method="c14n")


def run_cli(*words, **options):
    """Run the real command in its own process."""
    command = [sys.executable, "-m", "akn_annotator", *map(str, words)]
    return subprocess.run(command, capture_output=True, **{"encoding": "utf-8", "timeout": 300, **options})
