"""The engine: a store under its memory cap, the stepping methods, and the choice between them."""

from hashlife.engine._engine import Engine, default_engine

__all__ = ["Engine", "default_engine"]
