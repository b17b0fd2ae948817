"""Mirek's Cellebration files (.mcl), for Life, Generations, Larger than Life and Golly's rules."""

import re

from hashlife._support.errors import FormatError, RuleError
from hashlife._support.text import quoted
from hashlife.engine import Engine
from hashlife.formats.assembling._contents import Contents
from hashlife.formats.assembling._gathering import read_as_rle
from hashlife.formats.assembling._placing import on_mcell_board
from hashlife.formats.assembling._rule_choice import RuleChoice
from hashlife.formats.assembling._states import NamedRule, choose_states
from hashlife.formats.scanning._lines import Line, line_at, skip_blanks, within_comment_limit
from hashlife.formats.scanning._remarks import describe_labelled

_RULE_OF_GAME = {"life": "23/3", "generations": "345/2/4", "larger than life": "R5,C0,M1,S34..58,B34..45,NM"}
_SETTING = rb"(?m)^[ \t]*+#(?!L(?![A-Za-z]))([A-Za-z]++) ?([^\n]*+)"  # any "#" line but a row of cells
_PREFIXES_TO_RLE = bytes.maketrans(b"abcdefghij", b"pqrstuvwxy")
_CHUNK_BYTES = 2**20

_Settings = dict[str, tuple[str, Line]]


def read(text: bytes, engine: Engine, choice: RuleChoice) -> Contents:
    settings: _Settings = {}
    comments = []
    for match in within_comment_limit(re.finditer(_SETTING, text)):
        key, words = match[1].decode().upper(), match[2].decode()
        if key == "D":
            comments.append(words)
        else:
            settings.setdefault(key, (words.strip(), line_at(text, match.end())))

    names_rule = choice.override is None and not settings.keys().isdisjoint(
        ("GAME", "RULE", "GOLLY", "BOARD")
    )
    title = line_at(text, skip_blanks(text))
    states = choose_states(_named_rule(settings, title) if names_rule else None, choice)
    if not states.is_reduced:  # MCell colours live cells by age, so a state that the rule lacks is 1
        states = states._replace(stored=dict.fromkeys(range(256), 1) | states.stored)
    tree = read_as_rle(_body(text), engine, states, title="MCell")
    return Contents(on_mcell_board(tree, states.rule), states.rule, describe_labelled(comments))


def _named_rule(settings: _Settings, title: Line) -> NamedRule:
    """The file's rule, with its "#BOARD" as the grid unless the rule has one."""
    spelling, line = _rule_line(settings, title)
    if "BOARD" in settings and ":" not in spelling:
        words, board_line = settings["BOARD"]
        board = re.fullmatch(r"([0-9]++)\s*+[xX]\s*+([0-9]++)", words)
        if board is None:
            raise FormatError(f"{board_line}: expected a size like '#BOARD 80x60', not {quoted(words)}")
        wraps = "WRAP" in settings and settings["WRAP"][0] == "1"
        spelling += f":{'T' if wraps else 'P'}{board[1]},{board[2]}"
    return NamedRule(spelling, line)


def _rule_line(settings: _Settings, title: Line) -> tuple[str, Line]:
    """The first "#RULE" or "#GOLLY". Only the latter counts in a game whose notation is MCell's alone."""
    game, line = settings.get("GAME", ("Life", title))
    example = _RULE_OF_GAME.get(game.lower())
    for key, (spelling, rule_line) in settings.items():
        if spelling and (key == "GOLLY" or (key == "RULE" and example)):
            return spelling, rule_line
    if example is None:
        raise RuleError(
            f"{line}: the MCell game {quoted(game)} is not supported, only Life, Generations and Larger than "
            "Life, or any other with a '#GOLLY' line that names its rule"
        )
    if game.lower() != "life":
        raise FormatError(f"{line}: expected a line like '#RULE {example}' for the game {game.title()}")
    return example, line


def _body(text: bytes) -> bytes:
    """The "#L" lines as RLE, each on its own line still."""
    if wrong := re.search(rb"(?m)^[ \t]*+(?:#L(?![A-Za-z])[ \t\d.$!A-Xa-j]*+\S|[\d.$A-X]++[ \t]*+$)", text):
        line = line_at(text, wrong.start())
        raise FormatError(f"{line}: expected '#L' and then counts, '.', '$' and letters, not {line.excerpt}")
    pieces = []
    start = 0
    while start < len(text):  # in chunks, because `re.sub` keeps an object for every line
        end = line_at(text, min(start + _CHUNK_BYTES, len(text))).end + 1
        rows = re.sub(rb"(?m)^(?:[ \t]*+#L(?![A-Za-z])|[^\n]++)", b"", text[start:end])
        pieces.append(rows.translate(_PREFIXES_TO_RLE))
        start = end
    return b"".join(pieces)
