"""Following one attempt at a torch step: the hooks, and the state that is saved before it."""

import functools
import threading
from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch.nn.parallel import DistributedDataParallel, parallel_apply

from membridge import backend
from membridge.backend import Attempt, Named, Patch, trees
from membridge_torch.backward import listen
from membridge_torch.guard import cuda_graphs, gradients, ranks, state
from membridge_torch.guard.backward import Backward, as_tuple
from membridge_torch.guard.profile import StepProfile
from membridge_torch.guard.state import Parts
from membridge_torch.guard.updates import Updates
from membridge_torch.guard.writes import Writes
from membridge_torch.paging.pager import active
from membridge_torch.private import guard as private


class _Observers(threading.local):
    def __init__(self) -> None:
        self.stack: list[Observer] = []
        self.in_backward = False


_observers = _Observers()


@private.hide_from_dynamo
def _backward(
    backward: Callable[..., None], tensors: Any, grad_tensors: Any = None, *args: Any, **kwargs: Any
) -> None:
    observer, roots = _observers.stack[-1], as_tuple(tensors)
    if _observers.in_backward:  # A reentrant checkpoint's, whose gradients are scaled already.
        observer.backward.prepare(roots, kwargs.get("inputs"))
        return backward(roots, grad_tensors, *args, **kwargs)
    observer.before_backward()
    _observers.in_backward = True
    try:
        # On a device, backward and its hooks would run on a thread that has none of our patches.
        with torch.autograd.set_multithreading_enabled(False):
            observer.backward.run(backward, roots, grad_tensors, args, kwargs)
    finally:
        _observers.in_backward = False
    observer.after_backward()


@private.hide_from_dynamo
def _before_update(optimizer: torch.optim.Optimizer, *_: object) -> None:
    if _observers.stack:
        _observers.stack[-1].before_update(optimizer)


def _forward(forward: Callable[..., Any], replica: Any, /, *args: Any, **kwargs: Any) -> Any:
    observer = _observers.stack[-1]
    return observer.group.forward(forward, replica, args, kwargs, observer.attempt.chain[-1].trial)


def _in_turn(_: Any, model: Any, replicas: Any, inputs: Any, kwargs: Any) -> list[Any]:
    """DataParallel's threads would have none of our patches. One replica alone starts no thread."""
    each = zip(replicas, inputs, kwargs, model.device_ids, strict=False)
    return [parallel_apply(*([x] for x in one))[0] for one in each]


_REPLICAS = Patch(torch.nn.DataParallel, "parallel_apply", _in_turn)
_FORWARD = Patch(DistributedDataParallel, "forward", _forward)
_BACKWARD = listen(_backward)
with _FORWARD:
    for _hook in (
        DistributedDataParallel.forward,
        _forward,
        ranks.Group.forward,
    ):
        private.hide_from_dynamo(_hook, and_its_calls=False)


