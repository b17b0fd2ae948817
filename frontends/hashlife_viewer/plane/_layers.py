"""The cells on show, and the layers that go with them."""

import weakref

from hashlife import Pattern
from hashlife.player import Player
from hashlife_viewer.drawing._sheet import Color
from hashlife_viewer.plane._canvas import Canvas
from hashlife_viewer.plane._inks import future_ink

_MIN_HOLLOW_PIXELS, _MIN_THICK_RIM_PIXELS = 6, 12


class Layers:
    """A canvas for each layer.

    The future never hides a live cell. It is drawn in front as hollow squares, which show the cells that
    last. Where cells are too small for that, it is drawn solid and behind.
    """

    def __init__(self) -> None:
        self._cells = Canvas()
        self._floating = Canvas(ink=lambda theme: theme.accent, opacity=0.82)
        # Its shape sets a hollow cell apart, so it can keep enough colour to tell an electron from its wire.
        self._hollow_future = _FaintLayer(opacity=0.85, ink_share=0.3)
        self._solid_future = _FaintLayer(opacity=0.65, ink_share=0.8)
        self._envelope = _FaintLayer(opacity=0.19, ink_share=1)

    def draw(self, player: Player, origin: tuple[int, int]) -> None:
        future, envelope = player.look_ahead.future, player.look_ahead.envelope
        rim = 0 if future is None else _rim(player)
        if envelope is not None:
            self._envelope.draw(envelope, player, origin)
        if future is not None and not rim:
            self._solid_future.draw(future, player, origin)
        cells = player.pattern if player.editor.backdrop is None else player.editor.backdrop
        for canvas, pattern in ((self._cells, cells), (self._floating, player.editor.floating)):
            if pattern is not None:
                # To read cells during a collection is to wait for its end. The last capture moves instead.
                if not player.is_busy:
                    canvas.capture(pattern, player.camera)
                canvas.draw(
                    player.camera, player.theme, origin, grid=player.shows_grid, is_gliding=player.is_gliding
                )
        if future is not None and rim:
            self._hollow_future.draw(future, player, origin, rim=rim)


class _FaintLayer:
    """The look-ahead or the envelope. It makes a canvas for each ink, when that is first used."""

    def __init__(self, *, opacity: float, ink_share: float) -> None:
        self._opacity, self._ink_share = opacity, ink_share
        self._canvases: dict[Color, Canvas] = {}
        self._captured: tuple[Color, weakref.ref[Pattern]] | None = None

    def draw(self, pattern: Pattern, player: Player, origin: tuple[int, int], *, rim: int = 0) -> None:
        ink = future_ink(player.theme, player.pattern.rule)
        if ink not in self._canvases:
            self._canvases[ink] = Canvas(ink=lambda _: ink, opacity=self._opacity, ink_share=self._ink_share)
        if not player.is_busy:
            self._canvases[ink].capture(pattern, player.camera)
            self._captured = ink, weakref.ref(pattern)
        # During a collection, the last capture may be the future of a part that was somewhere else.
        if self._captured and self._captured[0] == ink and self._captured[1]() is pattern:
            self._canvases[ink].draw(
                player.camera,
                player.theme,
                origin,
                grid=player.shows_grid,
                is_gliding=player.is_gliding,
                rim=rim,
            )


def _rim(player: Player) -> int:
    """How many pixels thick the sides of a hollow cell are, or 0 if there is no room for one."""
    pixels = 1 / player.camera.cells_per_pixel
    return (pixels >= _MIN_HOLLOW_PIXELS) + (pixels >= _MIN_THICK_RIM_PIXELS)
