"""The window: a frontend for hashlife, drawn with pyglet. It uses only hashlife's public names."""

from hashlife_viewer._launch import run

__all__ = ["run"]
