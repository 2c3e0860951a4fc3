"""Running a framework's kernels under a host limit, without letting the cap abort the process.

A tensor that does not fit is an error that can be caught. A kernel's scratch space that does not
fit is an abort, and the cap cannot tell the two apart. So kernels run without the cap, and the
limit is kept by reading the room before they start.
"""

import contextlib
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager

from membridge._memory import host, process
from membridge._memory.data_limit import Lift, host_caps

_SCRATCH = 256_000_000  # Taken to be more than any kernel needs beside its tensors.
_TO_ADMIT, _TO_STAY = 4, 3  # The room for each byte of a program that runs unseen.
_PER_ELEMENT = 1000  # A result may be far larger than the operands.


def is_trivial(elements: int) -> bool:
    """Whether an operator with this many elements in its operands may simply run under the cap."""
    return host_caps.recent_room >= _SCRATCH + _PER_ELEMENT * elements


def loosely_capped() -> AbstractContextManager[Lift]:
    """For kernels of unknown size. What the machine or container cannot hold is still refused."""
    return host_caps.lifted(up_to=max(host.available(), _SCRATCH))


class _Planned(threading.local):
    """In this block, a pager fits this thread's graphs to the room before they run."""

    depth = 0

    def __enter__(self) -> None:
        self.depth += 1

    def __exit__(self, *error: object) -> None:
        self.depth -= 1


planned = _Planned()


def is_planned() -> bool:
    return planned.depth > 0


class FastPath:
    """Decides which programs may run under the cap unseen, and recalls them when room runs low.

    `recall()` makes every program come through `admits` again. It may be called on any thread.
    """

    def __init__(self, recall: Callable[[], None]) -> None:
        self._recall = recall
        self._largest: int | None = None
        self._smallest_refused: int | None = None

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        with host_caps.reporting_room(self._on_room):
            self._start_afresh()
            yield
        self._start_afresh()

    def admits(self, needed: int) -> bool:
        room = host_caps.room(process.footprint())
        if room is None or room >= _SCRATCH + _TO_ADMIT * needed:
            self._largest = max(needed, self._largest or 0)
            return True
        if self._smallest_refused is None or needed < self._smallest_refused:
            self._smallest_refused = needed
        return False

    def _on_room(self, room: int) -> None:
        largest, refused = self._largest, self._smallest_refused
        has_fallen = largest is not None and room < _SCRATCH + _TO_STAY * largest
        has_risen = refused is not None and room > 2 * (_SCRATCH + _TO_ADMIT * refused)
        if has_fallen or has_risen:
            self._start_afresh()

    def _start_afresh(self) -> None:
        self._largest = self._smallest_refused = None
        self._recall()
