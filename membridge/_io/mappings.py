"""Host memory whose bytes wait in the page file, at an address that never changes. Linux only.

Paging out writes the memory to the file, and maps the file over it. So every pointer to it stays
good, the system brings a page back when it is touched, and it knows which pages are clean.

1. Dropping the pages of a shared mapping loses nothing, even under a running kernel.
2. Any other change of a mapping could lose a write, so it is made while no other thread runs.
3. A forked process would share a shared mapping. So before a fork each becomes private, and its
   file is retired: nobody writes there again, and the last process to unmap it deletes it.
"""

import contextlib
import ctypes
import errno
import mmap
import os
import sys
import threading
import weakref
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple, Self

from membridge._io.pagefile import HUGE_PAGE, PageFile
from membridge._io.system import FAILED, libc
from membridge._io.threads import Step, returns, run_alone
from membridge._io.tiers import Tiers
from membridge._memory import mapped, process
from membridge._memory.data_limit import host_caps

# These are Linux's values. Python's `mmap` module has only some of them.
_FIXED, _ANONYMOUS, _READ_WRITE, _NO_ACCESS, _MOVE_TO, _PAGE_OUT = 0x10, 0x22, 3, 0, 3, 21
_CHUNK = 4 * HUGE_PAGE
_USUAL_MOST_AREAS = 65530
_PAGE_MAP_ENTRY, _PRESENT, _SWAPPED, _OF_A_FILE = 8, 0x80, 0x40, 0x20
_NOT_PRIVATE = bytes(n for n in range(256) if n & _OF_A_FILE or not n & (_PRESENT | _SWAPPED))

_lock = threading.RLock()
_alive: "weakref.WeakSet[Mapping]" = weakref.WeakSet()
_unrestored: list[tuple[int, int, object]] = []
"""Blocks that cannot go back to their allocator yet, each with what keeps it."""


class _Piece(NamedTuple):
    address: int
    size: int
    file: PageFile
    offset: int

    def map(self, flags: int) -> tuple[int, ...]:
        """The arguments of `mmap`."""
        return self.address, self.size, _READ_WRITE, flags | _FIXED, self.file.fileno(), self.offset

    def give_back(self) -> None:
        self.file.returned.append((self.offset, self.size))


