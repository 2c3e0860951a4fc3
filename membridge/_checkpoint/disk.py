"""Locks, and files that are replaced whole or not at all."""

import contextlib
import os
import shutil
import sys
import weakref
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from membridge._checkpoint.errors import InUse

PARTIAL = ".partial"

_held: "weakref.WeakSet[BinaryIO]" = weakref.WeakSet()


def _close_inherited_locks() -> None:
    # A forked data worker can outlive a killed parent, and would keep the next start out.
    for file in list(_held):
        file.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_close_inherited_locks)


class Lock:
    """Excludes other writers. The system releases it when the process dies, however it dies."""

    def __init__(self, path: Path, refusal: str) -> None:
        while True:
            file = open(path, "ab", buffering=0)  # noqa: SIM115
            if not _try_lock(file):
                file.close()
                raise InUse(refusal)
            # The last holder may have removed the file between our opening and our locking it.
            with contextlib.suppress(FileNotFoundError):
                if os.path.samestat(os.fstat(file.fileno()), path.stat()):
                    break
            file.close()
        _held.add(file)
        self._release = weakref.finalize(self, _unlock, file, path)

    def close(self) -> None:
        self._release()


def _try_lock(file: BinaryIO) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # Some cluster file systems have no locks. Saving matters more than refusing.
    return True


def _unlock(file: BinaryIO, path: Path) -> None:
    if not file.closed:
        with contextlib.suppress(OSError):
            path.unlink()
        file.close()


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete and on the disk.

    The caller holds a lock. The temporary name is fixed, so a killed write's remains are removed.
    """
    partial = path.with_name(f".{path.name}{PARTIAL}")
    try:
        partial.unlink(missing_ok=True)
        with open(partial, "xb") as file:
            with contextlib.suppress(OSError):
                shutil.copymode(path, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(partial, path)
    except BaseException:
        with contextlib.suppress(OSError):
            partial.unlink()
        raise
    _sync_folder(path.parent)


def make_folder(folder: Path) -> None:
    missing = [level for level in (folder, *folder.parents) if not level.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    for level in missing:
        _sync_folder(level.parent)


def _sync_folder(folder: Path) -> None:
    with contextlib.suppress(OSError):  # Windows and some network file systems cannot.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
