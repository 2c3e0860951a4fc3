"""The decisions for eager code: how an operator is cut in tiles, and what is recomputed."""

import heapq
import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from membridge._paging.policy.budget import copy_window

LEAST_TENSOR = 8192
"""A smaller one may hold no whole page."""
LEAST_BUDGET = 4_000_000
"""An operator that needs no more than this runs whole."""
LONGEST_CHAIN = 5000
"""A value that is more operators than this from what is kept is not recomputed."""
MOST_RESULTS = 10_000
"""The newest results of a forward pass, from which the search for saved tensors starts."""
NODES_HOOKED_AT_ONCE = 2000
"""Hooks for more nodes than this could use up the host's reserve."""
_MOST_BUDGET = 256_000_000
_LEAST_GAIN = 0.02
_ROWS_OF_A_BLOCK = 512  # A product's kernel goes along the summed axis in blocks of at most this.
_GATHERING = 0.25  # Passing over a tensor's pages costs this share of reading them.
# Kernels treat the last few elements or rows apart, so tiles end where their vectors do.
_ALIGNMENTS = (1024, 64, 16)


class TiledOperand(NamedTuple):
    size: int
    axes: Collection[int]
    """The operator's axes that cut it. Along any other, every tile reads it again."""
    scattered: Collection[int] = ()
    """The axes along which a tile of it is spread over all of its pages."""
    window: int | None = None
    """If it is left uncut, the kernel reads it from front to back, this many bytes at a time."""


def tile_budget(capacity: int) -> int:
    """The bytes that one tile's operands, results and scratch space may take."""
    return max(LEAST_BUDGET, min(capacity // 2, _MOST_BUDGET))


def may_stay_resident(result: int, capacity: int) -> bool:
    """Can a result of the tiles be built in memory, and not in the slower tier?"""
    return result <= max(capacity, LEAST_BUDGET) // 4


def tile_footprint(
    lengths: Sequence[int], operands: Sequence[TiledOperand], steps: Sequence[int]
) -> float:
    shares = ((x, math.prod(steps[axis] / lengths[axis] for axis in x.axes)) for x in operands)
    return sum(x.window if x.window and share == 1 else x.size * share for x, share in shares)


def product_window(size: int, row: int, budget: int) -> int | None:
    """For a product's operand that lies with the summed axis outermost, in rows of `row` bytes.

    Cutting it would gather columns from all of its pages, once for each tile.
    """
    return budget // 4 if size > budget and _ROWS_OF_A_BLOCK * row <= budget // 8 else None


def tile_steps(lengths: Sequence[int], operands: Sequence[TiledOperand], most: int) -> list[int]:
    """The length of a tile along each axis, for the least traffic within `most` bytes."""

    def footprint(counts: list[int]) -> float:
        steps = [-(-n // count) for n, count in zip(lengths, counts, strict=True)]
        return tile_footprint(lengths, operands, steps)

    def traffic(counts: list[int]) -> float:
        return sum(
            x.size
            * math.prod(count for axis, count in enumerate(counts) if axis not in x.axes)
            * (1 + _GATHERING * (math.prod(counts[axis] for axis in x.scattered) - 1))
            for x in operands
        )

    counts = [1] * len(lengths)
    while (now := footprint(counts)) > most:
        options = []
        for axis, length in enumerate(lengths):
            finer = [*counts[:axis], min(length, 2 * counts[axis]), *counts[axis + 1 :]]
            if (gain := now - footprint(finer)) > _LEAST_GAIN * now:
                options.append(((traffic(finer) - traffic(counts)) / gain, axis, finer))
        if not options and any(x.window for x in operands):
            return tile_steps(lengths, [x._replace(window=None) for x in operands], most)
        if not options:
            break
        counts = min(options)[2]
    return [_aligned(length, count) for length, count in zip(lengths, counts, strict=True)]


def _aligned(length: int, count: int) -> int:
    step = -(-length // count)
    unit = next((unit for unit in _ALIGNMENTS if step >= 2 * unit and count > 1), 1)
    return step // unit * unit


def spans(length: int, step: int) -> list[tuple[int, int]]:
    """The start and length of each tile. A short remainder joins the last, or another kernel
    would be chosen for it."""
    starts = list(range(0, length, step))
    if len(starts) > 1 and length - starts[-1] <= min(step // 2, _ALIGNMENTS[-1]):
        starts.pop()
    return [(start, end - start) for start, end in zip(starts, [*starts[1:], length], strict=True)]


def update_needs(parameters: Sequence[tuple[int, bool]]) -> int:
    """What an update may allocate, from each parameter's size and whether it has state yet."""
    largest = max((size for size, _ in parameters), default=0)
    return 2 * sum(size for size, has_state in parameters if not has_state) + 3 * largest


def update_groups(sizes: Sequence[int], capacity: int) -> Iterator[slice]:
    """The parameters to update together, from the bytes of each with its gradient and state.

    A group is up to half of what is fetched ahead, so that the next arrives while this one is used.
    Its bound is a power of two, since other groups would void what the last step has taught.
    """
    start, size, most = 0, 0, 1 << (copy_window(capacity) // 4).bit_length()
    if 5 * sum(sizes) // 4 > capacity:  # An update makes one more tensor for each parameter.
        for index, each in enumerate(sizes):
            if size and size + each > most:
                yield slice(start, index)
                start, size = index, 0
            size += each
    yield slice(start, None)


def workspace(known: int | None, capacity: int, is_short: bool) -> int:
    """The room that a convolution is given on a device. `known` is what it has taken before.

    A job that has never been short moves nothing for the sake of a guess.
    """
    return capacity // 4 * is_short if known is None else min(known, capacity // 2)


def saved_to_release(lack: int, saved: int) -> int:
    """Choosing among the saved tensors takes a look at them all, so a share goes each time."""
    return max(lack, saved // 16)


def recomputing_order(kept: Sequence[tuple[int, int]], newest: int) -> Iterator[int]:
    """With nowhere to page to: the indices of the saved tensors to recompute, the best first.

    `kept` has the number and size of each that is in memory, in order. The best
    leaves a short stretch to replay and is needed late, so those that stay are well spread.
    """
    count = len(kept)
    numbers = {-1: -1, count: newest + 1} | {index: each[0] for index, each in enumerate(kept)}
    before = {index: index - 1 for index in range(count + 1)}
    after = {index: index + 1 for index in range(-1, count)}

    def cost(index: int) -> float:
        number, size = kept[index]
        return (numbers[after[index]] - numbers[before[index]]) / (size * (newest + 1 - number))

    heap = [(cost(index), index) for index in range(count)]
    heapq.heapify(heap)
    while heap:
        known, index = heapq.heappop(heap)
        if cost(index) > known:  # A neighbour has gone, so the stretch has grown.
            heapq.heappush(heap, (cost(index), index))
        else:
            after[before[index]], before[after[index]] = after[index], before[index]
            yield index
