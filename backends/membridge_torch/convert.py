"""Tensors to and from numpy."""

from typing import Any

import ml_dtypes
import numpy as np
import torch

from membridge.backend import UsageError

# torch's numpy bridge knows none of these, so they cross as integers of the same width.
_EXTENDED = {
    dtype: np.dtype(getattr(ml_dtypes, name))
    for name, dtype in vars(torch).items()
    if isinstance(dtype, torch.dtype)
    and name.startswith(("bfloat", "float8"))
    and hasattr(ml_dtypes, name)
}
_FROM_EXTENDED = {theirs: ours for ours, theirs in _EXTENDED.items()}
_SAME_WIDTH = {1: torch.int8, 2: torch.int16}


def owns(value: Any) -> bool:
    return isinstance(value, torch.Tensor)


def to_numpy(value: Any) -> Any:
    if value.is_nested:
        return [to_numpy(row) for row in value.detach().unbind()]
    if value.layout != torch.strided:
        raise UsageError("numpy has no sparse arrays. Call .to_dense() on the tensor first.")
    try:
        tensor = value.detach().cpu().resolve_conj().resolve_neg()
        if tensor.dtype in _EXTENDED:
            array = tensor.view(_SAME_WIDTH[tensor.itemsize]).numpy().view(_EXTENDED[tensor.dtype])
        else:
            array = tensor.numpy()
    except (TypeError, NotImplementedError) as error:
        raise UsageError(f"A {value.dtype} tensor on {value.device} has no numpy form.") from error
    # The optimizer's next step would rewrite an array that shared a parameter's memory.
    base = value if value._base is None else value._base
    return array.copy() if base.requires_grad and base.is_leaf and value.is_cpu else array


def from_numpy(array: np.ndarray) -> Any:
    # torch ignores the read-only flag, and a write to a read-only map kills the process.
    if not array.flags.writeable or any(s < 0 or s % array.itemsize for s in array.strides):
        array = array.copy()
    if array.dtype in _FROM_EXTENDED:
        return torch.from_numpy(array.view(f"i{array.itemsize}")).view(_FROM_EXTENDED[array.dtype])
    return torch.from_numpy(array)


def draw_seed() -> int | None:
    # The seed that torch gives itself has 46 bits or more, and users' seeds have at most 32.
    if torch.initial_seed() >= 2**32:
        return None
    return int(torch.randint(2**62, (), device="cpu"))
