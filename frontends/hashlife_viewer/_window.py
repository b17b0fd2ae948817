"""The window: keys go to the player, and a frame is drawn only when something changed."""

import importlib
import io
import sys

import pyglet
from PIL import Image
from pyglet.event import EVENT_HANDLED
from pyglet.window import key

from hashlife.player import Player
from hashlife_viewer._key_names import command_key, key_name, motion_name, repeats, text_name
from hashlife_viewer._mouse import Mouse
from hashlife_viewer._scene import Scene
from hashlife_viewer.desktops import window_class
from hashlife_viewer.opengl._context import read_pixels

_FRAME_SECONDS = 1 / 60
# Every OpenGL call lets go of the GIL. A worker that is running Python keeps it this long each time.
_SWITCH_SECONDS = 0.0002
_HELP_NOTCHES = {"up": -1, "down": 1, "pageup": -4, "pagedown": 4, "home": -100, "end": 100}
_HELP_NOTCHES |= {"ctrl+home": -100, "ctrl+end": 100}


class Viewer:
    """One pyglet window and its events. Its clock ticks only while the player is active."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._window = window_class().open(player.title)
        self._scene = Scene(player)
        self._is_ticking = False
        self._is_stale = True
        self._mouse = Mouse(player, self._window, self._scene, wake=self._wake, redraw=self._redraw)
        player.read_clipboard = self._window.get_clipboard_text
        player.write_clipboard = self._window.set_clipboard_text
        player.take_screenshot = self._screenshot
        self._window.push_handlers(self, self._mouse)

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
            self._mouse.close()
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
            self._mouse.hover()  # The frame may have put something else under the mouse.
            if player.prompt or player.picker:
                # The player needs this at a box's first key. It is slow to load, and nobody has typed yet.
                importlib.import_module("prompt_toolkit")
        elif not player.is_active:
            self._is_ticking = False
            pyglet.clock.unschedule(self._tick)

    def _draw(self) -> None:
        size = self._window.get_framebuffer_size()
        self._scene.draw(size, self._window.scale, self._mouse.hovered, shows_tip=self._mouse.shows_tip)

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
        picture, scale = self._mouse.picture(), self._window.scale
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
            for path in paths[1:]:
                self._player.tabs.open(path)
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
        veil = self._scene.spot_at((0, 0))  # No dialog reaches the corner.
        notches = _HELP_NOTCHES.get(name.removeprefix("shift+"))
        if name == "f11":
            self._window.toggle_full_screen()
            self.on_resize(*self._window.get_size())
        elif notches and player.shows_help and not (player.prompt or player.picker):
            self._scene.help.scroll(notches)
        elif not (veil and veil.key and veil.key(name)):
            player.press(name)
        self._redraw()
