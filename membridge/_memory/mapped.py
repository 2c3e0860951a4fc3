"""How much of our own mapped files is resident. A tensor that is has not been paged out.

Linux has one quick figure for all mapped files. Libraries and the user's files are in it too, and
must not count. Their part changes slowly, so it is measured now and then, and subtracted.
"""

import mmap
import time
import weakref

from membridge._memory import process

_PAUSE = 50  # Times as long as the last measurement took, so that measuring costs 2% at most.
_NOTICEABLE = 1_000_000
_ENTRY, _MOST_ENTRIES = 8, 1 << 15  # The page map's bytes for a page, and the pages of one read.
_RESIDENT_IN_FILE = 0b1010_0000  # Two flags in the last byte of an entry.
_NOT_RESIDENT = bytes(byte for byte in range(256) if ~byte & _RESIDENT_IN_FILE)


class _Mappings:
    def __init__(self) -> None:
        self._spans: dict[object, tuple[int, int]] = {}
        self._files = self._foreign = 0
        """The resident bytes of all files at the last measurement, and those that were not ours."""
        self._next_measurement = 0.0

    def register(self, address: int, size: int, owner: object) -> None:
        """Count a mapping of a file on disk for as long as `owner` lives."""
        if process.is_linux():
            if not self._spans:
                self._files = self._foreign = process.footprint().files
            self._spans[token := object()] = address, size
            weakref.finalize(owner, self._spans.pop, token).atexit = False

    def resident(self, files: int, exact: bool = False) -> int:
        """Our part of `files`, which is a footprint's."""
        if not self._spans:
            return 0
        began = time.monotonic()
        if exact or (abs(files - self._files) > _NOTICEABLE and began >= self._next_measurement):
            spent = time.thread_time()
            self._files, self._foreign = files, files - self._measure()
            self._next_measurement = began + _PAUSE * (time.thread_time() - spent)
        return max(0, files - self._foreign)

    def _measure(self) -> int:
        pages = 0
        for address, size in self._spans.copy().values():
            first, end = address // mmap.PAGESIZE, -(-(address + size) // mmap.PAGESIZE)
            for start in range(first, end, _MOST_ENTRIES):
                length = min(_MOST_ENTRIES, end - start) * _ENTRY
                try:
                    entries = process.read("pagemap", length, start * _ENTRY)
                except OSError:  # A sandbox may hide the page map.
                    return 0
                pages += len(entries[_ENTRY - 1 :: _ENTRY].translate(None, _NOT_RESIDENT))
        return pages * mmap.PAGESIZE


_mappings = _Mappings()
register, resident = _mappings.register, _mappings.resident
