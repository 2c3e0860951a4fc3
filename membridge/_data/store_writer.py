"""What `Store.create` returns."""

import array
import json
import math
import os
import threading
import warnings
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Self

import numpy as np

from membridge._arrays.chunks import in_chunks
from membridge._data import exact, store_format, tables
from membridge._data.convert import as_array
from membridge._data.store_format import StoreError
from membridge._errors import UsageError
from membridge._io.atomic import Draft
from membridge._sizes import format_size


class StoreWriter:
    """Takes `writer[name] = array`. The store appears when the `with` block ends without error."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = os.path.realpath(path)
        self._names: set[str] = set()
        self._dtypes: dict[str, int] = {}
        codes = {"I64": "q", "U64": "Q", "U8": "B"}
        self._index = {name: array.array(codes[kind]) for name, kind in store_format.INDEX.items()}
        self._columns: dict[frozenset[Any], list[Any]] = {}
        """For each set of column names, the order that its first table had."""
        self._size = 0
        self._draft: Draft | None = None
        self._is_published = False
        self._lock = threading.RLock()
        with self._discarding_on_error():
            _refuse_to_replace_other_files(self.path)
            os.makedirs(os.path.dirname(self.path), exist_ok=True)
            self._draft = Draft(self.path)
            self._if_forgotten = weakref.finalize(
                self, _forgotten, self._draft, self._index, self._dtypes, self.path
            )
            self._draft.file.write(bytes(store_format.HEADER_SIZE))

    def __setitem__(self, name: str, value: Any) -> None:
        if names := tables.names_of(value):
            order = self._columns.setdefault(frozenset(names), names)
            value = tables.in_order(value, order, repr(name))
        try:
            values = as_array(value)
        except UsageError as error:
            raise UsageError(f"Cannot store {name!r}. {error}") from error
        self.add_chunks(name, values.dtype, values.shape, in_chunks(values))

    def add_chunks(
        self, name: str, dtype: np.dtype, shape: tuple[int, ...], chunks: Iterable[np.ndarray]
    ) -> None:
        """Add an array that need not fit in memory, from its elements in row-major order."""
        self._open_draft()  # Before the lock, which a fork may have inherited while it was held.
        with self._lock:
            self._check(name, dtype)
            self._append(name, dtype, shape, chunks)

    def _append(
        self, name: str, dtype: np.dtype, shape: tuple[int, ...], chunks: Iterable[np.ndarray]
    ) -> None:
        file = self._open_draft().file
        dtype_name = store_format.dtype_name(dtype)
        stored = store_format.named_dtype(dtype_name)
        with self._discarding_on_error():
            start, checksum = self._size, store_format.Checksum()
            for chunk in chunks:
                if rounded := exact.rounded_integer(chunk, stored):
                    raise UsageError(
                        f"The frames of {name!r} share the type {stored}, in which {rounded}. "
                        "Keep integers and floats under separate names."
                    )
                data = np.ascontiguousarray(chunk, stored).reshape(-1).view(np.uint8).data
                self._size += file.write(data)
                checksum.update(data)
            if self._size - start != math.prod(shape) * stored.itemsize:
                raise UsageError(f"The chunks of {name!r} do not add up to the shape {shape}.")
            self._size += file.write(bytes(-self._size % store_format.ALIGNMENT))

            index = self._index
            index["offsets"].append(start)
            index["checksums"].append(checksum.intdigest())
            index["dtypes"].append(self._dtypes.setdefault(dtype_name, len(self._dtypes)))
            index["shapes"].extend(shape)
            index["shape_ends"].append(len(index["shapes"]))
            index["names"].frombytes(name.encode("utf-8", "surrogatepass"))
            index["name_ends"].append(len(index["names"]))
            self._names.add(name)

    def close(self) -> None:
        """Finish the store and put it in place."""
        if self._is_published:
            return
        draft = self._open_draft()
        with self._lock, self._discarding_on_error():
            _finish(draft, self._index, self._dtypes, self.path)
            self._if_forgotten.detach()
            self._draft, self._is_published = None, True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *rest: object) -> None:
        if kind is None:
            self.close()
        else:
            self._discard()

    def _check(self, name: str, dtype: np.dtype) -> None:
        if not isinstance(name, str):
            raise UsageError(f"A store's names are strings, and {name!r} is not. Use str(name).")
        if name in self._names:
            raise UsageError(f"The store already has {name!r}. Each name is written once.")
        if not store_format.is_storable(dtype):
            raise UsageError(
                f"Cannot store {name!r}, which has dtype {dtype}. A store holds arrays of numbers, "
                "booleans, dates or fixed-width text."
            )

    def _open_draft(self) -> Draft:
        if self._draft is None:
            state = "is finished" if self._is_published else "was given up after an error"
            raise UsageError(f"The store {self.path} {state}. Start again with Store.create().")
        if self._draft.is_inherited:
            raise UsageError(
                f"Only the process that called Store.create() can write {self.path}. Have the "
                "workers return their arrays to it."
            )
        return self._draft

    def _discard(self) -> None:
        if self._draft is not None:
            self._if_forgotten.detach()
            self._draft.discard()
            self._draft = None

    @contextmanager
    def _discarding_on_error(self) -> Iterator[None]:
        """A half-written array must not be published, even if the caller catches the error."""
        try:
            yield
        except OSError as error:
            self._discard()
            failure = StoreError(
                f"Cannot write the store {self.path} after {format_size(self._size)}: "
                f"{error.strerror or error}. Nothing at that path has changed."
            )
            failure.errno = error.errno
            raise failure from error
        except BaseException:
            self._discard()
            raise


def _finish(draft: Draft, index: dict[str, Any], dtypes: Iterable[str], path: str) -> None:
    size, checksum = draft.file.tell() - store_format.HEADER_SIZE, store_format.Checksum()
    index["dtype_names"].frombytes(json.dumps(list(dtypes)).encode())
    for name, kind in store_format.INDEX.items():
        tensor = np.asarray(index[name], store_format.TYPES[kind]).data
        draft.file.write(tensor)
        checksum.update(tensor)
    counts = {name: len(items) for name, items in index.items()}
    draft.file.seek(0)
    draft.file.write(store_format.header(size, counts, checksum.intdigest()))
    draft.publish(path)


def _forgotten(draft: Draft, index: dict[str, Any], dtypes: Iterable[str], path: str) -> None:
    """An error may have cut the writing short, so what there is must not replace a whole store."""
    try:
        if index["offsets"] and not draft.is_inherited:
            _refuse_to_replace_other_files(beside := f"{path}.unfinished")
            _finish(draft, index, dtypes, beside)
            warnings.warn(
                f"The writer of {path} was never closed, so what it had is in {beside}. Use it in "
                "a `with` block, or call its close().",
                stacklevel=1,
            )
    finally:
        draft.discard()


def _refuse_to_replace_other_files(path: str) -> None:
    if not os.path.exists(path):
        return
    if os.path.isfile(path):
        with open(path, "rb") as file:
            start = file.read(8 + len(store_format.SIGNATURE))
        if not start or start[8:] == store_format.SIGNATURE:
            return
    raise UsageError(
        f"{path} exists and is not a store, so it is not replaced. A store is one file: "
        "choose another path, or remove what is there."
    )
