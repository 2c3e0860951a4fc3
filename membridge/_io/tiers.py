"""Where paged tensors wait, the threads that copy them, and how fast that goes."""

import mmap
import os
import shutil
import threading
import time
import weakref
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from membridge._io import views
from membridge._io.filesystems import default_folder
from membridge._io.pagefile import Extent, PageFile, SpillError
from membridge._memory import host, process

if TYPE_CHECKING:
    from membridge._planner import Link

T = TypeVar("T")
Direction = Literal["out", "back"]

_HOST_RESERVE = 1_000_000_000  # Left to the data loader and the rest of the program.
_STACK, _ROOM_FOR_A_THREAD = 1 << 20, 8_000_000
LEAST_VIEW = 128 << 10
"""A smaller value is copied in and out, and never used where it lies."""
_FIRST_GUESS = {True: 8e9, False: 1.5e9}  # Bytes a second: over PCIe, and to a file.
_GUESS_BYTES, _REMEMBERED_BYTES = 4e6, 2e9


class Page:
    """Bytes in the page file. Their space is used again once this is garbage."""

    def __init__(self, tiers: "Tiers", file: PageFile, extents: list[Extent], whole: bool) -> None:
        self._is_whole = whole
        self.size = sum(length for _, length in extents)
        self._tiers, self._file, self._extents = tiers, file, extents
        weakref.finalize(self, file.returned.extend, extents).atexit = False

    def read_into(self, buffer: memoryview, start: int = 0) -> None:
        """Fill `buffer` with the bytes from `start` on."""
        rest = _flat(buffer)
        size, began = len(rest), time.perf_counter()
        if not 0 <= start <= self.size - size:
            raise ValueError(f"Cannot read {size} bytes from {start} of a page of {self.size}.")
        for offset, length in self._extents:
            if rest and start < length:
                self._file.read(offset + start, rest[: length - start])
                rest = rest[length - start :]
            start = max(0, start - length)
        self._tiers.timed("back", False, size, time.perf_counter() - began)

    def view(self) -> memoryview | None:
        """Its bytes as new, aligned memory, without a copy. If None, use `read_into`."""
        return self._file.view(self._extents[0], self) if self._is_whole else None

    def lying(self) -> memoryview:
        """Its bytes as memory that no limit counts until it is read, and that `drop` frees.

        The page must be of a size that `Tiers.can_map`.
        """
        if (memory := self._file.view(self._extents[0], self, shared=True)) is None:
            raise MemoryError(f"Out of memory: there is no address space for {self.size} bytes.")
        return memory

    def drop(self, lying: memoryview) -> None:
        views.drop(lying)
        self._file.dirtied(self.size)

    def overwrite(self, start: int, data: memoryview) -> None:
        """Change part of a page that `Tiers.blank` has made."""
        self._file.overwrite(self._extents[0][0] + start, _flat(data))

    def load(self, view: memoryview) -> None:
        """Wait until a view is in memory. This is the part that may need the disk."""
        began = time.perf_counter()
        self._file.load(view)
        self._tiers.timed("back", False, self.size, time.perf_counter() - began)


