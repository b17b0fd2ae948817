"""Finding what installed packages register, without importing any of it."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


def entry_points_in(group: str) -> tuple[dict[str, EntryPoint], list[str]]:
    """The group's entry points by name, and the packages whose entry points cannot be read."""
    from importlib.metadata import distributions

    entries: dict[str, EntryPoint] = {}
    unreadable = []
    # `entry_points()` would fail as a whole on one package's malformed list.
    for package in distributions():
        try:
            for entry in package.entry_points.select(group=group):
                entries.setdefault(entry.name, entry)  # as with imports, the first on the path wins
        except (OSError, TypeError, ValueError):
            unreadable.append(package.name)
    return entries, unreadable
