"""Markdown tables. The template lists a table's columns, and a column that no row fills is left out."""

from collections.abc import Callable
from typing import NamedTuple

from report.comparisons import PEERS, speed
from report.formatting import in_unit, label, ratio

_PEER_NAMES = {"dense": "the dense stepper"}


class Column(NamedTuple):
    heading: str
    value: Callable  # of a row, and None if the row has none
    show: Callable = str
    is_text: bool = False


def text(heading, key, show=str):
    return [Column(heading, lambda row: row.get(key), show, is_text=True)]


def figure(heading, key, show):
    return [Column(heading, lambda row: row.get(key), show)]


def measured(heading, key, unit):
    return figure(f"{heading} ({unit})", key, lambda value: in_unit(value, unit))


def each_contender(rows, unit, *, cores):
    """A column of times for each contender, ours first, or of memory if the unit is "MiB"."""
    quantity = "mebibytes" if unit == "MiB" else "seconds"
    contenders = dict.fromkeys(contender for row in rows for contender in row[quantity])
    return [
        Column(
            f"{label(contender, cores)} ({unit})",
            lambda row, contender=contender: row[quantity].get(contender),
            lambda value: in_unit(value, unit),
        )
        for contender in sorted(contenders, key=lambda contender: contender in PEERS)
    ]


def times_as_fast(*peers):
    return [
        Column(
            f"Times as fast as {_PEER_NAMES.get(peer, peer)}", lambda row, peer=peer: speed(row, peer), ratio
        )
        for peer in peers
    ]


def table(rows, *groups):
    """The rows as a table, with the columns of each group in turn."""
    columns = [
        column for group in groups for column in group if any(column.value(row) is not None for row in rows)
    ]
    lines = [
        [column.heading for column in columns],
        ["---" if column.is_text else "---:" for column in columns],
        *([_cell(column, row) for column in columns] for row in rows),
    ]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _cell(column, row):
    value = column.value(row)
    return "–" if value is None else column.show(value)
