"""What a folder's file system means for a page file in it."""

import array
import contextlib
import functools
import mmap
import os
import tempfile
from pathlib import Path

import psutil

from membridge._memory import process

_IN_MEMORY = ("tmpfs", "ramfs")
_PROBE = 1 << 20
_GET_FLAGS, _SET_FLAGS, _NO_COPY_ON_WRITE = 0x8008_6601, 0x4008_6602, 0x80_0000  # linux/fs.h


def default_folder() -> str:
    """The folder for temporary files, unless that is in memory and another usual one is not."""
    usual = tempfile.gettempdir()
    for folder in (usual, "/var/tmp", os.path.expanduser("~"), os.curdir):
        if os.access(folder, os.W_OK) and not is_in_memory(folder):
            return folder
    return usual


def is_in_memory(folder: str) -> bool:
    path = Path(folder).resolve()
    kinds = {}
    with contextlib.suppress(OSError):  # A sandbox may hide its mounts.
        kinds = {Path(mount.mountpoint): mount.fstype for mount in psutil.disk_partitions(all=True)}
    kind = next((kinds[at] for at in (path, *path.parents) if at in kinds), None)
    if kind == "overlay":
        with contextlib.suppress(OSError):
            return _maps_shared_memory(next(at for at in (path, *path.parents) if at.exists()))
    return kind in _IN_MEMORY


@functools.cache
def _maps_shared_memory(folder: Path) -> bool:
    """An overlay does not say what lies beneath it, but Linux counts a mapped file by its kind."""
    with tempfile.TemporaryFile(buffering=0, dir=folder) as file:
        size, before = file.write(bytes(_PROBE)), process.footprint().shared
        with mmap.mmap(file.fileno(), size, mmap.MAP_SHARED | mmap.MAP_POPULATE, mmap.PROT_READ):
            return process.footprint().shared - before > _PROBE // 2


def overwrite_in_place(descriptor: int) -> None:
    """For a file that is still empty. btrfs would take new space each time that a page changes."""
    if process.is_linux():
        import fcntl

        with contextlib.suppress(OSError):  # Other file systems have no such flag.
            fcntl.ioctl(descriptor, _GET_FLAGS, flags := array.array("I", [0, 0]))
            flags[0] |= _NO_COPY_ON_WRITE
            fcntl.ioctl(descriptor, _SET_FLAGS, flags)


def not_set_aside(descriptor: int) -> int:
    """The bytes of a file that the disk has no space for yet. ZFS sets none aside when asked."""
    status = os.fstat(descriptor)
    return max(0, status.st_size - 512 * status.st_blocks)
