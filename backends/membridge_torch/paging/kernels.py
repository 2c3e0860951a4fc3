"""Giving a kernel's own large tensors a place in the slower tier. This serves the host only.

Most kernels allocate through other operators, which a dispatch mode sees if the kernel is called
directly. A kernel's threads may be running meanwhile, so no existing tensor moves until it returns.
"""

import contextlib
from typing import Any

import torch
from torch import Tensor

from membridge_torch.operators import OPERATORS, Args, Kwargs, Operator, tensors_in
from membridge_torch.paging.tensors import is_dense
from membridge_torch.paging.workspace import Workspace
from membridge_torch.private import paging as private

_CPU = torch.device("cpu")


def can_open(operator: Operator, args: Args, kwargs: Kwargs) -> bool:
    is_on_host = (kwargs.get("device") or _CPU) == _CPU and not kwargs.get("pin_memory")
    tensors = tensors_in((*args, *kwargs.values()))
    if not (operator.is_aten and is_on_host and kwargs.get("layout") in (None, torch.strided)):
        return False
    return all(x.is_cpu and is_dense(x) for x in tensors) and bool(
        private.host_kernel(operator.function)
    )


def run(work: Workspace, operator: Operator, args: Args, kwargs: Kwargs) -> Any:
    def inner(function: Any, args: Args, kwargs: Kwargs) -> Any:
        operator = OPERATORS[function]
        if (operator.is_view and not operator.parts) or not can_open(operator, args, kwargs):
            return function(*args, **kwargs)
        if operator.name == "resize_" and not args[0].untyped_storage().nbytes():
            return _resized(work, args[0], args[1], kwargs.get("memory_format"))
        inputs = tensors_in((*args, *kwargs.values()))
        size = max([operator.needs(args, kwargs, inputs)[0], *(x.nbytes for x in inputs)])
        made = [] if work.may_stay(size) else large_results(work, operator, args, kwargs)
        if made and operator.leaves_unset:
            return made[0]
        if made and operator.into is not None:
            operator, kwargs = operator.into, operator.with_results(kwargs, made)
        return run(work, operator, args, kwargs)

    with private.Mode(inner):
        return private.host_kernel(operator.function)(*args, **kwargs)


def large_results(work: Workspace, operator: Operator, args: Args, kwargs: Kwargs) -> list[Tensor]:
    """A place for each result, if they are large and the operator can be told to use it."""
    if operator.leaves_unset or (operator.into is not None and operator.into.has_own_kernel):
        with contextlib.suppress(RuntimeError):  # Its results' shapes depend on the data.
            like = operator.describe_results(args, kwargs)
            if len(like) == operator.returns and not work.may_stay(sum(x.nbytes for x in like)):
                return [work.empty(x.shape, x.stride(), x.dtype, may_move=False) for x in like]
    return []


def _resized(work: Workspace, tensor: Tensor, shape: list[int], form: Any) -> Tensor:
    strides = torch.empty(shape, device="meta", memory_format=form).stride()
    made = work.empty(shape, strides, tensor.dtype, may_move=False)
    return tensor.set_(made.untyped_storage(), 0, shape, strides)
