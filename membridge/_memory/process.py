"""This process's memory as Linux counts it, read in a few microseconds."""

import ctypes
import functools
import mmap
import os
import re
import sys
from typing import Any, NamedTuple

_MOST_PROBES, _BYTES_A_PROBE = 8, 128_000
_PRESENT, _IN_FILE = 0b1000_0000, 0b0010_0000  # In the last byte of a page's entry.


class Footprint(NamedTuple):
    """All in bytes."""

    private: int
    """Resident and anonymous: the heap and the tensors."""
    shared: int
    """Resident and shared with others, as a data loader's batches and pinned memory are."""
    files: int
    """Resident pages of mapped files, libraries included."""
    data: int
    """What the data limit counts: private writable mappings, touched or not."""
    virtual: int
    """What the limit on address space counts."""

    @property
    def used(self) -> int:
        """Resident memory that the system cannot drop."""
        return self.private + self.shared


def is_linux() -> bool:
    return sys.platform == "linux"


@functools.cache
def glibc() -> Any:
    """The C library if it is glibc, whose allocator can be tuned and trimmed; else None."""
    if not is_linux():
        return None
    library = ctypes.CDLL(None)
    return library if hasattr(library, "malloc_trim") else None


def footprint() -> Footprint:
    virtual, resident, mapped, _, _, data, _ = map(int, read("statm", 256).split())
    shared, page = _shared(mapped), mmap.PAGESIZE
    private, files = (resident - mapped) * page, mapped * page - shared
    return Footprint(private, shared, files, data * page, virtual * page)


@functools.lru_cache(maxsize=1)
def _shared(mapped_pages: int) -> int:
    """`status` is slow to read, and its figure changes only with the count of mapped pages."""
    return _status(b"RssShmem:")


def peak() -> int:
    return _status(b"VmHWM:")


def _status(key: bytes) -> int:
    figure = read("status", 16384).partition(key)[2].split(None, 1)
    return int(figure[0]) * 1024 if figure else 0


def resident_share(address: int, size: int, counts_files: bool) -> float:
    """The share of this memory that is resident, judged by a few of its pages."""
    probes = min(_MOST_PROBES, size // _BYTES_A_PROBE)
    if not probes or not is_linux():
        return 1.0
    pages = ((address + (2 * i + 1) * size // (2 * probes)) // mmap.PAGESIZE for i in range(probes))
    try:
        flags = [read("pagemap", 8, 8 * page)[7] for page in pages]
    except (OSError, IndexError):  # A sandbox may hide the page map.
        return 1.0
    return sum(bool(x & _PRESENT) and (counts_files or not x & _IN_FILE) for x in flags) / probes


def read(name: str, size: int, offset: int = 0) -> bytes:
    """Part of a file of /proc/self, which stays open."""
    return os.pread(_descriptor(name, os.getpid()), size, offset)


@functools.cache
def _descriptor(name: str, process: int) -> int:
    """A descriptor goes on reading the process that opened it, so a forked one opens its own."""
    return os.open(f"/proc/self/{name}", os.O_RDONLY)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def local_ranks() -> int:
    """How many processes of this job share the machine, as their launcher says."""
    for name in ("LOCAL_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_SIZE", "SLURM_STEP_TASKS_PER_NODE"):
        # SLURM writes "4(x2),3" for two nodes of 4 tasks and one of 3.
        if counts := re.findall(r"(?:^|,)(\d+)", os.environ.get(name, "")):
            return max(1, *map(int, counts))
    return 1
