"""Making glibc's allocator respect a cap. Without glibc these do nothing."""

import contextlib
import ctypes
import mmap
from collections.abc import Callable, Collection, Iterator

from membridge._memory.process import glibc
from membridge._memory.protocol import Undo

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_SMALL_BLOCK, _LARGEST_HEAP_BLOCK = 64 * 1024, 32 * 1024 * 1024
_MOST_PLUGS, _MOST_ROOM = 20_000, 4_000_000
_is_tight = False
_plugs: dict[int, int] = {}
"""The size of each block that `plug_holes` occupies, by its address."""


def trim() -> None:
    if (library := glibc()) is not None:
        library.malloc_trim(0)


def tune(capped: bool) -> None:
    """Under a cap, tensors get mappings of their own, so that freeing one makes room at once."""
    global _is_tight
    if capped != _is_tight and (library := glibc()) is not None:
        _is_tight = capped
        # glibc never adapts these again. Afterwards they get the values that it adapts up to.
        _map_from(_SMALL_BLOCK if capped else _LARGEST_HEAP_BLOCK)
        if capped:
            library.mallopt(_M_ARENA_MAX, 1)


def _map_from(size: int) -> None:
    if (library := glibc()) is not None:
        library.mallopt(_M_MMAP_THRESHOLD, size)
        library.mallopt(_M_TRIM_THRESHOLD, 2 * size)


@contextlib.contextmanager
def reusing_scratch(scratch: int, results: Collection[int]) -> Iterator[None]:
    """Let the kernels in a loop over tiles take their buffers from the heap, even under a cap.

    A new mapping for each buffer of each tile can double the loop's time. `results` are the sizes
    of what the loop returns: little of that may land in the heap, where freeing it makes no room.
    """
    largest = min(scratch // 2, _LARGEST_HEAP_BLOCK)
    if not _is_tight or largest <= _SMALL_BLOCK or sum(n for n in results if n < largest) > scratch:
        yield
        return
    _map_from(largest)
    try:
        yield
    finally:
        _map_from(_SMALL_BLOCK if _is_tight else _LARGEST_HEAP_BLOCK)
        trim()


def tighten() -> None:
    """Host memory is short, perhaps with no cap. From now on, what is freed is given back."""
    tune(capped=True)
    # Blocks that were in the heap before go on being used, and stay resident when they are freed.
    trim()


def plug_holes(leave_room: Callable[[int], None]) -> Undo:
    """Occupy the heap's free blocks without touching them. Call it after `tune(capped=True)`.

    The kernel has counted them already, so a tensor placed in one would never meet the cap.
    `leave_room` lets the process map that many more bytes. Only when a new mapping fails does
    malloc turn from the thread's own arena to the main one, so each size gets too little room.
    """
    if (library := glibc()) is None:
        return lambda: None
    # These keep the GIL, so that Python's other threads do not run into the lack of room.
    malloc = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.c_size_t)(("malloc", library))
    free = ctypes.PYFUNCTYPE(None, ctypes.c_void_p)(("free", library))
    usable = ctypes.PYFUNCTYPE(ctypes.c_size_t, ctypes.c_void_p)(("malloc_usable_size", library))
    plugs: list[int] = []
    size = 1 << 30
    while size > 4 * _SMALL_BLOCK:
        leave_room(min(size // 2, _MOST_ROOM))  # Native threads go on allocating.
        while len(plugs) < _MOST_PLUGS and (block := malloc(size)):
            if usable(block) >= size + 64:  # A new mapping, rounded up to whole pages.
                free(block)
                break
            plugs.append(block)
            _plugs[block] = size
            # Writing the block's header may have made a whole huge page resident.
            start = block + -block % mmap.PAGESIZE
            pages = ctypes.c_size_t((block + size - start) // mmap.PAGESIZE * mmap.PAGESIZE)
            library.madvise(ctypes.c_void_p(start), pages, mmap.MADV_DONTNEED)
        size //= 2
    trim()

    def unplug() -> None:
        while plugs:
            del _plugs[block := plugs.pop()]
            free(block)

    return unplug


def plugged() -> int:
    """The bytes that the heap counts as in use only because of `plug_holes`."""
    return sum(_plugs.values())
