"""A file that takes its place only when it is complete."""

import contextlib
import io
import os
import secrets
import stat
from typing import BinaryIO

from membridge._io.writeback import PacedFile

PARTIAL = ".partial"
_OWN_FILES = "/proc/self/fd"


class Draft:
    """A file that `publish` puts in the place of `path`. As a `with` block it does so at the end.

    A writer that holds a lock on `path` says `locked`. Its temporary name is then fixed, so that
    the next write removes what a killed one left.
    """

    def __init__(self, path: str | os.PathLike[str], locked: bool = False) -> None:
        self._path, self._process = path, os.getpid()
        self._folder, name = os.path.split(os.path.abspath(path))
        stem = name if locked else f"membridge-{secrets.token_hex(8)}"
        self._name = os.path.join(self._folder, f".{stem}{PARTIAL}")
        with contextlib.suppress(FileNotFoundError):
            os.unlink(self._name)
        nameless = _open_nameless(self._folder)
        self._is_nameless = nameless is not None
        target, mode = (self._name, "xb") if nameless is None else (nameless, "wb")
        self.file = io.BufferedWriter(PacedFile(target, mode), 1 << 18)
        with contextlib.suppress(OSError):  # A private file stays private.
            os.chmod(target, stat.S_IMODE(os.stat(path).st_mode))

    def __enter__(self) -> BinaryIO:
        return self.file

    def __exit__(self, error: type | None, *_: object) -> None:
        try:
            if error is None:
                self.publish()
        finally:
            self.discard()

    @property
    def is_inherited(self) -> bool:
        """Whether this is a fork of the process that writes the file."""
        return os.getpid() != self._process

    def publish(self, path: str | None = None) -> None:
        """`path` is another name in the same folder."""
        self.file.flush()
        os.fsync(self.file.fileno())
        if self._is_nameless:
            # Without a folder's descriptor Python calls link(), which does not follow the link.
            own_files = os.open(_OWN_FILES, os.O_RDONLY)
            try:
                os.link(str(self.file.fileno()), self._name, src_dir_fd=own_files)
            finally:
                os.close(own_files)
        self.file.close()
        os.replace(self._name, path or self._path)
        sync_folder(self._folder)

    def discard(self) -> None:
        with contextlib.suppress(OSError):
            self.file.raw.close()  # Without a flush, which a fork would add to its parent's file.
        if not self.is_inherited:
            with contextlib.suppress(OSError):
                os.unlink(self._name)


def sync_folder(folder: str | os.PathLike[str]) -> None:
    with contextlib.suppress(OSError):  # Windows and some network file systems cannot.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _open_nameless(folder: str) -> int | None:
    """On Linux, a file that the kernel removes if this process is killed."""
    if hasattr(os, "O_TMPFILE") and os.path.isdir(_OWN_FILES):
        with contextlib.suppress(OSError):
            return os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666)
    return None
