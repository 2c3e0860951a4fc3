"""An array in row-major order, in pieces that are small enough to copy."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

CHUNK_SIZE = 1 << 22

Index = tuple[Any, ...]


def indices(shape: tuple[int, ...], itemsize: int) -> Iterator[tuple[Index, tuple[int, ...]]]:
    """The index and the shape of each piece."""
    if (size := math.prod(shape) * itemsize) <= CHUNK_SIZE or not shape:
        yield (...,), shape
    elif rows := CHUNK_SIZE * shape[0] // size:
        for start in range(0, shape[0], rows):
            yield (slice(start, start + rows),), (min(rows, shape[0] - start), *shape[1:])
    else:
        for row in range(shape[0]):
            yield from (((row, *index), own) for index, own in indices(shape[1:], itemsize))


def in_chunks(values: np.ndarray) -> Iterator[np.ndarray]:
    return (values[index] for index, _ in indices(values.shape, values.itemsize))
