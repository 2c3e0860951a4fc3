"""torch's training state, for the guard."""

import contextlib
import functools
import inspect
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch
import torch.nn.functional as F

from membridge.backend import Divisors, Norm, Patch, Role, Tape, Weight, keras_patches
from membridge_torch import generators
from membridge_torch.guard import means, ranks
from membridge_torch.guard.draws import vary_draws as vary_draws
from membridge_torch.guard.observer import Observer as Observer
from membridge_torch.guard.recording import record as record
from membridge_torch.guard.state import Parts, is_plain
from membridge_torch.private import guard as private

OPTIMIZER_MODULES = ("torch.optim.",)
GENERATORS = {torch.Generator: generators.save}

_HELPERS = (torch.Generator, torch.amp.GradScaler, torch.optim.lr_scheduler.LRScheduler)
_DROPOUTS = ("dropout", "dropout1d", "dropout2d", "dropout3d", "alpha_dropout")


class _Eager:
    """The compiler's stance belongs to the process, and two threads may end in either order."""

    def __init__(self) -> None:
        self._lock, self._users, self._stance = threading.Lock(), 0, contextlib.ExitStack()

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._stance.enter_context(torch.compiler.set_stance("force_eager"))
            self._users += 1

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._stance.close()


_eager = _Eager()


def role(value: Any) -> Role | None:
    if isinstance(value, torch.nn.Module):
        return "helper" if hasattr(type(value), "metric_state") else "model"
    if isinstance(value, torch.Tensor):
        trained = isinstance(value, torch.nn.Parameter) or (value.requires_grad and value.is_leaf)
        return "model" if trained else None
    if isinstance(value, torch.optim.Optimizer):
        return "model"
    return "helper" if isinstance(value, _HELPERS) else None


def runs_eagerly(state: Sequence[Any]) -> bool:
    return any(map(role, state))


def can_spill(state: Sequence[Any]) -> bool:
    return torch.is_grad_enabled() and any(
        p.requires_grad for p in Parts(state).parameters.values()
    )


def group(state: Sequence[Any], remembered: Callable[[Any], Any]) -> ranks.Group | None:
    return ranks.Group(state, remembered) if ranks.is_distributed() else None


def in_lockstep(state: Sequence[Any]) -> str | None:
    return ranks.in_lockstep(Parts(state)) if ranks.is_distributed() else None


def mode(state: Sequence[Any]) -> object:
    norms = (module.training for module in Parts(state).modules if private.is_batch_norm(module))
    return torch.is_grad_enabled(), any(norms)


def weights(state: Sequence[Any]) -> Iterator[Weight]:
    parts, training = Parts(state), torch.is_grad_enabled()
    for p in parts.parameters.values():
        if not torch.nn.parameter.is_lazy(p):
            lacks = training and p.requires_grad and p.grad is None
            yield Weight(parts.name(p), tuple(p.shape), p.numel() * p.element_size(), lacks)


def norms(state: Sequence[Any]) -> Iterator[Norm]:
    for layer in Parts(state).modules:
        if private.is_batch_norm(layer) and layer.training:
            buffers: Any = layer.running_mean, layer.running_var, layer.num_batches_tracked
            if all(isinstance(x, torch.Tensor) and is_plain(x) for x in buffers):
                yield Norm(
                    functools.partial(_copies, buffers), functools.partial(_put, buffers), None
                )


def _copies(buffers: Sequence[torch.Tensor]) -> tuple[torch.Tensor, ...]:
    return tuple(buffer.clone() for buffer in buffers)


def _put(buffers: Sequence[torch.Tensor], values: Sequence[torch.Tensor]) -> None:
    for buffer, value in zip(buffers, values, strict=True):
        buffer.data.copy_(value)


@contextlib.contextmanager
def correct_means(divisors: Divisors, tape: Tape | None) -> Iterator[None]:
    uncompiled = divisors.uncompiled and private.uses_dynamo()
    with _eager if uncompiled else contextlib.nullcontext(), means.corrected(divisors, tape):
        yield


@contextlib.contextmanager
def plain(state: Sequence[Any], found: list[str], series: int) -> Iterator[None]:
    parts = Parts(state)
    with contextlib.ExitStack() as stack:
        # Compiled code would neither see these changes nor be worth compiling for a few rows.
        if private.uses_dynamo() and not private.inside_compile():
            stack.enter_context(_eager)
        for name in _DROPOUTS:
            stack.enter_context(Patch(F, name, lambda _, input, *args, **kwargs: input))
        stack.enter_context(Patch(F, "scaled_dot_product_attention", _attention_without_dropout))
        stack.enter_context(Patch(F, "batch_norm", _frozen_batch_norm(parts, found)))
        for patch in keras_patches("torch", found):
            stack.enter_context(patch)
        for module in parts.modules:
            for name, value in _switches(module).items():
                stack.callback(setattr, module, name, getattr(module, name))
                setattr(module, name, value)
            if isinstance(module, torch.nn.SyncBatchNorm) and module.training:
                found.append(parts.name(module))
                stack.callback(module.train)
                module.eval()
        yield


def _switches(module: torch.nn.Module) -> dict[str, float]:
    """Rates such as `dropout` and `drop_prob`, which fused kernels and other libraries read."""
    named_drop = "drop" in type(module).__name__.lower()
    return {
        name: 0.0
        for name, value in vars(module).items()
        if type(value) is float
        and 0 < value < 1
        and ("drop" in name or (named_drop and name in ("p", "rate")))
    }


def _attention_without_dropout(attend: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    if len(args) > 4:
        return attend(*args[:4], 0.0, *args[5:], **kwargs)
    return attend(*args, **{**kwargs, "dropout_p": 0.0})


def _frozen_batch_norm(parts: Parts, found: list[str]) -> Callable[..., Any]:
    def frozen(batch_norm: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        given = inspect.signature(batch_norm).bind(*args, **kwargs).arguments
        if given.get("training"):
            x, own = (
                given["input"],
                given.get("weight") if given["running_mean"] is None else given["running_mean"],
            )
            found.append(
                parts.name(own).rpartition(".")[0] or "BatchNorm"
                if own is not None
                else "BatchNorm"
            )
            if given["running_mean"] is None:
                like = x if own is None else own
                given["running_mean"], given["running_var"] = (
                    like.new_zeros(x.shape[1]),
                    like.new_ones(x.shape[1]),
                )
            given["training"] = False
        return batch_norm(**given)

    return frozen