class Mapping:
    """The whole pages of a block from `malloc`, which `keeper` frees. It lives as long as this."""

    membridge_holds = ()

    def __init__(self, address: int, size: int, keeper: object = None) -> None:
        self.address = _round_up(address, mmap.PAGESIZE)
        self.end = max(self.address, (address + size) // mmap.PAGESIZE * mmap.PAGESIZE)
        self._keeper = keeper
        self._shared: list[_Piece] = []
        """The parts that are shared mappings of the page file. They run on from `address`."""
        self._is_frozen = False
        """The rest is a private mapping of a file, and not anonymous memory."""
        mapped.register(self.address, self.end - self.address, self)
        with _lock:
            _alive.add(self)

    is_available = staticmethod(process.is_linux)

    @staticmethod
    def may_add(size: int = 0) -> bool:
        """Linux limits a process's memory areas, and each mapping adds two or more.

        At that limit any allocation can fail. The last mappings are kept for large blocks.
        """
        return len(_alive) < _most_areas() * (0.4 if size >= HUGE_PAGE else 0.33)

    @staticmethod
    def new(tiers: Tiers, size: int) -> "Mapping":
        """Memory that begins in the page file. Its bytes are not set."""
        return _OwnMapping.in_file(tiers, size)

    @staticmethod
    def of_a_file(address: int, size: int, keeper: object) -> "Mapping | None":
        """For memory that somebody else has mapped privately from a file. None for any other."""
        first = _round_up(address, mmap.PAGESIZE)
        if _has_private_pages(first, first + mmap.PAGESIZE):  # This spares most arrays the search.
            return None
        with _lock:  # Each of two mappings of the same pages would undo the other's moves.
            if any(first < other.end and other.address < address + size for other in _alive):
                return None
        with open("/proc/self/maps", "rb") as lines:
            for line in lines:
                span, access, _, _, inode = line.split()[:5]
                start, end = (int(each, 16) for each in span.split(b"-"))
                if start <= address < end:
                    is_ours = address + size <= end and access == b"rw-p" and int(inode)
                    return _BorrowedMapping(address, size, keeper) if is_ours else None
        return None

    @property
    def is_shared(self) -> bool:
        return self._shared_end == self.end

    @property
    def _shared_end(self) -> int:
        return self._shared[-1].address + self._shared[-1].size if self._shared else self.address

    def page_out(self, tiers: Tiers) -> bool:
        """Free its pages, writing what the file lacks. False if another thread prevents that."""
        with _lock:
            start = self._shared_end
            if start < self.end and not (self._is_frozen and _drop_if_clean(start, self.end)):
                self.share(tiers)
                return self.is_shared
            self._drop_shared()
            return True

    def share(self, tiers: Tiers) -> None:
        """Put all of it in the page file, so that `drop` frees it even after it is written."""
        with _lock:
            pieces = _take(tiers, self._shared_end, self.end)
            try:
                for piece in pieces:
                    if not self._move(piece):
                        break
            finally:
                for piece in pieces:
                    if piece.address >= self._shared_end:
                        piece.give_back()
            self._drop_shared()

    def _move(self, piece: _Piece) -> bool:
        library, (address, size, file, offset) = libc(holding_gil=True), piece
        began: list[None] = []
        done = run_alone(
            [
                returns(None, began.append, None),
                returns(size, library.pwrite, file.fileno(), address, size, offset),
                returns(address, library.mmap, *piece.map(mmap.MAP_SHARED)),
                returns(None, self._shared.append, piece),
            ]
        )
        if began and not done:
            raise file.refusal(_last_error())
        file.dirtied(size)
        return done

    def drop(self) -> None:
        """Free the pages that can go at any moment."""
        with _lock:
            self._drop_shared()
            if not self._is_frozen or self.is_shared:
                return
            # The sweeper is no `Thread`, and must not wait for the kernel that it serves.
            may_wait = any(x.ident == threading.get_ident() for x in threading.enumerate())
            if not (may_wait and _drop_if_clean(self._shared_end, self.end)):
                # This advice spares the pages that were written, but empties the file's cache too.
                libc().madvise(self._shared_end, self.end - self._shared_end, _PAGE_OUT)

    def _drop_shared(self) -> None:
        libc().madvise(self.address, self._shared_end - self.address, mmap.MADV_DONTNEED)
        for file, pieces in groupby(self._shared, attrgetter("file")):
            file.dirtied(sum(piece.size for piece in pieces))

    def bring_back(self) -> bool:
        """Make it ordinary memory again, whose writes never reach the disk."""
        library = libc(holding_gil=True)
        with _lock:
            while self._shared:
                address, size, _, _ = piece = self._shared[-1]
                if (copy := library.mmap(None, size, _READ_WRITE, _ANONYMOUS, -1, 0)) == FAILED:
                    return False
                steps: list[Step] = [
                    partial(library.memcpy, copy, address, size),
                    returns(address, library.mremap, copy, size, size, _MOVE_TO, address),
                    self._shared.pop,
                ]
                if not run_alone(steps):
                    library.munmap(copy, size)
                    return False
                piece.give_back()
            return True

    def _freeze(self) -> None:
        """Make the shared parts private. Those that a data limit refuses stay as they are."""
        while self._shared:
            piece = self._shared[-1]
            piece.file.is_retired = True
            if piece.file.closed or libc().mmap(*piece.map(mmap.MAP_PRIVATE)) == FAILED:
                return
            self._shared.pop()
            self._is_frozen = True

    def __del__(self, is_exiting: Callable[[], bool] = sys.is_finalizing) -> None:
        """The allocator must get back anonymous memory, which a data limit may refuse for now."""
        if is_exiting() or not (self._shared or self._is_frozen):
            return
        pieces, self._shared = self._shared, []
        blocks = [(self.address, self.end - self.address, self._keeper)]
        with contextlib.suppress(IndexError):
            blocks.append(_unrestored.pop(0))
        _unrestored.extend(block for block in blocks if not _make_anonymous(*block[:2]))
        for piece in pieces:
            piece.give_back()


class _OwnMapping(Mapping):
    _reserved: tuple[int, int]

    @classmethod
    def in_file(cls, tiers: Tiers, size: int) -> Self:
        size = _round_up(max(size, 1), mmap.PAGESIZE)
        size = _round_up(size, HUGE_PAGE) if size > HUGE_PAGE else size
        start = libc().mmap(None, size + HUGE_PAGE, _NO_ACCESS, _ANONYMOUS, -1, 0)
        if start == FAILED:
            raise MemoryError(f"Out of memory: there is no address space for {size} bytes.")
        mapping = cls(_round_up(start, HUGE_PAGE), size)
        mapping._reserved = start, size + HUGE_PAGE
        with _lock:
            mapping._shared = _take(tiers, mapping.address, mapping.end)
            for piece in mapping._shared:
                if libc().mmap(*piece.map(mmap.MAP_SHARED)) == FAILED:
                    raise piece.file.refusal(_last_error())
        return mapping

    def __del__(self, is_exiting: Callable[[], bool] = sys.is_finalizing) -> None:
        if not is_exiting():
            pieces, self._shared = self._shared, []
            libc().munmap(*self._reserved)
            for piece in pieces:
                piece.give_back()


class _BorrowedMapping(Mapping):
    """Part of a checkpoint that a loader has mapped. Its clean pages need no copy of ours."""

    def __init__(self, address: int, size: int, keeper: object) -> None:
        super().__init__(address, size, keeper)
        self._is_frozen = True

    def __del__(self, is_exiting: Callable[[], bool] = sys.is_finalizing) -> None:
        """The loader may still hand these bytes out, so they stay until it unmaps them."""
        if not is_exiting():
            with host_caps.lifted():
                self._freeze()
            _drop_if_clean(self.address, self.end)


@cache
def _most_areas() -> int:
    try:
        return int(Path("/proc/sys/vm/max_map_count").read_bytes())
    except OSError:  # A sandbox may hide it.
        return _USUAL_MOST_AREAS


def _round_up(size: int, unit: int) -> int:
    return -(-size // unit) * unit


def _last_error() -> OSError:
    """A write that a full disk cuts short sets no error number."""
    number = ctypes.get_errno() or errno.ENOSPC
    return OSError(number, os.strerror(number))


def _take(tiers: Tiers, start: int, end: int) -> list[_Piece]:
    """Space in the page files for these addresses.

    Linux maps a huge page of its file cache in one fault only where the address and the offset are
    both aligned. Anywhere else, writing to it is 40 times slower. So the ends, which are not whole
    huge pages, go to a file of their own.
    """
    first = min(_round_up(start, HUGE_PAGE), end)
    last = max(end // HUGE_PAGE * HUGE_PAGE, first)
    pieces: list[_Piece] = []
    try:
        for address, stop, huge in ((start, first, False), (first, last, True), (last, end, False)):
            if address < stop:
                file = tiers.file_for_mappings(huge)
                for offset, length in file.take(stop - address):
                    for done in range(0, length, _CHUNK):
                        size = min(_CHUNK, length - done)
                        pieces.append(_Piece(address + done, size, file, offset + done))
                    address += length
    except BaseException:
        for piece in pieces:
            piece.give_back()
        raise
    return pieces


def _page_flags(start: int, end: int) -> bytes:
    """The page map's entries for these addresses."""
    first, count = start // mmap.PAGESIZE, (end - start) // mmap.PAGESIZE
    return process.read("pagemap", count * _PAGE_MAP_ENTRY, first * _PAGE_MAP_ENTRY)


def _is_private(flags: bytes) -> bool:
    return bool(flags[_PAGE_MAP_ENTRY - 1 :: _PAGE_MAP_ENTRY].translate(None, _NOT_PRIVATE))


def _is_present(flags: bytes) -> bool:
    return bool(flags[_PAGE_MAP_ENTRY - 1 :: _PAGE_MAP_ENTRY].strip(b"\0"))


def _has_private_pages(start: int, end: int) -> bool:
    try:
        return _is_private(_page_flags(start, end))
    except OSError:  # A sandbox may hide the page map.
        return True


def _drop_if_clean(start: int, end: int) -> bool:
    """Drop the pages of a private mapping of a file, unless any of them was written."""
    library = libc(holding_gil=True)
    try:
        page_map = os.open("/proc/self/pagemap", os.O_RDONLY)
    except OSError:
        return False
    try:
        for address, size in _spans(start, end, 32 * _CHUNK):
            if _is_private(before := _page_flags(address, address + size)):
                return False
            if not _is_present(before):
                continue
            # A thread may have written since that reading, so the page map is compared once more.
            now = ctypes.create_string_buffer(len(before))
            offset = address // mmap.PAGESIZE * _PAGE_MAP_ENTRY
            steps = [
                returns(None, library.pread, page_map, now, len(before), offset),
                returns(before, getattr, now, "raw"),
                returns(0, library.madvise, address, size, mmap.MADV_DONTNEED),
            ]
            if not run_alone(steps):
                return False
        return True
    finally:
        os.close(page_map)


def _spans(start: int, end: int, most: int) -> Iterator[tuple[int, int]]:
    return ((address, min(most, end - address)) for address in range(start, end, most))


def _make_anonymous(address: int, size: int) -> bool:
    """If a limit refuses that, the addresses are at least parted from the file."""
    remap = partial(libc().mmap, address, size)
    if remap(_READ_WRITE, _ANONYMOUS | _FIXED, -1, 0) == address:
        return True
    with host_caps.lifted():
        if remap(_READ_WRITE, _ANONYMOUS | _FIXED, -1, 0) == address:
            return True
    remap(_NO_ACCESS, _ANONYMOUS | _FIXED, -1, 0)
    return False


# Forks.

_snapshots: list[tuple[Mapping, list[tuple[int, int, int]]]] = []
"""For each mapping that stays shared: the address of a copy, its size, and where it belongs."""


def _before_fork() -> None:
    _lock.acquire()
    mappings = [mapping for mapping in _alive if mapping._shared]
    # Somebody else's data limit charges a private mapping in full, so there the child gets a copy.
    if mappings and host_caps.outside() < 0:
        with host_caps.lifted():
            for mapping in mappings:
                mapping._freeze()
    _snapshots.extend((mapping, []) for mapping in mappings if mapping._shared)
    file = None
    for mapping, copies in _snapshots:
        for address, size, original, _ in mapping._shared:
            file = file or PageFile(original.folder)
            ((offset, _),) = file.take(size)
            libc().pwrite(file.fileno(), address, size, offset)
            libc().madvise(address, size, mmap.MADV_DONTNEED)
            copy = libc().mmap(None, size, _READ_WRITE, mmap.MAP_SHARED, file.fileno(), offset)
            copies.append((copy, size, address))


def _after_fork(in_child: bool) -> None:
    for mapping, copies in _snapshots:
        if in_child:  # If a full disk has cut the copies short, the parent's bytes stay safe.
            libc().mprotect(mapping.address, mapping._shared_end - mapping.address, mmap.PROT_READ)
        for copy, size, address in copies:
            if in_child:
                libc().mremap(copy, size, size, _MOVE_TO, address)
            else:
                libc().munmap(copy, size)
    _snapshots.clear()
    _lock.release()


if process.is_linux():
    os.register_at_fork(
        before=_before_fork,
        after_in_parent=partial(_after_fork, False),
        after_in_child=partial(_after_fork, True),
    )
