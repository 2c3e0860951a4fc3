"""Making room for each eager operator, and running it again alone if it fails all the same.

Room comes from these, in turn:

1. Tensors move to the slower tier, the one that is needed last first.
2. The backend searches for tensors that no operator has shown, and those move.
3. Tensors that only autograd holds are recomputed later, or go from a device to a file.

On a device, copies are queued a window ahead of the need, so that they overlap the computation.
"""

import contextlib
import functools
import itertools
import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Protocol, TypeVar

from membridge._io.pagefile import SpillError
from membridge._memory import host, is_oom
from membridge._memory.oom import requested_bytes
from membridge._memory.protocol import Undo
from membridge._memory.readings import release, release_caches
from membridge._paging.context import PagingContext
from membridge._paging.eager.blocks import Blocks, Segment
from membridge._paging.eager.meter import RoomMeter
from membridge._paging.eager.overlap import Overlap
from membridge._paging.eager.sweeper import sweeping
from membridge._paging.policy import budget, eager
from membridge._paging.store import Entry, TensorStore
from membridge._progress import working

T = TypeVar("T")

_MOST_RETRIES, _ALL = 6, 1 << 62
_OPERATOR_SWEEP_SECONDS, _SCRIPT_SWEEP_SECONDS = 0.0005, 0.004

_lock = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


class EagerBackend(Protocol):
    def store(self, pool: str) -> TensorStore: ...

    def search(self) -> bool:
        """Add the tensors that no operator has shown to the stores. Were there any?"""

    def release_saved(self, pool: str, size: int) -> int:
        """Free about `size` bytes that only autograd holds, and say how many were freed."""

    def hold_back(self, pool: str, size: int) -> Undo:
        """Keep a device's allocator from taking the last `size` bytes that the driver has."""

    def segments(self, pool: str) -> Sequence[Segment]:
        """Those of a device's allocator, if it lists them."""

    def empty_cache(self, pool: str) -> None:
        """Give a device's cached memory back to its driver."""

    def stop_following(self) -> None:
        """No more operators will be shown, for now."""

    def repair(self, error: Exception) -> None:
        """Undo what a failed allocation has done to the framework."""


class _Memory:
    """What a runner keeps from call to call."""

    def __init__(self) -> None:
        self.margins: dict[str, int] = {}
        """By each pool that was short in the last call."""
        self.searches_to_skip, self.search_interval = 0, 1


