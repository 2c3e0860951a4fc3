"""Exchanging the memory of two storages. tests/torch/test_private.py fails when its layout moves.

torch's own `_swap_data_ptr_` is new, and also exchanges the right to be resized.
"""

import ctypes
import functools
from typing import Any

import torch

# These are the places, in words, of the fields of `c10::StorageImpl`.
DATA, DELETER, CONTEXT, _SIZE = 2, 3, 4, 6
POINTER = slice(DATA, CONTEXT + 1)
_Words = ctypes.c_size_t * (_SIZE + 1)


def words(storage: Any) -> Any:
    return _Words.from_address(storage._cdata)


@functools.cache
def _allocators_deleter() -> int | None:
    """None if this torch lays a storage out in another way."""
    samples = [torch.UntypedStorage(size, device="cpu") for size in (24, 40)]
    found = [(x[DATA], x[CONTEXT], x[_SIZE]) for x in map(words, samples)]
    expected = [(x.data_ptr(), x.data_ptr(), x.nbytes()) for x in samples]
    deleters = {words(x)[DELETER] for x in samples}
    return deleters.pop() if found == expected and len(deleters) == 1 else None


def can_swap_memory() -> bool:
    return _allocators_deleter() is not None


def is_from_the_allocator(storage: Any) -> bool:
    """Does this storage on the host own a block from `malloc`?"""
    return bool(words(storage)[DELETER] == _allocators_deleter())


def swap_memory(one: Any, other: Any) -> None:
    """Each gets the other's pointer, its way to free that, and its size."""
    first, second = words(one), words(other)
    # Python calls nothing here, so no signal or other thread sees the exchange half done.
    first[POINTER], second[POINTER] = second[POINTER], first[POINTER]
    first[_SIZE], second[_SIZE] = second[_SIZE], first[_SIZE]


def set_size(storage: Any, size: int) -> None:
    words(storage)[_SIZE] = size
