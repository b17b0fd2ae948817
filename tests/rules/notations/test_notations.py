import pytest
from hypothesis import given, strategies as st

from hashlife._support.errors import RuleError
from hashlife.rules import Rule
from hashlife.rules.notations._names import NAMES

LIFE_MAP = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
SPELLINGS = {
    "B3/S23": [
        *["B3/S23", "b3/s23", "b3s23", "S23/B3", "S23B3", "B3/23", "3/S23", "23/B3", "S23/3", "23/3"],
        *["B33/S322", " B3 / S23\r\n", "B3/S23:", "B3/S23:T", "B3/S23:T0,0", "B3/S23:p0"],
        *["Life", "LIFE", "Conway", "Conway's Life", "Conway’s Game of Life", "Life:T0,0"],
        *["23/3/2", "B3aceijknqry/S2-3", LIFE_MAP, LIFE_MAP + "=="],
    ],
    "B36/S23": ["23/36", "B63/S32", "HighLife", "high-life"],
    "B2/S": ["B2/S", "/2", "B2", "B2/", "b2s", "S/B2", "2/S", "Seeds"],
    "B/S23": ["S23", "23/", "B/S23", "bs23"],
    "B/S": ["B/S", "/"],
    "B3678/S34678": ["Day & Night", "Day and Night"],
    "B3/S012345678": ["Life without Death"],
    "B34/S34": ["34 Life"],
    "B36/S125": ["2x2", "2X2"],
    "B2/S013V": ["b2s310v", "013/2V"],
    "B2/S34H": ["b2s34h", "34/2H", "S34/B2h"],
    "B2-a/S12": ["b2-as12", "12/2-a", "B2-a_S12", "B2nkiec/S1ce2-", "Just Friends"],
    "B3/S2-i34q": ["tlife", "B3/S4q2acekn3"],
    "B2ace/S": ["B2-ikn/S", "B2a2c2e/S", "B2-i2-kn/S"],
    "B/S1c": ["B/S1-e"],
    "B0123478/S01234678": ["AntiLife"],
    "W110": ["w110", "W0110"],
    "B/S012345678": ["W0"],
    "MAPA/z8Aw": ["MAPA/z8Aw==", "mapA/z8Aw", "MAPA/z8A/", "MAPA/z8Aw/2"],
    "MAPA/z8/w": ["MAPA/z8/3"],
    "MAPA/z8Aw/3": ["MAPA/z8Aw==/3"],
    "345/2/4": ["B2/S345/4", "B2/S345/C4", "B2/S345/G4", "g4b2s345", "S345/B2/4", "Star Wars", "StarWars"],
    "345/2/5": [
        *["b2s345g5", "s345b2g5", "g5s345b2", "b2g5s345", "c5b2s345", "B2/S345G5", "345/2g5"],
        *["G5/B2/S345", "C5/S345/B2", "B2/C5/S345", "B2/G5/S345", "5/B2/S345", "B2/5/S345"],
    ],
    "B2/S345c": ["b2s345c4"],
    "B2n3/S23-q": ["LeapLife"],
    "B3/S23H": ["LifeH"],
    "B45678/S2345": ["Walled Cities"],
    "2/13/21": ["Fireworks"],
    "/2/3": ["Brian's Brain", "BriansBrain", "B2/S/C3", "g3b2s"],
    "//256": ["B/S/256"],
    "12/34/3H": ["B34/S12/C3H", "g3b34s12h", "b34s12g3h", "b34s12hg3", "B34/S12H/C3"],
    "B2o/S2m34H": ["b2os2m34h", "2m34/2oH", "B2-mp/S43omp2-opH", "B2o_S2m34H"],
    "B2-p/S3H": ["b2-ps3h", "B2om/S3H", "B2m2o/S3H"],
    "B2/S3H": ["B2omp/S3H"],
    "2m34/2o/3H": ["g3b2os2m34h", "B2o/S2m34/C3H", "B2o/S2m34H/3"],
    "23-a/3/60": ["B3/S23-a/60", "g60b3s23-a", "b3s23-ag60"],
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
    "4 neighbours.* 5 cannot": ["B2/S5V"],
    "6 neighbours.* 7 cannot": ["B7/S2H", "2/7/3H"],
    "letter 'a' is not valid after count 1": ["B1a/S23", "B3/S1-a"],
    "takes no letters": ["B0c/S", "B3/S8e"],
    "not both": ["B2a2-c/S", "B2a-c/S", "B2--a/S"],
    "with letters and without": ["B22a/S", "B2a2/S", "B3/S2-2-a"],
    "need all 8 neighbours": ["B2a/S2H", "B2e/SV"],
    "unexpected '_'": ["B3_S23"],
    "2 to 256 states": ["23/3/1", "23/3/0", "23/3/257", "g1b3s23", "MAPA/z8Aw/999", "23/3/" + "9" * 5000],
    "cannot have B0": ["23/03/3", "MAPw/z8Aw/3"],
    "6, 22 or 86 characters": ["MAP", "MAPARYXfhZofugWaH7o", LIFE_MAP + "A"],
    "base64": ["MAPA-z8Aw", "MAPA/z8Aw="],
    "even number from 0 to 254": ["W111", "W256", "W" + "2" * 5000],
    "Catagolue's names for Larger than Life": ["r5b34t45s34t58", "g3r2b7t8s6t9"],
    "letter 'o' is not valid after count 1": ["B1o/S2H"],
    "count 3 takes letters to keep": ["B3o3-m/SH"],
    "unexpected 'o'": ["B2o/S2m34", "B2o/S2V"],
    "no rule has this name": ["Nowhere", "Nowhere-I"],
    "alternating rules": ["B3/S23|B36/S23", "B13/S012|B/S15:T8,8", "B3/S23:T8,8|B2/S:T8,8", "23/3|/2"],
    "triangular rules": ["B456/S34L", "B4/S2XYL", "b2s01le", "B1/S12LV", "34/45/4L", "B4/S3LO:T8,8"],
    "Margolus rules": ["M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15"],
    "PCA": ["2PCA4,0,4,8,3,1,10,6,7,2,9,5,11,12,13,14,15"],
    "BSFKL rules": ["B3/S23/F0/K1/L2", "b3s23f0k1l2"],
    "extended Generations rules": ["B3/S23/D0-1-1", "23/3/0-1-1"],
}


@pytest.mark.parametrize(
    ("text", "cause"),
    [(text, cause) for cause, texts in CAUSES.items() for text in texts],
    ids=lambda text: text[:30],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(RuleError, match=cause):
        Rule.parse(text)


def outcome(text):
    try:
        return str(Rule.parse(text))
    except RuleError as error:
        return str(error)


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_its_rule(name):
    assert outcome(name) == NAMES[name]


@given(st.text("BSbs/:_-+*,0239acHVTKWg \n\x1b", max_size=12) | st.text())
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
