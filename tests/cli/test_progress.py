import io
import sys

from hashlife.cli import _progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_no_bar_unless_on_a_terminal(monkeypatch):
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    with _progress.progress_bar("Work") as progress:
        assert progress is None


def test_the_bar_waits_and_is_erased(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    monkeypatch.setattr(_progress, "_QUIET_SECONDS", 3600)
    with _progress.progress_bar("Work") as progress:
        progress(0.1)
        assert terminal.getvalue() == ""
        monkeypatch.setattr(_progress, "_QUIET_SECONDS", 0)
        progress(0.25)
        assert "Work  25%" in terminal.getvalue()
    assert terminal.getvalue().split("\r")[-2].isspace()
