"""A frame and its widgets, which keep no state. It draws them, and notes where the mouse can act on them."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from decimal import Decimal

from hashlife.player import COMMANDS, Player
from hashlife_viewer.drawing._area import Area, Point
from hashlife_viewer.drawing._fonts import BODY, SMALL, Style
from hashlife_viewer.drawing._sheet import Color, Sheet, mix

TOOLBAR_HEIGHT = 54
TABS_HEIGHT = 30
RAIL_WIDTH = 58
TIMELINE_HEIGHT = 32
STATUS_HEIGHT = 42
MARGIN = 12
LINE = 19

_COMMAND_NAMED = {command.name: command for command in COMMANDS}


def picture_area(window: Area) -> Area:
    """What the bars leave for the cells."""
    top, bottom = TOOLBAR_HEIGHT + TABS_HEIGHT, window.height - TIMELINE_HEIGHT - STATUS_HEIGHT
    return Area(RAIL_WIDTH, top, window.width - RAIL_WIDTH, bottom - top)


def brief(number: int) -> str:
    """A count of any size in a few characters."""
    return f"{number:,}" if number < 10**7 else f"{Decimal(number):.1e}".replace("+", "")


@dataclass(frozen=True)
class Spot:
    """An area that takes the mouse from whatever was drawn before it."""

    area: Area
    click: Callable[[], object] | None = None
    """Called when the button is pressed and released inside."""
    press: Callable[[Point], object] | None = None
    """Called when the button is pressed inside, before `drag`."""
    drag: Callable[[Point], object] | None = None
    """Called when the button is pressed inside, and for each move until it is released."""
    hover: Callable[[], object] | None = None
    scroll: Callable[[int], object] | None = None
    """Called with the wheel's notches, positive towards the end of a list."""
    tip: str = ""
    select: Callable[[Point, int, bool], object] | None = None
    """As `press`, for text. It is also given the clicks in a row, and whether Shift is held."""
    key: Callable[[str], bool] | None = None
    """Of a dialog's veil: whether it has dealt with a key whose meaning depends on the layout."""
    is_replaced: bool = False
    """Whether a click puts something else here, which the rest of a double click must not reach."""


class Frame:
    """One drawing of the window. `hovered` is the area of the spot under the mouse, if any."""

    def __init__(self, sheet: Sheet, player: Player, window: Area, hovered: Area | None) -> None:
        self.sheet, self.player, self.theme = sheet, player, player.theme
        self.window, self.picture = window, picture_area(window)
        self.hovered = hovered
        self.spots: list[Spot] = []
        self.edge = mix(self.theme.panel, self.theme.muted, 0.25)
        self.disabled = mix(self.theme.panel, self.theme.muted, 0.42)

    def repeat(self, key: Hashable, draw: Callable[["Frame"], object]) -> None:
        """Draw again what `draw` drew for the last frame, if `key` and the frame's look are as they were."""

        def record() -> list[Spot]:
            part = Frame(self.sheet, self.player, self.window, self.hovered)
            draw(part)
            return part.spots

        self.spots += self.sheet.repeat((draw, key, self.window, self.hovered, self.theme), record)

    def is_on(self, name: str) -> bool:
        """Whether the command of that name is a switch that is on."""
        return _COMMAND_NAMED[name].is_on(self.player)

    def card(self, area: Area) -> None:
        self.sheet.box(area, self.theme.panel, radius=8)
        self.sheet.box(area, self.edge, radius=8, line=1)
        self.spots.append(Spot(area))

    def veil(self, close: Callable[[], object] | None) -> None:
        """Dim all that is drawn so far, and put it out of reach."""
        self.sheet.box(self.window, self.theme.background, alpha=0.72)
        self.spots = [Spot(self.window, click=close)]

    def take_keys(self, key: Callable[[str], bool]) -> None:
        """Offer each key to `key` before the player, for as long as the last veil is up."""
        self.spots[0] = replace(self.spots[0], key=key)

    def paragraph(self, lines: list[str], x: float, top: float, color: Color, style: Style = BODY) -> float:
        """The y at which these lines end, once they are drawn."""
        for index, line in enumerate(lines):
            self.sheet.text(line, x, top + LINE * (index + 0.5), color, style)
        return top + LINE * len(lines)

    def scrollbar(self, track: Area, first: int, shown: int, total: int) -> None:
        if shown < total:
            height = max(16, track.height * shown / total)
            top = track.y + (track.height - height) * first / (total - shown)
            self.sheet.box(track, self.edge, radius=2, alpha=0.5)
            self.sheet.box(track._replace(y=top, height=height), self.theme.muted, radius=2)

    def icon_button(self, name: str, area: Area, label: str = "", *, tint: Color | None = None) -> None:
        """Draw a command's button: its icon, over a label if there is one."""
        color = self._command_face(name, area)
        icon = area.centred(20, 20)
        self.sheet.icon(name, icon._replace(y=icon.y - 7) if label else icon, tint or color)
        x, y = area.middle
        self.sheet.text(label, x, y + 13, color, SMALL, align=0.5, room=area.width)

    def text_button(self, name: str, area: Area, label: str) -> None:
        """Draw a command's button with no icon."""
        self.sheet.text(label, *area.middle, self._command_face(name, area), align=0.5)

    def key_button(self, key: str, area: Area, label: str, *, is_default: bool = False) -> None:
        """Draw a button of a dialog, which does what a key does."""
        theme = self.theme
        fill = theme.accent if is_default else mix(theme.panel, theme.muted, 0.18)
        self.sheet.box(area, mix(fill, theme.text, 0.15) if area == self.hovered else fill, radius=6)
        self.sheet.text(label, *area.middle, theme.background if is_default else theme.text, align=0.5)
        self.spots.append(Spot(area, click=lambda: self.player.press(key)))

    def tooltip(self, spot: Spot) -> None:
        lines = self.sheet.fonts.wrap(spot.tip, BODY, min(420, self.window.width - 40), max_lines=3)
        width = max(self.sheet.fonts.measure(line, BODY) for line in lines) + 20
        height = LINE * len(lines) + 10
        x, y = spot.area.middle[0] - width / 2, spot.area.bottom + 8
        if spot.area.y >= self.picture.bottom:
            y = spot.area.y - height - 8
        elif spot.area.y >= self.picture.y and spot.area.x < self.picture.x:
            x, y = self.picture.x + 6, spot.area.middle[1] - height / 2
        area = Area(max(4, min(x, self.window.right - width - 4)), y, width, height)
        self.sheet.box(area, self.theme.text, radius=6)
        self.paragraph(lines, area.x + 10, area.y + 5, self.theme.background)

    def _command_face(self, name: str, area: Area) -> Color:
        """The colour for what goes on a button, once its background is drawn and its spot noted."""
        command, player, theme = _COMMAND_NAMED[name], self.player, self.theme
        self.spots.append(Spot(area, click=lambda: player.perform(name), tip=command.tooltip))
        if not command.is_available(player):
            return self.disabled
        if command.is_on(player):
            self.sheet.box(area, theme.accent, radius=7, alpha=0.24 if area == self.hovered else 0.14)
            return theme.accent
        if area == self.hovered:
            self.sheet.box(area, theme.muted, radius=7, alpha=0.2)
        return theme.text
