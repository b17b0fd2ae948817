"""The window on macOS, with its loop, its ways of quitting, its full screen and its keys mended.

pyglet's bridge to Objective-C also fails by assertions and bare Exceptions, so a mend gives way to any error.
"""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import Any

import pyglet
from pyglet.display.base import Screen
from pyglet.window import key

from hashlife_viewer.desktops._window import Window

# Half a frame, since a timer that came just too soon for one frame would otherwise skip it.
_TIMER_SECONDS = 1 / 120

# What a US keyboard has on each key, in the order of macOS's key codes.
_US_KEYS = dict(enumerate("asdfhgzxcv bqweryt123465=97-80]ou[ip lj'k;\\,/nm."))
_KEY_DOWN = 10  # NSEventTypeKeyDown
_MODIFIERS = {  # NSEventModifierFlags
    1 << 16: key.MOD_CAPSLOCK,
    1 << 17: key.MOD_SHIFT,
    1 << 18: key.MOD_CTRL,
    1 << 19: key.MOD_ALT,
    1 << 20: key.MOD_COMMAND,
}

_actions: dict[str, Callable[[], object]] = {}
"""What the listener does when Cocoa calls it."""


class CocoaWindow(Window):
    _windowed_points = 0, 0

    @staticmethod
    def _size_scale(screen: Screen) -> float:
        return 1

    def toggle_full_screen(self) -> None:
        # Left to itself, pyglet notes the size in pixels and restores it in points.
        if self.fullscreen:
            width, height = self._windowed_points
            self.set_fullscreen(False, width=width, height=height)
        else:
            width, height = self.get_framebuffer_size()
            self._windowed_points = round(width / self.scale), round(height / self.scale)
            self.set_fullscreen(True)
        self.activate()

    def run_loop(self, close_player: Callable[[], object]) -> None:
        _actions.update(quit=lambda: self.dispatch_event("on_close"), terminate=close_player)
        try:
            with _if_possible(_hearing_of_termination()), _if_possible(_quitting_by_closing()):
                self._run_loop_with_callbacks(_TIMER_SECONDS if _may_be_on_timer() else None)
        finally:
            _actions.clear()

    # A key's text comes before its press here, so these ask Cocoa for the event.

    def key_modifiers(self) -> int:
        with contextlib.suppress(Exception):
            if event := _key_event():
                return sum(modifier for flag, modifier in _MODIFIERS.items() if event.modifierFlags() & flag)
        return super().key_modifiers()

    def latin_key(self) -> str | None:
        with contextlib.suppress(Exception):
            if event := _key_event():
                text = _cocoa().cfstring_to_string(event.charactersIgnoringModifiers()) or ""
                us_key = _US_KEYS.get(event.keyCode(), "").strip()
                # A sign where the US has a letter is only a sign, as on Dvorak.
                return us_key if us_key and (us_key.isdigit() or not text.isascii()) else None
        return None


def _may_be_on_timer() -> bool:
    """Whether pyglet's loop may be the one that it has on some Macs, which ticks only once an interval."""
    with contextlib.suppress(Exception):
        from pyglet.app.base import EventLoop

        return type(pyglet.app.event_loop).run is not EventLoop.run
    return True


@contextlib.contextmanager
def _if_possible(mend: contextlib.AbstractContextManager[None]) -> Iterator[None]:
    """The context of a mend, with no error from entering or leaving it."""
    stack = contextlib.ExitStack()
    with contextlib.suppress(Exception):
        stack.enter_context(mend)
    try:
        yield
    finally:
        with contextlib.suppress(Exception):
            stack.close()


def _cocoa() -> Any:
    """pyglet's bridge to Objective-C."""
    from pyglet.libs.darwin import cocoapy

    return cocoapy


def _application() -> Any:
    return _cocoa().ObjCClass("NSApplication").sharedApplication()


def _key_event() -> Any:
    event = _application().currentEvent()
    return event if event and event.type() == _KEY_DOWN else None


def _listener() -> Any:
    """An object whose methods Cocoa can call."""
    if made := _made_listener():
        return made[0]
    raise LookupError("there is no listener")


@functools.cache  # A second class of the same name would crash the process, so not even a failure is retried.
def _made_listener() -> tuple[Any, Any] | None:
    """The listener and the definition that keeps its methods alive, or None if they cannot be made."""

    def quit_(self: object, sender: object) -> None:
        _actions["quit"]()

    def terminating_(self: object, notification: object) -> None:
        _actions["terminate"]()

    with contextlib.suppress(Exception):
        definition = _cocoa().ObjCSubclass("NSObject", "HashlifeListener")
        for method in (quit_, terminating_):
            definition.method("v@")(method)
        return _cocoa().ObjCClass("HashlifeListener").alloc().init(), definition
    return None


@contextlib.contextmanager
def _hearing_of_termination() -> Iterator[None]:
    """A context in which the player is closed before the Dock's Quit, or logging out, ends the process."""
    cocoa, listener = _cocoa(), _listener()
    center = cocoa.ObjCClass("NSNotificationCenter").defaultCenter()
    name = cocoa.get_NSString("NSApplicationWillTerminateNotification")
    center.addObserver_selector_name_object_(listener, cocoa.get_selector("terminating:"), name, None)
    try:
        yield
    finally:
        center.removeObserver_(listener)


@contextlib.contextmanager
def _quitting_by_closing() -> Iterator[None]:
    """A context in which the menu's Quit, and so Cmd+Q, does what the window's close button does."""
    cocoa, listener = _cocoa(), _listener()
    terminate = cocoa.get_selector("terminate:")
    menu = _application().mainMenu().itemAtIndex_(0).submenu()
    index = menu.indexOfItemWithTarget_andAction_(None, terminate)
    if index < 0:
        raise LookupError("the menu has no Quit")
    item = menu.itemAtIndex_(index)
    item.setTarget_(listener)
    item.setAction_(cocoa.get_selector("quit:"))
    try:
        yield
    finally:
        item.setTarget_(None)
        item.setAction_(terminate)
