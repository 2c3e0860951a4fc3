"""Seeing changes to torch weights that no optimizer announces, without keeping a copy."""

import sys

import torch

from membridge.backend import Attempt
from membridge_torch.private import guard as private
from membridge_torch.state import Entry, Parts, fingerprint, is_plain, is_small

_EARLY, _LATE, _CONSTANT = "writes before backward", "writes after backward", "constant buffers"


class Updates:
    """Version counters are read on every call, and checksums on audited calls.

    What an audit sees, such as `p.data -= ...` after backward, is assumed of the calls between.
    """

    def __init__(self, attempt: Attempt, parts: Parts) -> None:
        self._attempt, self._parts = attempt, parts
        self.backward_finished = False
        self.weights: list[torch.Tensor] = []
        self.statistics: list[Entry] = []
        """What is copied before each attempt: buffers, and small frozen parameters."""
        self._large: list[tuple[Entry, int, int]] = []
        self._constants: list[tuple[Entry, int]] = []
        self._sort()
        metric = getattr(sys.modules.get("torchmetrics"), "Metric", None)
        self.metrics = [m for m in parts.modules if isinstance(m, metric)] if metric else []
        self._versions: list[int] = []
        self._epochs: list[int] = []
        self._checksums: list[int] | None = None
        self._started: list[tuple[torch.optim.Optimizer, list[int]]] = []

    def _sort(self) -> None:
        for parameter in self._parts.parameters.values():
            if not parameter.requires_grad and is_plain(parameter) and is_small(parameter):
                self.statistics.append((None, None, parameter))  # Keras keeps its statistics so.
            elif type(parameter) is torch.nn.Parameter or not torch.nn.parameter.is_lazy(parameter):
                self.weights.append(parameter)
        constant = self._attempt.notes.get(_CONSTANT, ())
        for entry in self._parts.buffers:
            if id(buffer := entry[2]) in constant:
                self._constants.append((entry, private.version(buffer)))
            elif is_plain(buffer):
                self.statistics.append(entry)

    def start(self) -> None:
        self._versions, self._epochs = self._read_versions(), self._read_epochs()
        if self._attempt.audit:
            self._checksums = list(map(fingerprint, self.weights))
        if self._attempt.audit and self._attempt.call.first:
            self._large = [
                (entry, fingerprint(entry[2]), private.version(entry[2]))
                for entry in self.statistics
                if not is_small(entry[2]) and not private.is_batch_norm(entry[0])
            ]

    def _read_versions(self) -> list[int]:
        return list(map(private.version, self.weights))

    def _read_epochs(self) -> list[int]:
        return [x.last_epoch for x in self._parts.others if hasattr(x, "last_epoch")]

    def _changed(self) -> str | None:
        if self._read_epochs() != self._epochs:
            return "a learning rate scheduler stepped"
        checksums = self._checksums
        for before, now in (
            (self._versions, self._read_versions()),
            (checksums, checksums and list(map(fingerprint, self.weights))),
        ):
            if before and now and before != now:
                changed = next(
                    x for x, a, b in zip(self.weights, before, now, strict=True) if a != b
                )
                return f"{self._parts.name(changed)} was changed in place"
        return None

    def before_backward(self) -> None:
        if self._checksums is not None and not self.backward_finished:
            self._note(_EARLY)

    def before_optimizer(self, optimizer: torch.optim.Optimizer) -> None:
        if not optimizer.state:
            parameters = [p for group in optimizer.param_groups for p in group["params"]]
            self._started.append((optimizer, list(map(private.version, parameters))))

    def look(self) -> None:
        """After a run that returned."""
        self._note(_LATE if self.backward_finished else _EARLY)
        # Masks and position tables can be large, and are not worth copying on every call.
        for entry, checksum, version in self._large:
            if _is_untouched(entry, version) and fingerprint(entry[2]) == checksum:
                self._attempt.notes.setdefault(_CONSTANT, set()).add(id(entry[2]))
        self._look_at_constants()

    def _look_at_constants(self) -> None:
        for entry, version in self._constants:
            if not _is_untouched(entry, version):
                self._attempt.notes[_CONSTANT].discard(id(entry[2]))
                self._attempt.cannot_undo(
                    f"{self._parts.name(entry[2])} changed for the first time"
                )

    def _note(self, habit: str) -> None:
        if self._attempt.lasting is None and (change := self._changed()):
            self._attempt.notes[habit] = change
            self._attempt.updates(change)

    def after_failure(self) -> None:
        # Adam's first step, cut short, leaves state that makes its next one raise KeyError.
        for optimizer, versions in self._started:
            parameters = [p for group in optimizer.param_groups for p in group["params"]]
            if self._attempt.failed_in_optimizer and versions == list(
                map(private.version, parameters)
            ):
                optimizer.state.clear()
        self._look_at_constants()
        if self._attempt.lasting is not None:
            return
        notes, change = self._attempt.notes, self._changed()
        if change is None and self._checksums is None:
            change = notes.get(_EARLY) or (self.backward_finished and notes.get(_LATE)) or None
        if change is not None:
            self._attempt.updates(change)


def _is_untouched(entry: Entry, version: int) -> bool:
    module, name, buffer = entry
    in_place = name is None or getattr(module, name, None) is buffer
    return in_place and private.version(buffer) == version
