"""The `terminal` frontend: cells as half blocks or Braille dots, in any terminal and over ssh."""

from hashlife_terminal._launch import run

__all__ = ["run"]
