"""What a step's torch state consists of, and copies of the parts that a forward pass changes."""

import functools
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import torch

from membridge.backend import guard_policy
from membridge_torch import generators
from membridge_torch.private import guard as private

Restore = Callable[[], object]
Entry = tuple[Any, str | None, torch.Tensor]
"""A tensor, after the module that holds it and its name there, if it has those."""

_TRAINED, _TRAINING = operator.attrgetter("requires_grad"), operator.attrgetter("training")
_INTEGERS = {1: torch.uint8, 2: torch.int16, 4: torch.int32, 8: torch.int64}


class Parts:
    """The modules and tensors in `state`, read afresh on each call."""

    def __init__(self, state: Sequence[Any]) -> None:
        self._state = state
        self.buffers: list[Entry] = []
        self.optimizers: list[torch.optim.Optimizer] = []
        self.others: list[Any] = []
        roots, loose = [], []
        for value in state:
            if isinstance(value, torch.nn.Module):
                roots.append(value)
            elif isinstance(value, torch.optim.Optimizer):
                self.optimizers.append(value)
                for group in value.param_groups:
                    loose += group["params"]
            elif not isinstance(value, torch.Tensor):
                self.others.append(value)
            elif value.requires_grad or isinstance(value, torch.nn.Parameter):
                loose.append(value)
            else:
                self.buffers.append((None, None, value))
        self.modules: list[torch.nn.Module]
        self.tensors: list[torch.Tensor]
        """The parameters, for a pass that does not mind meeting a shared one twice."""
        self.modules, self.tensors, buffers = private.walk(roots)
        self.buffers += buffers
        if loose:
            self.tensors = loose + self.tensors
            self.tensors = [*self.parameters.values()]

    @functools.cached_property
    def parameters(self) -> dict[int, torch.Tensor]:
        return dict(zip(map(id, self.tensors), self.tensors, strict=True))

    @functools.cached_property
    def _names(self) -> dict[int, str]:
        names: dict[int, str] = {}
        roots = [value for value in self._state if isinstance(value, torch.nn.Module)]
        for root in roots:
            prefix = type(root).__name__ if len(roots) > 1 else ""
            named = (
                root.named_parameters(prefix),
                root.named_buffers(prefix),
                root.named_modules(prefix=prefix),
            )
            for name, value in (pair for pairs in named for pair in pairs):
                names.setdefault(id(value), name.replace("_orig_mod.", ""))
        return names

    def name(self, value: Any) -> str:
        if isinstance(value, torch.Tensor):
            return self._names.get(id(value)) or f"a tensor of shape {tuple(value.shape)}"
        return self._names.get(id(value)) or type(value).__name__


def is_plain(tensor: torch.Tensor) -> bool:
    """A dense tensor with data: no lazy, meta, sparse, quantized or distributed one."""
    return (
        type(tensor) in (torch.Tensor, torch.nn.Parameter)
        and tensor.layout is torch.strided
        and not (tensor.is_meta or tensor.is_quantized or tensor.is_nested)
    )


def is_small(tensor: torch.Tensor) -> bool:
    return tensor.numel() <= guard_policy.MOST_STATISTICS


class Checksums:
    """They need no copy, and see what `_version` does not: writes through `.data`.

    They stay where their tensors are, since each read from a device waits for all its work.
    """

    def __init__(self, tensors: Iterable[torch.Tensor]) -> None:
        sums = list(map(_checksum, tensors))
        device = next((x.device for x in sums if not x.is_cpu), "cpu")
        self._sums = torch.stack([x.to(device) for x in sums or [_checksum(None)]])

    def differ(self, other: "Checksums") -> list[bool]:
        return (self._sums != other._sums.to(self._sums.device)).tolist()

    def nan_if_any_differs(self, other: "Checksums") -> torch.Tensor:
        differs = (self._sums != other._sums.to(self._sums.device)).any()
        return differs.float().masked_fill(differs, torch.nan)


def _checksum(tensor: torch.Tensor | None) -> torch.Tensor:
    if tensor is None or not is_plain(tensor) or tensor.element_size() not in _INTEGERS:
        return torch.zeros((), dtype=torch.long, device="cpu")
    kind = _INTEGERS[tensor.element_size()]
    return tensor.detach().view(kind).sum(dtype=kind).long()


def _copies_unseen(tensor: torch.Tensor) -> bool:
    """Comparing would wait for the device."""
    return not tensor.is_cpu and tensor.is_contiguous() and not tensor.is_inference()


def save_tensors(entries: Iterable[Entry]) -> Restore:
    """Copy tensors, to restore both their values and their places in their modules."""
    entries = list(entries)
    groups = defaultdict(list)
    for _, _, tensor in entries:
        groups[tensor.dtype, tensor.device].append(tensor)
    with torch.no_grad():
        copies = [
            (group, [t.shape for t in group], private.flatten(group)) for group in groups.values()
        ]

    def restore() -> None:
        for group, shapes, flat in copies:
            pieces = flat.split([shape.numel() for shape in shapes])
            for tensor, shape, piece in zip(group, shapes, pieces, strict=True):
                if tensor.shape != shape:  # Observers resize their buffers.
                    tensor.data = piece.view(shape).clone()
                elif _copies_unseen(tensor) or not torch.equal(tensor, piece.view(shape)):
                    # Through .data, since a graph from before this call may have saved it.
                    tensor.data.copy_(piece.view(shape))
        for module, name, tensor in entries:
            if name is not None and getattr(module, name, None) is not tensor:
                setattr(module, name, tensor)

    return restore


def save_metric(metric: Any) -> Restore:
    """A torchmetrics metric keeps its state in plain attributes: tensors, or lists of them."""
    state = metric.metric_state.items()
    saved = {name: x.clone() if isinstance(x, torch.Tensor) else list(x) for name, x in state}
    saved |= private.metric_bookkeeping(metric)
    return lambda: vars(metric).update(
        {
            name: x.clone()
            if isinstance(x, torch.Tensor)
            else list(x)
            if isinstance(x, list)
            else x
            for name, x in saved.items()
        }
    )


def save_global_generators() -> Restore:
    saved = []
    for generator in generators.defaults():
        saved.append((generator, generator.get_state()))
    return functools.partial(_set_generators, saved)


def _set_generators(saved: list[tuple[Any, torch.Tensor]]) -> None:
    for each in saved:
        generators.set_state(*each)


class Flags:
    """A step that freezes a model for a while, as a GAN's does, may be cut short in between."""

    def __init__(self, parts: Parts, inputs: list[torch.Tensor]) -> None:
        self._parts, self._inputs = parts, inputs
        self._training = [*map(_TRAINING, parts.modules)]
        self.trained: list[bool] = [*map(_TRAINED, parts.tensors)]
        self._inputs_trained = [*map(_TRAINED, self._inputs)]

    def restore(self) -> None:
        for module, flag in zip(self._parts.modules, self._training, strict=True):
            module.training = flag
        tensors, flags = self._parts.tensors + self._inputs, self.trained + self._inputs_trained
        for tensor, flag in zip(tensors, flags, strict=True):
            if tensor.requires_grad != flag and tensor.is_leaf:
                tensor.requires_grad_(flag)
