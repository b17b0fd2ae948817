"""The lines above and below the picture: the title or the tabs, the status, and the keys that apply."""

from decimal import Decimal

from hashlife import Rect
from hashlife.player import COMMANDS, LookAhead, Player, TabEntry
from hashlife_terminal.drawing._ink import Ink, Line, Span
from hashlife_terminal.drawing._layout import around, paragraph
from hashlife_terminal.input._keys import key_caption

_COMMANDS = {command.name: command for command in COMMANDS}
_MIN_COLUMNS_FOR_WORDS = 50
_SHORT_LABELS = {"Generation": "Gen", "Population": "Pop"}
_MIN_TAB_COLUMNS = 12
_GAP = "  "

_PLAYING = ("go_to", "patterns", "fit", "find_command", "back", "reset")
_PASTING = ("paste_mode", "rotate_right", "flip_x", "advance_selection")
_SELECTING = ("run", "advance_selection", "cut", "shrink_selection", "delete")
_DRAWING = ("next_state", "name_state", "pick_state")


def title_line(player: Player, ink: Ink, columns: int) -> Line:
    theme = player.theme
    if player.picker:
        return [Span(f" {player.picker.title}", theme.text, theme.panel)]
    state = " running " if player.is_running else " paused "
    if player.progress is not None:
        state = f" working {player.progress:.0%} "
    room = max(0, columns - len(state))
    if len(player.tabs.entries) > 1:
        left = _tabs(player, ink, room)
    else:
        left = [Span(f" {player.title.rpartition(' - generation ')[0]}", theme.text, theme.panel)]
    color = theme.accent if player.is_running else theme.muted
    return [*ink.fit(left, room), Span(state, color, theme.panel)]


