"""Compiled segments as the core's runner wants them, and the caller's arrays that they move."""

import threading
import weakref
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import jax

from membridge.backend import PagingContext, Runner, Tiers, format_size, reusing_scratch
from membridge_jax.paging import pages, state
from membridge_jax.paging.devices import Devices, placed
from membridge_jax.paging.pieces import Pieces, TooLarge
from membridge_jax.paging.streams import Stream
from membridge_jax.reader.graph import Operation

CALLBACK = "a callback has run"


class Run:
    """One call of a step, with the loops inside it."""

    def __init__(self, context: PagingContext, announce: Callable[[bool], None]) -> None:
        self.context = context
        self.announce = announce
        """Takes whether the step has tiles, before anything moves. It raises to have slices."""
        self.irreversible = False
        self.mutable: Collection[int] = ()
        """The ids of the arrays that are inside a `jax.Ref`."""
        self.too_large: TooLarge | None = None
        """What stopped the body of a loop."""
        self.tiled = 0
        self.was_refused: object = None
        """The segment that has just found too little room, and is now tried all the same."""

    def delete(self, array: Any) -> None:
        self.irreversible = True
        self.context.began("its inputs were donated")
        if not array.is_deleted():
            array.delete()


class Freedom(NamedTuple):
    """Which values need not be in memory from start to end, by their numbers."""

    owned: frozenset[int]
    """Inputs that are freed after their last use."""
    kept: frozenset[int]
    """Inputs and results that may wait in the slower tier."""


Drive = Callable[[Run, Operation, list[Any]], list[Any]]


