"""Keys with Shift and Ctrl. The sequences are those of xterm's and rxvt's entries in terminfo."""

import pytest
from hashlife_terminal.input._keys import key_caption, modified_key

from hashlife.player import COMMANDS


@pytest.mark.parametrize(
    ("sequence", "key"),
    [
        ("\x00", "ctrl+space"),
        ("\x1b[Z", "shift+tab"),
        ("\x1b[1;2D", "shift+left"),
        ("\x1b[1;5C", "ctrl+right"),
        ("\x1b[1;6H", "ctrl+shift+home"),
        ("\x1b[1;2F", "shift+end"),
        ("\x1b[3;2~", "shift+delete"),
        ("\x1b[2;5~", "ctrl+insert"),
        ("\x1b[6;5~", "ctrl+pagedown"),
        ("\x1b[a", "shift+up"),
        ("\x1bOd", "ctrl+left"),
        ("\x1b[3$", "shift+delete"),
        ("\x1b[5^", "ctrl+pageup"),
        ("\x1b[27;5;13~", "ctrl+enter"),
        ("\x1b[27;6;83~", "ctrl+shift+s"),
        ("\x1b[32;2u", "shift+space"),
        ("\x1b[127;5u", "ctrl+backspace"),
        ("\x1b[97;2u", "A"),
        ("\x1b[1;130A", "shift+up"),  # with Num Lock
        ("\x1b[1;3D", ""),  # with Alt
        ("\x1b[1;0D", ""),
        ("\x1b[3;5u", ""),
    ],
)
def test_a_sequence_is_named_as_the_player_names_its_key(sequence, key):
    assert modified_key(sequence) == key


def test_only_keys_that_reach_the_player_are_advertised():
    captions = {command.name: key_caption(command) for command in COMMANDS}
    assert not {"Ctrl+C", "Ctrl+Z", "Ctrl+Tab", "Ctrl+Backspace", "Shift+Space"} & set(captions.values())
    names = ("copy", "save_as", "paste", "random_fill", "next_tab", "advance_selection", "delete_outside")
    assert [captions[name] for name in names] == ["", "", "V", "5", "}", "Ctrl+Space", "Shift+Delete"]