def _tabs(player: Player, ink: Ink, columns: int) -> Line:
    """The tabs round the one on show, which is in brackets. If some do not fit, a count comes first."""
    theme, entries, current = player.theme, player.tabs.entries, player.tabs.index
    needed = sum(min(_MIN_TAB_COLUMNS, _tab_columns(entry, ink)) for entry in entries)
    place = f" {current + 1}/{len(entries)} " if needed > columns else ""
    columns -= len(place)
    count = max(1, columns // _MIN_TAB_COLUMNS) if place else len(entries)
    widths = {index: _tab_columns(entries[index], ink) for index in around(current, len(entries), count)}
    # Short names leave their share of the room to the long ones.
    for done, index in enumerate(sorted(widths, key=widths.__getitem__)):
        widths[index] = min(widths[index], columns // (len(widths) - done))
        columns -= widths[index]
    line = [Span(place, theme.muted, theme.panel)]
    for index, width in widths.items():
        entry, (left, right) = entries[index], "[]" if index == current else "  "
        color = theme.warning if entry.has_error else theme.accent if index == current else theme.muted
        name = ink.shortened(entry.name, width - 2 - len(_marks(entry)))
        line.append(Span(f"{left}{name}{_marks(entry)}{right}", color, theme.panel))
    return line


def _tab_columns(entry: TabEntry, ink: Ink) -> int:
    return ink.length(entry.name + _marks(entry)) + 2


def _marks(entry: TabEntry) -> str:
    return "*" * entry.has_unsaved_edits + "~" * entry.is_working + "!" * entry.has_error


def status_lines(player: Player, scale: str, columns: int, most_rows: int) -> list[Line]:
    """As much of the status as fits on a line, after any exact numbers that need more."""
    status = player.status(max_digits=max(9, min(30, columns // 4))) | {"Scale": scale}
    counts = {label: status.pop(label) for label in _SHORT_LABELS}
    if columns < _MIN_COLUMNS_FOR_WORDS:
        counts = {_SHORT_LABELS[label]: value for label, value in counts.items()}
    step = f"2^{player.timeline.step_log2}"
    rest = status if step in status["Speed"] else {"Step": step} | status
    texts = [f"{label} {value}" for label, value in counts.items()]
    if not _COMMANDS["exact_numbers"].is_on(player) or len(_GAP.join(texts)) + 2 <= columns:
        return [_labelled(counts | rest, player, columns)]
    theme = player.theme
    lines = [line for text in texts for line in paragraph(text, theme.text, theme, columns, most_rows)]
    return [*lines, _labelled(rest, player, columns)]


def editing_lines(player: Player, columns: int) -> list[Line]:
    """What is selected or being pasted, and what the look-ahead makes of it. With neither there are none."""
    editor, look_ahead, theme = player.editor, player.look_ahead, player.theme
    values = {}
    if editor.floating_rect and editor.backdrop is None:
        values = {"Paste": _size(editor.floating_rect), "Mode": editor.paste_mode}
    elif editor.selection:
        values = {"Selection": _size(editor.selection)}
    if not (look_ahead.shows_envelope or (look_ahead.is_on and look_ahead.is_placing)):
        return [_labelled(values, player, columns)] if values else []
    values["Ahead"] = _brief(look_ahead.generations) + _outcome(look_ahead, columns)
    note = paragraph(look_ahead.note, theme.warning, theme, columns, 2) if look_ahead.note else []
    return [*note, _labelled(values, player, columns)]


def _outcome(look_ahead: LookAhead, columns: int) -> str:
    if look_ahead.progress is not None:
        return f": {look_ahead.progress:.0%} done"
    if look_ahead.future is not None:
        word = "pop" if columns < _MIN_COLUMNS_FOR_WORDS else "population"
        return f": {word} {_brief(look_ahead.future.population)}"
    if look_ahead.envelope is not None:
        return f": {_brief(look_ahead.envelope.population)} cells used"
    return ""


def _size(rect: Rect) -> str:
    return f"{_brief(rect.width)}x{_brief(rect.height)}"


def _brief(number: int) -> str:
    return f"{number:,}" if number < 10**7 else f"{Decimal(number):.1e}".replace("+", "")


def _labelled(values: dict[str, str], player: Player, columns: int) -> Line:
    """The first value, and as many more as fit, each after its label."""
    theme = player.theme
    line: Line = []
    for label, value in values.items():
        field = [Span(f" {label} ", theme.muted, theme.panel), Span(f"{value} ", theme.text, theme.panel)]
        if line and sum(len(span.text) for span in line + field) > columns + 1:
            break
        line += field
    return [*line[:-1], line[-1]._replace(text=line[-1].text.rstrip())]


def key_hints(player: Player, columns: int) -> str:
    """As many of the keys that make sense now as fit. The way out always stays."""
    power = player.timeline.step_log2
    # Once there are two sizes of step, each key says its own.
    labels = {"next_generation": "Step 1", "next_step": f"Step 2^{power}"} if power else {}

    def available(*names: str) -> list[str]:
        commands = (_COMMANDS[name] for name in names if _COMMANDS[name].is_available(player))
        return [f"{key_caption(each)} {labels.get(each.name, each.label)}" for each in commands]

    if player.editor.floating is not None:
        hints, always = ["Enter Place", "Arrows Nudge", *available(*_PASTING)], ["Esc Cancel"]
    elif player.editor.selection and not player.is_running:
        hints, always = ["Arrows Nudge", *available(*_SELECTING)], ["Esc Deselect", "H Help"]
    elif player.shows_palette:
        hints, always = ["Arrows Move", ". Draw", *available(*_DRAWING)], ["Esc Close"]
    else:
        steps = list(labels) or ["next_generation"]
        hints, always = available("run", "stop", *steps, *_PLAYING), ["H Help", "Q Quit"]
        if player.editor.tool != "move":
            hints.insert(1, f"F5 End {player.editor.tool}")
    while hints and len(_GAP.join(hints + always)) > columns:
        hints.pop()
    return _GAP.join(hints + always)