class EagerRunner:
    """It serves one thread, and autograd's threads while that one waits for them."""

    lock = _lock
    """All threads share the stores. A thread holds this to add, pin or move an entry."""
    was_short = _has_collected = _has_trimmed = False

    def __init__(self, context: PagingContext, backend: EagerBackend) -> None:
        self.contexts, self.tiers, self._backend = [context], context.tiers, backend
        """The contexts of nested guards, the innermost last."""
        self._memory = context.remembered(_Memory)
        self.meters: dict[str, RoomMeter] = {}
        self._overlaps: dict[str, Overlap] = {}
        self._blocks: dict[str, Blocks] = {}
        self._spared: dict[str, Undo] = {}
        self._script_sweeper: contextlib.ExitStack | None = None

    def meter(self, pool: str) -> RoomMeter:
        if (meter := self.meters.get(pool)) is None:
            meter = self.meters[pool] = RoomMeter(self.contexts[0], self._backend.store(pool))
            meter.is_short = pool in self._memory.margins
            meter.margin = self._memory.margins.get(pool, 0)
            self._overlaps[pool] = Overlap(meter, self.tiers, functools.partial(self._evict, meter))
            self._blocks[pool] = Blocks(meter, self._backend.segments)
        return meter

    def count(self, **sizes: Any) -> None:
        self.was_short = True
        for context in self.contexts:
            context.count(**sizes)

    def count_moved(self, entry: Entry, size: int) -> None:
        entry.store.evictions += 1
        entry.left_at = entry.store.uses.now
        self.note_shortage(self.meter(entry.store.pool))
        self.count(**{"paged" if entry.is_activation else "offloaded": size})

    @contextlib.contextmanager
    def serving(self, context: PagingContext) -> Iterator[None]:
        """For a guard inside the one that this runner began with."""
        self.contexts.append(context)
        for meter in self.meters.values():
            meter.slack = -1
        try:
            yield
        finally:
            self.contexts.pop()

    @staticmethod
    @contextlib.contextmanager
    def pinning(entries: Iterable[Entry]) -> Iterator[None]:
        """In this block, these tensors stay where they are."""
        pinned = list(entries)
        with _lock:  # Another thread may be half way through a move.
            for entry in pinned:
                entry.pins += 1
        try:
            yield
        finally:
            for entry in pinned:
                entry.pins -= 1

    def is_hopeless(self, pool: str, size: int) -> bool:
        """Is one tensor of this size too large for the host's memory, and for the disk too?"""
        if size <= eager.LEAST_BUDGET or size <= host.available():
            return False
        if pool != "host" or not self.tiers.is_allowed:
            return size > self.meter(pool).capacity() + self._backend.store("host").resident
        return size > self.tiers.file_for_mappings(huge=True).free_space()

    def may_tile(self) -> bool:
        return self.contexts[-1].may_page and self.tiers.is_allowed

    def end_step(self) -> tuple[dict[str, int], bool]:
        """The peak in each pool since the last end, and whether memory was short."""
        peaks, was_short = {pool: m.peak for pool, m in self.meters.items()}, self.was_short
        self.was_short = self._has_trimmed = False
        self._stop_sparing()
        for pool, meter in self.meters.items():
            if meter.is_short and not was_short:
                with _lock:
                    for entry in list(meter.store.entries.values()):
                        entry.settle_in()
            meter.is_short &= was_short
            meter.margin = meter.margin * 7 // 8 if meter.is_short else 0
            meter.restart()
            self._blocks[pool].requests.clear()
            self._memory.margins.pop(pool, None)
            if meter.is_short:
                self._memory.margins[pool] = meter.margin
        return peaks, was_short

    def close(self) -> None:
        self._stop_sparing()
        if self._script_sweeper is not None:
            self._script_sweeper.close()
            self._script_sweeper = None
        self._backend.stop_following()

    def _stop_sparing(self) -> None:
        while self._spared:
            self._spared.popitem()[1]()

    # Making room.

    def make_room(self, meter: RoomMeter, size: int, pinned: int | None = None) -> bool:
        """`size` bytes are about to be allocated. False if they cannot be had.

        With `pinned`, the operator can be cut in tiles, and its operands have that many resident
        bytes. Nothing then leaves for its sake unless it can run whole.
        """
        context = self.contexts[-1]
        if context.page_all:
            self._free(meter, _ALL)
        lack = meter.claim(size)
        if context.page_all:
            meter.slack = -1
        if not lack:
            return True
        with _lock, working("moving tensors", causes_faults=meter.pool == "host"):
            if not (meter.is_short or (lack := self._confirmed_lack(meter, size))):
                return True
            if not context.may_page:
                if context.must_fit or meter.store.resident >= lack:
                    context.short(size, max(0, size - lack))
                return True
            if not meter.is_short:
                self.note_shortage(meter)
                context.short(size, max(0, size - lack))
                lack = meter.lack(size)
            self.contexts[0].lacks(meter.store.away + lack)
            if pinned is not None and size > eager.LEAST_BUDGET and self.tiers.is_allowed:
                if self.is_hopeless(meter.pool, size):
                    return False
                if lack > meter.store.resident - pinned:
                    meter.store.sweep()
                    self._search()
                if meter.lack(size) > meter.store.resident - pinned:
                    return False
            # What is freed beyond the need is left to the script's own data, which is no tensor.
            if extra := budget.left_to_the_script(meter.pool, meter.capacity()):
                self._evict(meter, lack + extra)
            while (lack := meter.lack(size)) and self._free(meter, lack):
                pass
            if lack and not self._has_trimmed:
                lack = self._confirmed_lack(meter, size)
            return not lack or size <= eager.LEAST_BUDGET

    def _confirmed_lack(self, meter: RoomMeter, size: int) -> int:
        """The allocator may have kept what was freed."""
        if not self._has_trimmed:
            self._has_trimmed = True
            if meter.pool == "host":  # A device's cache counts as free, and emptying it waits.
                release_caches()
        return meter.lack(size, fresh=True)

    def note_shortage(self, meter: RoomMeter) -> None:
        meter.is_short = self.was_short = True
        if self.contexts[0].is_endless and self._script_sweeper is None:
            host = self.meter("host")
            self._script_sweeper = contextlib.ExitStack()
            self._script_sweeper.enter_context(
                sweeping(self._is_host_low, host.store.sweep, _SCRIPT_SWEEP_SECONDS)
            )

    def _is_host_low(self) -> bool:
        free, store = self.contexts[0].free("host") or 0, self._backend.store("host")
        return free < budget.reserve("host", free + store.resident) * 3 // 4

    def sweeping(
        self, entries: Iterable[Entry | TensorStore]
    ) -> contextlib.AbstractContextManager[None]:
        """For an operator that runs on these tensors, or on any of a store's, where they lie."""
        on_host = [x for x in entries if (x.store if isinstance(x, Entry) else x).pool == "host"]

        def sweep() -> None:
            for entry in on_host:
                entry.sweep()

        if not on_host:
            return contextlib.nullcontext()
        low = (self.contexts[0].free("host") or 0) * 2 // 3
        return sweeping(
            lambda: (self.contexts[0].free("host") or 0) <= low, sweep, _OPERATOR_SWEEP_SECONDS
        )

    def _free(self, meter: RoomMeter, size: int, must_search: bool = False) -> int:
        with _lock:
            freed = 0
            if meter.pool != "host" and self.tiers.has_folder:
                freed = self._backend.release_saved(meter.pool, size)
            try:
                freed = freed or self._evict(meter, size)
                if not freed and self.tiers.is_allowed and self._search(must_search):
                    freed = self._evict(meter, size)
            except SpillError:
                # Kept in a variable, the error would hold the operands until the next collection.
                if not (freed := self._backend.release_saved(meter.pool, size)):
                    raise
                with contextlib.suppress(SpillError):  # What went to the file may have been pinned.
                    self._evict(meter, size)
            return freed or self._backend.release_saved(meter.pool, size)

    def _search(self, insist: bool = False) -> bool:
        """A search is slow, so each that finds nothing doubles the wait for the next."""
        memory = self._memory
        memory.searches_to_skip -= 1
        if memory.searches_to_skip >= 0 and not insist:
            return False
        found = self._backend.search()
        memory.search_interval = 1 if found else 4 * memory.search_interval
        memory.searches_to_skip = memory.search_interval
        return found

    @working("moving tensors")
    def _evict(self, meter: RoomMeter, size: int, needed_after: int = -1) -> int:
        """Only tensors whose next use is more than `needed_after` operators away may leave."""
        if not self.tiers.is_allowed:
            return 0
        store, freed, began = meter.store, 0, time.perf_counter()
        # The block of a tensor of the same size is used again whole.
        chosen = sorted(store.leaving, key=lambda entry: entry.size != meter.next_size)
        for entry in itertools.chain(chosen, store.victims()):
            if store.distance(entry) > needed_after or entry.is_free_to_drop():
                if (freed := freed + self._evict_one(entry)) >= size:
                    break
            elif not (entry in store.leaving or entry.is_clean()):  # Those come out of turn.
                break
        self.tiers.seconds += time.perf_counter() - began
        return freed

    def _evict_one(self, entry: Entry) -> int:
        if entry.pins or not (resident := entry.resident) or not entry.evict(self.tiers):
            return 0
        self.count_moved(entry, resident)
        return resident

    def clear_a_block(self, meter: RoomMeter, size: int, has_failed: bool = False) -> bool:
        """Free `size` bytes of a device in one piece, if that takes a move. Has anything left?"""
        if not self.may_tile():
            return False
        # A full host is met again when the room is needed.
        with _lock, working("moving tensors"), contextlib.suppress(SpillError):
            entries = self._blocks[meter.pool].in_the_way(size, has_failed)
            return sum(map(self._evict_one, entries)) > 0
        return False

    def look_ahead(
        self, meter: RoomMeter, size: int, unforeseen: Entry | None, in_backward: bool
    ) -> None:
        """Queue a device's copies in both directions, before an operator that takes `size`."""
        if self.may_tile():
            with _lock:
                self._overlaps[meter.pool].look_ahead(size, unforeseen, in_backward)
                self._spare_the_driver(meter)

    def _spare_the_driver(self, meter: RoomMeter) -> None:
        """The allocator's cache would fill the card, and leave NCCL or a new kernel no memory."""
        if meter.pool not in self._spared:
            size = budget.left_to_the_driver(meter.capacity())
            self._spared[meter.pool] = self._backend.hold_back(meter.pool, size)

    def check_disk_for_update(self, parameters: list[tuple[int, bool]]) -> None:
        """Raise `SpillError` now if an optimizer's step would fill the spill folder."""
        meter, size = self.meter("host"), eager.update_needs(parameters)
        if self.tiers.is_allowed and meter.lack(size):
            movable = (e.resident for e in list(meter.store.entries.values()) if not e.has_copy)
            self.tiers.file_for_mappings(huge=True).check_space(size + sum(movable))

    # Failures.

    def retry(
        self,
        work: Callable[[], T],
        pool: str,
        undo: Callable[[], object] = int,
        first: Exception | None = None,
    ) -> T:
        """`work()`, done again with more room each time that it runs out of memory.

        `first` is its error, if the caller has tried it once.
        """
        for failures in itertools.count():
            try:
                if first is not None:
                    raise first
                result = work()
            except Exception as error:
                first = None
                if not is_oom(error):
                    raise
                undo()
                if not self._recover(error, self.meter(pool), failures):
                    raise
            else:
                if failures:
                    self.count(recovered=1)
                    self._has_collected = False
                return result
        raise AssertionError

    def _recover(self, error: Exception, meter: RoomMeter, failures: int) -> bool:
        if not self.contexts[-1].may_page or failures > _MOST_RETRIES:
            return False
        self._backend.repair(error)
        size, is_last = requested_bytes(str(error)) or 1 << 20, failures >= _MOST_RETRIES - 1
        if failures and self.is_hopeless(meter.pool, size):
            return False
        self.note_shortage(meter)
        if not failures and meter.pool != "host" and not meter.lack(size, fresh=True):
            meter.margin = budget.wider_margin(meter.margin, size, meter.capacity())
            if self.clear_a_block(meter, size, has_failed=True):
                meter.slack = 0
                return True
        # The operator may need more than the allocation that failed, so ask for ever more.
        freed = self._free(meter, _ALL if is_last else size << failures, must_search=failures == 1)
        meter.slack = 0
        if meter.pool != "host":
            self._backend.empty_cache(meter.pool)  # The driver's own needs cannot use the cache.
        elif failures:
            release_caches()
        if freed or not failures:
            return True
        if not self._has_collected:  # It is slow, and a second one would find little.
            self._has_collected = True
            release()
            return True
        return False