class Tiers:
    """The slower memory of one guard. `spill` is the guard's. Nothing is opened before use."""

    def __init__(self, spill: Any) -> None:
        self._allowed = spill is not False
        self._folder = None if spill is None or isinstance(spill, bool) else os.fspath(spill)
        self.has_folder = self._folder is not None
        """The user has named one, so a device's tensors go there if they can."""
        self.seconds = 0.0
        """The time that all copies have taken."""
        self._lock = threading.RLock()
        self._file: PageFile | None = None
        self._mapped_files: dict[bool, PageFile] = {}
        self._copiers: dict[tuple[int, bool], ThreadPoolExecutor | None] = {}
        self._copies: dict[tuple[Direction, bool], tuple[float, float]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Tiers, (self._folder or self._allowed,)

    @property
    def is_allowed(self) -> bool:
        return self._allowed

    def choose(self, size: int, on_device: bool) -> Literal["host", "file"] | None:
        """The tier for a tensor of this size. None if paging is turned off."""
        if not self._allowed:
            return None
        if on_device and self._folder is None and host.free() - size >= _HOST_RESERVE:
            return "host"
        return "file"

    def place(self, on_device: bool) -> str:
        """Where tensors wait, for a message."""
        is_on_host = self.choose(0, on_device) == "host"
        return "host memory" if is_on_host else f"a file in {self._folder or default_folder()}"

    def write(self, data: memoryview | Iterable[memoryview]) -> Page:
        """Copy contiguous memory, or several pieces of it in turn, to the page file."""
        if not self._allowed:
            raise SpillError("Cannot spill tensors: spill=False.")
        file = self._opened()
        extents: list[Extent] = []
        began = time.perf_counter()
        whole = file.has_views and isinstance(data, memoryview) and data.nbytes >= LEAST_VIEW
        try:
            for piece in [data] if isinstance(data, memoryview) else data:
                file.write(_flat(piece), extents, whole)
        except BaseException:
            file.returned.extend(extents)
            raise
        page = Page(self, file, extents, whole)
        self.timed("out", False, page.size, time.perf_counter() - began)
        return page

    def can_map(self, size: int) -> bool:
        """Whether a page of this size can be used where it lies."""
        if not (self._allowed and size >= LEAST_VIEW and (file := self._opened()).has_views):
            return False
        return size <= shutil.disk_usage(file.folder).total

    def blank(self, size: int) -> Page:
        """A page of zeros, of a size that `can_map`, for an array that is made in parts."""
        self._opened().check_space(size)
        # Memory that can only be read is one page of zeros to the system, and no limit counts it.
        return self.write(memoryview(mmap.mmap(-1, size, mmap.MAP_PRIVATE, mmap.PROT_READ)))

    def _opened(self) -> PageFile:
        with self._lock:
            if self._file is None or self._file.closed:
                self._file = PageFile(self._folder)
            return self._file

    def file_for_mappings(self, huge: bool) -> PageFile:
        """The file that is handed out in huge pages, or the one for smaller parts."""
        if not self._allowed:
            raise SpillError("Cannot spill tensors: spill=False.")
        with self._lock:
            file = self._mapped_files.get(huge)
            if file is None or file.closed or file.is_retired:
                file = self._mapped_files[huge] = PageFile(self._folder, has_small_pages=not huge)
            return file

    def background(self, work: Callable[[], T], second: bool = False) -> Future[T]:
        """Run `work` on a copier thread, in order; or at once, if no thread can be had.

        The `second` thread is for the other direction of a link that carries both at once.
        """
        with self._lock:
            key = os.getpid(), second  # A forked process has none of its parent's threads.
            copier = self._copiers[key] = self._copiers.get(key) or _start_copier()
        if copier is not None and threading.main_thread().is_alive():  # None is served at exit.
            return copier.submit(work)
        done: Future[T] = Future()
        try:
            done.set_result(work())
        except Exception as error:
            done.set_exception(error)
        return done

    def link(self, on_device: bool) -> "Link | None":
        """The speeds of the copies so far, the recent ones above all. None if paging is off."""
        from membridge._planner import Link  # It imports numpy, which a script must do first.

        if not self._allowed:
            return None
        out, back = (self._seen(direction, on_device) for direction in ("out", "back"))
        return Link(out[0] / out[1], back[0] / back[1], on_device or process.cores() > 1, on_device)

    def timed(self, direction: Direction, on_device: bool, size: int, seconds: float) -> None:
        """Count a copy to or from a device. Those to and from the file are counted already."""
        self.seconds += seconds
        total, spent = self._seen(direction, on_device)
        kept = min(1.0, _REMEMBERED_BYTES / total)
        self._copies[direction, on_device] = (total * kept + size, spent * kept + seconds)

    def _seen(self, direction: Direction, on_device: bool) -> tuple[float, float]:
        guess = _FIRST_GUESS[on_device and self._folder is None]
        return self._copies.get((direction, on_device), (_GUESS_BYTES, _GUESS_BYTES / guess))


def _flat(data: memoryview) -> memoryview:
    return data.cast("B") if data.nbytes else memoryview(bytearray())


def _start_copier() -> ThreadPoolExecutor | None:
    # A thread that runs out of memory while it starts leaves its starter waiting for ever.
    if host.free() < _ROOM_FOR_A_THREAD:
        return None
    copier = ThreadPoolExecutor(1, thread_name_prefix="membridge-copier")
    usual = threading.stack_size(_STACK)  # The usual 8 MB would count against a data limit.
    try:
        copier.submit(int)
    except RuntimeError:
        return None
    finally:
        threading.stack_size(usual)
    return copier
