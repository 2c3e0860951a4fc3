"""An operator's arguments, as a dispatch mode gets them."""

from typing import Any

import torch
from torch import Tensor

Args = tuple[Any, ...]
Kwargs = dict[str, Any]
Given = dict[str, Any]
"""Every argument by its name, defaults included, in the order of the schema."""

LOSS_NONE, LOSS_MEAN, LOSS_SUM = range(3)
"""A loss's `reduction`, as its operator gets it."""


def tensors_in(values: Any) -> list[Tensor]:
    found = []
    for value in values:
        if isinstance(value, Tensor):
            found.append(value)
        elif type(value) is list or type(value) is tuple:
            found += [x for x in value if isinstance(x, Tensor)]
    return found


def tensors_among(results: Any) -> list[Tensor]:
    """An operator returns one value, or a tuple or a list of them."""
    return tensors_in(results if type(results) in (tuple, list) else [results])


def on_meta(value: Any) -> Any:
    """An argument whose tensors keep their shapes, strides and types, but have no data."""
    if isinstance(value, Tensor):
        return torch.empty_strided(value.shape, value.stride(), dtype=value.dtype, device="meta")
    return [*map(on_meta, value)] if type(value) in (list, tuple) else value
