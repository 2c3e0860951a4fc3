"""Bytes of a file as private memory, without a copy. Linux only.

Reading a page into new memory costs a page fault, a clearing and a copy for every 4 kB, which is
three times what writing it took. Mapping the system's cache of it costs next to nothing.
"""

import ctypes
import errno
import functools
import mmap
import os
import weakref
from typing import Any

from membridge._memory import mapped

_POPULATE_READ = 22  # Linux 5.14. It reports a failed read, where touching the page would kill us.
_FAILED = ctypes.c_void_p(-1).value

_owners: dict[int, object] = {}
"""By the address of each view."""
_inherited: list[object] = []


@functools.cache
def _library() -> Any:
    library, pointer, size = ctypes.CDLL(None, use_errno=True), ctypes.c_void_p, ctypes.c_size_t
    # Python's own mmap takes a descriptor for each mapping, and a step may fetch thousands.
    library.mmap.restype = pointer
    library.mmap.argtypes = pointer, size, *[ctypes.c_int] * 3, ctypes.c_long
    library.madvise.argtypes = pointer, size, ctypes.c_int
    library.munmap.argtypes = pointer, size
    return library


def view(
    descriptor: int, offset: int, size: int, owner: object, shared: bool = False
) -> memoryview | None:
    """Unless it is `shared`, it counts against a data limit, and writes leave the file alone.

    The file's bytes must not change while `owner` lives. None if they cannot be mapped.
    """
    library, access = _library(), mmap.PROT_READ | mmap.PROT_WRITE
    kind = mmap.MAP_SHARED if shared else mmap.MAP_PRIVATE
    address = library.mmap(None, size, access, kind, descriptor, offset)
    if address == _FAILED:
        return None
    memory = (ctypes.c_char * size).from_address(address)
    _owners[address] = owner
    mapped.register(address, size, memory)
    weakref.finalize(memory, _unmap, address, size).atexit = False
    return memoryview(memory).cast("B")


def load(memory: memoryview) -> None:
    """Read from the disk whatever part of a view the system's cache has let go of."""
    failed = _library().madvise(memory.obj, len(memory), _POPULATE_READ)
    if failed and (number := ctypes.get_errno()) != errno.EINVAL:
        raise OSError(number, os.strerror(number))


def drop(memory: memoryview) -> None:
    """Free the pages of a shared view. That loses nothing, even under a running kernel."""
    _library().madvise(memory.obj, len(memory), mmap.MADV_DONTNEED)


def _unmap(address: int, size: int) -> None:
    del _owners[address]
    _library().munmap(address, size)


if hasattr(os, "register_at_fork"):
    # A forked process has the views too, and nobody tells us when it is done with them.
    os.register_at_fork(before=lambda: _inherited.extend(_owners.copy().values()))
