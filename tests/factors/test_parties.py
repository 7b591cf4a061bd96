import pytest
from hypothesis import given
from hypothesis import strategies as st

from akn_annotator import Party
from akn_factors.parties import Cast, sides_of

ON_APPEAL = [Party("(1) TORVANE POLYMERS LTD", "Appellant"), Party("IDA BRINDLE", "respondent")]


@pytest.mark.parametrize(
    ("text", "appellant"),
    [
        ("Ms Brindle sued Torvane in May.", "defendant"),
        ("Torvane brought this action in May.", "plaintiff"),
        ("The claimant, Torvane, makes glue.", "plaintiff"),
        ("The appellant was the defendant below.", "defendant"),
        ("The respondent (the plaintiff at trial) makes glue.", "defendant"),
        ("Defendant-appellant Torvane Polymers makes glue.", "defendant"),
        ("Torvane appeals.", None),
    ],
)
def test_an_appellant_may_be_either_side(text, appellant):
    sides = sides_of(ON_APPEAL, text)
    assert sides.get("(1) TORVANE POLYMERS LTD") == sides.get("appellant") == appellant
    assert appellant is None or sides["IDA BRINDLE"] != appellant


def test_a_double_role_settles_the_other_party():
    sides = sides_of([Party("Torvane", "appellant/defendant"), Party("Brindle", "Respondent")], "")
    assert (sides["Torvane"], sides["Brindle"]) == ("defendant", "plaintiff")


@pytest.mark.parametrize(
    ("text", "recast"),
    [
        ("Torvane Polymers Ltd hired Ms Brindle.", "defendant hired plaintiff."),
        ("Torvane’s plant stands by Brindle's.", "defendant’s plant stands by plaintiff's."),
        ("Torvane Polymers Ltd (“TPL”) denies it. TPL lost.", "defendant (“defendant”) denies it. defendant lost."),
        ("The Claimants met the pursuer.", "The plaintiff met the plaintiff."),
        ("The Veloria formula is old. Veloria sells.", "The information formula is old. information sells."),
        ("A process called Quillex failed.", "A process called information failed."),
        ("National Glue said so.", "defendant said so."),
        ("National rules govern a national market.", "National rules govern a national market."),
    ],
)
def test_names_become_roles(text, recast):
    sides = {"TORVANE POLYMERS LTD": "defendant", "Ida Brindle": "plaintiff", "National Glue Co.": "defendant"}
    assert Cast(sides, text, ["formula", "process"]).replace(text) == recast


def test_a_surname_that_both_sides_bear_is_left():
    text = "Ida Brindle told Mr Brindle."
    cast = Cast({"Ida Brindle": "plaintiff", "Tom Brindle": "defendant"}, text, [])
    assert cast.replace(text) == "plaintiff told Mr Brindle."


@given(st.text("ab \\[(*.)@1Éİ"), st.sampled_from(["Appellant", "Claimant", ""]))
def test_any_name_is_only_text(name, role):
    sides = sides_of([Party(name, role)], f"{name} sued.")
    assert Cast(sides, name, []).replace("Nothing here.") == "Nothing here."
