"""What goes where: a title, the picture or a page that covers it, the status, and a line for the user."""

from hashlife.player import COMMANDS, Player
from hashlife_terminal._cells import Picture
from hashlife_terminal._ink import Color, Ink, Line, Span
from hashlife_terminal._pages import help_page, key_caption, notes_page, picker_page, wrapped
from hashlife_terminal._palette import Palette

_BARS = 3
_MIN_ROWS_FOR_TITLE = 8
_HINTS = ("run", "stop", "next_generation", "go_to", "patterns", "fit", "back", "reset")
_PICKER_HINT = "Type to filter  Enter Open  Esc Close  Tab Files"
_PALETTE_HINT = "Arrows Move  . Draw  S Next state  U Name one  E Pick  Esc Close"
_GAP = "  "


def picture_rows(rows: int) -> int:
    return max(1, rows - _BARS + (rows < _MIN_ROWS_FOR_TITLE))


def title_rows(rows: int) -> int:
    return int(rows >= _MIN_ROWS_FOR_TITLE)


class Screen:
    """A player, laid out as lines of styled text."""

    def __init__(self, player: Player, ink: Ink) -> None:
        self.help_offset = 0
        """How many lines of the help are scrolled out of view."""
        self._player = player
        self._ink = ink
        self._picture: list[Line] = []
        self._drawn: Picture | None = None
        self._palette = Palette()

    @property
    def is_drawing(self) -> bool:
        """Whether the palette is on show, so that the arrows move a cell at a time and the mouse draws."""
        player = self._player
        return player.shows_palette and not (player.picker or player.prompt or player.shows_help)

    def state_at(self, column: int, row: int) -> int | None:
        """The state that the palette lists at a place among the lines between the bars."""
        return self._palette.state_at(column, row)

    def cell_at(self, column: int, row: int) -> tuple[int, int] | None:
        """The cell that the picture shows at such a place, unless the palette covers it."""
        is_shown = 0 <= row < len(self._picture) and not self._palette.covers(column, row)
        return self._drawn.cell_at(column, row) if self._drawn and is_shown else None

    def lines(self, columns: int, rows: int) -> list[Line]:
        height = picture_rows(rows)
        body, hint = self._body(columns, height)
        blank = [Span(" " * columns, self._player.theme.text, self._player.theme.background)]
        body += [blank] * (height - len(body))
        # Text that is too long for its bar covers the foot of the body.
        bars = [*self._status(columns, height // 2), *self._footer(columns, height // 2, hint)]
        title, *bars = (self._ink.fit(bar, columns) for bar in (self._title(columns), *bars))
        return [title, *body[: height + 2 - len(bars)], *bars][-rows:]

    def _body(self, columns: int, rows: int) -> tuple[list[Line], str]:
        """The lines between the bars, and the keys that apply to them if they are not the picture."""
        player, ink = self._player, self._ink
        if player.picker:
            return picker_page(player.picker, player.theme, ink, columns, rows), _PICKER_HINT
        if player.shows_help:
            page = help_page(player.theme, ink, columns)
            self.help_offset = max(0, min(self.help_offset, len(page) - rows))
            hint = "Esc Close" + "  Up/Down Scroll" * (len(page) > rows)
            return page[self.help_offset :][:rows], hint
        if not player.is_busy:
            self._draw_picture(columns, rows)
        paragraphs = player.notes if player.shows_notes else player.findings
        notes = notes_page(paragraphs, player.theme, ink, columns)[:rows]
        # A picture kept while the engine is busy may be from before a resize.
        picture = [line[:columns] for line in self._picture[:rows]]
        if player.shows_palette:
            picture = self._palette.laid_over(picture, player, ink, columns)
        return notes + picture[len(notes) :], _PALETTE_HINT if player.shows_palette else ""

    def _draw_picture(self, columns: int, rows: int) -> None:
        player = self._player
        picture = Picture(player.camera, player.theme, columns, rows)
        if player.editor.selection is not None:
            picture.add_selection(player.editor.selection)
        if player.border is not None:
            picture.add_border(player.border)
        picture.add_cells(player.pattern)
        if player.shows_palette:
            camera = player.camera
            picture.add_cursor(camera.cell_at((camera.width // 2, camera.height // 2)))
        if player.editor.floating is not None:
            picture.add_floating(player.editor.floating)
        self._picture, self._drawn = picture.lines(has_color=self._ink.has_color), picture

    def _title(self, columns: int) -> Line:
        player, theme = self._player, self._player.theme
        if player.picker:
            return [Span(f" {player.picker.title}", theme.text, theme.panel)]
        state = " running " if player.is_running else " paused "
        if player.progress is not None:
            state = f" working {player.progress:.0%} "
        name = player.title.rpartition(" - generation ")[0]
        left = self._ink.fit([Span(f" {name}", theme.text, theme.panel)], max(0, columns - len(state)))
        return [*left, Span(state, theme.accent if player.is_running else theme.muted, theme.panel)]

    def _status(self, columns: int, most_rows: int) -> list[Line]:
        player, theme = self._player, self._player.theme
        if player.prompt:
            color = theme.warning if player.prompt.error else theme.muted
            return self._paragraph(player.prompt.error or player.prompt.hint, color, columns, most_rows)
        if player.picker:
            return [[Span(f" Filter: {player.picker.filter}█", theme.text, theme.panel)]]
        status = player.status(max_digits=max(9, min(30, columns // 4)))
        status["Scale"] = self._drawn.scale if self._drawn else ""
        line: Line = []
        for label, value in status.items():
            if columns < 50:
                label = {"Generation": "Gen", "Population": "Pop"}.get(label, label)
            field = [Span(f" {label} ", theme.muted, theme.panel), Span(f"{value} ", theme.text, theme.panel)]
            if line and sum(len(span.text) for span in line + field) > columns:
                break
            line += field
        return [line]

    def _footer(self, columns: int, most_rows: int, hint: str) -> list[Line]:
        player, theme = self._player, self._player.theme
        if player.prompt:
            # The end of a long answer is the part being typed.
            text = f" {player.prompt.label}: {player.prompt.text}█"[-columns:]
            while self._ink.length(text) > columns:
                text = text[1:]
            return [[Span(text, theme.text, theme.panel)]]
        if error := (player.picker and player.picker.error) or (player.has_error and player.message):
            return self._paragraph(f"Error: {error}", theme.warning, columns, most_rows)
        if notice := player.message or player.offer:
            return self._paragraph(
                notice, theme.text if player.message else theme.warning, columns, most_rows
            )
        return [[Span(f" {hint or self._hints(columns - 1)}", theme.accent, theme.panel)]]

    def _paragraph(self, text: str, color: Color, columns: int, most_rows: int) -> list[Line]:
        """The text as the lines of a bar, of which there is at least one."""
        texts = wrapped([text], columns - 1, most_lines=max(most_rows, 1)) or [""]
        return [[Span(f" {each}", color, self._player.theme.panel)] for each in texts]

    def _hints(self, columns: int) -> str:
        """As many of the commands that make sense now as fit. The way to help and the way out always stay."""
        commands = {command.name: command for command in COMMANDS if command.is_available(self._player)}
        hints = [
            f"{key_caption(commands[name])} {commands[name].label}" for name in _HINTS if name in commands
        ]
        always = ["H Help", "Q Quit"]
        while hints and len(_GAP.join(hints + always)) > columns:
            hints.pop()
        return _GAP.join(hints + always)
