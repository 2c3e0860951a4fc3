"""One way to run a step."""

import sys
from typing import NamedTuple


class Plan(NamedTuple):
    size: int
    """Most rows at once, on each device."""
    spill: bool = False
    """All that can be paged is, and not only what seems necessary."""
    backup: bool = True
    """Gradients from earlier calls are copied before a backward adds to them."""
    paged: bool = False
    """Paging meets a shortage, even though the batch could be sliced."""

    @property
    def tier(self) -> int:
        """How far beyond plain slices it goes."""
        return max(self.paged, 2 * self.spill, 3 * (not self.backup))


WHOLE = Plan(sys.maxsize)
"""The whole batch, before anything has made it worth counting its rows on each device."""
