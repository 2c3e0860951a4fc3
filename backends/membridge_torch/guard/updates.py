"""Seeing changes to torch weights that no optimizer announces, without keeping a copy."""

import itertools
import operator
import sys
from collections.abc import Sequence
from typing import Any

import torch
from torch.nn.parameter import Parameter, is_lazy

from membridge.backend import Attempt
from membridge_torch.guard.profile import StepProfile
from membridge_torch.guard.state import Checksums, Entry, Parts, is_plain, is_small
from membridge_torch.private import guard as private

_PLAIN = {Parameter}


class Updates:
    """Version counters are read on every call, and checksums on deep checks.

    What a deep check sees, such as `p.data -= ...` after backward, is assumed of the calls between.
    """

    backward_finished = False
    metrics: Sequence[Any] = ()
    _large: Sequence[tuple[Entry, int]] = ()
    _constants: Sequence[tuple[Entry, int]] = ()
    _checksums: Checksums | None = None
    _started: Sequence[tuple[torch.optim.Optimizer, list[int]]] = ()

    def __init__(self, attempt: Attempt, parts: Parts, trained: list[bool]) -> None:
        self._attempt, self._parts, self._profile = attempt, parts, attempt.remembered(StepProfile)
        self.weights = parts.tensors
        self.statistics: list[Entry] = []
        """What is copied before each attempt: buffers, and small frozen parameters."""
        if attempt.deep_check or not all(trained) or {*map(type, self.weights)} != _PLAIN:
            self._sort_parameters()
        if parts.buffers:
            self._sort_buffers()
        if metric := getattr(sys.modules.get("torchmetrics"), "Metric", None):
            kinds = {kind for kind in {*map(type, parts.modules)} if metric in kind.__mro__}
            self.metrics = [m for m in parts.modules if type(m) in kinds] if kinds else []
        self._versions = private.versions(self.weights)
        self._epochs = parts.others and self._read_epochs()
        if attempt.deep_check:
            self._start_deep_check()

    def _sort_parameters(self) -> None:
        self.weights = []
        for parameter in self._parts.parameters.values():
            if not parameter.requires_grad and is_plain(parameter) and is_small(parameter):
                self.statistics.append((None, None, parameter))  # Keras keeps its statistics so.
            elif type(parameter) is Parameter or not is_lazy(parameter):
                self.weights.append(parameter)

    def _sort_buffers(self) -> None:
        constant, self._constants = {*self._profile.constants}, []
        for entry in self._parts.buffers:
            if id(buffer := entry[2]) in constant:
                self._constants.append((entry, private.version(buffer)))
            elif is_plain(buffer):
                self.statistics.append(entry)

    def _start_deep_check(self) -> None:
        self._checksums = Checksums(self.weights)
        if self._attempt.call.first:
            self._large = [
                (entry, private.version(entry[2]))
                for entry in self.statistics
                if not is_small(entry[2]) and not private.is_batch_norm(entry[0])
            ]
            self._large_checksums = Checksums(entry[2] for entry, _ in self._large)

    def _read_epochs(self) -> list[int]:
        return [x.last_epoch for x in self._parts.others if hasattr(x, "last_epoch")]

    def _changed(self, by_checksum: bool = True) -> str | None:
        if self._epochs and self._read_epochs() != self._epochs:
            return "a learning rate scheduler stepped"
        before, now = self._versions, private.versions(self.weights)
        if before != now:
            differs = list(map(operator.ne, before, now))
        elif by_checksum and self._checksums is not None:
            differs = self._checksums.differ(Checksums(self.weights))
        else:
            return None
        changed = next(itertools.compress(self.weights, differs), None)
        return None if changed is None else f"{self._parts.name(changed)} was changed in place"

    def before_backward(self) -> None:
        if self._checksums is not None and not self.backward_finished:
            self._note()

    def before_optimizer(self, optimizer: torch.optim.Optimizer) -> None:
        if not optimizer.state:
            self._started = [*self._started, (optimizer, _versions_in(optimizer))]

    def look(self) -> None:
        """After a run that returned. A whole one that has updated did no harm by it."""
        if self._attempt.sliced or self._attempt.deep_check:
            self._note()
        # Masks and position tables can be large, and are not worth copying on every call.
        if self._large:
            differs = self._large_checksums.differ(Checksums(entry[2] for entry, _ in self._large))
            for (entry, version), changed in zip(self._large, differs, strict=True):
                if _is_untouched(entry, version) and not changed:
                    self._profile.constants[id(entry[2])] = entry[2]
            self._large = ()
        if self._constants:
            self._look_at_constants()

    def _look_at_constants(self) -> None:
        for entry, version in self._constants:
            if not _is_untouched(entry, version):
                self._profile.constants.pop(id(entry[2]), None)
                self._attempt.cannot_undo(
                    f"{self._parts.name(entry[2])} changed for the first time"
                )

    def _note(self) -> None:
        attempt = self._attempt
        if not attempt.splits or self._checksums is None:
            return self._report()
        # A split function must not update at all, so it is no matter when that comes to light.
        self._report(by_checksum=False)
        doubt = self._checksums.nan_if_any_differs(Checksums(self.weights))
        attempt.pending.unless_finite([doubt], self._report, later=True)

    def _report(self, by_checksum: bool = True) -> None:
        if self._attempt.irreversible is None and (change := self._changed(by_checksum)):
            self._profile.writes[self.backward_finished] = change
            self._attempt.updates(change)

    def after_failure(self) -> None:
        # Adam's first step, cut short, leaves state that makes its next one raise KeyError.
        for optimizer, versions in self._started:
            if self._attempt.failed_in_optimizer and versions == _versions_in(optimizer):
                optimizer.state.clear()
        self._look_at_constants()
        if self._attempt.irreversible is not None:
            return
        writes, change = self._profile.writes, self._changed()
        if change is None and self._checksums is None:
            change = writes.get(False) or writes.get(self.backward_finished)
        if change is not None:
            self._attempt.updates(change)


def _versions_in(optimizer: torch.optim.Optimizer) -> list[int]:
    return private.versions([p for group in optimizer.param_groups for p in group["params"]])


def _is_untouched(entry: Entry, version: int) -> bool:
    module, name, buffer = entry
    in_place = name is None or getattr(module, name, None) is buffer
    return in_place and private.version(buffer) == version
