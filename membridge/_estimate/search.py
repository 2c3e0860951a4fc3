"""The most rows that fit: pure policy. Each look costs a trace, so it takes few."""

from collections.abc import Callable

MOST_ROWS = 2**31 - 1  # Kernels count rows in 32 bits.
_MOST_GROWTH = 64


def most_rows(peak: Callable[[int], int], memory: int, start: int, fewest: int = 1) -> int:
    """A row count whose peak is within `memory` while that of one more row is not, or 0."""
    if peak(start) <= memory:
        low, high = start, None
    elif peak(fewest) <= memory:
        low, high = fewest, start
    else:
        return 0
    other, latest, widths = high or 0, low, []
    while low < MOST_ROWS and high != low + 1:
        # The peak is close to linear in the rows, so a line through the last two looks lands near.
        guess = _crossing(peak, memory, other, latest)
        if high is None:
            guess = min(max(guess or low * _MOST_GROWTH, low + 1), low * _MOST_GROWTH, MOST_ROWS)
        else:
            widths.append(high - low)
            stalled = len(widths) > 3 and 2 * widths[-1] > widths[-4]
            if guess is None or stalled or not low <= guess <= high:
                guess = (low + high) // 2
            guess = min(max(guess, low + 1), high - 1)
        other, latest = latest, guess
        low, high = (guess, high) if peak(guess) <= memory else (low, guess)
    return low


def _crossing(peak: Callable[[int], int], memory: int, a: int, b: int) -> int | None:
    rise = peak(b) - (peak(a) if a else 0)
    return b + (memory - peak(b)) * (b - a) // rise if rise * (b - a) > 0 else None
