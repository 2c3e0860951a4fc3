"""The kinds of data that `batches` draws from, behind one interface."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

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


class ArrayColumn(Column):
    def __init__(self, name: str, values: np.ndarray, restore: Callable[[Any], Any] | None) -> None:
        """`restore` makes a framework's tensor of some rows, if the values came from one."""
        super().__init__(name, values, len(values))
        self._restore = restore or np.asanyarray

    def take(self, rows: np.ndarray) -> Any:
        return self._restore(self.values[rows])


class TableColumn(Column):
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


class DiskColumn(Column):
    """An h5py dataset or the like, which reads only rising indices."""

    def take(self, rows: np.ndarray) -> Any:
        rising, back = np.unique(rows, return_inverse=True)
        return self.values[rising][back]


class ListColumn(Column):
    def take(self, rows: np.ndarray) -> Any:
        return [self.values[row] for row in rows.tolist()]

    def extents(self) -> Extents | None:
        return _extents(_shape(self.values[row]) for row in range(self.count))


class StoreColumn(Column):
    def __init__(self, name: str, store: Store, names: tuple[str, ...]) -> None:
        super().__init__(name, store, len(store))
        self.names = names

    def take(self, rows: np.ndarray) -> Any:
        return [self.values[self.names[row]] for row in rows.tolist()]

    def extents(self) -> Extents | None:
        return _extents(map(self.values.shape, self.names))

    def label(self, row: int) -> str:
        return f"{self.name}[{self.names[row]!r}]"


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
