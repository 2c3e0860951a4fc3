"""The arrays in an npz file, or in an npy file."""

import functools
import tokenize
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

import numpy as np

from membridge._arrays.chunks import CHUNK_SIZE
from membridge._data.store_format import is_storable
from membridge._pack import arrays
from membridge._pack.entry import Entry
from membridge._pack.errors import NoArrays, SourceError, cut, damaged, refused
from membridge._pack.numpy_objects import fortran_steps

_HEADER_READERS = {
    (1, 0): np.lib.format.read_array_header_1_0,
    (2, 0): np.lib.format.read_array_header_2_0,
    # It differs only in allowing UTF-8, in the field names of types that are refused anyway.
    (3, 0): np.lib.format.read_array_header_2_0,
}

Opener = Callable[[], IO[bytes]]


def in_npz(archive: zipfile.ZipFile, scratch: str | None) -> list[Entry]:
    entries = []
    for member in archive.infolist():
        if not member.filename.lower().endswith(".npy"):
            has_arrays = any(name.lower().endswith(".npy") for name in archive.namelist())
            kind = SourceError if has_arrays else NoArrays
            raise kind(f"it is a zip file with {member.filename!r}, which is no npy file.")
        opener = functools.partial(archive.open, member)
        entries.append(_entry(member.filename[:-4], opener, member.file_size, scratch))
    return entries


def is_npy(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(np.lib.format.MAGIC_PREFIX)) == np.lib.format.MAGIC_PREFIX


def in_npy(path: Path, name: str, scratch: str | None) -> Entry:
    return _entry(name, lambda: path.open("rb"), path.stat().st_size, scratch)


def _entry(name: str, opener: Opener, size: int, scratch: str | None) -> Entry:
    try:
        with opener() as file:
            layout, start = _read_header(file), file.tell()
        if start + layout.extent > size:
            raise cut()
        if start + layout.extent < size:
            raise SourceError("more bytes follow its array. Did np.save() write to it twice?")
    except SourceError as error:
        raise SourceError(f"at {name!r}, {error}") from None
    chunks = functools.partial(_chunks, opener, start, layout, scratch)
    return Entry(name, layout.dtype, layout.shape, chunks)


def _read_header(file: IO[bytes]) -> arrays.Layout:
    try:
        shape, is_fortran, dtype = _HEADER_READERS[np.lib.format.read_magic(file)](file)
    except (ValueError, KeyError, TypeError, SyntaxError, tokenize.TokenError) as error:
        raise damaged("it does not start with the npy header of a plain array") from error
    if not is_storable(dtype) or not dtype.itemsize:
        raise refused(f"an array of dtype {str(dtype)!r}")
    return arrays.layout(dtype, shape, fortran_steps(dtype, shape) if is_fortran else None)


def _chunks(
    opener: Opener, start: int, layout: arrays.Layout, scratch: str | None
) -> Iterator[np.ndarray]:
    with opener() as file:
        file.read(start)  # After a seek, a zip member's checksum is no longer checked.
        yield from arrays.read_elements(layout, iter(lambda: file.read(CHUNK_SIZE), b""), scratch)
