"""A text as rows. A place in it counts the characters that come before."""

import functools
import itertools
import re
from bisect import bisect_right


class Rows:
    """A text's lines, broken after a space where they would be longer than `columns`."""

    def __init__(self, text: str, columns: int) -> None:
        self._rows = re.findall(rf".{{0,{columns}}}\n|.{{0,{columns - 1}}} |.{{{columns}}}", text + "\n")
        self._starts = list(itertools.accumulate(map(len, self._rows), initial=0))

    def __len__(self) -> int:
        return len(self._rows)

    def text(self, row: int) -> str:
        return str(self._rows[row]).removesuffix("\n")

    def locate(self, place: int) -> tuple[int, int]:
        """The row and the column of a place."""
        row = bisect_right(self._starts, place) - 1
        return row, place - self._starts[row]

    def place(self, row: int, column: int) -> int:
        """The place that is nearest to a row and a column."""
        row = max(0, min(row, len(self) - 1))
        return self._starts[row] + max(0, min(column, len(self._rows[row]) - 1))


rows_of = functools.lru_cache(4)(Rows)
"""As `Rows`, without breaking a long text again for each frame."""
