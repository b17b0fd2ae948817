"""The hint that states Life's rule, in three pictures."""

from hashlife.picture import Theme
from hashlife_terminal.drawing._ink import Line, Span

HINT_ROWS = 4

# A cell among its neighbours, and the words for what becomes of it.
_CASES = (
    (("O..", "..O", ".O."), ("Born", "with", "just 3")),
    ((".O.", ".O.", "O.."), ("Survives", "with", "2 or 3")),
    (("O.O", ".OO", "O.."), ("Dies", "with any", "other")),
)
_CLOSING = "Esc Close "
_HEADINGS = (
    " Life's rule: the cell in the middle counts its live neighbours (O).",
    " Life's rule: count the live neighbours (O).",
    " Life: count live neighbours",
)
_WORD_COLUMNS = 9
_MIN_COLUMNS_FOR_GAPS = 60


def hint_lines(theme: Theme, columns: int) -> list[Line]:
    room = columns - len(_CLOSING)
    heading = next((text for text in _HEADINGS if len(text) < room), _HEADINGS[-1])
    lines = [[Span(heading.ljust(room), theme.text, theme.panel), Span(_CLOSING, theme.accent, theme.panel)]]
    gap = " " * (columns >= _MIN_COLUMNS_FOR_GAPS)
    for row in range(HINT_ROWS - 1):
        line = [Span(" ", theme.text, theme.panel)]
        for cells, words in _CASES:
            for column, cell in enumerate(cells[row]):
                color = theme.text if cell == "O" else theme.muted
                line += [Span(gap, color, theme.panel), Span(cell, color, theme.panel, row == column == 1)]
            text = f" {gap}{words[row]:{_WORD_COLUMNS + 2 * len(gap)}}"
            line.append(Span(text, theme.muted if row else theme.accent, theme.panel))
        lines.append(line)
    return lines
