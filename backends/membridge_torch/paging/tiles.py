"""Running an operator a tile of its results at a time, with no sum cut or reordered."""

import itertools
import math
from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor

from membridge.backend import Reduction, eager_policy
from membridge_torch.operators import Given, axes, tensors_in
from membridge_torch.paging import storages
from membridge_torch.paging.calls import Call
from membridge_torch.paging.tensors import dense_strides, layout_of, outermost_first, span
from membridge_torch.paging.workspace import Workspace
from membridge_torch.private import paging as private

_Place = list[tuple[int, int]]
"""A tile's start and length along each of the axes that are cut."""


def run(work: Workspace, call: Call) -> Any:
    operator = call.operator
    given = operator.bind(call.args, call.kwargs)
    written = operator.written(call.args, call.kwargs)
    if (operator.is_random and not operator.takes("dropout_p")) or _overlap(written, call.inputs):
        return NotImplemented
    wanted = given.get("output_mask") or [True] * operator.returns
    if "output_mask" in given and sum(wanted) > 1:  # Each gradient has other axes that are no sums.
        masks = [[at == index for at in range(len(wanted))] for index in range(len(wanted))]
        parts = (operator.unbind(given | {"output_mask": mask}) for mask in masks)
        return tuple(
            work.call(operator.function, *args, **kwargs)[index] if wanted[index] else None
            for index, (args, kwargs) in enumerate(parts)
        )
    is_written = [any(x is y for y in written) for x in tensors_in(given.values())]
    usable = [
        axis
        for axis in axes.of(operator, given)
        if axis.length > 1
        and all(map(_is_no_sum, itertools.compress(axis.rule.outputs, wanted)))
        and None not in itertools.compress(axis.rule.inputs, is_written)
    ]
    return _Tiling(work, call, given, usable, is_written).run() if usable else NotImplemented


def _is_no_sum(output: int | Reduction) -> bool:
    return isinstance(output, int) or output is Reduction.SAME


def _overlap(written: list[Tensor], inputs: list[Tensor]) -> bool:
    """Might one tile write what another reads?"""

    def bounds(x: Tensor) -> range:
        return range(start := x.storage_offset() * x.element_size(), start + span(x))

    return any(
        private.address(x) == private.address(y)
        and (layout_of(x) != layout_of(y) or x.nbytes > span(x))
        and max(bounds(x).start, bounds(y).start) < min(bounds(x).stop, bounds(y).stop)
        for x in written
        for y in inputs
    )


