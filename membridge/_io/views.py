"""Bytes of a file as private memory, without a copy. Linux only.

Reading a page into new memory costs a page fault, a clearing and a copy for every 4 kB, which is
three times what writing it took. Mapping the system's cache of it costs next to nothing.
"""

import ctypes
import errno
import mmap
import os
import weakref

from membridge._io.system import FAILED, POPULATE_READ, libc
from membridge._memory import mapped

_owners: dict[int, object] = {}
"""By the address of each view."""
_inherited: list[object] = []


def view(
    descriptor: int, offset: int, size: int, owner: object, shared: bool = False
) -> memoryview | None:
    """Unless it is `shared`, it counts against a data limit, and writes leave the file alone.

    The file's bytes must not change while `owner` lives. None if they cannot be mapped.
    """
    access = mmap.PROT_READ | mmap.PROT_WRITE
    kind = mmap.MAP_SHARED if shared else mmap.MAP_PRIVATE
    # Python's own mmap takes a descriptor for each mapping, and a step may fetch thousands.
    address = libc().mmap(None, size, access, kind, descriptor, offset)
    if address == FAILED:
        return None
    memory = (ctypes.c_char * size).from_address(address)
    _owners[address] = owner
    mapped.register(address, size, memory)
    weakref.finalize(memory, _unmap, address, size).atexit = False
    return memoryview(memory).cast("B")


def load(memory: memoryview) -> None:
    """Read from the disk whatever part of a view the system's cache has let go of."""
    failed = libc().madvise(memory.obj, len(memory), POPULATE_READ)
    if failed and (number := ctypes.get_errno()) != errno.EINVAL:
        raise OSError(number, os.strerror(number))


def drop(memory: memoryview) -> None:
    """Free the pages of a shared view. That loses nothing, even under a running kernel."""
    libc().madvise(memory.obj, len(memory), mmap.MADV_DONTNEED)


def _unmap(address: int, size: int) -> None:
    del _owners[address]
    libc().munmap(address, size)


if hasattr(os, "register_at_fork"):
    # A forked process has the views too, and nobody tells us when it is done with them.
    os.register_at_fork(before=lambda: _inherited.extend(_owners.copy().values()))
