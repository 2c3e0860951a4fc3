"""The arrays in the files below a folder."""

import functools
import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path

import numpy as np

from membridge._pack import numpy_files
from membridge._pack.entry import Entry
from membridge._pack.errors import NoArrays, SourceError

_DATA_SUFFIXES = {".npy", ".npz", ".pt", ".pth", ".pkl", ".pickle"}

OpenFile = Callable[[Path], AbstractContextManager[list[Entry]]]
LeaveOut = Callable[[str, str], None]
"""Takes a file's path below the folder, and why it is not packed."""


class Folder(ExitStack):
    """It keeps one file open at a time, since there may be more than a process can have open."""

    def __init__(self, root: Path, scratch: str, open_file: OpenFile, leave_out: LeaveOut) -> None:
        super().__init__()
        self._root, self._scratch, self._open_file = root, scratch, open_file
        self._leave_out = leave_out
        self._open: tuple[Path, list[Entry]] | None = None
        self._without_arrays: dict[Path, str] = {}
        self._suffixes: set[str] = set()
        """Those of the files that hold arrays."""

    def entries(self) -> list[Entry]:
        """Named by their paths below the folder, and in the order of the files' names."""
        found: dict[str, Entry] = {}
        order: dict[str, tuple[str, int]] = {}
        # Files that end in ".npy" choose first, so that no other file changes their names.
        for path in sorted(self._files(self._root, ()), key=lambda x: (x.suffix != ".npy", x)):
            whole = self._name(path)
            stem, inside = whole.removesuffix(path.suffix), self._in_file(path)
            if any(stem + entry.name in found for entry in inside):
                stem = whole
            for position, entry in enumerate(inside):
                if (name := stem + entry.name) in found:
                    raise SourceError(f"two arrays would be named {name!r}. Rename {whole}.")
                found[name], order[name] = entry._replace(name=name), (stem, position)
        for path, reason in self._without_arrays.items():
            # A shard that is empty or overwritten shows by its name alone that it was data.
            is_data = path.suffix.lower() in self._suffixes and (path.suffix or _has_number(path))
            if is_data or not _DATA_SUFFIXES.isdisjoint(map(str.lower, path.suffixes)):
                raise self._unreadable(path, reason)
            self._leave_out(self._name(path), reason)
        if not found:
            raise SourceError("it is a folder with no .npy files, and no other file of arrays.")
        return [found[name] for name in sorted(found, key=order.__getitem__)]

    def _unreadable(self, path: Path, reason: str) -> SourceError:
        return SourceError(
            f"at {self._name(path)!r}, {reason} To pack the rest without it, move it out of the "
            "folder. The store has not changed."
        )

    def _name(self, path: Path) -> str:
        return path.relative_to(self._root).as_posix()

    def _files(self, folder: Path, above: tuple[str, ...]) -> Iterator[Path]:
        if (real := os.path.realpath(folder)) in above:
            return  # A link back to a folder that is being read.
        for path in sorted(folder.iterdir()):
            # Hidden files are the system's and the editor's: "._a.npy", ".ipynb_checkpoints".
            if path.name.startswith("."):
                self._leave_out(self._name(path), "it is hidden.")
            elif path.is_dir():
                yield from self._files(path, (*above, real))
            else:
                yield path

    def _in_file(self, path: Path) -> list[Entry]:
        """Each is named by what follows the file's own name."""
        if path.suffix.lower() == ".npy":
            name = self._name(path).removesuffix(path.suffix)
            return [numpy_files.in_npy(path, name, self._scratch)._replace(name="")]
        try:
            entries = self._opened(path)
        except NoArrays as error:
            self._without_arrays[path] = str(error)
            return []
        except (SourceError, OSError) as error:
            reason = f"{error.strerror or error}." if isinstance(error, OSError) else str(error)
            raise self._unreadable(path, reason) from error
        if not entries:
            self._leave_out(self._name(path), "it holds no arrays.")
        self._suffixes.add(path.suffix.lower())
        is_one_array = numpy_files.is_npy(path)
        return [
            entry._replace(
                name="" if is_one_array else f"/{entry.name}",
                chunks=functools.partial(self._chunks, path, position),
            )
            for position, entry in enumerate(entries)
        ]

    def _opened(self, path: Path) -> list[Entry]:
        if self._open is None or self._open[0] != path:
            self._open = None
            self.close()
            with ExitStack() as file:
                self._open = path, file.enter_context(self._open_file(path))
                self.push(file.pop_all())
        return self._open[1]

    def _chunks(self, path: Path, position: int) -> Iterator[np.ndarray]:
        return self._opened(path)[position].chunks()


def _has_number(path: Path) -> bool:
    """Among files with no suffix, this tells "shard-07" from "README"."""
    return any(map(str.isdigit, path.name))
