"""The mouse: its events go to the widget that is under it, or else to the player."""

import math
import time
from collections.abc import Callable
from typing import Literal, NamedTuple

import pyglet
from pyglet.window import key, mouse

from hashlife import HashlifeError
from hashlife.player import Player
from hashlife_viewer._scene import Scene
from hashlife_viewer.desktops import Window
from hashlife_viewer.drawing._area import Area, Point
from hashlife_viewer.drawing._widgets import Spot, picture_area

_TOOLTIP_SECONDS = 0.45
_DOUBLE_CLICK_SECONDS = 0.4
_DOUBLE_CLICK_POINTS = 4
_OCTAVES_PER_NOTCH = 0.5
_BUTTONS: dict[int, Literal["left", "middle", "right"]] = {
    mouse.LEFT: "left",
    mouse.MIDDLE: "middle",
    mouse.RIGHT: "right",
}


class _Press(NamedTuple):
    time: float
    point: Point
    clicks: int
    """How many presses in a row it makes."""
    first_spot: Spot | None
    """What the first of those was on."""


class Mouse:
    """The handlers of a window's mouse events. `wake` asks for an update, and `redraw` for a frame."""

    def __init__(
        self,
        player: Player,
        window: Window,
        scene: Scene,
        *,
        wake: Callable[[], None],
        redraw: Callable[[], None],
    ) -> None:
        self.hovered: Spot | None = None
        self.shows_tip = False
        self._player, self._window, self._scene = player, window, scene
        self._wake, self._redraw = wake, redraw
        self._point: Point | None = None
        self._cursor: str | None = None
        self._notches = 0.0
        self._last_press = _Press(-math.inf, (0, 0), 0, None)
        # A press, and the drag that follows, belong to the widget or the picture on which it began.
        self._held_button: int | None = None
        self._held_spot: Spot | None = None

    def close(self) -> None:
        pyglet.clock.unschedule(self._show_tip)

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        self._move_to(x, y)
        if self._held_spot:
            if self._held_spot.drag:
                self._act(self._held_spot.drag, self._at(x, y))
        elif self.hovered is None:
            self._player.pointer_move(self._pixel(self._at(x, y)))
        elif self.hovered.hover:
            self._act(self.hovered.hover)

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, dx, dy)

    def on_mouse_enter(self, x: float, y: float) -> None:
        self._move_to(x, y)

    def on_mouse_leave(self, x: float, y: float) -> None:
        if self._held_button is None:
            self._point = self._player.pointer = None
            self.hover()
            self._wake()

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button not in _BUTTONS or self._held_button not in (None, button):
            return
        self._held_button = self._held_spot = None
        self._move_to(x, y)
        self._hide_tip()
        point, shift = self._at(x, y), bool(modifiers & key.MOD_SHIFT)
        press = self._last_press = self._press_at(point)
        if press.clicks == 2 and press.first_spot and press.first_spot.is_replaced:
            return
        if self.hovered is None:
            self._held_button = button
            self._player.pointer_down(self._pixel(point), button=_BUTTONS[button], shift=shift)
        elif button == mouse.LEFT:
            self._held_button, self._held_spot = button, self.hovered
            if self.hovered.press:
                self._act(self.hovered.press, point)
            if self.hovered.select:
                self._act(self.hovered.select, point, press.clicks, shift)
            self.on_mouse_motion(x, y, 0, 0)

    def _press_at(self, point: Point) -> _Press:
        last, now = self._last_press, time.monotonic()
        if now - last.time < _DOUBLE_CLICK_SECONDS and math.dist(point, last.point) < _DOUBLE_CLICK_POINTS:
            return _Press(now, point, last.clicks + 1, last.first_spot)
        return _Press(now, point, 1, self.hovered)

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button != self._held_button:
            return
        spot, self._held_button, self._held_spot = self._held_spot, None, None
        if spot is None:
            self._player.pointer_up(self._pixel(self._at(x, y)))
        elif spot.click and spot.area.holds(self._at(x, y)):
            self._act(spot.click)
        self._move_to(x, y)

    def on_mouse_scroll(self, x: float, y: float, scroll_x: float, scroll_y: float) -> None:
        self._move_to(x, y)
        if self.hovered is None:
            if scroll_y:
                self._player.zoom(scroll_y * _OCTAVES_PER_NOTCH, at=self._pixel(self._at(x, y)), sharp=True)
        elif self.hovered.scroll:
            # A touchpad sends fractions of a notch.
            self._notches -= scroll_y
            whole = int(self._notches)
            self._notches -= whole
            self._act(self.hovered.scroll, whole)

    def _act(self, action: Callable[..., object], *arguments: object) -> None:
        try:
            action(*arguments)
        except HashlifeError as error:
            self._player.show_error(str(error))
        self._redraw()

    def _move_to(self, x: float, y: float) -> None:
        self._point = self._at(x, y)
        self.hover()
        self._wake()

    def hover(self) -> None:
        """Find what is under the mouse, for the player, the highlight, the tooltip and the cursor."""
        if self._held_button is not None:
            return
        before, spot = self.hovered, self._scene.spot_at(self._point)
        self.hovered = spot
        if (before and before.area) != (spot and spot.area):
            self._hide_tip()
            if spot and spot.tip:
                pyglet.clock.schedule_once(self._show_tip, _TOOLTIP_SECONDS)
        # A dialog hides no place from the player, since a paste can follow it before the next frame does.
        is_on_cells = (spot is None or self._scene.has_dialog) and self.picture().holds(self._point)
        self._player.pointer = self._pixel(self._point) if self._point and is_on_cells else None
        window = self._window
        if spot:
            cursor = window.CURSOR_TEXT if spot.select else None
        else:
            cursor = None if self._player.editor.tool == "move" else window.CURSOR_CROSSHAIR
        if cursor != self._cursor:
            self._cursor = cursor
            window.set_mouse_cursor(cursor and window.get_system_mouse_cursor(cursor))

    def _show_tip(self, seconds: float) -> None:
        self.shows_tip = True
        self._redraw()

    def _hide_tip(self) -> None:
        self.shows_tip = False
        pyglet.clock.unschedule(self._show_tip)
        self._redraw()

    # pyglet counts pixels from the bottom left, widgets count points from the top left, and the camera counts
    # pixels from the top left of the picture.

    def picture(self) -> Area:
        width, height = self._window.get_framebuffer_size()
        return picture_area(Area(0, 0, width / self._window.scale, height / self._window.scale))

    def _at(self, x: float, y: float) -> Point:
        scale = self._window.scale
        return x / scale, (self._window.get_framebuffer_size()[1] - 1 - y) / scale

    def _pixel(self, point: Point) -> tuple[float, float]:
        picture, scale = self.picture(), self._window.scale
        x, y, left, top = (round(length * scale) for length in (*point, picture.x, picture.y))
        return x - left, y - top
