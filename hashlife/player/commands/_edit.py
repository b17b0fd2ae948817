"""The commands that change cells, and those that choose a tool."""

from functools import partial

from hashlife.player._session import Session
from hashlife.player.commands._command import Command, command
from hashlife.player.editing._cells import spanning
from hashlife.player.protocols._editor import Tool

_MAX_LINE_LENGTH = 2**17  # longer than any box takes; the clipboard may hold many megabytes

_edit = partial(command, "Edit", reads_cells=True)


def paste(session: Session, text: str) -> None:
    """Type text into the prompt or the picker if one is open, or else start placing it as cells."""
    editor, pointer = session.tab.editor, session.pointer

    def start() -> None:
        editor.start_paste(text)
        editor.float_to(session.aim(pointer))

    if box := session.box:
        box.type(text[:_MAX_LINE_LENGTH])
    else:
        session.soon(start)


def has_selection(session: Session) -> bool:
    return session.tab.editor.selection is not None


def _choose(session: Session, tool: Tool) -> None:
    session.tab.editor.choose(tool)
    if tool in ("draw", "line") and session.tab.pattern.rule.states > 2:
        session.panels.add("palette")


def _clear(session: Session) -> None:
    session.tab.opening.open_empty()
    _choose(session, "draw")
    session.messages.say("Drag to draw cells, then Run. Z undoes.")


def _copy(session: Session, *, cut: bool = False) -> None:
    session.copy_text(session.tab.editor.copy())
    session.messages.say("Cut" if cut else "Copied")
    if cut:
        session.tab.editor.selector.delete()


def _fill_randomly(session: Session) -> None:
    camera = session.tab.navigator.camera
    corners = (camera.width // 4, camera.height // 4), (camera.width * 3 // 4, camera.height * 3 // 4)
    session.tab.editor.fill_randomly(spanning(*map(camera.cell_at, corners)))


def _turn(name: str, label: str, key: str, help: str, transform: str) -> Command:
    def has_cells(session: Session) -> object:
        return session.tab.pattern or session.tab.editor.floating

    return _edit(name, label, key, help, lambda session: session.tab.editor.turn(transform), when=has_cells)


def _tool(tool: Tool, key: str, help: str) -> Command:
    def is_chosen(session: Session) -> bool:
        return session.tab.editor.tool == tool

    choose = partial(_choose, tool=tool)
    return command("Tools", tool, tool.title(), key, help, choose, on=is_chosen, needs="mouse")


# fmt: off
EDIT_COMMANDS = (
    _edit("clear", "Clear", "ctrl+n", "Clear all, to draw your own",
          _clear, when=lambda session: session.tab.pattern or session.tab.pattern.generation, toolbar=True),
    _edit("undo", "Undo", "z ctrl+z", "Undo an edit or a run",
          lambda session: session.tab.undo(), when=lambda session: session.tab.timeline.history.past),
    _edit("redo", "Redo", "Z ctrl+shift+z ctrl+y", "Redo",
          lambda session: session.tab.redo(), when=lambda session: session.tab.timeline.history.future),
    _edit("cut", "Cut", "ctrl+x", "Cut", partial(_copy, cut=True), when=has_selection, needs="clipboard"),
    _edit("copy", "Copy", "ctrl+c", "Copy as RLE", _copy, when=has_selection, needs="clipboard"),
    _edit("paste", "Paste", "ctrl+v v", "Paste",
          lambda session: paste(session, session.pasted_text()),
          needs="clipboard", works_while_typing=True, keeps_boxes_open=True),
    _edit("select_all", "Select all", "a ctrl+a", "Select all",
          lambda session: session.tab.editor.select_all(), when=lambda session: session.tab.pattern),
    _edit("deselect", "Deselect", "k", "Deselect",
          lambda session: session.tab.editor.select(None), when=has_selection),
    _edit("delete", "Delete", "delete", "Clear the selection",
          lambda session: session.tab.editor.selector.delete(), when=has_selection),
    _edit("random_fill", "Random", "ctrl+5 5", "Fill at random", _fill_randomly),
    _turn("flip_x", "Mirror", "x", "Flip left to right", "flip_x"),
    _turn("flip_y", "Flip", "y", "Flip top to bottom", "flip_y"),
    _turn("rotate_right", "Turn right", ">", "Rotate clockwise", "rotate90"),
    _turn("rotate_left", "Turn left", "<", "Rotate anticlockwise", "rotate270"),
)

TOOL_COMMANDS = (
    _tool("draw", "f2", "Draw cells"),
    _tool("erase", "f3", "Erase cells"),
    _tool("select", "f4", "Select a rectangle, or click an object"),
    _tool("move", "f5", "Drag the view, or the selection"),
    _tool("line", "f6", "Draw straight lines"),
)
# fmt: on
