"""The values of one run of a program: in memory, in the slower tier, or on their way."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, wait
from typing import Any, Self

from membridge._paging.compiled.program import Program
from membridge._paging.context import PagingContext
from membridge._progress import working

Left = Callable[[int, Callable[[], Any] | None], None]
"""Takes an input that has left memory, and what fetches it, or None if it is used up."""


class Values:
    def __init__(
        self,
        program: Program,
        context: PagingContext,
        inputs: dict[int, Any],
        copies: dict[int, Callable[[], Any]],
        limit: int,
        left: Left | None = None,
    ) -> None:
        """It takes over the `inputs` and their `copies`, and leaves both dictionaries empty."""
        self._program, self._context, self._sizes = program, context, program.trace.sizes
        self._on_device = program.pool != "host"
        link = context.tiers.link(self._on_device)
        self._can_page, self._overlaps = link is not None, link is not None and link.overlaps
        self._is_duplex, self._limit = link is not None and link.is_duplex, limit
        self._here = dict(inputs)
        self._left, self._lent = left, set(inputs if left else ())
        inputs.clear()
        self._copies: dict[int, Future[Callable[[], Any]]] = {}
        while copies:
            number, fetch = copies.popitem()
            self._copies[number] = Future()
            self._copies[number].set_result(fetch)
        self._arriving: dict[int, Future[list[Any]]] = {}
        self._leaving: deque[tuple[Future[Any], int]] = deque()
        self.level = sum(self._sizes[value] for value in self._here)
        """The bytes in memory or on their way back. Those on their way out are not counted."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        """An error's traceback must not keep the values, nor leave copies running."""
        pending: list[Future[Any]] = [*self._arriving.values(), *(c for c, _ in self._leaving)]
        wait([copy for copy in pending if not copy.cancel()])
        for held in (pending, self._here, self._copies, self._arriving, self._leaving):
            held.clear()

    def put(self, numbers: Sequence[int], results: Sequence[Any]) -> int:
        """Take a segment's results, except those that we have. Returns the bytes taken."""
        before = self.level
        for number, result in zip(numbers, results, strict=True):
            if number not in self._here and number not in self._copies:
                self._here[number] = result
                self.level += self._sizes[number]
        return self.level - before

    @working("moving tensors")
    def get(self, numbers: Sequence[int]) -> list[Any]:
        for number in numbers:
            self.fetch(number)
        for number in numbers:
            if (arrival := self._arriving.pop(number, None)) is not None:
                self.level -= self._sizes[number]  # It stays so if the fetch has failed.
                self._here[number] = arrival.result().pop()
                self.level += self._sizes[number]
        return [self._here[number] for number in numbers]

    @working("moving tensors")
    def page(self, number: int) -> None:
        if number in self._here and number not in self._copies:
            # The copier's queue keeps the work a little longer than its result takes to arrive.
            box, size = [self._here[number]], self._sizes[number]
            tiers = self._context.tiers

            def copy_out() -> Callable[[], Any]:
                fetch = self._timed("out", size, self._program.page, box.pop(), tiers)
                self._tell_lender(number, fetch)
                return fetch

            self._copies[number] = copy = tiers.background(copy_out)
            self._leaving.append((copy, size))
            self._context.count(paged=size)
        elif number in self._here and number in self._lent:
            self._tell_lender(number, self._copies[number].result())
        self._let_go(number)

    def _tell_lender(self, number: int, fetch: Callable[[], Any] | None) -> None:
        if self._left is not None and number in self._lent:
            self._lent.discard(number)
            self._left(number, fetch)

    @working("moving tensors")
    def fetch(self, number: int) -> None:
        if number not in self._here and number not in self._arriving:
            copy, size = self._copies[number], self._sizes[number]
            self.level += size
            earlier = self._copies_that_make_room()

            def copy_back() -> list[Any]:
                wait(earlier)
                return [self._timed("back", size, copy.result())]

            self._arriving[number] = self._context.tiers.background(copy_back, self._is_duplex)

    def _copies_that_make_room(self) -> list[Future[Any]]:
        """A fetch that has a thread of its own must still wait for these."""
        over, earlier = self.level + sum(size for _, size in self._leaving) - self._limit, []
        for copy, size in self._leaving:
            if over <= 0:
                break
            earlier.append(copy)
            over -= size
        return earlier

    def free(self, number: int) -> None:
        if number in self._here:
            self._tell_lender(number, None)
        self._let_go(number)
        self._copies.pop(number, None)

    @working("moving tensors")
    def settle(self, most: int) -> None:
        """Wait for copies out until at most so many bytes are in memory. Raises their errors."""
        over = self.level + sum(size for _, size in self._leaving) - most
        while self._leaving and (over > 0 or not self._overlaps or self._leaving[0][0].done()):
            copy, size = self._leaving.popleft()
            copy.result()
            over -= size

    def hand_over(
        self, kept: Iterable[int], copies: dict[int, Callable[[], Any]]
    ) -> dict[int, Any]:
        """Return the `kept` values that are in memory, and put all their copies in `copies`."""
        self.settle(0)
        copies.update({n: self._copies[n].result() for n in kept if n in self._copies})
        here = [number for number in kept if number in self._here or number in self._arriving]
        return dict(zip(here, self.get(here), strict=True))

    def page_all(self, needed: Iterable[int], now: int) -> None:
        """Page all that nobody holds at this time, except what is `needed`."""
        if self._can_page:
            held = self._program.trace.held
            for number in {*self._here, *self._arriving}.difference(needed):
                if held.get(number, -1) < now and self._sizes[number]:
                    self.page(number)
            self.settle(0)

    def _let_go(self, number: int) -> None:
        if number in self._here:
            del self._here[number]
        elif (arrival := self._arriving.pop(number, None)) is None:
            return
        elif not arrival.cancel() and arrival.exception() is None:
            arrival.result().clear()
        self.level -= self._sizes[number]

    def _timed(self, direction: Any, size: int, copy: Callable[..., Any], *arguments: Any) -> Any:
        began = time.perf_counter()
        result = copy(*arguments)
        if self._on_device:
            self._context.tiers.timed(direction, True, size, time.perf_counter() - began)
        return result
