"""`rebatch`: a stream of batches, regrouped to another size."""

import contextlib
import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from membridge._arrays import trees
from membridge._data import exact, tables
from membridge._data.arguments import is_numeric
from membridge._data.batching import Batches
from membridge._data.convert import as_array, on_host
from membridge._data.epochs import Epochs, Schedule, schedule
from membridge._errors import UsageError
from membridge._objects import loaders

_LOADER_MEMBERS = ("dataset", "sampler", "batch_sampler", "generator")

_Columns = dict[trees.Path, list[Any] | None]
"""The column names of each field, in the order that they had in its first batch."""


def rebatch(batches: Iterable[Any], size: Schedule, *, drop_last: bool = False) -> "Rebatched":
    """The examples of `batches`, in their order, in batches of `size`.

    A batch is an array or tensor, or a tuple, list or dict of arrays, tensors and lists of
    examples. `size` may be a list with an entry for each epoch, or a function of the epoch. At most
    one incoming and one outgoing batch are held at a time.

        for x, y in rebatch(loader, 256): ...
    """
    if not isinstance(batches, Iterable) and not hasattr(batches, "__getitem__"):
        raise UsageError(f"rebatch() takes an iterable of batches, not {batches!r}.")
    return Rebatched(batches, schedule(size, "size"), drop_last)


@dataclass
class _Part:
    """One field of a batch."""

    rows: Any
    restore: Callable[[Any], Any] | None


class _Batch:
    """An incoming batch: its fields, and the function that puts such fields together again."""

    def __init__(self, batch: Any, number: int, lists: "_Lists", columns: _Columns) -> None:
        self.number, self._lists, self._columns = number, lists, columns
        self.parts: dict[trees.Path, _Part] = {}
        with trees.explaining_depth(batch, "batch"):
            self.assemble = self._open(batch, ())
        counts = {path: len(part.rows) for path, part in self.parts.items()}
        if len(set(counts.values())) != 1:
            found = ", ".join(f"{trees.describe('batch', p)} has {n}" for p, n in counts.items())
            raise UsageError(
                f"The parts of batch {number} must have one number of rows: {found or 'no parts'}. "
                "A tuple or dict holds fields, and a list inside a batch holds examples."
            )
        self.count = next(iter(counts.values()))

    def _open(self, value: Any, path: trees.Path) -> Callable[[dict[trees.Path, Any]], Any]:
        if value is None:
            return lambda fields: None
        node = None if self._lists.hold_examples(value, path) else trees.open_node(value)
        if node is not None:
            pairs = zip(node.keys, node.children, strict=True)
            children = [self._open(child, (*path, key)) for key, child in pairs]
            return lambda fields: node.rebuild([child(fields) for child in children])
        rows, restore = on_host(value)
        who = f"batch {self.number}"
        who = f"{trees.describe('batch', path)} of {who}" if path else who
        if hasattr(rows, "__array__") and getattr(rows, "shape", (1,))[:1] != (0,):
            names = self._columns.setdefault(path, tables.names_of(rows))
            rows = tables.in_order(rows, names, who)
        if not isinstance(rows, list | tuple | np.ndarray) and hasattr(rows, "__array__"):
            try:
                rows = as_array(rows)
            except UsageError as error:
                raise UsageError(f"Cannot make one array of {who}. {error}") from None
        if not isinstance(rows, list | tuple) and not getattr(rows, "shape", ()):
            raise UsageError(
                f"{who} is a single "
                f"{type(value).__name__}, with no rows to regroup. Leave it out of the batches."
            )
        self.parts[path] = _Part(rows, restore)
        return lambda fields: fields[path]


class _Lists:
    """Tells a list of fields, such as `[x, y]`, from a list of examples."""

    def __init__(self, source: Any) -> None:
        # torch's default turns examples that hold a list or a tuple into a list of fields.
        collate = getattr(source, "collate_fn", None)
        self._all_are_fields = getattr(collate, "__name__", None) == "default_collate"
        self._all_are_examples = isinstance(source, Batches)

    def hold_examples(self, value: Any, path: trees.Path) -> bool:
        plain = str | bytes | int | float | np.generic
        if type(value) in (list, tuple) and all(isinstance(item, plain) for item in value):
            return True  # A DataLoader gives a field of strings as a tuple.
        if not isinstance(value, list) or self._all_are_fields:
            return False
        if path or self._all_are_examples:
            return True
        forms = [(type(x), getattr(x, "ndim", None), getattr(x, "dtype", None)) for x in value]
        if any(form != forms[0] for form in forms):
            return False
        if len(set(map(operator.length_hint, value))) == 1:
            raise UsageError(
                f"Cannot tell whether a batch that is a list of {len(value)} like items holds "
                "fields or examples. Yield fields as a tuple, (x, y), and examples as (examples,)."
            )
        self._all_are_examples = True
        return True


