"""The work that a torch operator does, from its shapes."""

import math
from collections.abc import Sequence
from typing import Any

from torch import Tensor

_PRODUCTS = ("mm", "addmm", "bmm", "baddbmm")

Work = tuple[float, int, int]
"""Its arithmetic, the bytes that it reads and writes, and the size of one of its numbers."""


def work(name: str, args: Any, inputs: list[Tensor], results: Sequence[Tensor]) -> Work:
    tensors = [x for x in (*inputs, *results) if all(type(n) is int for n in x.shape)]
    if "empty" in name or not tensors:
        return 0, 0, 4
    flops = _flops(name, args, inputs, results) if len(tensors) == len([*inputs, *results]) else 0
    touched = sum(x.numel() * x.element_size() for x in tensors)
    return flops, touched, tensors[0].element_size()


def _flops(name: str, args: Any, inputs: list[Tensor], results: Sequence[Tensor]) -> float:
    """Only of the operators that do much with each number. torch's counter lacks the CPU's."""
    backward = name.endswith("backward")
    if name in _PRODUCTS:
        return 2 * results[0].numel() * inputs[-1].shape[-2]
    if name in ("convolution", "convolution_backward"):
        x, weight = args[backward : backward + 2]
        y, transposed = args[0] if backward else results[0], args[6 + backward]
        once = 2 * (x if transposed else y).numel() * math.prod(weight.shape[1:])
        return once * (sum(args[-1][:2]) if backward else 1)
    if name.startswith("_scaled_dot_product"):
        query, key = inputs[backward : backward + 2]
        # The backward pass works the scores out again, and then makes four products.
        return (10 if backward else 4) * query.numel() * key.shape[-2]
    if "rnn" in name:
        weights = sum(x.numel() for x in inputs[1:] if x.dim() == 2)
        return (4 if backward else 2) * math.prod(inputs[0].shape[:-1]) * weights
    return 0
