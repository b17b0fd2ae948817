"""A prompt's list of choices."""

import pytest

from hashlife.player.boxes._prompt import Choice, PromptBox

WORDS = ["maple", "Mango", "mangrove", "oak", "nuts/"]


def matching(text):
    words = ["nuts/pecan"] if text.startswith("nuts/") else [word for word in WORDS if text in word.lower()]
    return [Choice(text=word, label=word, is_partial=word.endswith("/")) for word in words]


def after(keys, **options):
    """The text and the index that the keys leave, or the answers if they close the box."""
    box, answers = PromptBox(), []
    box.ask("Tree", "", answers.append, choices=matching, **options)
    for key in keys.split():
        box.press(key)
    return (box.prompt.text, box.prompt.index) if box.prompt else answers


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("m a enter", ["ma"]),
        ("m down down", ("Mango", 1)),
        ("m down down enter", ["Mango"]),
        ("m down up", ("m", None)),
        ("m down s enter", ["maples"]),
        ("down pagedown down", ("nuts/", 4)),
        ("m tab", ("ma", None)),
        ("m a n tab", ("Mang", None)),
        ("m a tab", ("maple", 0)),
        ("k tab", ("oak", None)),
        ("n u down enter", ("nuts/", None)),
        ("n u tab tab enter", ["nuts/pecan"]),
        ("z tab down enter", ["z"]),
    ],
)
def test_arrows_and_tab_put_a_choice_in_the_field(keys, expected):
    assert after(keys) == expected


@pytest.mark.parametrize(
    ("keys", "expected"),
    [("m down", ("m", 1)), ("m up enter", ["mangrove"]), ("k tab", ("oak", 0)), ("z enter", ("z", None))],
)
def test_text_only_filters_choices_of_which_one_must_be_taken(keys, expected):
    assert after(keys, must_choose=True) == expected


@pytest.mark.parametrize(
    ("keys", "expected"),
    [("up", ("maple", 0)), ("up up", ("Mango", 1)), ("a up down", ("a", None)), ("up s enter", ["maples"])],
)
def test_up_recalls_earlier_and_earlier_answers(keys, expected):
    assert after(keys, is_history=True) == expected


def test_the_text_that_a_box_opens_with_is_selected_and_filters_nothing():
    assert after("enter", text="elm") == ["elm"]
    assert after("o enter", text="elm") == ["o"]
    assert after("left down", text="elm") == ("maple", 0)


def test_control_characters_are_shown_harmlessly_and_kept_in_the_answer():
    assert after("", text="a\x1b\udcff\n") == ("a\ufffd\ufffd ", None)
    assert after("home x enter", text="a\x1b\udcff") == ["xa\x1b\udcff"]
