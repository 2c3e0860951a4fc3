"""Sorting a dry run's storages into weights, gradients, optimizer state and activations."""

import contextlib
import functools
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import torch
from torch.nn.parameter import is_lazy
from torch.optim.optimizer import (
    register_optimizer_step_post_hook,
    register_optimizer_step_pre_hook,
)

from membridge.backend import Footprint, Patch, model_objects
from membridge_torch.backward import listen
from membridge_torch.estimate.placeholders import Twins
from membridge_torch.estimate.storages import StorageLog
from membridge_torch.private import estimate as private


class Census:
    def __init__(self, log: StorageLog, twins: Twins, state: Any = None, step: Any = None) -> None:
        self._log, self._twins = log, twins
        kinds = torch.nn.Module | torch.Tensor | torch.optim.Optimizer
        found = model_objects.named(state, lambda value: isinstance(value, kinds))
        self.optimizers = [x for _, x in found if isinstance(x, torch.optim.Optimizer)]
        self.models = [pair for pair in found if not isinstance(pair[1], torch.optim.Optimizer)]
        """Modules and tensors, each with its path in the state."""
        reached = model_objects.reachable(state, step)
        self._others = [x for x in reached if isinstance(x, torch.nn.Module)]
        self._gradients: dict[int, int] = {}
        self._every_gradient: set[int] = set()

    def _numbers(self, tensors: Iterable[Any]) -> list[int]:
        return self._log.numbers([self._twins.of(x) for x in tensors if torch.is_tensor(x)])

    def _tensors(self) -> Iterator[tuple[str, torch.Tensor]]:
        for path, value in self.models:
            if isinstance(value, torch.Tensor):
                yield ".".join(map(str, path)) or "state", value
            else:
                yield from _of_module(value, ".".join(map(str, path)) if self.models[1:] else "")
        for module in self._others:  # A module outside the state counts if the step uses it.
            pairs = _of_module(module, type(module).__name__)
            yield from (pair for pair in pairs if self._twins.knows(pair[1]))
        for optimizer in self.optimizers:
            for p in (p for group in optimizer.param_groups for p in group["params"]):
                yield f"a tensor of shape {tuple(p.shape)}", p

    def forget_the_rest(self) -> None:
        """What `build` only read, such as a real model that it copied, is no part of the step."""
        self._twins.keep_only(tensor for _, tensor in self._tensors())

    def state(self) -> tuple[dict[int, str], set[int]]:
        """The weights' storages with their names, and the optimizers'. It numbers any new ones."""
        names: dict[int, str] = {}
        for name, tensor in self._tensors():
            for number in () if is_lazy(tensor) else self._numbers([tensor]):
                names.setdefault(number, name)
        states = [list(optimizer.state.values()) for optimizer in self.optimizers]
        return names, set(self._numbers(private.tree_leaves(states))) - names.keys()

    def footprint(self, start: int, counts_others: bool = False) -> Footprint:
        """The footprint of what has run since the log had `start` changes."""
        log, (weights, optimizer) = self._log, self.state()
        totals: Counter[str] = Counter()
        for number in weights or range(len(log.sizes)):
            totals[log.devices[number]] += log.sizes[number]
        device = max(totals, key=lambda x: (x not in ("cpu", "meta"), totals[x]), default="cpu")
        span, pool = range(start, len(log.changes)), "host" if device in ("cpu", "meta") else device
        before, after = log.alive(start, device), log.alive(span.stop, device)
        known = {*weights, *optimizer, *self._every_gradient}
        others = (before & after) - known if counts_others else frozenset()
        # Keras's optimizers and those written by hand show only in what they write.
        optimizer |= others & log.written(start)
        others -= optimizer
        # The state that a first update makes is there all through the next step.
        late = sum(log.sizes[number] for number in (optimizer & after) - before)
        peak = max(log.peak(start, device), log.peak(start, device, optimizer - before) + late)
        return Footprint(
            weights=[(name, log.sizes[number]) for number, name in weights.items()],
            gradients=sum(self._gradients.values()),
            optimizer=sum(log.sizes[number] for number in optimizer),
            activations=log.peak(start, device, known | optimizer | others),
            peak=peak,
            pool=pool,
            gaps=tuple(log.gaps),
            stages=lambda machine: [log.step(span, device, peak, pool, machine)],
            others=sum(log.sizes[number] for number in others),
        )

    def _note_gradients(self) -> None:
        for tensor in (self._twins.of(x) for _, x in self._tensors()):
            if not is_lazy(tensor) and tensor.is_leaf and tensor.grad is not None:
                self._note_gradient(tensor, tensor.grad)

    def _note_gradient(self, weight: torch.Tensor, gradient: torch.Tensor) -> None:
        if numbers := self._numbers([gradient]):
            self._every_gradient.update(numbers)
            self._gradients[id(weight)] = gradient.nbytes

    @contextlib.contextmanager
    def watching(self, tell: Callable[[Any], None] = lambda optimizer: None) -> Iterator[None]:
        """Gradients are noted as soon as they exist, since the step may clear them.

        `tell` is given the optimizer after each update, and None after each backward pass.
        """

        def update(is_over: bool, optimizer: Any, *_: Any) -> None:
            if threading.get_ident() == thread:
                self.optimizers += [optimizer] * (optimizer not in self.optimizers)
                self._note_gradients()
                self._log.updating = not is_over
                if is_over:
                    tell(optimizer)

        def backward(original: Callable[..., Any], *args: Any, **kwargs: Any) -> None:
            original(*args, **kwargs)
            self._note_gradients()
            tell(None)

        def grad(original: Callable[..., Any], outputs: Any, inputs: Any, *a: Any, **k: Any) -> Any:
            inputs = (inputs,) if isinstance(inputs, torch.Tensor) else tuple(inputs)
            gradients, weights = original(outputs, inputs, *a, **k), self.state()[0]
            for x, gradient in zip(inputs, gradients, strict=True):
                if gradient is not None and weights.keys() & self._numbers([x]):
                    self._note_gradient(self._twins.of(x), gradient)
            return gradients

        thread = threading.get_ident()
        with (
            register_optimizer_step_pre_hook(functools.partial(update, False)),
            register_optimizer_step_post_hook(functools.partial(update, True)),
            listen(backward),
            Patch(torch.autograd, "grad", grad),
        ):
            yield


def _of_module(module: torch.nn.Module, prefix: str) -> Iterator[tuple[str, torch.Tensor]]:
    for name, tensor in (*module.named_parameters(prefix), *module.named_buffers(prefix)):
        yield name.replace("_orig_mod.", ""), tensor
