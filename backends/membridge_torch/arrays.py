"""Slicing and adding up torch tensors."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import torch

from membridge.backend import Kind, Rows
from membridge_torch.guard.state import is_plain, save_tensors
from membridge_torch.private import guard as private


def owns(kind: type) -> bool:
    return issubclass(kind, torch.Tensor)


def shape(x: torch.Tensor) -> tuple[int, ...]:
    return (x.size(0),) if x.is_nested else tuple(x.shape)


def nbytes(x: torch.Tensor) -> int:
    if type(x) is not torch.Tensor and torch.nn.parameter.is_lazy(x):
        return 0
    values = x if x.layout is torch.strided or x.is_nested else _stored(x)
    return values.numel() * values.element_size()


def kind(x: torch.Tensor) -> Kind:
    return "float" if x.is_floating_point() or x.is_complex() else "integer"


def blocks(x: torch.Tensor, axis: int) -> tuple[int, ...]:
    return (x.size(axis),)


def take(x: torch.Tensor, axis: int, rows: Rows) -> torch.Tensor:
    if x.is_nested:
        examples = x.unbind()
        chosen = [examples[row] for row in rows.indices()]
        return torch.nested.as_nested_tensor(chosen, layout=x.layout)
    if x.layout is torch.strided and isinstance(selector := rows.selector(), slice):
        part = x[(*[slice(None)] * axis, selector)]
        # The function may call .view(), which it could do on the whole.
        return part.contiguous() if x.is_contiguous() else part
    index = torch.tensor(rows.indices(), dtype=torch.long, device=x.device)
    if x.layout is torch.strided:
        return x.index_select(axis, index)
    return x.to_sparse().index_select(axis, index).coalesce().to_sparse(layout=x.layout)


def add(total: torch.Tensor | None, x: torch.Tensor, factor: float) -> torch.Tensor:
    scaled = x * (1 if factor == 1 else factor)
    return scaled if total is None else total + scaled


def concat(parts: Sequence[torch.Tensor], axis: int, order: list[int] | None) -> torch.Tensor:
    if parts[0].is_nested:
        examples = [example for part in parts for example in part.unbind()]
        return torch.nested.as_nested_tensor(examples, layout=parts[0].layout)
    joined = torch.cat(list(parts), axis)
    if order is None:
        return joined
    return joined.index_select(axis, torch.tensor(order, device=joined.device))


def extreme(a: torch.Tensor, b: torch.Tensor, largest: bool) -> torch.Tensor:
    return torch.maximum(a, b) if largest else torch.minimum(a, b)


def _stored(x: torch.Tensor) -> torch.Tensor:
    if hasattr(x, "to_local"):  # A DTensor's shard: the whole would need a collective.
        return x.to_local()
    if x.is_sparse:
        return x.coalesce().values()
    return x.values() if x.layout is not torch.strided or x.is_nested else x


def to_host(x: torch.Tensor) -> np.ndarray:
    values = _stored(x.detach()).cpu()
    return (values.float() if values.dtype is torch.bfloat16 else values).numpy(force=True)


def finite(x: torch.Tensor) -> bool:
    if type(x) is torch.Tensor and not x.dim() and not x.is_complex():
        return math.isfinite(x.item())
    values = _stored(x.detach())
    if values.is_complex():
        return bool(values.isfinite().all())
    # A sum is many times quicker than isfinite, which then only has to rule out an overflow.
    return math.isfinite(values.sum()) or bool(values.isfinite().all())


def summary(values: Sequence[torch.Tensor]) -> torch.Tensor | None:
    for x in values:
        if x.is_cpu:
            return None
    stored = [x for value in values if (x := _stored(value.detach())).numel()]
    # The largest magnitude cannot overflow, as a sum can.
    return torch.nn.utils.get_total_norm(stored, math.inf) if stored else None


def stamp(x: torch.Tensor) -> int | None:
    return private.version(x) if is_plain(x) and not x.requires_grad else None


def save(x: torch.Tensor) -> Callable[[], object] | None:
    return save_tensors([(None, None, x)]) if is_plain(x) and not x.requires_grad else None
