"""One whole frame, from the cells at the back to the tooltip in front."""

import contextlib
from collections.abc import Iterator

from hashlife import HashlifeError
from hashlife.player import Player
from hashlife_viewer.bars._bars import draw_bars
from hashlife_viewer.cards._hint import draw_hint
from hashlife_viewer.cards._insets import Insets
from hashlife_viewer.cards._notices import draw_message, draw_strips, draw_text_card
from hashlife_viewer.cards._palette import draw_palette
from hashlife_viewer.dialogs._help import Help
from hashlife_viewer.dialogs._picker import PickerBox
from hashlife_viewer.dialogs._prompt import draw_prompt
from hashlife_viewer.drawing._area import Area, Point
from hashlife_viewer.drawing._sheet import Sheet
from hashlife_viewer.drawing._widgets import Frame, Spot
from hashlife_viewer.opengl._context import clear, confined
from hashlife_viewer.plane._layers import Layers
from hashlife_viewer.plane._marks import draw_marks


class Scene:
    """The drawing of a player, and what its last frame has at each point."""

    def __init__(self, player: Player) -> None:
        self.help = Help()
        self.has_dialog = False
        """Whether a dialog covered the last frame."""
        self._player = player
        self._layers = Layers()
        self._insets, self._picker = Insets(), PickerBox()
        self._sheet: Sheet | None = None
        self._spots: list[Spot] = []
        self._failure = ""

    def spot_at(self, point: Point | None) -> Spot | None:
        """The topmost spot at a point, or None over the cells."""
        return next((spot for spot in reversed(self._spots) if spot.area.holds(point)), None)

    def draw(self, size: tuple[int, int], scale: float, hovered: Spot | None, *, shows_tip: bool) -> None:
        player = self._player
        if self._sheet is None or self._sheet.scale != scale:
            self._sheet = Sheet(scale)
        window = Area(0, 0, size[0] / scale, size[1] / scale)
        frame = Frame(self._sheet, player, window, hovered.area if hovered else None)
        self._failure = ""
        with self._noting_failure():
            self._draw_cells(frame, *size)
        draw_bars(frame)
        foot = self._draw_cards(frame)
        if player.picker:
            self._picker.draw(frame, player.picker)
        elif player.shows_help:
            self.help.draw(frame)
        if player.prompt:
            draw_prompt(frame, player.prompt)
        if message := self._failure or player.message:
            draw_message(frame, message, foot, is_error=bool(self._failure) or player.has_error)
        self._spots = frame.spots
        self.has_dialog = bool(player.picker or player.shows_help or player.prompt)
        if shows_tip and hovered and (spot := self.spot_at(hovered.area.middle)) and spot.tip:
            frame.tooltip(spot)
        self._sheet.draw(size)

    def _draw_cells(self, frame: Frame, width: int, height: int) -> None:
        """Draw the picture in a window of so many pixels, and the ground of the bars round it."""
        player, scale, camera = self._player, frame.sheet.scale, self._player.camera
        left, top = round(frame.picture.x * scale), height - round(frame.picture.y * scale)
        bottom = top - camera.height
        # A software renderer is quick to clear a whole window, and slow to shade or clear a part of it.
        clear(player.theme.for_rule(player.pattern.rule).background)
        for bar in ((0, top, width, height - top), (0, 0, left, top), (0, 0, width, max(0, bottom))):
            with confined(*bar):
                clear(player.theme.panel)
        with confined(left, bottom, camera.width, camera.height):
            self._layers.draw(player, (left, top))
        draw_marks(frame)

    def _draw_cards(self, frame: Frame) -> float:
        """The y above which a message goes. In a small window, the hint and the insets give way."""
        player = self._player
        top = draw_strips(frame)
        if player.shows_palette:
            draw_palette(frame)
        below_text = draw_text_card(frame, top)
        hint = draw_hint(frame, below_text) if player.shows_hint and not player.shows_palette else None
        with self._noting_failure():
            self._insets.draw(frame, top, hint)
        return hint.y if hint else frame.picture.bottom

    @contextlib.contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except (HashlifeError, MemoryError) as error:
            self._failure = f"The pattern cannot be drawn: {str(error) or 'out of memory'}"
