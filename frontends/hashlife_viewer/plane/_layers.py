"""The cells on show, and the layers that go with them."""

from hashlife.player import Player
from hashlife_viewer.plane._canvas import Canvas


class Layers:
    """A canvas for each layer, from the back to the front."""

    def __init__(self) -> None:
        self._cells = Canvas()
        self._floating = Canvas(ink=lambda theme: theme.accent, opacity=0.82)

    def draw(self, player: Player, origin: tuple[int, int]) -> None:
        for canvas, pattern in ((self._cells, player.pattern), (self._floating, player.editor.floating)):
            if pattern is not None:
                # To read cells during a collection is to wait for its end. The last capture moves instead.
                if not player.is_busy:
                    canvas.capture(pattern, player.camera)
                canvas.draw(player.camera, player.theme, origin, grid=player.shows_grid)
