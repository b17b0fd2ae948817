"""A stand-in for macOS, on which pyglet's own Cocoa event loops run. The window itself is X11's.

It mirrors AppKit as pyglet's source and Apple's names describe it, so it cannot show that a real Mac agrees.
"""

import contextlib
import os
import sys
import time
import traceback
from types import SimpleNamespace
from unittest.mock import MagicMock

import pyglet

TERMINATED = 99
"""The exit status when Cocoa ends the process."""


def send(receiver, selector, *arguments):
    """Call Python from Cocoa. As with any ctypes callback, an exception is printed and lost."""
    try:
        getattr(receiver, selector.replace(":", "_"))(*arguments)
    except BaseException:
        traceback.print_exc()


class Object:
    @classmethod
    def alloc(cls):
        return cls()

    def init(self):
        return self

    def release(self):
        pass


class MenuItem(Object):
    target = action = key = None

    def initWithTitle_action_keyEquivalent_(self, title, action, key):  # noqa: N802
        self.action, self.key = action, key
        return self

    def __getattr__(self, name):
        if name == "submenu":
            return lambda: self.menu
        field = {"setTarget_": "target", "setAction_": "action", "setSubmenu_": "menu"}[name]
        return lambda value: setattr(self, field, value)

    separatorItem = Object.__dict__["alloc"]  # noqa: N815


class Menu(Object):
    def init(self):
        self.items = []
        self.addItem_, self.itemAtIndex_ = self.items.append, self.items.__getitem__
        return self

    def indexOfItemWithTarget_andAction_(self, target, action):  # noqa: N802
        return next(
            (i for i, item in enumerate(self.items) if (item.target, item.action) == (target, action)), -1
        )


class Mac:
    def __init__(self, *, has_timer_loop):
        self.menu = self.timer = self.event = None
        self.observers = {}
        self.flips = 0
        self._is_running = False
        self._has_timer_loop = has_timer_loop
        self._install_window()
        self._install_cocoa()

    @property
    def window(self):
        (window,) = pyglet.app.windows
        return window

    def terminate(self, sender=None):
        """What the Dock's Quit does."""
        if observer := self.observers.get("NSApplicationWillTerminateNotification"):
            send(*observer, None)
        os._exit(TERMINATED)

    def command_q(self):
        (item,) = (item for item in self.menu.items[0].submenu().items if item.key == "q")
        send(item.target or SimpleNamespace(terminate_=self.terminate), item.action, item)

    def press(self, code, text, *, command=False, caps_lock=False):
        """A key, with its text before its press, and no symbol if it is beyond ASCII."""
        key = pyglet.window.key
        self.event = SimpleNamespace(
            type=lambda: 10,
            keyCode=lambda: code,
            charactersIgnoringModifiers=lambda: text,
            modifierFlags=lambda: caps_lock << 16 | command << 20,
        )
        if not command:
            self.window.dispatch_event("on_text", text)
        modifiers = key.MOD_COMMAND * command | key.MOD_CAPSLOCK * caps_lock
        self.window.dispatch_event("on_key_press", ord(text.lower()) if text.isascii() else None, modifiers)

    def press_named(self, symbol, *, motion=None, text="", shift=False, control=False, option=False):
        """A key that is no letter, with the text or the motion that Cocoa makes of it before its press."""
        key = pyglet.window.key
        self.event = SimpleNamespace(
            type=lambda: 10,
            keyCode=lambda: 0x7B,
            charactersIgnoringModifiers=lambda: text,
            modifierFlags=lambda: shift << 17 | control << 18 | option << 19,
        )
        if text:
            self.window.dispatch_event("on_text", text)
        if motion:
            self.window.dispatch_event("on_text_motion", motion)
        modifiers = key.MOD_SHIFT * shift | key.MOD_CTRL * control | key.MOD_ALT * option
        self.window.dispatch_event("on_key_press", symbol, modifiers)

    def _install_window(self):
        pyglet.options.shadow_window = pyglet.options.debug_gl = False
        display, mac = pyglet.display.get_display(), self
        pyglet.font.load  # noqa: B018  The fonts are chosen by the platform, so before that changes.

        class RetinaWindow(pyglet.window.Window):
            """It is sized in points, and gives its size in pixels."""

            scale = 2

            def get_size(self):
                return 2 * self._width, 2 * self._height

            get_framebuffer_size = get_size

            def _recreate(self, changes):
                pass

            def flip(self):
                mac.flips += 1

        class LazyApp:
            """`pyglet.app`, whose first use makes the loops and so takes over the signals."""

            def __getattr__(self, name):
                app = pyglet.app = sys.modules["pyglet.app"]
                if "pyglet.app.cocoa" not in sys.modules:
                    from pyglet.app import cocoa

                    app.platform_event_loop = cocoa.CocoaPlatformEventLoop()
                    if mac._has_timer_loop:
                        app.event_loop = cocoa.CocoaAlternateEventLoop()
                return getattr(app, name)

        pyglet.app = LazyApp()
        sys.modules["pyglet.window"].Window = RetinaWindow
        sys.modules["pyglet.display"].get_display = lambda: (
            display
        )  # which on macOS leaves `pyglet.app` alone
        pyglet.window.key.MOD_ACCEL = pyglet.window.key.MOD_COMMAND
        pyglet.compat_platform = "darwin"

    def _install_cocoa(self):
        application = MagicMock(
            isRunning=lambda: self._is_running,
            mainMenu=lambda: self.menu,
            setMainMenu_=lambda menu: setattr(self, "menu", menu),
            currentEvent=lambda: self.event,
            run=self._run,
            stop_=lambda sender: setattr(self, "_is_running", False),
            terminate_=self.terminate,
            nextEventMatchingMask_untilDate_inMode_dequeue_=lambda mask, date, *_: time.sleep(date or 0),
        )
        center = SimpleNamespace(
            addObserver_selector_name_object_=lambda who, how, name, _: self.observers.update(
                {name: (who, how)}
            ),
            removeObserver_=lambda who: self.observers.clear(),
        )
        classes = {
            "NSApplication": SimpleNamespace(sharedApplication=lambda: application),
            "NSNotificationCenter": SimpleNamespace(defaultCenter=lambda: center),
            "NSDate": SimpleNamespace(dateWithTimeIntervalSinceNow_=float, distantFuture=lambda: 1e6),
            "NSTimer": MagicMock(
                scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_=self._set_timer
            ),
            "NSMenu": Menu,
            "NSMenuItem": MenuItem,
        }

        def subclass(base, name):
            if name in classes:
                os.abort()  # A name that is taken gives nil, which pyglet goes on to register.
            new = classes[name] = type(name, (Object,), {})
            return SimpleNamespace(method=lambda encoding: lambda f: setattr(new, f.__name__, f))

        cocoa = MagicMock(
            ObjCClass=lambda name: classes.setdefault(name, MagicMock()),
            ObjCSubclass=subclass,
            ObjCInstance=lambda instance: instance,
            send_super=lambda instance, selector: instance,
            AutoReleasePool=contextlib.nullcontext,
            PyObjectEncoding=b"",
            **dict.fromkeys(("CFSTR", "get_NSString", "get_selector", "cfstring_to_string"), str),
        )
        cocoa.cocoapy = sys.modules["pyglet.libs.darwin"] = cocoa

    def _set_timer(self, seconds, target, selector, *_):
        self.timer = SimpleNamespace(seconds=seconds, call=(target, selector), invalidate=lambda: None)
        return self.timer

    def _run(self):
        self._is_running = True
        while self._is_running:
            time.sleep(self.timer.seconds)
            send(*self.timer.call)
