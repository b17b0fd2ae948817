"""The window: input goes to the player, and a frame is drawn only when the player has changed."""

import math
import time
from collections.abc import Callable
from typing import Concatenate, ParamSpec

import pyglet
from pyglet.event import EVENT_HANDLED
from pyglet.window import mouse

from hashlife import HashlifeError
from hashlife.player import Player
from hashlife_viewer import _panels
from hashlife_viewer._canvas import Canvas
from hashlife_viewer._keys import MOTIONS, key_name
from hashlife_viewer._sheet import Sheet

P = ParamSpec("P")

_FRAME_SECONDS = 1 / 60
_OCTAVES_PER_NOTCH = 0.5
_DOUBLE_CLICK_SECONDS = 0.4
_DOUBLE_CLICK_PIXELS = 6


class Viewer:
    """Handles the events of one pyglet window. Its clock ticks only while the player is active."""

    def __init__(self, player: Player) -> None:
        self._player = player
        screen = pyglet.display.get_display().get_default_screen()
        size = min(1280, screen.width), min(800, screen.height)
        self._window = pyglet.window.Window(*size, caption=player.title, resizable=True, visible=False)
        self._window.set_minimum_size(320, 240)
        self._canvas = Canvas()
        self._sheets: dict[object, Sheet] = {}
        self._is_ticking = False
        self._is_stale = True
        self._clicked_at = -math.inf
        self._clicked_pixel = (0.0, 0.0)
        self._window.push_handlers(self)

    def run(self) -> None:
        try:
            self.on_resize(*self._window.get_size())
            self._window.set_visible()
            # macOS spins when given no interval; there, an idle frame costs little.
            pyglet.app.run(0.25 if pyglet.compat_platform == "darwin" else None)
        finally:
            pyglet.clock.unschedule(self._tick)
            self._window.close()

    # Frames

    def _wake(self) -> None:
        if not self._is_ticking:
            self._is_ticking = True
            pyglet.clock.schedule_interval(self._tick, _FRAME_SECONDS)

    def _tick(self, seconds: float) -> None:
        player = self._player
        if player.is_closed:
            pyglet.app.exit()
            return
        if player.update() or self._is_stale:
            self._is_stale = False
            self._window.draw(seconds)
            if self._window.caption != player.title:
                self._window.set_caption(player.title)
        elif not player.is_active:
            self._is_ticking = False
            pyglet.clock.unschedule(self._tick)

    def on_draw(self) -> None:
        player = self._player
        width, height = self._window.get_framebuffer_size()
        problem = ""
        try:
            self._canvas.draw(player.pattern, player.camera, player.theme, top=height, grid=player.shows_grid)
        except HashlifeError as error:
            self._window.clear()
            problem = f"The pattern cannot be drawn: {error}"
        across, up = width / self._window.scale, height / self._window.scale
        if player.shows_help:
            self._draw_panel(_panels.help_box, across, up)
        self._draw_panel(_panels.status_bar, across)
        if player.prompt:
            self._draw_panel(_panels.prompt_box, across, up)
        if message := problem or player.message:
            self._draw_panel(_panels.message_box, across, message)

    def _draw_panel(
        self, panel: Callable[Concatenate[Sheet, Player, P], None], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        sheet = self._sheets.get(panel)
        if sheet is None or sheet.scale != self._window.scale:
            sheet = self._sheets[panel] = Sheet(self._window.scale)
        sheet.clear()
        panel(sheet, self._player, *args, **kwargs)
        sheet.draw()

    def on_expose(self) -> None:
        self._is_stale = True
        self._wake()

    def on_resize(self, width: int, height: int) -> None:
        width, height = self._window.get_framebuffer_size()
        self._player.resize(width, height - round(_panels.STATUS_HEIGHT * self._window.scale))
        self.on_expose()

    def on_close(self) -> bool | None:
        self._player.perform("quit")
        self._wake()
        return EVENT_HANDLED

    # Keys

    def on_key_press(self, symbol: int, modifiers: int) -> bool | None:
        self._press(key_name(symbol, modifiers))
        return EVENT_HANDLED  # or Escape would close the window

    def on_text(self, text: str) -> None:
        for character in filter(str.isprintable, text):
            self._press(character)

    def on_text_motion(self, motion: int) -> None:
        self._press(MOTIONS.get(motion))

    def _press(self, name: str | None) -> None:
        if name:
            self._player.press(name)
            self._wake()

    # The mouse

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        self._player.pointer = self._pixel(x, y)

    def on_mouse_leave(self, x: float, y: float) -> None:
        self._player.pointer = None

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        pixel = self._player.pointer = self._pixel(x, y)
        if button != mouse.LEFT:
            return
        now = time.monotonic()
        is_soon = now - self._clicked_at < _DOUBLE_CLICK_SECONDS
        if is_soon and math.dist(pixel, self._clicked_pixel) <= _DOUBLE_CLICK_PIXELS:
            self._clicked_at = -math.inf
            self._player.perform("close_up")
            self._wake()
        else:
            self._clicked_at, self._clicked_pixel = now, pixel

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        pixel = self._player.pointer = self._pixel(x, y)
        if math.dist(pixel, self._clicked_pixel) > _DOUBLE_CLICK_PIXELS:
            self._clicked_at = -math.inf
        self._player.pan(dx, -dy)
        self._wake()

    def on_mouse_scroll(self, x: float, y: float, scroll_x: float, scroll_y: float) -> None:
        if scroll_y:
            self._player.zoom(scroll_y * _OCTAVES_PER_NOTCH, at=self._pixel(x, y))
            self._wake()

    def _pixel(self, x: float, y: float) -> tuple[float, float]:
        """From pyglet's coordinates, with y upwards, to the camera's."""
        return x, self._window.get_framebuffer_size()[1] - 1 - y
