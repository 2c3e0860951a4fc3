"""Tells what kind of source a path is, by its content, and finds its arrays."""

import functools
import lzma
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from membridge._data.store_format import SIGNATURE
from membridge._pack import numpy_files, pickles
from membridge._pack.arrays import Source
from membridge._pack.entry import Entry
from membridge._pack.errors import NoArrays, damaged
from membridge._pack.folders import Folder, LeaveOut
from membridge._pack.torch_objects import LEGACY_MAGIC

_COMPRESSED = {b"\x1f\x8b": "gzip", b"BZh": "bzip2", b"\xfd7zXZ": "xz", b"\x28\xb5\x2f\xfd": "zstd"}
# zipfile reports an encrypted member, or an unknown way of compressing, as a RuntimeError.
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, UnicodeError)


@contextmanager
def open_source(
    path: Path,
    scratch: str,
    report: Callable[[int], None],
    leave_out: LeaveOut = lambda name, reason: None,
) -> Iterator[list[Entry]]:
    """The arrays at `path`, which can be read until the block ends."""
    if path.is_dir():
        open_file = functools.partial(open_source, scratch=scratch, report=lambda position: None)
        with Folder(path, scratch, open_file, leave_out) as folder:
            yield folder.entries()
        return
    if path.exists() and not path.is_file():
        raise NoArrays("it is read out of order, so it must be a file and not a pipe.")
    with path.open("rb") as file, ExitStack() as archives:
        try:
            yield _find(path, Source(file, scratch, report), archives)
        except _ZIP_ERRORS as error:
            raise damaged(f"it is cut short, or not a whole zip file ({error})") from error


def _find(path: Path, source: Source, archives: ExitStack) -> list[Entry]:
    start = source.read(0, min(source.size, 64))
    if not start:
        raise NoArrays("it is empty.")
    if start[8:].startswith(SIGNATURE):
        raise NoArrays("it is a store already.")
    if start.startswith(b"\x80"):
        is_legacy = LEGACY_MAGIC in (start[2:14], start[11:23])  # Protocol 4 puts a frame first.
        return pickles.in_legacy_torch_file(source) if is_legacy else pickles.in_pickle(source)
    if start.startswith(b"\x93NUMPY"):
        return [numpy_files.in_npy(path, path.stem, source.scratch)]
    if start.startswith(b"PK"):
        archive = archives.enter_context(zipfile.ZipFile(source.file))
        _check_directory(source, archive.infolist())
        for member in archive.infolist():
            folder, _, name = member.filename.partition("/")
            if name == "data.pkl":
                return pickles.in_torch_archive(source, archive, folder)
        return numpy_files.in_npz(archive, source.scratch)
    for magic, tool in _COMPRESSED.items():
        if start.startswith(magic):
            raise NoArrays(f"it is compressed with {tool}. Decompress it first.")
    raise NoArrays(
        "it is not a pickle of protocol 2 to 5, a torch.save file, or an npz or npy file."
    )


def _check_directory(source: Source, members: list[zipfile.ZipInfo]) -> None:
    """zipfile reads on through a damaged directory, and may silently leave members out."""
    mark, count = struct.unpack("<4s6xH10x", source.read(source.size - 22, 22))
    is_miscounted = mark == b"PK\x05\x06" and count not in (0xFFFF, len(members) & 0xFFFF)
    if is_miscounted or not all(0 <= member.header_offset < source.size for member in members):
        raise damaged("its zip directory is not valid")
