"""Finding the columns in the data given to `batches`, and keeping their examples in step."""

import itertools
import re
from collections.abc import Mapping, Sequence, Sized
from typing import Any

import numpy as np

from membridge._arrays import trees
from membridge._data.columns import (
    ArrayColumn,
    Column,
    DiskColumn,
    ListColumn,
    StoreColumn,
    TableColumn,
)
from membridge._data.convert import on_host
from membridge._data.store import Store
from membridge._errors import UsageError


def find_columns(data: Any) -> tuple[Any, list[Column]]:
    """`data` with a `Column` in place of each array, list and store, and those columns."""
    columns: list[Column] = []
    by_position: list[Column] = []

    def visit(value: Any, path: trees.Path) -> Any:
        name = trees.describe("data", path)
        given = value
        if (store := _first_store(columns)) is not None:
            value = _in_order_of_store(name, value, store)
        node = None if isinstance(value, Store | list) else trees.open_node(value)
        if node is not None:
            pairs = zip(node.keys, node.children, strict=True)
            return node.rebuild([visit(child, (*path, key)) for key, child in pairs])
        if value is None and path:
            return None
        columns.append(_column(name, value, columns))
        if value is given and not isinstance(value, Store):
            by_position.append(columns[-1])
        return columns[-1]

    if isinstance(data, list):
        _refuse_list_of_columns(data)
    with trees.explaining_depth(data, "data"):
        tree = visit(data, ())
    if not columns:
        raise UsageError("data holds no arrays to make batches from.")
    for column in columns:
        if column.count != columns[0].count:
            raise UsageError(
                f"{column.name} has {column.count} examples and {columns[0].name} has "
                f"{columns[0].count}. All parts of data must have as many."
            )
    if by_position and (store := _first_store(columns)) is not None:
        _refuse_ambiguous_order(store, by_position)
    return tree, columns


def _column(name: str, value: Any, earlier: list[Column]) -> Column:
    if isinstance(value, Store):
        return StoreColumn(name, value, _names_in_step(name, value, earlier))
    values, restore = on_host(value)
    shape = getattr(values, "shape", None)
    if shape == () or isinstance(values, str | bytes) or not hasattr(values, "__getitem__"):
        raise UsageError(
            f"{name} is {'a scalar' if shape == () else 'of type ' + type(value).__name__}, and "
            "batches() needs one entry for each example: an array, a list or a Store. "
            "To pair a dict of labels with a store, put the store first and key the dict by the "
            "names of the store. For a stream of batches, use rebatch()."
        )
    if isinstance(values, np.ndarray):
        if values.dtype == object and values.ndim == 1:
            return ListColumn(name, values, len(values))
        return ArrayColumn(name, values, restore)
    if shape is not None:
        return (TableColumn if hasattr(values, "iloc") else DiskColumn)(name, values, shape[0])
    if not isinstance(values, Sized):
        raise UsageError(f"{name} has no length. For a stream of batches, use rebatch().")
    return ListColumn(name, values, len(values))


def _first_store(columns: list[Column]) -> StoreColumn | None:
    return next((column for column in columns if isinstance(column, StoreColumn)), None)


def _names_of(value: Any) -> list[Any]:
    """A mapping's keys, with integers as `membridge pack` writes them, or a table's index."""
    if isinstance(value, Mapping) and not isinstance(value, Store):
        return [str(key) if isinstance(key, int | np.integer) else key for key in value]
    return list(value.index) if hasattr(value, "iloc") else []


def _in_order_of_store(name: str, value: Any, store: StoreColumn) -> Any:
    """What carries the store's names, such as its labels, in the store's order. The rest stays."""
    rows: dict[str, int] = {}
    for row, key in enumerate(_names_of(value)):
        if key in store.values and rows.setdefault(key, row) != row:
            raise UsageError(f"{name} is paired with {store.name} by name, and has {key!r} twice.")
    if not rows:
        return value
    if missing := [key for key in store.names if key not in rows]:
        raise UsageError(
            f"{name} lacks {len(missing)} of the names in {store.name}, such as {missing[0]!r}."
        )
    order = [rows[key] for key in store.names]
    if not isinstance(value, Mapping):
        return value.iloc[order]
    values = list(value.values())
    return [values[row] for row in order]


def _refuse_tables_in_another_order(name: str, store: Store, earlier: list[Column]) -> None:
    for column in earlier:
        keys = _names_of(column.values)
        if any(key in store for key in keys) and tuple(keys) != store.names:
            raise UsageError(
                f"{column.name} has the names of {name} in another order. To pair them by name, "
                "put the store first."
            )


def _names_in_step(name: str, store: Store, earlier: list[Column]) -> tuple[str, ...]:
    """Stores are paired by name, in the first one's order."""
    if (first := _first_store(earlier)) is None:
        _refuse_tables_in_another_order(name, store, earlier)
        return store.names
    if odd := set(first.names).symmetric_difference(store.names):
        raise UsageError(
            f"{first.name} and {name} are paired by name, but {len(odd)} names, such as "
            f"{min(odd)!r}, are in only one of them."
        )
    return first.names


def _refuse_ambiguous_order(store: StoreColumn, by_position: list[Column]) -> None:
    """A store in text order has clip_10 before clip_2, and labels may be in either order."""
    if (pair := _against_numeric_order(store.names)) is None:
        return
    for column in by_position:
        if tuple(_names_of(column.values)) != store.names and not _is_names(column, store.names):
            raise UsageError(
                f"{store.name} has {pair[0]!r} before {pair[1]!r}, so it is not clear in which "
                f"order {column.name} is. Pair them by key: put the store first, and pass "
                f"dict(zip(names, values)) for {column.name}, with the store's names in the "
                "order of those values. If that is the store's own order, names is store.names."
            )


def _is_names(column: Column, names: Sequence[str]) -> bool:
    return isinstance(column, ListColumn | ArrayColumn) and all(
        isinstance(value := column.values[row], str) and value == name
        for row, name in enumerate(names)
    )


def _against_numeric_order(names: Sequence[str]) -> tuple[str, str] | None:
    """Two neighbours that their numbers would swap, if the names are sorted as text."""
    found = None
    for first, second in itertools.pairwise(names):
        if first < second:
            if found is None and _by_numbers(first) > _by_numbers(second):
                found = first, second
        # `pack` sorts files by name, and keeps the order of the arrays inside each.
        elif "/" not in first or first.rpartition("/")[0] > (second.rpartition("/")[0] or second):
            return None
    return found


def _by_numbers(name: str) -> list[Any]:
    pieces = re.split(r"([0-9]+)", name)
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)]


def _refuse_list_of_columns(data: list[Any]) -> None:
    """`[x, y]` would pass for two examples."""
    if len(data) > 16:
        return
    shapes = [tuple(getattr(item, "shape", ())) for item in data if not isinstance(item, Store)]
    one_length = len({shape[:1] for shape in shapes}) == 1 and all(shapes)
    if len(shapes) < len(data) or (one_length and len(set(shapes)) > 1):
        raise UsageError(
            "A list is read as examples, and this one seems to hold parts such as [x, y]. "
            "Pass parts as a tuple or dict: (x, y). If they are examples, pass (examples,)."
        )