class Observer(backend.Observer):
    _tampering: gradients.Tampering | None = None
    _writes: Writes | None = None
    _ran_backward = False

    def __init__(self, attempt: Attempt) -> None:
        self.attempt, self._parts = attempt, Parts(attempt.state)
        self._profile = attempt.remembered(StepProfile)
        outer = None if attempt.trial or not _observers.stack else _observers.stack[-1]
        self._chain: list[Observer] = [self] if outer is None else [self, *outer._chain]
        self.backward: Backward = Backward(attempt, self._parts, outer.backward if outer else None)
        self.group: Any = attempt.call.ranks and attempt.call.ranks.group
        self._undo_hooks: list[Callable[[], object]] = []

    def __enter__(self) -> None:
        if private.inside_compile():
            raise self.attempt.misuse("traced", "torch.compile")
        self._save_state()
        _BACKWARD.__enter__()
        _observers.stack.append(self)
        try:
            self._add_hooks()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *error: object) -> None:
        _observers.stack.pop()
        _BACKWARD.__exit__()
        if self._tampering is not None:
            self._tampering.remove_sentinels()
        self._chain = []
        while self._undo_hooks:
            self._undo_hooks.pop()()

    def _save_state(self) -> None:
        attempt, parts, batch = self.attempt, self._parts, self.attempt.call.batch
        inputs = [] if batch is None or attempt.sliced else _tensors(batch.parts)
        flags = state.Flags(parts, inputs)
        self._updates = Updates(attempt, parts, flags.trained)
        attempt.remember_generator("torch generators", state.save_global_generators)
        for value in parts.others:
            if isinstance(value, torch.amp.GradScaler) and value.is_enabled():
                attempt.scales_loss = True
                attempt.remember(id(value), private.save_scaler, value)
        for metric in self._updates.metrics:
            attempt.remember(id(metric), state.save_metric, metric)
        if statistics := self._updates.statistics:
            attempt.on_undo(state.save_tensors(statistics))
        attempt.on_undo(flags.restore)
        if attempt.trial:
            attempt.on_undo(gradients.set_aside(parts.parameters.values()))

    def _add_hooks(self) -> None:
        attempt, parts, undo = self.attempt, self._parts, self._undo_hooks
        undo.append(private.hook_every_step(_before_update))
        if self.group is not None and not self.backward.lockstep:
            _FORWARD.__enter__()
            undo.append(_FORWARD.__exit__)
            undo.append(functools.partial(setattr, self.group, "back_up", self.group.back_up))
            self.group.back_up = self.backward.back_up
            attempt.remember("received buffers", lambda: self.group.undone)
        if attempt.trial or active.pager is not None:
            _REPLICAS.__enter__()
            undo.append(_REPLICAS.__exit__)
        if (pager := active.pager) is not None and not self.backward.lockstep:
            saved = [x for _, _, x in self._updates.statistics]
            saved += [x for metric in self._updates.metrics for x in metric.metric_state.values()]
            self._writes = Writes(attempt, pager, parts, saved, self.backward)
            pager.watchers.append(self._writes.before)
            undo.append(pager.watchers.pop)

    def before_run(self) -> None:
        attempt, self._ran_backward = self.attempt, False
        if attempt.sliced and private.uses_cuda_graphs():
            torch.compiler.cudagraph_mark_step_begin()
        if attempt.splits and (attempt.deep_check or attempt.sliced):
            self._tampering = gradients.Tampering(
                self._parts.parameters.values(), attempt.deep_check
            )
            self._tampering.start()

    def before_backward(self) -> None:
        for observer in self._chain:
            observer._ran_backward = True
            observer._updates.before_backward()
            if observer._tampering is not None:
                observer._refuse_tampering("clears gradients (zero_grad)")
            if observer.attempt.splits and observer.attempt.surveys:
                for name, value in observer.attempt.call.named.items():
                    if any(tensor.grad_fn is not None for tensor in _tensors(value)):
                        raise observer.attempt.misuse("outer graph", f"`{name}` has one")

    def after_backward(self) -> None:
        for observer in self._chain:
            observer._updates.backward_finished = True
            if observer._tampering is not None:
                observer._tampering.mark()
        if self.group is not None:
            if not any(attempt.splits for attempt in self.attempt.chain):
                self.attempt.has_gradients(self.gradients())  # Before the other ranks get them.
            self.group.has_new_gradients = True
            self.attempt.agree()

    def before_update(self, optimizer: torch.optim.Optimizer) -> None:
        groups = optimizer.param_groups
        if not self.backward.lockstep:
            self.attempt.has_gradients(p.grad for group in groups for p in group["params"])
        self.attempt.agree()
        for observer in self._chain:
            observer._updates.before_optimizer(optimizer)
            if observer._writes is not None:
                observer._writes.look()
        self.attempt.updates(f"{type(optimizer).__name__}.step()")

    def after_run(self, outputs: Any) -> Any:
        attempt = self.attempt
        if attempt.splits or attempt.deep_check:
            self._updates.look()
        after = "changes gradients after backward, as clipping does"
        self._refuse_tampering(after if self._ran_backward else "clears or sets gradients")
        if self._writes is not None:
            self._writes.look()
        if attempt.sliced and private.uses_cuda_graphs():
            outputs = cuda_graphs.copy_out(outputs)
        if self._ran_backward:
            return trees.map_leaves(_detach, outputs)
        if attempt.splits and any(tensor.requires_grad for tensor in _tensors(outputs)):
            if not attempt.saw_backward:
                raise attempt.misuse("leaves backward", "it returns a tensor with its graph")
            return trees.map_leaves(_detach, outputs)
        return outputs

    def _refuse_tampering(self, what: str) -> None:
        def refuse() -> None:
            raise self.attempt.misuse("changes gradients", what)

        if self._tampering is not None:
            self._tampering.look(self.attempt.pending, refuse)

    def look_for_updates(self) -> None:
        self.backward.look()
        if self._writes is not None:
            self._writes.look()
        self._updates.after_failure()

    def gradients(self) -> Iterator[Any]:
        if self._ran_backward and not self.backward.lockstep:  # There the ranks decide together.
            yield from (p.grad for p in self._parts.parameters.values())

    def results(self) -> tuple[Named, Named]:
        name, known = self._parts.name, self._parts.parameters
        # Other leaves may be made anew from each slice, as in a gradient penalty.
        found = [(name(p), p.grad) for p in known.values() if p.grad is not None]
        statistics = [
            (name(x), getattr(module, key) if key else x)
            for module, key, x in self._updates.statistics
            if key != "num_batches_tracked"  # Batch norm counts even while the check freezes it.
        ]
        for metric in self._updates.metrics:
            statistics += [(f"{name(metric)}.{key}", x) for key, x in metric.metric_state.items()]
        return found, statistics


def _tensors(tree: Any) -> list[torch.Tensor]:
    return [leaf for leaf in trees.leaves(tree) if isinstance(leaf, torch.Tensor)]


def _detach(value: Any) -> Any:
    has_graph = isinstance(value, torch.Tensor) and value.grad_fn is not None
    return value.detach() if has_graph else value