class Program:
    def __init__(self, pieces: Pieces, devices: Devices, drive: Drive, freedom: Freedom) -> None:
        self._pieces, self._devices, self._drive = pieces, devices, drive
        self.pool, self._freedom = devices.pools[0], freedom
        loose = freedom.owned | freedom.kept
        held = {number: end for number, end in pieces.trace.held.items() if number not in loose}
        self.trace = pieces.trace._replace(held=held, kept=freedom.kept)
        self.runner = Runner(self)
        self._current = threading.local()
        self._context: Callable[[], PagingContext | None] = lambda: None  # For the copier thread.

    def places(self, arrays: Sequence[Any]) -> tuple[set[int], dict[int, Callable[[], Any]]]:
        """The inputs that are away, and what fetches each input that has a clean copy."""
        loose = (n for n in (*self._freedom.owned, *self._freedom.kept) if n < len(arrays))
        copies: dict[int, Any] = {n: copy for n in loose if (copy := state.copy_of(arrays[n]))}
        return {number for number in copies if state.is_away(arrays[number])}, copies

    def execute(self, run: Run, arrays: list[Any], donated: Collection[int], budget: int) -> Any:
        """Returns the results. It empties `arrays`, so that those which it owns can be freed."""
        context, (away, copies) = run.context, self.places(arrays)
        for number in self._pieces.lying.intersection(range(len(arrays))):
            if not state.is_away(arrays[number]) and state.can_move(arrays[number], context.tiers):
                self._offload(context, arrays[number], None)
        lent = {n: x for n, x in enumerate(arrays) if n in donated or n in self._freedom.kept}
        inputs = {number: x for number, x in enumerate(arrays) if number not in away}
        arrays.clear()

        def left(number: int, copy: Any) -> None:
            if number in lent and copy and state.can_move(lent[number], context.tiers):
                self._offload(context, lent[number], copy)
            elif number in donated:
                run.delete(lent[number])

        self._current.run, self._context = run, weakref.ref(context)
        try:
            results = self.runner.run(context, inputs, budget, copies, left)
        finally:
            del self._current.run
        run.tiled = max(run.tiled, self._pieces.tiled)
        self._take_back(run, lent, results)
        return [self._result(context, number, results, copies) for number in self._pieces.outputs]

    def _offload(self, context: PagingContext, array: Any, copy: Any) -> None:
        on_device = pages.is_on_device(array.sharding)
        context.count(offloaded=array.nbytes)
        state.put_away(array, copy or pages.copy(array, context.tiers, on_device))

    def _take_back(self, run: Run, lent: Mapping[int, Any], results: Mapping[int, Any]) -> None:
        """An input that has ended in memory stays there for the next call."""
        for number in lent.keys() & results.keys():
            if results[number] is not lent[number]:
                state.bring_back(lent[number], results[number], id(lent[number]) not in run.mutable)

    def _result(self, context: PagingContext, number: int, here: Any, copies: Any) -> Any:
        if number in here:
            return here[number]
        context.count(offloaded=self.trace.sizes[number])
        return state.waiting(copies[number])

    def run(self, segment: int, inputs: list[Any]) -> list[Any]:
        run: Run = self._current.run
        executable, largest = self._pieces.pieces[segment]
        reads, makes, _, scratch, _ = self.trace.segments[segment]
        if executable is not None:
            self._wait_for_room(run, segment)
        if executable is None:
            types = self._pieces.types
            results = zip(self._drive(run, largest, inputs), makes, strict=True)
            outputs = [placed_unless_away(x, types[number].sharding) for x, number in results]
        else:
            streamed = {self._pieces.numbers[value] for value in largest.streamed}
            pairs = zip(reads, inputs, strict=True)
            inputs = [x if number in streamed else state.in_memory(x) for number, x in pairs]
            has_tiles = self._devices.on_host and self._pieces.tiled and not streamed
            with reusing_scratch(scratch if has_tiles else 0, [self.trace.sizes[n] for n in makes]):
                outputs = self._launch(run, executable, largest, inputs)
        pairs = zip(makes, outputs, strict=True)
        return [self._lying(run.context, x) if n in self._pieces.lying else x for n, x in pairs]

    def _wait_for_room(self, run: Run, segment: int) -> None:
        """If the plan's sizes prove too low, fail here, where the runner can make room.

        Past a container's limit there would be no error to catch.
        """
        _, makes, _, scratch, _ = self.trace.segments[segment]
        needed = scratch + sum(self.trace.sizes[number] for number in makes)
        free, before = self._devices.free_soon(run.context, needed), run.was_refused
        run.was_refused = None
        if free is not None and free < needed and before != (self, segment):
            run.was_refused = self, segment
            raise MemoryError(f"Cannot allocate {format_size(needed)} for a segment.")

    def _launch(self, run: Run, executable: Any, largest: Operation, inputs: list[Any]) -> Any:
        if isinstance(executable, Stream):
            return executable(run.context.tiers, inputs)
        if largest.pure:
            outputs = executable(*inputs)
        else:
            run.irreversible = True
            run.context.happened(CALLBACK)
            outputs = executable(*inputs)
            jax.effects_barrier()
        # All the results of one executable are ready, or have failed, together.
        jax.block_until_ready(outputs[:1])
        return outputs

    def _lying(self, context: PagingContext, array: Any) -> Any:
        if state.is_away(array):
            context.count(offloaded=array.nbytes)
            return array
        context.count(paged=array.nbytes)
        return state.waiting(pages.page(array, context.tiers))

    def retriable(self, segment: int) -> bool:
        has_not_run = self._current.run.was_refused == (self, segment)
        return has_not_run or self._pieces.pieces[segment].largest.pure

    def page(self, value: Any, tiers: Tiers) -> Callable[[], Any]:
        read = state.copy_of(value) or pages.page(value, tiers)
        return _Patient(read, self._wait_for, self._devices.size(self._devices.type_of(value)))

    def _wait_for(self, size: int) -> None:
        if (context := self._context()) is not None:
            self._devices.free_soon(context, size)

    def describe(self, segment: int) -> str:
        run: Run | None = getattr(self._current, "run", None)
        if run is not None and run.too_large is not None:
            return run.too_large.what
        return self._pieces.pieces[segment].largest.describe()


@dataclass(slots=True)
class _Patient:
    """A copy whose fetch first waits for JAX to let go of the memory that the plan has freed."""

    copy: Any
    wait_for: Callable[[int], None]
    size: int

    def __call__(self) -> Any:
        self.wait_for(self.size)
        return self.copy()

    def usable(self) -> Any:
        return self.copy.usable()


def placed_unless_away(array: Any, sharding: Any) -> Any:
    copy = state.copy_of(array)
    if copy is not None and sharding in (None, copy.kind.sharding):
        return array
    return placed(array, sharding)
