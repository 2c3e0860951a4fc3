"""Following one attempt at a torch step: its backward calls, its updates and its state."""

import contextlib
import functools
import threading
import weakref
from collections.abc import Callable
from typing import Any

import torch
from torch.nn.parallel import DistributedDataParallel
from torch.optim.optimizer import register_optimizer_step_pre_hook

from membridge import Skip, _tree
from membridge.backend import Attempt, Patch
from membridge_torch import gradients, spill, state, team
from membridge_torch.private import guard as private
from membridge_torch.state import Parts
from membridge_torch.updates import Updates


class _Observers(threading.local):
    def __init__(self) -> None:
        self.stack: list[Observer] = []
        self.in_backward = False


_observers = _Observers()
_KEEPERS = "modules that keep tensors in attributes"
_ROOTS = (torch.Tensor, torch.autograd.graph.GradientEdge)


@private.hide_from_dynamo
def _backward(
    backward: Callable[..., None], tensors: Any, grad_tensors: Any = None, *args: Any, **kwargs: Any
) -> None:
    # A reentrant checkpoint's inner backward is handed gradients that are scaled already.
    if _observers.in_backward or not _observers.stack:
        return backward(tensors, grad_tensors, *args, **kwargs)
    return _observers.stack[-1].backward(backward, _as_tuple(tensors), grad_tensors, args, kwargs)


@private.hide_from_dynamo
def _before_update(optimizer: torch.optim.Optimizer, *_: object) -> None:
    if _observers.stack:
        _observers.stack[-1].before_update(optimizer)


def _forward(forward: Callable[..., Any], replica: Any, /, *args: Any, **kwargs: Any) -> Any:
    observer = _observers.stack[-1]
    return observer.group.forward(forward, replica, args, kwargs, observer.in_trial)


_FORWARD = Patch(DistributedDataParallel, "forward", _forward)
_BACKWARD = Patch(torch.autograd, "backward", _backward)
with _BACKWARD, _FORWARD:
    for _hook in (
        torch.autograd.backward,
        DistributedDataParallel.forward,
        _forward,
        team.Group.forward,
    ):
        private.hide_from_dynamo(_hook, and_its_calls=False)


def _as_tuple(value: Any) -> tuple[Any, ...]:
    single = isinstance(value, _ROOTS)
    return (value,) if single else tuple(value)


