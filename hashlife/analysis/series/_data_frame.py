"""A series in pandas, which is an optional extra and is imported only here."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from hashlife._support.errors import MissingExtraError

if TYPE_CHECKING:
    from pandas import DataFrame

_INT64 = range(-(2**63), 2**63)


def data_frame(columns: Mapping[str, Sequence[int | None]]) -> "DataFrame":
    """A DataFrame of these columns, in which None is a gap. Raises MissingExtraError without pandas."""
    try:
        import pandas as pd
    except ImportError as error:
        raise MissingExtraError(f"a data frame needs pandas: pip install pandas ({error})") from None
    return pd.DataFrame({name: pd.Series(values, dtype=_dtype(values)) for name, values in columns.items()})


def _dtype(values: Sequence[int | None]) -> str:
    """A type that holds them all exactly. Left to itself, pandas takes floats for a column with a gap."""
    if not all(value in _INT64 for value in values if value is not None):
        return "object"
    return "Int64" if None in values else "int64"
