"""Finding the step of a torch script that runs on fake tensors."""

import contextlib
import dataclasses
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

import torch
from torch.nn.modules.module import register_module_forward_pre_hook

from membridge.backend import Footprint, Patch
from membridge_torch.estimate.census import Census
from membridge_torch.estimate.placeholders import placeholders
from membridge_torch.estimate.storages import StorageLog

_EVALUATED_BATCHES = 2


@contextlib.contextmanager
def dry_script(finish: Callable[[], NoReturn]) -> Iterator[Callable[[], Footprint | None]]:
    log = StorageLog()
    with placeholders(log, is_script=True) as twins:
        steps = _Steps(log, census := Census(log, twins), finish)
        with (
            census.watching(steps.note_training),
            register_module_forward_pre_hook(steps.note_call),
            Patch(torch.optim.Optimizer, "__init__", steps.note_optimizer),
            Patch(torch.utils.data.DataLoader, "__iter__", steps.batches),
        ):
            yield steps.footprint


class _Steps:
    """A step runs from one update to the same optimizer's next, or between two backward passes."""

    def __init__(self, log: StorageLog, census: Census, finish: Callable[[], NoReturn]) -> None:
        self._log, self._census, self._finish = log, census, finish
        self._layers: set[torch.nn.Module] = set()
        self._starts: list[int] = []
        """The log's length at the first call of a model, and after the first update."""
        self._first_optimizer: Any = None
        self._has_optimizer = self._has_repeated = self._has_update = False
        self._evaluations = 0
        """Calls of a model without gradients, since the last backward pass."""

    def footprint(self) -> Footprint | None:
        if not self._starts:
            return None
        start = self._starts[-1 if self._has_repeated else 0]
        found = self._census.footprint(start, counts_others=True)
        return dataclasses.replace(found, has_update=self._has_update)

    def note_optimizer(self, initialize: Callable[..., None], *args: Any, **kwargs: Any) -> None:
        self._has_optimizer = True
        initialize(*args, **kwargs)

    def note_call(self, module: torch.nn.Module, args: Any) -> None:
        models = self._census.models
        if module not in self._layers and next(module.parameters(), None) is not None:
            self._layers.update(layers := set(module.modules()))
            models[:] = [pair for pair in models if pair[1] not in layers]
            models.append(((type(module).__name__,), module))
            self._census.state()
            self._starts = self._starts or [len(self._log.changes)]
        if models and module is models[0][1] and not torch.is_grad_enabled():
            self._evaluations += 1

    def note_training(self, optimizer: Any) -> None:
        self._evaluations = 0
        self._starts = self._starts or [0]
        if optimizer is None and self._has_optimizer:
            return
        if not self._has_update:
            self._has_update, self._first_optimizer = True, optimizer
            self._census.state()
            self._starts.append(len(self._log.changes))
        elif optimizer is self._first_optimizer:
            self._has_repeated = True
            self._finish()

    def batches(self, iterate: Callable[[Any], Iterator[Any]], loader: Any) -> Iterator[Any]:
        """Fake tensors cannot cross to a worker, and a long evaluation shows nothing new."""
        vars(loader).update(num_workers=0, persistent_workers=False, timeout=0, pin_memory=False)
        before = self._evaluations
        for batch in iterate(loader):
            yield batch
            if self._evaluations >= before + _EVALUATED_BATCHES:
                return
