"""Carrying out a command. How it is treated follows from its `Behaviour` alone."""

from hashlife.player._session import Session
from hashlife.player.commands._command import Behaviour


def start(session: Session, behaviour: Behaviour) -> None:
    """Carry out a command now, or in its turn if it reads cells and the engine is collecting."""
    if not behaviour.keeps_boxes_open and behaviour.when(session):
        session.close_boxes()
    if behaviour.reads_cells:
        session.soon(lambda: _carry_out(session, behaviour))
    else:
        _carry_out(session, behaviour)


def _carry_out(session: Session, behaviour: Behaviour) -> None:
    if behaviour.when(session):
        with session.messages.reporting_errors():
            behaviour.action(session)
            session.tab.track_pattern()
        if session.box:
            session.panels.discard("help")