class Observer:
    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self.parts = Parts(attempt.state)
        self._updates = Updates(attempt, self.parts)
        self._undo_hooks: list[Callable[[], object]] = []
        self._shelf: spill.Shelf | None = None
        self._reached: set[int] = set()
        self._attributes: state.Attributes | None = None
        self._ran_backward = False
        self._marks: list[gradients.Mark] | None = None
        self._decoys: list[tuple[torch.Tensor, torch.Tensor]] = []
        self._chain: list[Observer] = []
        self.in_trial = attempt.chain[-1].trial
        self.group: Any = attempt.call.team and attempt.call.team.group
        self._lockstep = self.group is not None and team.in_lockstep(self.parts.modules)

    def __enter__(self) -> None:
        attempt, stack = self._attempt, _observers.stack
        self._chain = [self] if attempt.trial or not stack else [self, *stack[-1]._chain]
        self._save_state()
        self._updates.start()
        _BACKWARD.__enter__()
        stack.append(self)
        try:
            self._add_hooks()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *error: object) -> None:
        _observers.stack.pop()
        _BACKWARD.__exit__()
        self._remove_decoys()
        self._chain = []
        while self._undo_hooks:
            self._undo_hooks.pop()()

    def _save_state(self) -> None:
        attempt, parts = self._attempt, self.parts
        attempt.remember("torch generators", state.save_global_generators, random=True)
        for value in parts.others:
            if isinstance(value, torch.Generator):
                attempt.remember(id(value), state.save_generator, value, random=True)
            elif isinstance(value, torch.amp.GradScaler) and value.is_enabled():
                attempt.scales_loss = True
                attempt.remember(id(value), private.save_scaler, value)
        for metric in self._updates.metrics:
            attempt.remember(id(metric), state.save_metric, metric)
        if statistics := self._updates.statistics:
            attempt.remember(object(), state.save_tensors, statistics)
        keepers = attempt.notes.get(_KEEPERS, ())
        if attempt.call.audit or keepers:
            modules = (
                parts.modules
                if attempt.call.audit
                else [m for m in parts.modules if id(m) in keepers]
            )
            self._attributes = attributes = state.Attributes(modules)
            attempt.remember(object(), lambda: attributes.restore)
        tensors, batch = [*parts.parameters.values()], attempt.call.batch
        if batch is not None and not attempt.sliced:
            tensors += [x for x in _tree.leaves(batch.parts) if isinstance(x, torch.Tensor)]
        attempt.remember(object(), state.save_flags, parts.modules, tensors)
        if attempt.trial:
            attempt.remember(object(), gradients.set_aside, parts.parameters.values())

    def _add_hooks(self) -> None:
        attempt, undo = self._attempt, self._undo_hooks
        for optimizer in (*self.parts.optimizers, *attempt.notes.get("optimizers", ())):
            undo.append(private.add_step_hook(optimizer, _before_update))
        # A change to the global hooks can break another thread's step, so it is kept rare.
        if attempt.audit or attempt.trial:
            undo.append(register_optimizer_step_pre_hook(_before_update).remove)
        if self.group is not None and not self._lockstep:
            _FORWARD.__enter__()
            undo.append(_FORWARD.__exit__)
            undo.append(functools.partial(setattr, self.group, "insure", self.group.insure))
            self.group.insure = self._insure
            attempt.remember("received buffers", lambda: self.group.undone)
        if attempt.plan.spill:
            self._shelf = spill.Shelf(attempt.call.options.spill)
            inputs = [x for x in _tree.leaves(attempt.call.named) if isinstance(x, torch.Tensor)]
            buffers = [buffer for _, _, buffer in self.parts.buffers]
            resident = [*self.parts.parameters.values(), *buffers, *inputs]
            hooks = contextlib.ExitStack()
            hooks.enter_context(spill.activations(self._shelf, resident))
            undo.append(hooks.close)

    # Each run of the function.

    def before_run(self) -> None:
        attempt = self._attempt
        self._ran_backward = False
        if attempt.splits and (attempt.audit or attempt.sliced):
            if attempt.audit:
                self._decoys = gradients.plant_decoys(self.parts.parameters.values())
            self._mark_gradients()

    def after_run(self, outputs: Any) -> Any:
        attempt = self._attempt
        if attempt.splits or attempt.audit:
            self._updates.look()
        if attempt.call.audit and self._attributes and (rebound := self._attributes.rebound()):
            attempt.notes.setdefault(_KEEPERS, set()).update(id(module) for module, _, _ in rebound)
        if self._marks is not None:
            self._check_gradients(
                "changes gradients after backward, as clipping does"
                if self._ran_backward
                else "clears or sets gradients"
            )
        if self._ran_backward:
            return _tree.map_leaves(_detach, outputs)
        if attempt.splits and any(map(_has_graph, _tree.leaves(outputs))):
            if not attempt.saw_backward:
                raise attempt.misuse("leaves backward", "it returns a tensor with its graph")
            return _tree.map_leaves(_detach, outputs)
        return outputs

    def settle(self, outputs: Any) -> None:
        pass

    def _mark_gradients(self) -> None:
        self._marks = gradients.marks(self.parts.parameters.values(), self._attempt.audit)

    def _check_gradients(self, what: str) -> None:
        before = self._marks
        self._mark_gradients()
        self._remove_decoys()
        if before != self._marks:
            raise self._attempt.misuse("changes gradients", what)

    def _remove_decoys(self) -> None:
        while self._decoys:
            leaf, decoy = self._decoys.pop()
            if leaf.grad is decoy:
                leaf.grad = None

    # Backward.

    def backward(
        self,
        backward: Callable[..., None],
        roots: tuple[Any, ...],
        seeds: Any,
        args: Any,
        kwargs: Any,
    ) -> None:
        attempt, scale = self._attempt, self._attempt.scale()
        for observer in self._chain:
            observer._ran_backward = True
            observer._before_backward()
        losses = [root for root in roots if isinstance(root, torch.Tensor)]
        if self._lockstep:
            self._backpropagate_together(losses)
        else:
            attempt.backpropagates(losses)
        # Even times zero, the NaN of a slice without weight may spread.
        if scale or self._lockstep:
            leaves = self._find_leaves(roots, args[3] if len(args) > 3 else kwargs.get("inputs"))
            self._insure(leaves)
            _observers.in_backward = True
            try:
                backward(
                    roots, seeds if scale == 1 else _scaled(roots, seeds, scale), *args, **kwargs
                )
            finally:
                _observers.in_backward = False
            if attempt.checks_gradients():
                attempt.has_gradients(leaf.grad for leaf in leaves)
        for observer in self._chain:
            observer._updates.backward_finished = True
            if observer._marks is not None:
                observer._mark_gradients()
        if self.group is not None:
            self.group.has_new_gradients = True
        attempt.agree()

    def _backpropagate_together(self, losses: list[torch.Tensor]) -> None:
        """A rank that skipped alone would leave the others waiting in the backward."""
        attempt = self._attempt
        with contextlib.suppress(Skip):
            attempt.backpropagates(losses)
        if attempt.call.options.nonfinite and team.any_rank(
            attempt.skip_reason is not None, losses[0].device
        ):
            attempt.skip(attempt.skip_reason or "the loss is not finite on another rank")

    def _before_backward(self) -> None:
        self._updates.before_backward()
        if self._marks is not None:
            self._check_gradients("clears gradients (zero_grad)")
        attempt = self._attempt
        if attempt.splits and attempt.audit:
            for name, value in attempt.call.named.items():
                if any(_has_graph(leaf) and not leaf.is_leaf for leaf in _tree.leaves(value)):
                    raise attempt.misuse("outer graph", f"`{name}` has one")

    def _find_leaves(self, roots: tuple[Any, ...], inputs: Any) -> list[torch.Tensor]:
        leaves, hidden = gradients.leaves_of(roots)
        known = self.parts.parameters
        if (
            self._lockstep == "FSDP"
        ):  # The graph holds gathered copies, and the shards get the result.
            return [p for p in known.values() if p.requires_grad]
        strangers = [leaf for leaf in leaves if id(leaf) not in known]
        if hidden:
            leaves = [*strangers, *(p for p in known.values() if p.requires_grad)]
        if inputs is not None:
            wanted = set(
                map(id, _as_tuple(inputs.values() if isinstance(inputs, dict) else inputs))
            )
            leaves, strangers = ([x for x in xs if id(x) in wanted] for xs in (leaves, strangers))
        if any(isinstance(leaf, torch.nn.Parameter) for leaf in strangers):
            self._refuse_strangers(strangers)
        return leaves

    def _refuse_strangers(self, strangers: list[torch.Tensor]) -> None:
        # A lazy layer makes its parameters during the call, and an outer guard may know more.
        known = Parts(self._attempt.call.search_again()).parameters
        for observer in self._chain:
            known |= observer.parts.parameters
        for leaf in strangers:
            if isinstance(leaf, torch.nn.Parameter) and id(leaf) not in known:
                detail = f"a parameter of shape {tuple(leaf.shape)}"
                raise self._attempt.misuse("unknown state", detail)

    def _insure(self, leaves: list[torch.Tensor]) -> None:
        """Be able to put back each gradient that this backward is about to change."""
        attempt = self._attempt
        new = [leaf for leaf in leaves if id(leaf) not in self._reached]
        if not new:
            return
        for observer in self._chain:
            observer._reached.update(map(id, new))
        present = [leaf for leaf in new if leaf.grad is not None]
        absent = [leaf for leaf in new if leaf.grad is None] if present else new
        attempt.remember(object(), gradients.save_absent, absent)
        if not present:
            return
        if attempt.trial:
            attempt.remember(object(), gradients.set_aside, present)
        elif not all(outer.plan.insured for outer in attempt.chain):
            attempt.cannot_undo("earlier gradients were added to, with no room for a copy of them")
        else:
            shelf = next((observer._shelf for observer in self._chain if observer._shelf), None)
            keep = gradients.keep_in_place if shelf is None else shelf.keep
            for outer in attempt.chain:
                outer.insurance += (
                    0 if shelf else sum(p.numel() * p.element_size() for p in present)
                )
            for leaf in present:
                attempt.remember(("gradient", id(leaf)), gradients.save_present, leaf, keep)

    # Updates.

    def before_update(self, optimizer: torch.optim.Optimizer) -> None:
        self._attempt.agree()
        for observer in self._chain:
            observer._attempt.notes.setdefault("optimizers", weakref.WeakSet()).add(optimizer)
            observer._updates.before_optimizer(optimizer)
        self._attempt.updates(f"{type(optimizer).__name__}.step()")

    def look_for_updates(self) -> None:
        self._updates.after_failure()

    def results(self) -> tuple[dict[str, Any], dict[str, Any]]:
        name, known = self.parts.name, self.parts.parameters
        # Other leaves may be made anew from each slice, as in a gradient penalty.
        found = [(name(p), p.grad) for p in known.values() if p.grad is not None]
        statistics = [
            (name(x), x if m is None else getattr(m, n or ""))
            for m, n, x in self._updates.statistics
        ]
        for metric in self._updates.metrics:
            statistics += [(f"{name(metric)}.{key}", x) for key, x in metric.metric_state.items()]
        return _numbered(found), _numbered(statistics)


def _numbered(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    named: dict[str, Any] = {}
    for index, (name, value) in enumerate(pairs):
        named[f"{name} #{index}" if name in named else name] = value
    return named


def _scaled(roots: tuple[Any, ...], seeds: Any, scale: float) -> tuple[Any, ...]:
    """The loss is scaled on its way in. Scaling `.grad` afterwards overflows in float16."""
    given = (None,) * len(roots) if seeds is None else _as_tuple(seeds)
    return tuple(
        seed * scale
        if seed is not None
        else torch.full_like(root, scale)
        if root.numel() == 1
        else None
        for root, seed in zip(roots, given, strict=True)
    )


def _has_graph(value: Any) -> bool:
    return isinstance(value, torch.Tensor) and value.requires_grad


def _detach(value: Any) -> Any:
    return (
        value.detach() if isinstance(value, torch.Tensor) and value.grad_fn is not None else value
    )
