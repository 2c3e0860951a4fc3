"""The memory that the tiles of one operator work in."""

import contextlib
import functools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import torch
from torch import Tensor

from membridge.backend import eager_policy
from membridge_torch.operators import OPERATORS, Args, Kwargs, Operator
from membridge_torch.paging import storages
from membridge_torch.paging.calls import Call, Runs
from membridge_torch.paging.entry import StorageEntry
from membridge_torch.paging.tensors import (
    dense_strides,
    outermost_first,
    pool_of,
    span,
    view,
)

_EMPTY = OPERATORS[torch.ops.aten.empty_strided.default]


class Workspace:
    def __init__(self, dispatcher: Runs, call: Call) -> None:
        self.call, self.runner, self.device = dispatcher.call, dispatcher.runner, call.device
        """`call(function, *args)` runs any operator, in tiles if that too does not fit."""
        self._meter = self.runner.meter(pool_of(call.device))
        self._meters = {self._meter}
        if any(x.is_cpu and self.is_away(x) for x in call.inputs):
            self._meters.add(self.runner.meter("host"))
        self.capacity = min(meter.capacity() for meter in self._meters)
        self.budget = eager_policy.tile_budget(self.capacity)
        """The bytes that one tile may take."""

    @staticmethod
    def is_away(tensor: Tensor) -> bool:
        return (entry := storages.entry_of(tensor)) is not None and not entry.is_ready

    def may_stay(self, size: int) -> bool:
        return eager_policy.may_stay_resident(size, self.capacity)

    def count_tiled(self, size: int) -> None:
        """Work on this many bytes runs in tiles, of which one exists at a time."""
        self.runner.count(tiled=max(size - self.budget, size // 2))

    def make_room(self, size: int) -> None:
        for meter in self._meters:
            self.runner.make_room(meter, min(size, self.capacity))
            meter.slack = -1  # Tiles touch memory that nobody announces.

    def attempt(
        self, operator: Operator, args: Args, kwargs: Kwargs, way: Callable[[], Any] | None = None
    ) -> Any:
        """Run an operator, as it is or in this `way`, and again with more room if that fails."""
        way = way or functools.partial(operator.function, *args, **kwargs)
        if not operator.can_retry:
            return way()
        undo = operator.save_side_effects(args, kwargs, self.device)
        return self.runner.retry(way, self._meter.pool, undo)

    def empty(
        self, shape: Sequence[int], strides: Any, dtype: Any, may_move: bool = True
    ) -> Tensor:
        """A result. It begins in the slower tier if it would take much of the memory.

        Without `may_move`, no other tensor leaves for its sake.
        """
        strides = dense_strides(shape, [*range(len(shape))]) if strides is None else strides
        size = dtype.itemsize * (1 + sum((n - 1) * x for n, x in zip(shape, strides, strict=True)))
        if not math.prod(shape) or self.may_stay(size):
            if not may_move:
                return torch.empty_strided(shape, strides, dtype=dtype, device=self.device)
            self.make_room(size)
            return self.scratch(shape, strides, dtype, self.device)
        self.runner.note_shortage(self._meter)
        storage = storages.in_the_slower_tier(self.runner.tiers, self.device, size)
        made = view(storage, (dtype, 0, shape, strides))
        for entry in _entries([made]):
            entry.was_made_away = True
        return made

    def scratch(self, shape: Sequence[int], strides: Any, dtype: Any, device: Any) -> Tensor:
        """Memory that the tile's budget has counted already."""
        made: Tensor = self.attempt(_EMPTY, (shape, strides), {"dtype": dtype, "device": device})
        return made

    def settle(self, read: Iterable[Tensor], written: Iterable[Tensor]) -> list[StorageEntry]:
        """Leave each operand wholly in one tier. Those in the slower one are returned."""
        for entry in _entries(written):
            entry.prepare_for_writes(self.runner.tiers)
        away = [entry for entry in _entries(read) if not entry.is_ready]
        for entry in away:
            if (resident := entry.resident) and entry.evict(self.runner.tiers):
                self.runner.count_moved(entry, resident)
        return away

    @contextlib.contextmanager
    def sweeping(
        self, read: list[Tensor], written: Iterable[Tensor], and_new_tensors: bool = False
    ) -> Iterator[None]:
        """In this block, one kernel may touch more of these tensors than the memory holds."""
        away: list[Any] = self.settle(read, written)
        if and_new_tensors:
            away = [self._meter.store]
        try:
            with self.runner.pinning(_entries(read)), self.runner.sweeping(away):
                yield
        finally:
            for entry in away:
                entry.sweep()

    def is_scattered(self, tile: Tensor) -> bool:
        """Would using it where it lies bring in much more than its own bytes?"""
        return (
            tile.is_cpu and span(tile) > 2 * tile.nbytes + self.budget // 8 and self.is_away(tile)
        )

    def gathered(self, tile: Tensor) -> Tensor:
        """A copy of a tile in memory, with its axes in the same order."""
        strides = dense_strides(tile.shape, outermost_first(tile))
        near = self.scratch(tile.shape, strides, tile.dtype, tile.device)
        self.copy(near, tile)
        return near

    def copy(self, target: Tensor, source: Tensor) -> None:
        """Copy between tensors of one shape, with little of either resident at any time."""
        away = [x for x in (target, source) if x.is_cpu and self.is_away(x)]
        widest, most = max(away, key=span, default=None), self.budget // 4
        if widest is None or span(widest) <= most:
            target.copy_(source)
            for entry in _entries(away):
                entry.sweep()
            return
        axis = next(at for at in outermost_first(widest) if widest.shape[at] > 1)
        length = widest.shape[axis]
        step = max(1, min(length // 2, most // (widest.stride(axis) * widest.element_size())))
        for start in range(0, length, step):
            count = min(step, length - start)
            self.copy(target.narrow(axis, start, count), source.narrow(axis, start, count))


def _entries(tensors: Iterable[Tensor]) -> set[StorageEntry]:
    return {entry for x in tensors if (entry := storages.entry_of(x)) is not None}
