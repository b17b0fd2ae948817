"""The status line."""

from typing import NamedTuple

from hashlife.player import Player
from hashlife_viewer.drawing._area import Area
from hashlife_viewer.drawing._fonts import NUMBER, TINY
from hashlife_viewer.drawing._widgets import Frame, Spot

# A narrow window shortens the numbers, and then leaves these out in turn.
_DISPENSABLE = ("Scale", "Memory", "Rule", "Cell")
# Spare digits keep the columns still as the numbers change.
_ROOMY = {"Generation": 13, "Population": 13, "Scale": 13, "Rule": 9, "Memory": 19, "Cell": 12}
_TIGHT = {"Generation": 8, "Population": 8, "Cell": 10}
_GAP = 2
_SHORTEST_CUT = 9


class _Column(NamedTuple):
    label: str
    value: str
    digits: int
    """Its width, without the gap that follows it."""


def draw_status(frame: Frame, row: Area) -> None:
    sheet, theme, player = frame.sheet, frame.theme, frame.player
    digit = sheet.fonts.measure("0", NUMBER)
    is_exact = frame.is_on("exact_numbers")
    x = row.x
    for label, value, digits in (_exact_columns if is_exact else _columns)(player, int(row.width / digit)):
        if row.right - x < 5 * digit:
            break
        if label == "Generation":
            _copy_button(frame, Area(x - 6, row.y + 1, max(len(value), 8) * digit + 12, row.height - 5))
        if value:
            heading = f"{label} (exact)" if is_exact and label == "Generation" else label
            sheet.text(heading, x, row.y + 9, theme.muted, TINY)
            sheet.text(
                value, x, row.y + 26, theme.text, NUMBER, room=min((digits + 1) * digit, row.right - x)
            )
        x += (digits + _GAP) * digit


def _copy_button(frame: Frame, area: Area) -> None:
    tip = "Click to copy the generation (Ctrl+Shift+C). E shows every digit"
    frame.spots.append(Spot(area, click=lambda: frame.player.perform("copy_generation"), tip=tip))
    if area == frame.hovered:
        frame.sheet.box(area, frame.theme.muted, radius=7, alpha=0.2)


def _columns(player: Player, room: int) -> list[_Column]:
    """As much as fits in so many digits."""
    attempts = [(30, _ROOMY, 0), (15, _ROOMY, 0), (15, _TIGHT, 0)]
    for max_digits, least, dropped in attempts + [(6, _TIGHT, count) for count in range(5)]:
        columns = _laid_out(player.status(max_digits=max_digits), least, dropped, 24 + 2 * max_digits)
        if _width(columns) <= room:
            break
    return columns


def _exact_columns(player: Player, room: int) -> list[_Column]:
    """As `_columns`, but digits come before all else. Numbers that are still too long lose their middles."""
    status = player.status()
    for least, dropped in [(_ROOMY, 0)] + [(_TIGHT, count) for count in range(5)]:
        columns = _laid_out(status, least, dropped, room)
        if _width(columns) <= room:
            return columns
    generation, population = status["Generation"], status["Population"]
    room -= _GAP
    # The generation is whole, if need be without its commas, if that leaves anything for the population.
    wholes = (text for text in (generation, generation.replace(",", "")) if len(text) + _SHORTEST_CUT <= room)
    whole = next(wholes, "")
    share = len(whole) or room - min(len(population), room // 2)
    return [
        _Column("Generation", whole or _cut(generation, share), share),
        _Column("Population", _cut(population, room - share), room - share),
    ]


def _laid_out(status: dict[str, str], least: dict[str, int], dropped: int, most: int) -> list[_Column]:
    return [
        _Column(label, value, min(max(len(value), least.get(label, 0)), most))
        for label, value in (status | {"Cell": status.get("Cell", "")}).items()
        if label not in ("Speed", *_DISPENSABLE[:dropped])
    ]


def _width(columns: list[_Column]) -> int:
    return sum(column.digits + _GAP for column in columns) - _GAP


def _cut(number: str, length: int) -> str:
    """A number in at most so many characters, with whole groups of digits from both its ends."""
    if len(number) <= length:
        return number
    half = max(length, _SHORTEST_CUT) // 2
    return f"{number[:half].rpartition(',')[0]}…{number[-half:].partition(',')[2]}"
