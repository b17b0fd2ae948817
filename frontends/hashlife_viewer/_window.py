"""The window: input goes to the player or to a widget, and a frame is drawn only when something changed."""

import io
import sys
from collections.abc import Callable
from typing import Literal

import pyglet
from PIL import Image
from pyglet.event import EVENT_HANDLED
from pyglet.window import key, mouse

from hashlife import HashlifeError
from hashlife.player import Player
from hashlife_viewer._key_names import command_key, key_name, motion_name, repeats, text_name
from hashlife_viewer._scene import Scene
from hashlife_viewer.desktops import window_class
from hashlife_viewer.drawing._area import Area, Point
from hashlife_viewer.drawing._gl import read_pixels
from hashlife_viewer.drawing._widgets import Spot, picture_area

_FRAME_SECONDS = 1 / 60
# Every OpenGL call lets go of the GIL. A worker that is running Python keeps it this long each time.
_SWITCH_SECONDS = 0.0002
_TOOLTIP_SECONDS = 0.45
_OCTAVES_PER_NOTCH = 0.5
_BUTTONS: dict[int, Literal["left", "middle", "right"]] = {
    mouse.LEFT: "left",
    mouse.MIDDLE: "middle",
    mouse.RIGHT: "right",
}
_HELP_NOTCHES = {"up": -1, "down": 1, "pageup": -4, "pagedown": 4, "home": -100, "end": 100}


