"""The commands that change a pattern's rule and its notes."""

from hashlife.player._session import Session
from hashlife.player.commands._command import command


def _ask_rule(session: Session) -> None:
    tab = session.tab

    def change(text: str) -> None:
        if tab.editor.change_rule(text):
            tab.navigator.start_fitting(tab.pattern)

    def accept(text: str) -> None:
        if tab.is_busy:
            session.soon(lambda: change(text))
        else:
            change(text)  # so that a mistake stays in the box

    hint = f"Now {tab.pattern.rule}. Such as B36/S23, LifeHistory, or B3/S23:T100,100 for a wrapped grid."
    session.prompt_box.ask("Rule", hint, accept)


PROPERTY_COMMANDS = (command("Edit", "rule", "Rule", "r", "Change the rule", _ask_rule, reads_cells=True),)
