"""The C library's calls for mapping and copying memory. Linux only."""

import ctypes
import functools
from typing import Any

FAILED = ctypes.c_void_p(-1).value
"""What `mmap` returns in place of an address."""
POPULATE_READ = 22  # Linux 5.14. It reports a failed read, where touching the page would kill us.


@functools.cache
def libc(holding_gil: bool = False) -> Any:
    library = (ctypes.PyDLL if holding_gil else ctypes.CDLL)(None, use_errno=True)
    pointer, size, number, offset = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int, ctypes.c_long
    for name, result, *arguments in (
        ("mmap", pointer, pointer, size, number, number, number, offset),
        ("mremap", pointer, pointer, size, size, number, pointer),
        ("munmap", number, pointer, size),
        ("mprotect", number, pointer, size, number),
        ("madvise", number, pointer, size, number),
        ("memcpy", pointer, pointer, pointer, size),
        ("pwrite", offset, number, pointer, size, offset),
        ("pread", None, number, pointer, size, offset),
        ("usleep", None, ctypes.c_uint),
    ):
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library
