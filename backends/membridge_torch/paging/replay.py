"""Making a dropped tensor again, from the tape's recipes and the nearest values that are left."""

import time
from collections import Counter
from typing import Any, Protocol

import torch
from torch import Tensor

from membridge.backend import Error
from membridge_torch.operators import tensors_among
from membridge_torch.paging.blocks import Block
from membridge_torch.paging.calls import Runs
from membridge_torch.paging.tape import Input, Recipe, Tape, Value
from membridge_torch.paging.tensors import bytes_of, view
from membridge_torch.private import paging as private
from membridge_torch.private import recomputing

_COLUMNS = 127


class _Saved(Protocol):
    dispatcher: Runs
    tape: Tape | None

    def allocate(self, size: int, device: torch.device) -> Tensor: ...

    def fill(self, block: Block, storage: Any) -> None: ...


def checksum(storage: Any) -> Tensor:
    """Exact sums of its words, in columns, so that a changed or a misplaced word shows."""
    flat = bytes_of(storage)
    whole = len(flat) // (8 * _COLUMNS) * 8 * _COLUMNS
    sums = flat[:whole].view(torch.int64).view(-1, _COLUMNS).sum(0)
    return torch.cat([sums.view(torch.uint8), flat[whole:]])


def remake(saved: _Saved, value: Value) -> None:
    """Fill the value's block, and any other dropped block that is made on the way to it."""
    began, flags = time.perf_counter(), recomputing.kernel_flags()
    runner = saved.dispatcher.runner
    counted = runner.contexts[0].tally.recompute_seconds
    try:
        # The recipes were recorded below autocast and with gradients on, which some kernels read.
        with private.no_autocast(), torch.enable_grad():
            _Replay(saved, value).run()
    finally:
        recomputing.set_kernel_flags(flags)
    nested = runner.contexts[0].tally.recompute_seconds - counted
    runner.count(seconds=time.perf_counter() - began - nested)


class _Replay:
    def __init__(self, saved: _Saved, target: Value) -> None:
        self._saved = saved
        self._storages: dict[Value, Tensor] = {}
        """As tensors, which keep a block from leaving."""
        self._own: set[Value] = set()
        """The values that only this replay holds, and may overwrite."""
        self._uses: Counter[Value] = Counter([target])
        self._recipes: dict[int, Recipe] = {}
        self._blocks: list[Block] = []
        pending = [target]
        while pending:
            recipe = pending.pop().recipe
            assert recipe is not None
            if recipe.number not in self._recipes:
                self._recipes[recipe.number] = recipe
                pending += [x.value for x in recipe.inputs if x.value and self._is_missing(x)]

    def _is_missing(self, entry: Input) -> bool:
        value = entry.value
        assert value is not None
        self._uses[value] += 1
        if entry.root is not None:
            return False
        if (block := value.block()) is not None:
            self._blocks.append(block)
            return block.restore is not None
        storage = private.revived(value.storage)
        if storage is None or not storage.resizable() or storage.nbytes() != entry.size:
            return True
        self._storages[value] = bytes_of(storage)
        return False

    def run(self) -> None:
        for _, recipe in sorted(self._recipes.items()):
            self._run(recipe)

    def _run(self, recipe: Recipe) -> None:
        operator = recipe.operator
        tensors = {id(entry): self._tensor(entry, operator.name) for entry in recipe.inputs}

        def real(x: Any) -> Any:
            if isinstance(x, Input):
                return tensors[id(x)]
            return [*map(real, x)] if type(x) is list else x

        args, kwargs = tuple(map(real, recipe.args)), {k: real(x) for k, x in recipe.kwargs.items()}
        forward = operator.save_generator(args, kwargs, recipe.device)
        try:
            recipe.rewind()
            recomputing.set_kernel_flags(recipe.flags)
            results = self._saved.dispatcher.run(operator, args, kwargs)
        finally:
            forward()
        made = [tensors[id(x)] for x in recipe.inputs if x.is_written]
        made += tensors_among(results)
        for output, tensor in zip(recipe.outputs, made, strict=True):
            if (value := output()) is not None:
                self._keep(value, tensor.untyped_storage(), operator.name)

    def _keep(self, value: Value, storage: Any, name: str) -> None:
        block, saved = value.block(), self._saved
        if block is not None and block.restore is not None:
            if not torch.equal(checksum(storage), block.checksum):
                raise _changed(name)
            saved.fill(block, storage)
            saved.dispatcher.runner.count(recomputed=block.size)
            if saved.tape is not None:
                saved.tape.place(value, storage)
        else:
            self._own.add(value)
        if self._uses[value] > 0:
            self._storages[value] = bytes_of(storage)

    def _tensor(self, entry: Input, name: str) -> Tensor:
        value, storage, may_overwrite = entry.value, None, False
        if value is not None:
            self._uses[value] -= 1
            if entry.root is not None:
                storage = entry.root.flat.untyped_storage()
                if storage.nbytes() != entry.size:
                    raise _changed(name)
            elif value in self._storages:
                last = not self._uses[value]
                flat = self._storages.pop(value) if last else self._storages[value]
                storage = flat.untyped_storage()
                may_overwrite = last and value in self._own
            elif (block := value.block()) is not None:
                storage = block.load()
        if storage is not None and (may_overwrite or not entry.is_written):
            return view(storage, entry.layout)
        source = None if storage is None else bytes_of(storage)
        flat = self._saved.allocate(entry.size, entry.device)
        if source is not None:
            flat.copy_(source)
        return view(flat.untyped_storage(), entry.layout)


def _changed(name: str) -> Error:
    return Error(
        f"Recomputing the result of {name} gave other values, so another thread, or something that "
        "is no torch operator, has changed a tensor since the forward pass. Make that change on a "
        "copy, or leave out spill=False, so that tensors are paged and not recomputed."
    )
