"""The plugin's command that is at work on a tab: its questions, and the edit that it makes."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from hashlife._support.errors import ArgumentError, HashlifeError
from hashlife._support.text import cause_of, printable
from hashlife.player._messages import Messages
from hashlife.player._tasks import Task
from hashlife.player.boxes._prompt import PromptBox
from hashlife.player.editing._editor import Editor
from hashlife.player.plugins._context import Question
from hashlife.player.time._timeline import Timeline
from hashlife.rules import phase_at

if TYPE_CHECKING:
    from hashlife.pattern import Pattern
    from hashlife.player.plugins._finding import Plugin
    from hashlife.player.plugins._process import Process, Result


class RunningPlugin:
    """At most one command at a time. It is either at work, or has a question for the user."""

    def __init__(self, timeline: Timeline, editor: Editor, messages: Messages) -> None:
        self.label = ""
        self._timeline, self._editor, self._messages = timeline, editor, messages
        self._box = PromptBox()
        self._process: Process | None = None
        self._task: Task[Question | Result] | None = None
        self._question: Question | None = None
        """One that waits for the box to be free."""

    @property
    def is_active(self) -> bool:
        return self._task is not None

    def start(self, plugin: Plugin, box: PromptBox) -> None:
        from hashlife.player.plugins._process import Process  # slow to import, and seldom needed

        if self._process:
            raise ArgumentError(f"{self.label} is still at work. Esc cancels it")
        self._timeline.stop()
        self._process = Process(plugin, self._timeline.pattern, self._editor.selection)
        self.label, self._box, self._task = plugin.label, box, Task("plugin", self._process.begin)
        self._messages.say(self._notice)

    def update(self, *, may_ask: bool = True) -> None:
        if self._task and self._task.is_done:
            self._take(self._task)
        if self._process is None:
            return
        prompt = self._box.prompt
        if self._task:
            if not self._messages.text:
                self._messages.say(self._notice)
        elif self._question:
            if prompt is None and may_ask:
                self._ask(self._question, self._process)
        elif prompt is None or not prompt.label.startswith(f"{self.label}: "):
            self.cancel()

    def wait(self) -> None:
        """Block until the command is done, or has a question."""
        if self._task:
            self._task.join()
        self.update()

    def cancel(self) -> None:
        label = self.label
        self.dismiss()
        self._messages.add(f"{label} was cancelled")

    def dismiss(self) -> None:
        if self._process:
            self._messages.withdraw(self._notice)
            self._process.end()
        self.label, self._process, self._task, self._question = "", None, None, None

    @property
    def _notice(self) -> str:
        return f"{self.label} is at work. Esc cancels."

    def _ask(self, question: Question, process: Process) -> None:
        def accept(text: str) -> None:
            if process is self._process:
                self._task = Task("plugin", lambda: process.answer(text))

        self._question = None
        self._messages.withdraw(self._notice)
        label, text = f"{self.label}: {printable(question.label)}", printable(question.text)
        self._box.ask(label, "Enter goes on, and Esc cancels.", accept, text=text)
        assert self._box.prompt is not None
        self._box.prompt = attrs.evolve(self._box.prompt, error=printable(question.error))

    def _take(self, task: Task[Question | Result]) -> None:
        assert self._process is not None
        label, given, self._task = self.label, self._process.pattern, None
        try:
            reply = task.result()
            if isinstance(reply, Question):
                self._question = reply
                return
            self.dismiss()
            is_edit = reply.pattern is not None and self._edit(given, reply.pattern)
        except Exception as error:
            self.dismiss()
            raise HashlifeError(f"the command {label} failed: {cause_of(error)}") from None
        done = f"{label} is done. Z undoes it." if is_edit else f"{label} changed nothing"
        self._messages.add(printable(reply.message) or done)

    def _edit(self, given: Pattern, made: Pattern) -> bool:
        """Whether anything changed, once the pattern on show has the cells and the rule of `made`."""
        shown = self._timeline.pattern
        if shown.generation != given.generation or shown != given:
            raise ArgumentError("the pattern was changed meanwhile, so its edit was not made")
        if phase_at(made.rule, made.generation) != phase_at(made.rule, shown.generation):
            raise ArgumentError("under a B0 rule, an odd generation cannot take the place of an even one")
        notes = {name: getattr(shown, name) for name in ("generation", "name", "author", "comments")}
        self._editor.replace(made.replace(**notes))
        return self._timeline.pattern is not shown
