"""Data whose columns or fields have names: tables, record arrays and labelled arrays."""

from collections import Counter
from typing import Any

import numpy as np

from membridge._errors import UsageError


def _column_names(value: Any) -> list[Any] | None:
    """Of an Arrow, pandas or Polars table."""
    for attribute in ("column_names", "columns"):
        if hasattr(type(value), attribute):
            return list(getattr(value, attribute))
    return None


def columns(value: Any) -> list[Any] | None:
    """None if `value` is no table."""
    if (names := _column_names(value)) is None:
        return None
    if hasattr(value, "iloc"):  # Its names may repeat.
        return [column for _, column in value.items()]
    return [value[name] for name in names]


def as_list(column: Any) -> list[Any]:
    if hasattr(column, "iloc"):
        column = column.dropna().astype(object)
    return column.to_pylist() if hasattr(column, "to_pylist") else column.to_list()


def names_of(value: Any) -> list[Any] | None:
    """What tells apart the numbers in one row. None if only their positions do."""
    if isinstance(value, np.ndarray):
        return None if value.dtype.names is None else list(value.dtype.names)
    if hasattr(type(value), "dims") and hasattr(value, "indexes"):  # xarray's.
        return [(axis, *value.indexes.get(axis, ())) for axis in value.dims[1:]] or None
    return _column_names(value)


def in_order(value: Any, names: list[Any] | None, who: str) -> Any:
    """`value` with its columns in the order of `names`, which are those of earlier data."""
    if (own := names_of(value)) == names:
        return value
    can_reorder = isinstance(value, np.ndarray) or _column_names(value) is not None
    if own and names and can_reorder and Counter(own) == Counter(set(own)) == Counter(names):
        if isinstance(value, np.ndarray):
            picked = value[names]  # A view, with each field still at its old offset.
            return picked.astype([(name, value.dtype[name]) for name in names])
        if hasattr(value, "iloc"):
            return value.iloc[:, [own.index(name) for name in names]]
        return value.select(names)
    raise UsageError(
        f"{who} has {_shown(own)}, and earlier data has {_shown(names)}, so they cannot be "
        "matched by name. Give all of them the same columns, each named once."
    )


def _shown(names: list[Any] | None) -> str:
    return "no column names" if names is None else f"the columns {names}"
