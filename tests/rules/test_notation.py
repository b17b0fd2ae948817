import pytest
from hypothesis import given
from hypothesis import strategies as st

from hashlife._errors import RuleError
from hashlife.rules import Rule
from hashlife.rules._notation import _NAMES

SPELLINGS = {
    "B3/S23": [
        *["B3/S23", "b3/s23", "b3s23", "S23/B3", "S23B3", "B3/23", "3/S23", "23/B3", "S23/3", "23/3"],
        *["B33/S322", " B3 / S23\r\n", "B3/S23:", "B3/S23:T", "B3/S23:T0,0", "B3/S23:p0"],
        *["Life", "LIFE", "Conway", "Conway's Life", "Conway’s Game of Life", "Life:T0,0"],
    ],
    "B36/S23": ["23/36", "B63/S32", "HighLife", "high-life"],
    "B2/S": ["B2/S", "/2", "B2", "B2/", "b2s", "S/B2", "2/S", "Seeds"],
    "B/S23": ["S23", "23/", "B/S23", "bs23"],
    "B/S": ["B/S", "/"],
    "B3678/S34678": ["Day & Night", "Day and Night"],
    "B3/S012345678": ["Life without Death"],
    "B34/S34": ["34 Life"],
    "B36/S125": ["2x2", "2X2"],
}


@pytest.mark.parametrize(
    ("text", "canonical"), [(text, canonical) for canonical, texts in SPELLINGS.items() for text in texts]
)
def test_spellings(text, canonical):
    assert str(Rule.parse(text)) == canonical


CAUSES = {
    "empty": ["", "  ", ":T8,8"],
    "9 cannot be a count": ["B39/S23", "239/3"],
    "birth or survival": ["3"],
    "unexpected 'x'": ["B3/S2x"],
    "unexpected ','": ["B3/S2,3"],
    "unexpected '٣'": ["B٣/S23"],
    "one list of birth counts and one of survival": ["B3/B3", "S2/S3", "B3//S23", "3B/23S"],
    "is not a grid": ["B3/S23:X8", "B3/S23:8,8"],
    "B0 rules": ["B03/S23", "23/03", "B0123478/S01234678", "AntiLife"],
    "bounded grids": ["B3/S23:T8,8", "Life:P3,3", "23/3:T0,8", "B3/S23:K4*+1,4", "B3/S23:C4,4", "b3s23:s9"],
    "Generations": ["345/2/4", "/2/3", "B2/S345/C4", "g4b2s345", "12/34/3H", "Brian's Brain", "StarWars"],
    "isotropic": ["B2-a/S12", "B3/S2-i34q", "b2ces23", "B2a_S12", "12/2-a", "tlife"],
    "von Neumann": ["B2/S013V"],
    "hexagonal": ["B2/S34H"],
    "MAP": ["MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"],
    "Wolfram": ["W110"],
    "Larger than Life": ["R5,C0,M1,S34..58,B34..45,NM"],
    "rule tables": ["WireWorld", "Codd", "JvN29", "Banks-I", "Langtons-Loops"],
}


@pytest.mark.parametrize(
    ("text", "cause"), [(text, cause) for cause, texts in CAUSES.items() for text in texts]
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(RuleError, match=cause):
        Rule.parse(text)


def outcome(text):
    try:
        return str(Rule.parse(text))
    except RuleError as error:
        return str(error)


@pytest.mark.parametrize("name", _NAMES)
def test_a_name_is_its_rule_or_is_refused_for_its_family(name):
    assert outcome(name) == _NAMES[name] or outcome(name).endswith("are not supported")


@given(st.text("BSbs/:_-,0239acHVT \n\x1b", max_size=12) | st.text())
def test_any_text_gives_a_rule_or_one_harmless_line(text):
    assert not set(outcome(text)) & set("\n\r\x1b")


@pytest.mark.parametrize("text", ["B" + "2a" * 50_000 + "!", "2" * 100_000 + "!"], ids=["letters", "digits"])
def test_long_junk_gets_a_short_message(text):
    with pytest.raises(RuleError, match="unexpected") as refusal:
        Rule.parse(text)
    assert len(str(refusal.value)) < 200


def test_only_text_can_be_parsed():
    with pytest.raises(TypeError, match="not int"):
        Rule.parse(23)