class Viewer:
    """One pyglet window and its events. Its clock ticks only while the player is active."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._window = window_class().open(player.title)
        self._scene = Scene(player)
        self._is_ticking = False
        self._is_stale = True
        self._point: Point | None = None
        self._hovered: Spot | None = None
        self._shows_tip = False
        self._is_aiming = False
        self._notches = 0.0
        # A press, and the drag that follows, belong to the widget or the picture on which it began.
        self._held_button: int | None = None
        self._held_spot: Spot | None = None
        player.read_clipboard = self._window.get_clipboard_text
        player.write_clipboard = self._write_clipboard
        player.take_screenshot = self._screenshot
        self._window.push_handlers(self)

    def run(self) -> None:
        switch_seconds = sys.getswitchinterval()
        try:
            sys.setswitchinterval(min(switch_seconds, _SWITCH_SECONDS))
            self.on_resize(*self._window.get_size())
            self._window.set_visible()
            self._window.run_loop(self._player.close)
        finally:
            sys.setswitchinterval(switch_seconds)
            self._player.read_clipboard = self._player.write_clipboard = self._player.take_screenshot = None
            pyglet.clock.unschedule(self._tick)
            pyglet.clock.unschedule(self._show_tip)
            self._window.close()

    # Frames

    def _wake(self) -> None:
        if not self._is_ticking:
            self._is_ticking = True
            pyglet.clock.schedule_interval(self._tick, _FRAME_SECONDS)

    def _redraw(self) -> None:
        self._is_stale = True
        self._wake()

    def _tick(self, seconds: float) -> None:
        player = self._player
        if player.is_closed:
            pyglet.app.exit()
            return
        if player.update() or self._is_stale:
            self._is_stale = False
            self._window.show_frame(self._draw)
            if self._window.caption != player.title:
                self._window.set_caption(player.title)
            self._hover()  # The frame may have put something else under the mouse.
        elif not player.is_active:
            self._is_ticking = False
            pyglet.clock.unschedule(self._tick)

    def _draw(self) -> None:
        size = self._window.get_framebuffer_size()
        self._scene.draw(size, self._window.scale, self._hovered, shows_tip=self._shows_tip)

    def _write_clipboard(self, text: str) -> None:
        # On X11, pyglet hands over only as many bytes as the text has characters.
        self._window.set_clipboard_text(text.ljust(len(text.encode()), "\n"))

    def _screenshot(self) -> bytes:
        self._window.switch_to()
        size = self._window.get_framebuffer_size()
        self._scene.draw(size, self._window.scale, None, shows_tip=False)
        file = io.BytesIO()
        Image.fromarray(read_pixels(*size)).save(file, "PNG")
        return file.getvalue()

    def on_expose(self) -> None:
        self._redraw()

    def on_resize(self, width: int, height: int) -> None:
        picture, scale = self._picture(), self._window.scale
        self._player.resize(round(picture.width * scale), round(picture.height * scale))
        self._redraw()

    def on_scale(self, scale: float, dpi: int) -> None:
        self.on_resize(*self._window.get_size())

    def on_close(self) -> bool | None:
        self._player.perform("quit")
        self._wake()
        return EVENT_HANDLED

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if paths:
            self._player.open(paths[0])
            if len(paths) > 1:
                self._player.show_error(f"Of the {len(paths):,} files dropped, only the first is opened.")
        else:
            self._player.show_error(
                "What was dropped is not a file. To open text, copy it and press Ctrl+Shift+O."
            )
        self._wake()

    # Keys

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool | None:
        self._window.note_key(symbol, modifiers)
        name = key_name(symbol, modifiers, self._window.latin_key())
        if name and (repeats(name) or not self._window.is_repeat):
            self._press(name)
        return EVENT_HANDLED  # or Escape would close the window

    def on_text(self, text: str) -> None:
        player, window = self._player, self._window
        for character in filter(str.isprintable, text):
            if player.prompt or player.picker:
                self._press(text_name(character, window.key_modifiers()))
            else:
                self._press(command_key(character, window.key_modifiers(), window.latin_key()))

    def on_text_motion(self, motion: int) -> None:
        self._press(motion_name(motion, self._window.key_modifiers()))

    def on_text_motion_select(self, motion: int) -> None:
        self._press(motion_name(motion, self._window.key_modifiers() | key.MOD_SHIFT))

    def _press(self, name: str | None) -> None:
        player = self._player
        if name is None:
            return
        if name == "f11":
            self._window.toggle_full_screen()
            self.on_resize(*self._window.get_size())
        elif name in _HELP_NOTCHES and player.shows_help and not (player.prompt or player.picker):
            self._scene.help.scroll(_HELP_NOTCHES[name])
        else:
            player.press(name)
        self._redraw()

    # The mouse

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        self._move_to(x, y)
        if self._held_spot:
            if self._held_spot.drag:
                self._act(self._held_spot.drag, self._at(x, y))
        elif self._hovered is None:
            self._player.pointer_move(self._pixel(self._at(x, y)))
        elif self._hovered.hover:
            self._act(self._hovered.hover)

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, dx, dy)

    def on_mouse_enter(self, x: float, y: float) -> None:
        self._move_to(x, y)

    def on_mouse_leave(self, x: float, y: float) -> None:
        if self._held_button is None:
            self._point = self._player.pointer = None
            self._hover()
            self._wake()

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button not in _BUTTONS or self._held_button not in (None, button):
            return
        self._held_button = self._held_spot = None
        self._move_to(x, y)
        self._hide_tip()
        if self._hovered is None:
            self._held_button = button
            shift = bool(modifiers & key.MOD_SHIFT)
            self._player.pointer_down(self._pixel(self._at(x, y)), button=_BUTTONS[button], shift=shift)
        elif button == mouse.LEFT:
            self._held_button, self._held_spot = button, self._hovered
            if self._hovered.press:
                self._act(self._hovered.press, self._at(x, y))
            self.on_mouse_motion(x, y, 0, 0)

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
        if self._hovered is None:
            if scroll_y:
                self._player.zoom(scroll_y * _OCTAVES_PER_NOTCH, at=self._pixel(self._at(x, y)))
        elif self._hovered.scroll:
            # A touchpad sends fractions of a notch.
            self._notches -= scroll_y
            whole = int(self._notches)
            self._notches -= whole
            self._act(self._hovered.scroll, whole)

    def _act(self, action: Callable[..., object], *arguments: object) -> None:
        try:
            action(*arguments)
        except HashlifeError as error:
            self._player.show_error(str(error))
        self._redraw()

    def _move_to(self, x: float, y: float) -> None:
        self._point = self._at(x, y)
        self._hover()
        self._wake()

    def _hover(self) -> None:
        """Find what is under the mouse, for the player, the highlight, the tooltip and the cursor."""
        if self._held_button is not None:
            return
        before, spot = self._hovered, self._scene.spot_at(self._point)
        self._hovered = spot
        if (before and before.area) != (spot and spot.area):
            self._hide_tip()
            if spot and spot.tip:
                pyglet.clock.schedule_once(self._show_tip, _TOOLTIP_SECONDS)
        # A dialog hides no place from the player, since a paste can follow it before the next frame does.
        is_on_cells = (spot is None or self._scene.has_dialog) and self._picture().holds(self._point)
        self._player.pointer = self._pixel(self._point) if self._point and is_on_cells else None
        is_aiming = spot is None and self._player.editor.tool != "move"
        if is_aiming != self._is_aiming:
            self._is_aiming = is_aiming
            crosshair = self._window.get_system_mouse_cursor(self._window.CURSOR_CROSSHAIR)
            self._window.set_mouse_cursor(crosshair if is_aiming else None)

    def _show_tip(self, seconds: float) -> None:
        self._shows_tip = True
        self._redraw()

    def _hide_tip(self) -> None:
        self._shows_tip = False
        pyglet.clock.unschedule(self._show_tip)
        self._redraw()

    # pyglet counts pixels from the bottom left, widgets count points from the top left, and the camera counts
    # pixels from the top left of the picture.

    def _picture(self) -> Area:
        width, height = self._window.get_framebuffer_size()
        return picture_area(Area(0, 0, width / self._window.scale, height / self._window.scale))

    def _at(self, x: float, y: float) -> Point:
        scale = self._window.scale
        return x / scale, (self._window.get_framebuffer_size()[1] - 1 - y) / scale

    def _pixel(self, point: Point) -> tuple[float, float]:
        picture, scale = self._picture(), self._window.scale
        return round(point[0] * scale) - round(picture.x * scale), round(point[1] * scale) - round(
            picture.y * scale
        )
