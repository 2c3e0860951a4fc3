"""The life of each fake storage, and the operators that use it."""

import weakref
from collections.abc import Collection
from typing import Any, NamedTuple, cast

import torch
from torch import Tensor

from membridge.backend import EagerOperator, EagerStep, Machine
from membridge_torch import kernels
from membridge_torch.estimate import arithmetic
from membridge_torch.operators import OPERATORS, tensors_in
from membridge_torch.private import estimate as private


class _Change(NamedTuple):
    number: int | None
    """The storage's number, or None for an operator's scratch space."""
    size: int
    """The bytes that came or went."""
    device: str
    is_update: bool


class _Call(NamedTuple):
    operator: EagerOperator
    work: arithmetic.Work
    device: str
    time: int
    """The number of changes before it."""


class StorageLog(private.TorchDispatchMode):
    """Numbers each storage, and lists the changes in what is allocated."""

    def __init__(self) -> None:
        cast(Any, super()).__init__()
        self.sizes: list[int] = []
        self.devices: list[str] = []
        self.changes: list[_Change] = []
        self.updating = False
        self.gaps: dict[str, None] = {}
        self._alive: dict[int, int] = {}
        self._calls: list[_Call] = []

    def numbers(self, tensors: list[Any], at_least: int = 0) -> list[int]:
        fakes = (x for x in tensors if isinstance(x, private.FakeTensor))
        return [self._number(x, at_least) for x in fakes if x.layout is torch.strided]

    def _number(self, tensor: Tensor, at_least: int) -> int:
        storage = tensor.untyped_storage()
        if (key := id(storage)) not in self._alive:
            if (size := private.upper_bound(storage.nbytes())) is None:
                self.gaps["tensors whose size depends on the data"] = None
            self._alive[key] = len(self.sizes)
            self.sizes.append(max(size or 0, at_least))
            self.devices.append(str(tensor.device))
            self._note(self._alive[key], 1)
            weakref.finalize(storage, lambda: self._note(self._alive.pop(key), -1)).atexit = False
        return self._alive[key]

    def _note(self, number: int, sign: int) -> None:
        size, device = sign * self.sizes[number], self.devices[number]
        self.changes.append(_Change(number, size, device, self.updating))

    def __torch_dispatch__(self, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = private.dispatch(op, args, kwargs := kwargs or {})
        results = [x for x in private.tree_leaves(result) if isinstance(x, private.FakeTensor)]
        operator, time = OPERATORS[op], len(self.changes)
        if not (results or operator.writes):
            return result
        if gap := kernels.gap(operator.name, results):
            self.gaps[gap] = None
        if workspace := kernels.workspace(operator.name, results):
            self.numbers([workspace[0]], workspace[1])
        inputs = tensors_in((*args, *kwargs.values()))
        read = self.numbers(inputs)
        made = [number for number in self.numbers(results) if number not in read]
        if not (writes := [*made, *self.numbers(operator.written(args, kwargs))]):
            return result
        device = self.devices[writes[0]]
        if scratch := private.upper_bound(kernels.scratch(operator.name, args, results)) or 0:
            self.changes += [_Change(None, n, device, self.updating) for n in (scratch, -scratch)]
        is_whole = made and not (
            operator.takes_lists or operator.rules(operator.bind(args, kwargs))
        )
        whole = scratch + sum(self.sizes[number] for number in made) if is_whole else 0
        uses = tuple(dict.fromkeys(read + made))
        work = arithmetic.work(operator.name, args, inputs, results)
        call = EagerOperator(uses, tuple(writes), 0.0, scratch, whole)
        self._calls.append(_Call(call, work, device, time))
        return result

    def written(self, start: int) -> set[int]:
        """The storages that were written after that many changes."""
        return {x for call in self._calls if call.time >= start for x in call.operator.writes}

    def alive(self, time: int, device: str) -> frozenset[int]:
        """The storages after that many changes."""
        found: set[int] = set()
        for change in self.changes[:time]:
            if change.device == device and change.number is not None and change.size:
                found ^= {change.number}
        return frozenset(found)

    def peak(self, start: int, device: str, without: Collection[int] | None = None) -> int:
        """The most alive since `start`. With `without`, less those and outside the update."""
        alive = most = 0
        for index, change in enumerate(self.changes, 1):
            if change.device == device and not (without and change.number in without):
                alive += change.size
            if index >= start and not (change.is_update and without is not None):
                most = max(most, alive)
        return most

    def step(self, span: range, device: str, peak: int, pool: str, machine: Machine) -> EagerStep:
        """The operators that ran between two counts of changes."""
        operators = [
            call.operator._replace(seconds=machine.seconds(*call.work))
            for call in self._calls
            if span.start <= call.time <= span.stop and call.device == device
        ]
        before, after = self.alive(span.start, device), self.alive(span.stop, device)
        return EagerStep(operators, self.sizes, before, after, peak, pool)
