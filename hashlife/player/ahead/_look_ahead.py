"""The look-ahead."""

from hashlife.pattern import Pattern
from hashlife.player._messages import Messages
from hashlife.player.editing._editor import Editor
from hashlife.player.time._timeline import Timeline


class LookAhead:
    def __init__(self, timeline: Timeline, editor: Editor, messages: Messages) -> None:
        self.future: Pattern | None = None

    def take_over(self, other: "LookAhead") -> None:
        """Take the settings that belong to the window from the tab that is being left."""

    @property
    def is_active(self) -> bool:
        return False

    def update(self) -> None:
        """Take in what has been worked out, and start on what is wanted."""

    def wait(self) -> None:
        """Block until the work is done."""

    def dismiss(self) -> None:
        """Cancel the work, and drop its result."""

    def close(self) -> None:
        """Cancel the work, and wait for it to end."""
