"""torch's private API for following slices. tests/torch/test_private.py fails when it moves."""

import contextlib
import sys
from collections.abc import Iterator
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
