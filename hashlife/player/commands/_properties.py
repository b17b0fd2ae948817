"""The commands that change a pattern's rule and its notes."""

from pathlib import Path

import attrs

from hashlife.player._session import Session
from hashlife.player._tab import Tab
from hashlife.player.boxes._prompt import Choice, Field
from hashlife.player.commands._command import command
from hashlife.player.undo._history import Content


def _ask_rule(session: Session) -> None:
    from hashlife.rules._known import known_rules

    tab = session.tab
    present, path = str(tab.pattern.rule), tab.timeline.moment.document.path
    known = known_rules([Path(path).parent] if path else [])
    rules = [Choice(text=name, label=name, detail=words) for name, words in known.items()]

    def change(text: str) -> None:
        if text != present and tab.editor.change_rule(text):
            tab.navigator.start_fitting(tab.pattern)

    def accept(text: str) -> None:
        if tab.is_busy:
            session.soon(lambda: change(text))
        else:
            change(text)  # so that a mistake stays in the box

    hint = f"Now {present}. Type a name, B36/S23, or B3/S23:T100,100 for a wrapped grid."
    session.prompt_box.ask("Rule", hint, accept, text=present, choices=lambda text: _matching(rules, text))


def _matching(rules: list[Choice], text: str) -> list[Choice]:
    """The rules whose names start with the text, and then those that have it anywhere."""
    wanted = text.strip().lower()
    found = [rule for rule in rules if wanted in f"{rule.label} {rule.detail}".lower()]
    return sorted(
        found, key=lambda rule: (not rule.label.lower().startswith(wanted), wanted not in rule.label.lower())
    )


def _ask_notes(session: Session) -> None:
    tab = session.tab
    pattern, document = tab.pattern, tab.timeline.moment.document
    own_name = "" if document.has_borrowed_name else pattern.name
    before = own_name, pattern.author, "\n".join(pattern.comments)

    def accept(name: str, author: str, comments: str) -> None:
        if (name, author, comments) != before:
            document.has_borrowed_name &= not name.strip()
            name = pattern.name if document.has_borrowed_name else name.strip()
            lines = comments.rstrip().split("\n") if comments.strip() else []
            _change_notes(tab, name, author.strip(), lines)
            session.panels.add("notes")

    session.prompt_box.ask_for_several(
        "Notes",
        "Tab goes to the next field, and Ctrl+S or Ctrl+Enter keeps the changes.",
        accept,
        Field(label="Name", text=before[0]),
        Field(label="Author", text=before[1]),
        Field(label="Comments", text=before[2], is_multiline=True),
    )


def _change_notes(tab: Tab, name: str, author: str, comments: list[str]) -> None:
    """Give these notes to every generation, before and after the one on show, as one undo step."""
    moment = tab.timeline.moment
    pattern, *rest = (
        each.replace(name=name, author=author, comments=comments)
        for each in (moment.pattern, *moment.keyframes)
    )
    keyframes = tuple(rest)
    tab.timeline.revise(
        attrs.evolve(
            moment, pattern=pattern, keyframes=keyframes, content=Content(keyframes), selections=None
        )
    )


PROPERTY_COMMANDS = (
    command("Edit", "rule", "Rule", "r", "Change the rule", _ask_rule, reads_cells=True),
    command(
        "Edit", "edit_notes", "Edit notes", "I", "Edit the pattern's name, author and comments", _ask_notes
    ),
)
