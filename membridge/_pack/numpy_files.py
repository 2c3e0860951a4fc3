"""The arrays in an npz file, or in a folder of npy files."""

import functools
import os
import tokenize
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

import numpy as np

from membridge._data.store_format import is_storable
from membridge._data.store_writer import CHUNK_SIZE
from membridge._pack import arrays
from membridge._pack.entry import Entry
from membridge._pack.errors import SourceError, cut, damaged, refused
from membridge._pack.numpy_objects import fortran_steps

_HEADER_READERS = {
    (1, 0): np.lib.format.read_array_header_1_0,
    (2, 0): np.lib.format.read_array_header_2_0,
}

Opener = Callable[[], IO[bytes]]


def in_npz(archive: zipfile.ZipFile, scratch: str | None) -> list[Entry]:
    entries = []
    for member in archive.infolist():
        if not member.filename.endswith(".npy"):
            raise SourceError(f"it is a zip file with {member.filename!r}, which is no npy file.")
        opener = functools.partial(archive.open, member)
        entries.append(
            _entry(member.filename.removesuffix(".npy"), opener, member.file_size, scratch)
        )
    return entries


def in_folder(folder: Path, scratch: str | None) -> list[Entry]:
    """Named by their paths below `folder`, and in the order of those names."""
    paths = {path.relative_to(folder).as_posix()[:-4]: path for path in _npy_files(folder, ())}
    if not paths:
        raise SourceError("it is a folder with no .npy files.")
    return [in_npy(paths[name], name, scratch) for name in sorted(paths)]


def _npy_files(folder: Path, above: tuple[str, ...]) -> Iterator[Path]:
    if (real := os.path.realpath(folder)) in above:
        return  # A link back to a folder that is being read.
    for path in folder.iterdir():
        # Hidden files are the system's and the editor's: "._a.npy", ".ipynb_checkpoints".
        if path.name.startswith("."):
            continue
        if path.is_dir():
            yield from _npy_files(path, (*above, real))
        elif path.suffix == ".npy":
            yield path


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
