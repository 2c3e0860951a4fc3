"""The kinds of data that `batches` draws from, behind one interface."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sized
from typing import Any

import numpy as np

from membridge import _tree
from membridge._data.epochs import Examples
from membridge._data.protocol import owner
from membridge._data.store import Store
from membridge._errors import UsageError

Extents = tuple[np.ndarray, np.ndarray]


class Column(ABC):
    """One value for each example."""

    def __init__(self, name: str, values: Any, count: int) -> None:
        self.name, self.values, self.count = name, values, count

    @abstractmethod
    def take(self, rows: np.ndarray) -> Any: ...

    def extents(self) -> Extents | None:
        """Each example's length and the elements of one of its frames, if lengths can vary."""
        return None

    def elements(self) -> int:
        """The elements of one example, if they cannot vary."""
        return math.prod(getattr(self.values, "shape", ())[1:])

    def label(self, row: int) -> str:
        return f"{self.name}[{row}]"


class _Array(Column):
    def take(self, rows: np.ndarray) -> Any:
        return np.asanyarray(self.values[rows])


class _Tensor(Column):
    def __init__(self, name: str, values: np.ndarray, restore: Callable[[Any], Any]) -> None:
        super().__init__(name, values, len(values))
        self._restore = restore

    def take(self, rows: np.ndarray) -> Any:
        return self._restore(self.values[rows])


class _Table(Column):
    def take(self, rows: np.ndarray) -> Any:
        return self.values.iloc[rows]

    def extents(self) -> Extents | None:
        if self.values.ndim == 1:
            return _extents(map(_shape, self.values))
        if any(self.values[name].map(_shape).map(bool).any() for name in self.values):
            raise UsageError(
                f"{self.name} is a table with sequences in it. To group by length, pass its "
                "columns: dict(table)."
            )
        return None


class _OnDisk(Column):
    """An h5py dataset or the like, which reads only rising indices."""

    def take(self, rows: np.ndarray) -> Any:
        rising, back = np.unique(rows, return_inverse=True)
        return self.values[rising][back]


class _List(Column):
    def take(self, rows: np.ndarray) -> Any:
        return Examples(self.values[row] for row in rows.tolist())

    def extents(self) -> Extents | None:
        return _extents(_shape(self.values[row]) for row in range(self.count))


class _Stored(Column):
    def __init__(self, name: str, store: Store, names: tuple[str, ...]) -> None:
        super().__init__(name, store, len(store))
        self.names = names

    def take(self, rows: np.ndarray) -> Any:
        return Examples(self.values[self.names[row]] for row in rows.tolist())

    def extents(self) -> Extents | None:
        return _extents(map(self.values.shape, self.names))

    def label(self, row: int) -> str:
        return f"{self.name}[{self.names[row]!r}]"


def find_columns(data: Any) -> tuple[Any, list[Column]]:
    """`data` with a `Column` in place of each array, list and store, and those columns."""
    columns: list[Column] = []

    def visit(value: Any, path: _tree.Path) -> Any:
        if isinstance(value, Mapping) and not isinstance(value, Store):
            value = _in_order_of_store(_tree.describe("data", path), value, columns)
        node = None if isinstance(value, Store | list) else _tree.open_node(value)
        if node is not None:
            pairs = zip(node.keys, node.children, strict=True)
            return node.rebuild([visit(child, (*path, key)) for key, child in pairs])
        if value is None and path:
            return None
        columns.append(_column(_tree.describe("data", path), value, columns))
        return columns[-1]

    if isinstance(data, list):
        _refuse_list_of_columns(data)
    tree = visit(data, ())
    if not columns:
        raise UsageError("data holds no arrays to make batches from.")
    for column in columns:
        if column.count != columns[0].count:
            raise UsageError(
                f"{column.name} has {column.count} examples and {columns[0].name} has "
                f"{columns[0].count}. All parts of data must have as many."
            )
    return tree, columns


def _column(name: str, value: Any, earlier: list[Column]) -> Column:
    if isinstance(value, Store):
        return _Stored(name, value, _names_in_step(name, value, earlier))
    values, restore = on_host(value)
    shape = getattr(values, "shape", None)
    if shape == () or isinstance(values, str | bytes) or not hasattr(values, "__getitem__"):
        raise UsageError(
            f"{name} is {'a scalar' if shape == () else 'of type ' + type(value).__name__}, and "
            "batches() needs one entry for each example: an array, a list or a Store. "
            "For a stream of batches, use rebatch()."
        )
    if isinstance(values, np.ndarray):
        if restore is not None:
            return _Tensor(name, values, restore)
        is_ragged = values.dtype == object and values.ndim == 1
        return (_List if is_ragged else _Array)(name, values, len(values))
    if shape is not None:
        return (_Table if hasattr(values, "iloc") else _OnDisk)(name, values, shape[0])
    if not isinstance(values, Sized):
        raise UsageError(f"{name} has no length. For a stream of batches, use rebatch().")
    return _List(name, values, len(values))


def on_host(value: Any) -> tuple[Any, Callable[[Any], Any] | None]:
    """A tensor as numpy, with the function that makes a tensor of its rows again."""
    if (convert := owner(value)) is None:
        return value, None
    values = convert.to_numpy(value)
    is_tensor_again = isinstance(values, np.ndarray) and values.dtype != object
    return values, convert.from_numpy if is_tensor_again else None


def _first_store(columns: list[Column]) -> _Stored | None:
    return next((column for column in columns if isinstance(column, _Stored)), None)


def _in_order_of_store(name: str, mapping: Mapping[Any, Any], earlier: list[Column]) -> Any:
    """A mapping from an earlier store's names, such as its labels, as a list. Others stay."""
    store = _first_store(earlier)
    if store is None or not any(key in store.values for key in mapping):
        return mapping
    if missing := [key for key in store.names if key not in mapping]:
        raise UsageError(
            f"{name} lacks {len(missing)} of the names in {store.name}, such as {missing[0]!r}."
        )
    return [mapping[key] for key in store.names]


def _names_in_step(name: str, store: Store, earlier: list[Column]) -> tuple[str, ...]:
    """Stores are paired by name, in the first one's order."""
    if (first := _first_store(earlier)) is None:
        return store.names
    if odd := set(first.names).symmetric_difference(store.names):
        raise UsageError(
            f"{first.name} and {name} are paired by name, but {len(odd)} names, such as "
            f"{min(odd)!r}, are in only one of them."
        )
    return first.names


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


def _extents(shapes: Iterable[tuple[int, ...]]) -> Extents | None:
    lengths, widths, is_ragged = [], [], False
    for shape in shapes:
        lengths.append(shape[0] if shape else 1)
        widths.append(math.prod(shape[1:]))
        is_ragged = is_ragged or bool(shape)
    return (np.array(lengths), np.array(widths)) if is_ragged else None


def _shape(example: Any) -> tuple[int, ...]:
    is_record = isinstance(example, tuple) and any(map(_shape, example))
    if is_record or isinstance(example, Mapping):
        raise UsageError(
            "Cannot tell the length of an example with several parts. To group by length, pass a "
            'dict of lists, such as {"tokens": [...], "label": [...]}.'
        )
    if isinstance(example, list | tuple):
        return (len(example), *(_shape(example[0]) if example else ()))
    return tuple(getattr(example, "shape", ()))
