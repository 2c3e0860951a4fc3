"""The sizes of slices, and which rows go in each."""

from collections.abc import Sequence


def sizes(rows: int, most: int | None, least: int) -> list[int]:
    """The sizes to descend through. Below the first, all are powers of two: few shapes."""
    found = [rows if most is None else min(rows, max(most, least))]
    while found[-1] > least and rows >= 2 * least:
        # A size just under one that failed is not worth an attempt.
        power = 1 << (max(1, found[-1] * 3 // 4).bit_length() - 1)
        found.append(max(power, least))
    return found


def cut(rows: int, size: int, least: int = 1) -> list[range]:
    """`rows` in runs of `size`. None is shorter than `least`, unless the batch is."""
    starts = list(range(0, rows, size)) if rows else [0]
    if len(starts) > 1 and rows - starts[-1] < least:
        starts[-1] = rows - least
        if starts[-1] - starts[-2] < least:
            starts.pop()
    return [range(start, stop) for start, stop in zip(starts, [*starts[1:], rows], strict=True)]


def slices(blocks: Sequence[int], size: int, least: int) -> list[range]:
    """The rows of each device's block that run together."""
    size = max(size, least)
    # Much ordinary code cannot take one row, such as `model(x).squeeze()`.
    return cut(max(blocks), size, 2 if size > 2 and len(blocks) == 1 else least)
