"""One file with no name, whose space is handed out and taken back."""

import errno
import mmap
import os
import shutil
import tempfile
import threading
import weakref
from bisect import bisect
from collections import deque

from membridge._errors import Error
from membridge._io import filesystems, views
from membridge._io.writeback import BATCH, PacedFile
from membridge._memory import host, process
from membridge._sizes import format_size

_HOST_RESERVE = 64_000_000
HUGE_PAGE = 2 << 20
_SMALL_WRITE, _CHECKED_FIRST = 32 << 10, 256 << 20

Extent = tuple[int, int]
"""An offset and a length."""


class SpillError(Error, OSError):
    """The spill folder cannot take the tensors."""


class HostFullError(SpillError):
    """The host cannot take a device's tensors."""


class PageFile:
    """Nobody else can open it, and no exit leaves it behind. A forked process closes its copy."""

    is_retired = False
    """A forked process maps it too, so none of its space may be used again."""

    def __init__(self, folder: str | None, has_small_pages: bool = False) -> None:
        """With `has_small_pages`, the system is kept from caching it in huge pages."""
        self._has_small_pages = has_small_pages
        self.folder = folder or filesystems.default_folder()
        self._in_memory = filesystems.is_in_memory(self.folder)
        # Pages of a folder in memory are shared memory, which a cap would count a second time.
        self.has_views = process.is_linux() and not self._in_memory
        self._lock = threading.Lock()
        self._holes: list[Extent] = []
        self._end = 0
        # A collection can give space back on any thread, even one that holds the lock.
        self.returned: deque[Extent] = deque()
        try:
            os.makedirs(self.folder, mode=0o700, exist_ok=True)
            with tempfile.TemporaryFile(buffering=0, prefix="membridge-", dir=self.folder) as file:
                self._file = PacedFile(os.dup(file.fileno()), "r+b")
            filesystems.overwrite_in_place(self.fileno())
        except OSError as error:
            raise self.refusal(error) from error
        weakref.finalize(self, self._file.close)
        _open_files.add(self)

    @property
    def closed(self) -> bool:
        return self._file.closed

    def fileno(self) -> int:
        return self._file.fileno()

    def take(self, size: int) -> list[Extent]:
        """Space that the disk has set aside, since a write to a mapping cannot report failure."""
        if size > _CHECKED_FIRST:  # A refusal that came half way would leave the disk full.
            self.check_space(size)
        with self._lock:
            self._collect()
            fitting = (index for index, hole in enumerate(self._holes) if hole[1] >= size)
            if (index := next(fitting, None)) is not None:
                return [self._take(size, index)]
            if (lacking := size - sum(length for _, length in self._holes)) > 0:
                self._set_aside(lacking)
            extents = []
            while size:
                extents.append(self._take(size))
                size -= extents[-1][1]
            return extents

    def free_space(self) -> int:
        return shutil.disk_usage(self.folder).free

    def check_space(self, size: int) -> None:
        """Raise `SpillError` now if `size` more bytes would not fit."""
        import resource

        with self._lock:
            self._collect()
            lacking = size - sum(length for _, length in self._holes)
        largest = resource.getrlimit(resource.RLIMIT_FSIZE)[0]
        if 0 <= largest < self._end + lacking:
            raise self.refusal(OSError(errno.EFBIG, os.strerror(errno.EFBIG)), lacking)
        if self.free_space() < lacking:
            raise self.refusal(OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)), lacking)

    def _set_aside(self, size: int) -> None:
        end = self._end
        try:
            self._grow(size)
            if self._has_small_pages:  # A page of the cache is as large as the write that made it.
                for offset in range(end, end + size, _SMALL_WRITE):
                    os.pwrite(self.fileno(), bytes(min(_SMALL_WRITE, end + size - offset)), offset)
            os.posix_fallocate(self.fileno(), end, size)
            if filesystems.not_set_aside(self.fileno()) > self.free_space():
                os.ftruncate(self.fileno(), end)
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        except OSError as error:
            self._end = end
            raise self.refusal(error, size) from error
        self._add_hole(end, size)

    def _collect(self) -> None:
        while self.returned:
            self._add_hole(*self.returned.popleft())

    def write(self, data: memoryview, extents: list[Extent], whole: bool = False) -> None:
        """Write `data`, into holes before the file grows, and add its places to `extents`.

        If it is to stay `whole`, it gets one place, which `view` can map.
        """
        try:
            with self._lock:
                self._collect()
                while data:
                    offset, length = (self._take_whole if whole else self._take)(len(data))
                    extents.append((offset, length))
                    part, data = data[:length], data[length:]
                    self._file.seek(offset)
                    while part:
                        part = part[self._file.write(part) :]
        except OSError as error:
            raise self.refusal(error) from error

    def read(self, offset: int, buffer: memoryview) -> None:
        self._check_open()
        with self._lock:
            self._file.seek(offset)
            while buffer:
                if not (count := self._file.readinto(buffer)):
                    raise SpillError(f"The page file in {self.folder} was cut short.")
                buffer = buffer[count:]

    def overwrite(self, offset: int, data: memoryview) -> None:
        """Change bytes of a whole extent. That is many times quicker than through a mapping."""
        self._check_open()
        try:
            while data:
                count = os.pwrite(self._file.fileno(), data[:BATCH], offset)
                self._file.dirtied(count)
                offset, data = offset + count, data[count:]
        except OSError as error:
            raise self.refusal(error) from error

    def dirtied(self, size: int) -> None:
        """Call it when pages that may have been written have left a shared mapping."""
        try:
            self._file.dirtied(size)
        except OSError as error:
            raise self.refusal(error) from error

    def view(self, extent: Extent, owner: object, shared: bool = False) -> memoryview | None:
        """The bytes of a whole extent without a copy, or None. `owner` lives as long as they do."""
        self._check_open()
        return views.view(self._file.fileno(), *extent, owner, shared)

    def load(self, view: memoryview) -> None:
        try:
            views.load(view)
        except OSError as error:
            raise SpillError(f"Cannot read the page file in {self.folder}: {error}.") from error

    def _check_open(self) -> None:
        if self.closed:
            raise SpillError("Only the process that paged a tensor can fetch it, not a forked one.")

    def _take(self, size: int, index: int = 0) -> Extent:
        if not self._holes:
            return self._grow(size)
        offset, length = self._holes.pop(index)
        if length > size:
            self._holes.insert(index, (offset + size, length - size))
        return offset, min(length, size)

    def _take_whole(self, size: int) -> Extent:
        for index, (offset, length) in enumerate(self._holes):
            gap = -offset % mmap.PAGESIZE
            if (spare := length - gap - size) < 0 and offset + length == self._end:
                self._grow(-spare)
                spare = 0
            if spare >= 0:
                rest = (offset, gap), (offset + gap + size, spare)
                self._holes[index : index + 1] = [hole for hole in rest if hole[1]]
                return offset + gap, size
        if gap := -self._end % mmap.PAGESIZE:
            self._add_hole(*self._grow(gap))
        return self._grow(size)

    def _grow(self, size: int) -> Extent:
        # A folder in memory fills up the host long before it reports being full.
        if self._in_memory and host.available() < size + _HOST_RESERVE:
            raise OSError(errno.ENOSPC, "The folder is in memory, and the host has none left")
        self._end += size
        return self._end - size, size

    def _add_hole(self, offset: int, length: int) -> None:
        holes = self._holes
        index = bisect(holes, (offset, length))
        if index < len(holes) and holes[index][0] == offset + length:
            length += holes.pop(index)[1]
        if index and sum(holes[index - 1]) == offset:
            index -= 1
            offset, length = holes[index][0], length + holes.pop(index)[1]
        holes.insert(index, (offset, length))

    def refusal(self, error: OSError, more: int = 0) -> SpillError:
        return SpillError(
            f"Cannot spill tensors to {self.folder}: {error.strerror}, with "
            f"{format_size(self._end + more)} to hold. Free some space there, or give spill= "
            "another folder."
        )


_open_files: weakref.WeakSet[PageFile] = weakref.WeakSet()


def _close_inherited() -> None:
    """A loader's worker would share the file's position, and keep the file after we are killed."""
    for file in _open_files:
        file._file.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_close_inherited)
