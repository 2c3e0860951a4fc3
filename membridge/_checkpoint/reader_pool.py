"""Threads that share the reading of a file with the thread that asked for it."""

import collections
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

from membridge._memory import process

Item = TypeVar("Item")

_MOST = 8  # A few cores use up the memory's bandwidth.


class ReaderPool:
    """Its threads start on first use and stay: starting them for each tensor costs too much."""

    def __init__(self) -> None:
        self.size = min(_MOST, process.cores())
        self._pool = ThreadPoolExecutor(max(1, self.size - 1), "membridge-read")

    def each(self, work: Callable[[Item], None], items: Sequence[Item]) -> None:
        """When it returns or raises, no thread is at work any more."""
        left = collections.deque(items)
        errors: list[Exception] = []

        def take_turns() -> None:
            while not errors:
                try:
                    item = left.popleft()
                except IndexError:
                    return
                try:
                    work(item)
                except Exception as error:
                    errors.append(error)

        helpers: list[Future[None]] = []
        try:
            try:
                for _ in range(min(self.size, len(items)) - 1):
                    helpers.append(self._pool.submit(take_turns))
            except RuntimeError:  # No thread can start under a tight memory cap, or at exit.
                self.close()  # The job is queued all the same, and another thread may have it.
            take_turns()
        finally:
            left.clear()
            wait(helpers)
        if errors:
            raise errors[0]

    def close(self) -> None:
        self.size = 1
        self._pool.shutdown()
