"""Counts and sizes as people write and read them."""

import math
import numbers
import re
from typing import Any

from membridge._errors import UsageError

Size = int | float | str

_SIZE = re.compile(r"\s*(\d+\.?\d*|\.\d+)\s*(?:([kmgtp])(i?)b?|b|bytes?)?\s*", re.IGNORECASE)
_PREFIXES = "kmgtp"


def parse_size(size: Size, name: str = "size") -> int:
    """Bytes in `size`: a number, or text such as "16GB" (powers of 1000) or "1.5GiB" (of 1024)."""
    if isinstance(size, str):
        if match := _SIZE.fullmatch(size):
            number, prefix, binary = match.groups()
            power = _PREFIXES.index(prefix.lower()) + 1 if prefix else 0
            return round(float(number) * (1024 if binary else 1000) ** power)
    elif isinstance(size, numbers.Real) and not isinstance(size, bool) and 0 <= size < math.inf:
        return int(size)
    raise UsageError(
        f'{name} must be a number of bytes or text such as "16GB" or "1.5GiB", not {size!r}.'
    )


def whole_number(value: Any, name: str, least: int = 1) -> int:
    if isinstance(value, float) and value.is_integer():  # Such as 2e6.
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or int(value) < least:
        raise UsageError(f"{name} must be a whole number of at least {least}, not {value!r}.")
    return int(value)


def count(number: int, noun: str) -> str:
    ending = "" if number == 1 else "es" if noun.endswith(("ch", "s")) else "s"
    return f"{number:,} {noun}{ending}"


def format_size(size: float) -> str:
    """`size` to about three digits, in powers of 1000: "7.94 GB"."""
    for unit in ("B", "kB", "MB", "GB", "TB"):
        if abs(size) < 999.5:
            return f"{size:.3g} {unit}"
        size /= 1000
    return f"{size:,.0f} PB" if size >= 100 else f"{size:.3g} PB"
