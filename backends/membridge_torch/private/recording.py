"""torch's private API for following slices. tests/torch/test_private.py fails when it moves."""

import contextlib
import functools
import sys
from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch.utils import _python_dispatch

from membridge.backend import Handler, Patch


@contextlib.contextmanager
def outside(entered: Any) -> Iterator[None]:
    """Leave this mode for a while, unless another mode has been entered since."""
    if _python_dispatch._get_current_dispatch_mode() is entered:
        with _python_dispatch._pop_mode_temporarily():
            yield
    else:
        yield


def arguments(operator: Any) -> list[Any]:
    """From its schema. A higher-order operator has none."""
    return list(getattr(getattr(operator, "_schema", None), "arguments", ()))


def is_mapped(tensor: torch.Tensor) -> bool:
    """Under `vmap`, a loss sees one row at a time."""
    return bool(torch._C._functorch.is_batchedtensor(tensor))


def graphs_compiled() -> int:
    counters = getattr(sys.modules.get("torch._dynamo.utils"), "counters", None)
    return counters["stats"]["unique_graphs"] if counters else 0


def patch_label_losses(handler: Handler) -> list[Patch]:
    """`handler(original, input, target, weight, reduction, ignore_index, ...)`, where 1 is a mean.

    The public functions look these up on each call, however they were imported.
    """
    names = [name for name in ("cross_entropy_loss", "nll_loss_nd") if hasattr(torch._C._nn, name)]
    return [Patch(torch._C._nn, name, handler) for name in names]


def composite(operator: Any) -> Callable[..., Any] | None:
    """The kernel of an operator that is written in terms of others."""
    key = torch.DispatchKey.CompositeImplicitAutograd
    try:
        has_one = torch._C._dispatch_has_kernel_for_dispatch_key(operator.name(), key)
    except RuntimeError:  # Not all that a mode sees are the dispatcher's operators.
        return None
    return functools.partial(operator._op_dk, key) if has_one else None
