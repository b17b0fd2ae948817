"""What Escape does outside a box."""

from hashlife.player._session import Session
from hashlife.player.commands._hint import toggle_hint
from hashlife.player.commands._time import is_moving, stop


def escape(session: Session) -> None:
    """Put an end to one thing, the most pressing first."""
    tab = session.tab
    if panel := next((panel for panel in ("help", "notes") if panel in session.panels), None):
        session.panels.remove(panel)
    elif tab.editor.interrupt():
        return
    elif tab.inserting.is_active:
        tab.inserting.cancel()
    elif tab.plugin.label:
        tab.plugin.cancel()
    elif tab.findings.lines:
        tab.findings.dismiss()
    elif tab.editor.floating is not None:
        tab.editor.cancel_paste()
    elif is_moving(session):
        stop(session)
    elif tab.editor.selection:
        session.soon(lambda: tab.editor.select(None))
    elif "palette" in session.panels:
        session.panels.remove("palette")
    elif session.offer.text:
        session.offer.dismiss()
    elif "hint" in session.panels:
        toggle_hint(session)
