"""What goes where: a title, the picture or a page that covers it, the status, and a line for the user."""

from hashlife.player import Command, Picker, Player
from hashlife_terminal.drawing._cells import Picture
from hashlife_terminal.drawing._ink import Ink, Line, Span
from hashlife_terminal.drawing._layout import paragraph
from hashlife_terminal.widgets._bars import editing_lines, key_hints, status_lines, title_line
from hashlife_terminal.widgets._field import field_line
from hashlife_terminal.widgets._hint import HINT_ROWS, hint_lines
from hashlife_terminal.widgets._pages import help_page, notes_page, picker_page
from hashlife_terminal.widgets._palette import Palette
from hashlife_terminal.widgets._prompt import prompt_lines

_BARS = 3
_MIN_ROWS_FOR_TITLE = 8
_MIN_ROWS_FOR_HINT = 12
_FILTER = " Filter: "


def title_rows(rows: int) -> int:
    return int(rows >= _MIN_ROWS_FOR_TITLE)


def _body_rows(rows: int) -> int:
    return max(1, rows - _BARS + (rows < _MIN_ROWS_FOR_TITLE))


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
        self._listed: tuple[Command, ...] = ()
        """The commands in the help, while it is open. Looking for plugins is too slow for every frame."""

    @property
    def shows_picture(self) -> bool:
        """Whether keys and the mouse act on the picture, rather than on a box or the help."""
        player = self._player
        return not (player.picker or player.prompt or player.shows_help)

    def picture_rows(self, rows: int) -> int:
        """How many of the screen's rows the picture has. The hint takes its own, so as to hide no cells."""
        return _body_rows(rows) - HINT_ROWS * (self._player.shows_hint and rows >= _MIN_ROWS_FOR_HINT)

    def state_at(self, column: int, row: int) -> int | None:
        """The state that the palette lists at a place among the lines between the bars."""
        return self._palette.state_at(column, row) if self._player.shows_palette else None

    def is_in_picture(self, column: int, row: int) -> bool:
        """Whether the picture is to be seen at such a place."""
        is_covered = self._player.shows_palette and self._palette.covers(column, row)
        return 0 <= row < len(self._picture) and not is_covered

    def cell_at(self, column: int, row: int) -> tuple[int, int] | None:
        """The cell that the picture has at such a place, or would have if it went so far."""
        return self._drawn.cell_at(column, row) if self._drawn else None

    def lines(self, columns: int, rows: int) -> list[Line]:
        player, ink, height = self._player, self._ink, _body_rows(rows)
        self._listed = (self._listed or player.commands) if player.shows_help else ()
        if player.picker:
            bars = self._picker_bars(player.picker, columns, height // 2)
            body = picker_page(player.picker, player.theme, ink, columns, max(1, height + 2 - len(bars)))
        elif player.shows_help:
            body, keys = self._help(columns, height)
            bars = self._bars(columns, height // 2, keys)
        else:
            body = self._body(columns, rows)
            bars = editing_lines(player, columns) if rows >= _MIN_ROWS_FOR_TITLE else []
            bars += self._bars(columns, height // 2, key_hints(player, columns - 1))
        if player.prompt:
            bars = prompt_lines(player.prompt, player.theme, ink, columns, height + 2)
        blank = [Span(" " * columns, player.theme.text, player.theme.background)]
        body += [blank] * (height - len(body))
        title, *bars = (ink.fit(bar, columns) for bar in (title_line(player, ink, columns), *bars))
        # Bars that take more than their two lines cover the foot of the body.
        return [title, *body[: max(0, height + 2 - len(bars))], *bars][-rows:]

    def _help(self, columns: int, rows: int) -> tuple[list[Line], str]:
        """The lines of the help that are in view, and the keys that apply to them."""
        page = help_page(self._listed, self._player.theme, self._ink, columns)
        self.help_offset = max(0, min(self.help_offset, len(page) - rows))
        keys = "Esc Close" + "  Up/Down Scroll" * (len(page) > rows) + "  / Search"
        return page[self.help_offset :][:rows], keys

    def _body(self, columns: int, screen_rows: int) -> list[Line]:
        """The picture, with whatever lies over it, and the hint below it."""
        player, ink, rows = self._player, self._ink, self.picture_rows(screen_rows)
        if not player.is_busy:
            self._draw_picture(columns, rows)
        paragraphs = player.notes if player.shows_notes else player.findings
        notes = notes_page(paragraphs, player.theme, ink, columns)[:rows]
        # A picture kept while the engine is busy may be from before a resize.
        picture = [line[:columns] for line in self._picture[:rows]]
        if player.shows_palette:
            picture = self._palette.laid_over(picture, player, ink, columns)
        hint = (
            hint_lines(player.theme, columns) if rows < _body_rows(screen_rows) and not player.prompt else []
        )
        return notes + picture[len(notes) :] + [ink.fit(line, columns) for line in hint]

    def _draw_picture(self, columns: int, rows: int) -> None:
        player, editor, look_ahead = self._player, self._player.editor, self._player.look_ahead
        picture = Picture(player.camera, player.theme, columns, rows)
        for rect in filter(
            None, (editor.selection, editor.floating_rect if editor.backdrop is None else None)
        ):
            picture.add_selection(rect)
        if self._ink.has_color:
            picture.add_look_ahead(look_ahead.envelope, look_ahead.future)
        if player.border is not None:
            picture.add_border(player.border)
        picture.add_cells(player.pattern if editor.backdrop is None else editor.backdrop)
        if player.shows_palette:
            camera = player.camera
            picture.add_cursor(camera.cell_at((camera.width // 2, camera.height // 2)))
        if editor.floating is not None:
            picture.add_floating(editor.floating)
        self._picture, self._drawn = picture.lines(has_color=self._ink.has_color), picture

    def _picker_bars(self, picker: Picker, columns: int, most_rows: int) -> list[Line]:
        theme, room = self._player.theme, columns - len(_FILTER)
        field = field_line(picker.filter, picker.cursor, picker.anchor, theme, self._ink, room)
        footer = self._footer(columns, most_rows, picker.hint)
        return [[Span(_FILTER, theme.text, theme.panel), *field], *footer]

    def _bars(self, columns: int, most_rows: int, keys: str) -> list[Line]:
        status = status_lines(self._player, self._drawn.scale if self._drawn else "", columns, most_rows)
        return status + self._footer(columns, most_rows, keys)

    def _footer(self, columns: int, most_rows: int, keys: str) -> list[Line]:
        player, theme = self._player, self._player.theme
        if error := (player.picker and player.picker.error) or (player.has_error and player.message):
            text, color = f"Error: {error}", theme.warning
        elif player.message:
            text, color = player.message, theme.text
        else:
            text, color = (player.offer, theme.warning) if player.offer else (keys, theme.accent)
        return paragraph(text, color, theme, columns, most_rows)
