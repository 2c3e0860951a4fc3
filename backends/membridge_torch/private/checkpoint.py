"""torch's private names that checkpoints rely on."""

from typing import Any

import torch

_COMPILED = "_orig_mod"


def wrapped_module(module: Any) -> Any:
    """What a compiled or data-parallel module wraps, or None."""
    if isinstance(module, torch.nn.parallel.DistributedDataParallel | torch.nn.DataParallel):
        return module.module
    return dict(module.named_children()).get(_COMPILED)


def uncompiled(name: str) -> str:
    """The name that a parameter would have if no part of its module were compiled."""
    return name.replace(f"{_COMPILED}.", "")


def is_wrapper(tensor: Any) -> bool:
    """A DTensor, say, which has no memory of its own."""
    return hasattr(type(tensor), "__tensor_flatten__")


def sparse_parts(tensor: Any) -> tuple[Any, Any]:
    """Indices and values as they are: coalescing would change the order of later sums."""
    if not hasattr(tensor, "_indices"):
        tensor = tensor.coalesce()
        return tensor.indices(), tensor.values()
    return tensor._indices(), tensor._values()


def metric_state(module: Any) -> dict[str, Any]:
    """The running values of a torchmetrics metric, which by default are in no state dict."""
    if not isinstance(getattr(type(module), "metric_state", None), property):
        return {}
    counted = {name: value for name, value in vars(module).items() if name == "_update_count"}
    return {**module.metric_state, **counted}
