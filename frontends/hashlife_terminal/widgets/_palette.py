"""The palette: a list of the rule's states, over the top right of the picture."""

from hashlife.player import Player
from hashlife_terminal.drawing._ink import Ink, Line, Span

_MAX_COLUMNS = 32


class Palette:
    """The list as it was last drawn. It scrolls no further than it must to show the state for drawing."""

    def __init__(self) -> None:
        self._left = 0
        self._states = range(0)

    def covers(self, column: int, row: int) -> bool:
        return column >= self._left and 0 <= row <= len(self._states)

    def state_at(self, column: int, row: int) -> int | None:
        return self._states[row - 1] if row and self.covers(column, row) else None

    def laid_over(self, picture: list[Line], player: Player, ink: Ink, columns: int) -> list[Line]:
        """The picture, which has a span for each character, with the palette on it."""
        theme, names, chosen = player.theme, player.state_names, player.editor.state
        colors, digits = theme.rule_colors(player.pattern.rule), len(str(len(names) - 1))
        labels = [
            f" {state:{digits}} {'' if name == str(state) else name}" for state, name in enumerate(names)
        ]
        heading = f" {len(names)} states "
        width = min(
            max(len(heading), *(4 + ink.length(label) for label in labels)), _MAX_COLUMNS, columns // 2
        )
        count = max(0, min(len(names), len(picture) - 1))
        first = max(0, min(max(self._states.start, chosen - count + 1), chosen, len(names) - count))
        self._left, self._states = columns - width, range(first, first + count)

        lines = [[Span(heading, theme.muted, theme.panel)]]
        for state in self._states:
            marker, color = (">", theme.accent) if state == chosen else (" ", theme.text)
            swatch = Span("██" if state else "  ", colors[state], colors[0])
            lines.append([Span(marker, color, theme.panel), swatch, Span(labels[state], color, theme.panel)])
        covered = [
            under[: self._left] + ink.fit(line, width) for under, line in zip(picture, lines, strict=False)
        ]
        return covered + picture[len(covered) :]