class _Tiling:
    def __init__(
        self, work: Workspace, call: Call, given: Given, cuts: list[axes.Axis], written: list[bool]
    ) -> None:
        self._work, self._call, self._given, self._axes = work, call, given, cuts
        self._operands, self._is_written = tensors_in(given.values()), written
        self._results: list[Any] = []

    def run(self) -> Any:
        work, call, operands = self._work, self._call, self._operands
        work.make_room(work.budget + call.size * work.may_stay(call.size))
        away = work.settle(operands, itertools.compress(operands, self._is_written))
        costs = self._costs()
        lengths = [axis.length for axis in self._axes]
        steps = eager_policy.tile_steps(lengths, costs, work.budget)
        places = [*map(list, itertools.product(*map(eager_policy.spans, lengths, steps)))]
        work.runner.count(tiled=sum(x.size for x in costs) * (len(places) - 1) // len(places))
        # An operand that no axis cuts, such as a table that is looked up, may exceed the budget.
        is_uncut = eager_policy.tile_footprint(lengths, costs, steps) > 2 * work.budget
        is_uncut |= any(x.window for x in costs)
        entries = filter(None, map(storages.entry_of, operands))
        with work.runner.pinning(entries), work.runner.sweeping(away if is_uncut else []):
            for place in places:
                self._run_tile(place)
                for entry in away:
                    entry.sweep()
        return self._returned(self._results)

    def _returned(self, results: list[Any]) -> Any:
        operator = self._call.operator
        if operator.returns != 1:
            return tuple(results) or None
        return results if operator.takes_lists else results[0]

    def _costs(self) -> list[eager_policy.TiledOperand]:
        work, call, every = self._work, self._call, range(len(self._axes))
        costs = []
        for index, tensor in enumerate(self._operands):
            cut = {at: own for at in every if isinstance(own := self._cut(index, at), int)}
            order = [axis for axis in outermost_first(tensor) if tensor.shape[axis] > 1]
            scattered = [at for at, own in cut.items() if tensor.is_cpu and [own] != order[:1]]
            is_copied = bool(scattered) and not call.operator.takes_any_strides
            size = min(tensor.nbytes, span(tensor)) * (is_copied or work.is_away(tensor))
            window = None
            if (
                tensor.is_cpu
                and call.operator.is_product
                and order
                and order[0] not in cut.values()
            ):
                row = tensor.stride(order[0]) * tensor.element_size()
                window = eager_policy.product_window(size, row, work.budget)
            costs.append(eager_policy.TiledOperand(size, cut, scattered, window))
        outputs = [axis.rule.outputs[:1] for axis in self._axes]
        first = min((own for own in outputs if own and isinstance(own[0], int)), default=None)
        scattered = [at for at in every if outputs[at] != first]
        if call.operator.is_pointwise:  # Its results lie as its operands do.
            scattered = [*max(costs, key=lambda cost: len(cost.axes)).scattered]
        stays = work.may_stay(call.size)
        costs.append(eager_policy.TiledOperand(call.size, every, () if stays else scattered))
        costs.append(eager_policy.TiledOperand(call.scratch + call.size // 4 * (not stays), every))
        return costs

    def _cut(self, operand: int, axis: int) -> Any:
        return self._axes[axis].rule.inputs[operand]

    def _narrowed(self, tensor: Tensor, own_axes: Iterator[Any], place: _Place) -> Tensor:
        for own, axis, (start, count) in zip(own_axes, self._axes, place, strict=True):
            if isinstance(own, int):
                unit = tensor.shape[own] // axis.length
                tensor = tensor.narrow(own, start * unit, count * unit)
        return tensor

    def _run_tile(self, place: _Place) -> None:
        work, operator, every = self._work, self._call.operator, range(len(self._axes))
        lying = [
            self._narrowed(x, (self._cut(index, at) for at in every), place)
            for index, x in enumerate(self._operands)
        ]
        pairs = zip(lying, self._operands, strict=True)
        tiles = [work.gathered(x) if self._needs_gathering(x, whole) else x for x, whole in pairs]
        given = _with_tensors(self._given, iter(tiles))
        given |= axes.resized(operator.name, self._given, given)
        args, kwargs = operator.unbind(given)
        targets = [self._target(index, place) for index in range(len(self._results))]
        if len(targets) == 1 and operator.into and operator.writes_straight_to(targets[0]):
            work.attempt(operator.into, args, operator.with_results(kwargs, targets))
            if (entry := storages.entry_of(targets[0])) is not None:
                entry.sweep()
            return
        made = work.attempt(operator, args, kwargs)
        made = [] if made is None else [made] if isinstance(made, Tensor) else [*made]
        for is_written, tile, original in zip(self._is_written, tiles, lying, strict=True):
            if is_written and tile is not original:
                work.copy(original, tile)
        if not self._results:
            self._results = [self._whole(index, x, tiles, place) for index, x in enumerate(made)]
            targets = [self._target(index, place) for index in range(len(made))]
        for target, tile in zip(targets, made, strict=True):
            if target is not None:
                work.copy(target, tile)

    def _needs_gathering(self, tile: Tensor, whole: Tensor) -> bool:
        work, has_gaps = self._work, span(tile) > tile.nbytes
        # Some kernels take it on trust that an operand from torch's own code has no gaps.
        if has_gaps and span(whole) == whole.nbytes and not self._call.operator.takes_any_strides:
            return True
        if tile.nbytes > work.budget:
            return False
        if tile.is_cpu:
            return work.is_scattered(tile)
        # A product reads each element many times, which is slow over the link.
        return work.is_away(tile) and not self._call.operator.is_pointwise

    def _whole(self, index: int, tile: Any, operands: list[Tensor], place: _Place) -> Any:
        """The whole result, of which this is the first tile."""
        for operand, whole in zip(operands, self._operands, strict=True):
            if tile is operand:
                return whole
        if not self._is_cut(index, tile):
            return tile
        shape = [*tile.shape]
        for axis, (_, count) in zip(self._axes, place, strict=True):
            if isinstance(own := axis.rule.outputs[index], int):
                shape[own] = shape[own] // count * axis.length
        strides = dense_strides(shape, outermost_first(tile))
        if self._work.may_stay(math.prod(shape) * tile.element_size()):
            return self._work.scratch(shape, strides, tile.dtype, tile.device)
        return self._work.empty(shape, strides, tile.dtype)

    def _is_cut(self, index: int, result: Any) -> bool:
        """Batch norm gives empty statistics in evaluation, and a mask may leave a gradient out."""
        wanted = self._given.get("output_mask") or [True] * (index + 1)
        if not (isinstance(result, torch.Tensor) and result.numel() and wanted[index]):
            return False
        return any(isinstance(axis.rule.outputs[index], int) for axis in self._axes)

    def _target(self, index: int, place: _Place) -> Any:
        """Where a tile of this result belongs. None if it is in its place already."""
        result = self._results[index]
        if any(result is x for x in self._operands) or not self._is_cut(index, result):
            return None
        return self._narrowed(result, (axis.rule.outputs[index] for axis in self._axes), place)


def _with_tensors(given: Given, tensors: Iterator[Tensor]) -> Given:
    def replaced(value: Any) -> Any:
        if isinstance(value, Tensor):
            return next(tensors)
        return [*map(replaced, value)] if type(value) in (list, tuple) else value

    return {name: replaced(value) for name, value in given.items()}
