"""Keeping the values of small tensors in a dry run, since code reads masks, indices and rates."""

from typing import Any, cast

import torch

from membridge.backend import small_values
from membridge_torch.operators import OPERATORS, tensors_in
from membridge_torch.private import estimate as private

_COUNTING = ("arange", "randint", "randperm")


class SmallValues(private.TorchDispatchMode):
    """Runs an operator for real if its operands have values and its results are small.

    Outside a script, only what the dry run has made has values, so that no real model is written.
    """

    def __init__(self, is_script: bool) -> None:
        cast(Any, super()).__init__()
        self.is_script, self.is_paused = is_script, False

    def has_values(self, tensor: Any) -> bool:
        if isinstance(tensor, private.FakeTensor) or tensor.layout is not torch.strided:
            return False
        return self.is_script or getattr(tensor.untyped_storage(), "membridge_owner", 0) is self

    def __torch_dispatch__(self, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        operator, kwargs = OPERATORS[op], kwargs or {}
        inputs = tensors_in((*args, *kwargs.values()))
        is_literal = op is torch.ops.aten.lift_fresh.default
        if self.is_paused or not (is_literal or all(map(self.has_values, inputs))):
            for tensor in operator.written(args, kwargs):
                if isinstance(tensor, private.FakeTensor) and tensor.layout is torch.strided:
                    vars(tensor.untyped_storage()).pop("membridge_mirrors", None)
            return op(*args, **kwargs)
        if not operator.is_view and operator.name != "set_":
            is_float = inputs[0].is_floating_point() if inputs else operator.name not in _COUNTING
            if (dtype := kwargs.get("dtype")) is not None:
                is_float = dtype.is_floating_point
            with private.real_tensors():
                size = operator.needs(args, kwargs, inputs)[0]
            if operator.name in ("eye", "linspace", "logspace"):
                size = 4 * (args[0] ** 2 if operator.name == "eye" else args[2])
            if not small_values(size, is_float):
                return op(*args, **kwargs)
        with private.real_tensors():
            result = op(*args, **kwargs)
        for tensor in tensors_in(result if isinstance(result, list | tuple) else [result]):
            if tensor.layout is torch.strided:
                tensor.untyped_storage().membridge_owner = self  # type: ignore[attr-defined,unused-ignore]
        return result