class Rebatched(Epochs):
    """What `rebatch` returns. It can be iterated over as often as its source."""

    def __init__(self, source: Iterable[Any], size: Callable[[int], int], drop_last: bool) -> None:
        self._source, self._size, self._drop_last = source, size, drop_last
        self._lists: _Lists = source._lists if isinstance(source, Rebatched) else _Lists(source)
        self._has_given = False
        self._columns: _Columns = {}

    def set_epoch(self, epoch: int) -> None:
        super().set_epoch(epoch)
        loaders.set_epoch(self._source, epoch)

    def __getattr__(self, name: str) -> Any:
        """A `Session` saves a loader's generators, and must find them through this wrapper."""
        if name not in _LOADER_MEMBERS:
            raise AttributeError(name)
        return getattr(self._source, name)

    def _incoming(self) -> Iterator[_Batch]:
        number = -1
        for number, incoming in enumerate(self._source):
            self._has_given = True
            yield _Batch(incoming, number, self._lists, self._columns)
        if number < 0 and self._has_given and isinstance(self._source, Iterator):
            raise UsageError(
                "The iterator given to rebatch() is used up, so this epoch would be empty. Call "
                "rebatch() on a new one in each epoch, or pass what can be iterated over again."
            )

    def _batches(self, epoch: int) -> Iterator[Any]:
        size = self._size(epoch)
        held: dict[trees.Path, list[Any]] = {}
        count = 0
        for batch in self._incoming():
            if batch.number and batch.parts.keys() != held.keys():
                odd = ", ".join(
                    trees.describe("batch", p) for p in batch.parts.keys() ^ held.keys()
                )
                raise UsageError(f"Batch {batch.number} differs from earlier ones in {odd}.")
            held = held or {path: [] for path in batch.parts}
            start = 0
            while start < batch.count:
                end = min(batch.count, start + size - count)
                for path, part in batch.parts.items():
                    # A copy, since a source may fill the same buffer again.
                    piece = part.rows[start:end]
                    held[path].append(piece.copy() if isinstance(piece, np.ndarray) else piece)
                count, start = count + end - start, end
                if count == size:
                    yield _release(held, batch)
                    count = 0
        if count and not self._drop_last:
            yield _release(held, batch)


def _release(held: dict[trees.Path, list[Any]], like: _Batch) -> Any:
    """One batch of all that is held, which is then empty."""
    fields: dict[trees.Path, Any] = {}
    for path, pieces in held.items():
        if not any(isinstance(piece, np.ndarray) for piece in pieces):
            fields[path] = [example for piece in pieces for example in piece]
        else:
            joined = _join(pieces, f"{trees.describe('batch', path)} up to batch {like.number}")
            restore = like.parts[path].restore
            fields[path] = joined if restore is None else restore(joined)
        pieces.clear()
    return like.assemble(fields)


def _in_one_dtype(pieces: list[Any], name: str) -> list[Any]:
    """A CSV reader types each chunk by itself, so a column may turn from integers to floats."""
    dtypes: set[Any] = {getattr(piece, "dtype", None) for piece in pieces}
    if len(dtypes) == 1 or not all(
        x is not None and (is_numeric(x) or x.hasobject) for x in dtypes
    ):
        return pieces
    with contextlib.suppress(TypeError):  # There is no common type, which `_join` reports.
        common = np.result_type(*({x for x in dtypes if not exact.is_integer(x)} or dtypes))
        if rounded := exact.rounded_integer(pieces, common):
            raise UsageError(
                f"The rows of {name} share the type {common}, in which {rounded}. Read that column "
                "with one dtype in every batch."
            )
        return [piece.astype(common, copy=False) for piece in pieces]
    return pieces


def _join(pieces: list[Any], name: str) -> np.ndarray:
    pieces = _in_one_dtype(pieces, name)
    kinds = {
        f"{piece.shape[1:]} {'text' if piece.dtype.kind in 'US' else piece.dtype}"
        if isinstance(piece, np.ndarray)
        else "a list"
        for piece in pieces
    }
    if len(kinds) > 1:
        raise UsageError(
            f"Cannot join the rows of {name}: some are {' and some '.join(sorted(kinds))}. "
            "If batches are padded to different lengths, rebatch first and pad afterwards."
        )
    if any(isinstance(piece, np.ma.MaskedArray) for piece in pieces):
        return np.ma.concatenate(pieces)  # type: ignore[no-untyped-call,unused-ignore]
    return pieces[0] if len(pieces) == 1 else np.concatenate(pieces)
