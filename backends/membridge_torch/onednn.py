"""Keeping oneDNN alive under a host limit.

It compiles kernels as it meets new shapes, and does not check that there was memory for their
code: it crashes, or fails on every later shape. Turning it off would change the results' last
bits. So an operator that uses it is first tried against the cap by the size of its tensors, and
then runs without the cap.
"""

import contextlib
import math
import os
from collections.abc import Callable, Iterator
from typing import Any

import torch

from membridge.backend import uncapped
from membridge_torch import kernels
from membridge_torch.private import memory as private

_TYPES = (torch.float32, torch.bfloat16, torch.float16)
# oneDNN's cache of kernels and torch's of layers keep 1024 each. Both read this at their first use.
_CAPACITIES = {"ONEDNN_PRIMITIVE_CACHE_CAPACITY": "256", "LRU_CACHE_CAPACITY": "128"}


def _convolved(args: Any) -> list[int]:
    x, weight, _, stride, padding, dilation, transposed, extra, groups = args
    shape = [x.shape[0], weight.shape[1] * groups if transposed else weight.shape[0]]
    for axis, (length, width) in enumerate(zip(x.shape[2:], weight.shape[2:], strict=False)):
        step, pad, gap, more = (
            each[axis % len(each)] for each in (stride, padding, dilation, extra)
        )
        reach = gap * (width - 1) + 1 - 2 * pad
        shape.append(
            (length - 1) * step + reach + more if transposed else (length - reach) // step + 1
        )
    return shape


def _convolution(*args: Any) -> int:
    result = _empty(math.prod(_convolved(args)), args[0])
    return result.nbytes + kernels.convolution(args[0], args[1], result, backward=False)


def _convolution_backward(*args: Any) -> int:
    gradient, x, weight, wanted = *args[:3], args[-1]
    scratch = kernels.convolution(x, weight, gradient, backward=True)
    # The results take the place of the copies that were made first.
    return max(scratch, x.nbytes * wanted[0] + weight.nbytes * wanted[1])


def _recurrent(*args: Any) -> int:
    output, training = _empty(math.prod(args[0].shape[:-1]) * args[10], args[0]), args[15]
    return output.nbytes * (6 if training else 1) + kernels.recurrent(args, output)


def _empty(count: int, like: torch.Tensor) -> torch.Tensor:
    return torch.empty(max(0, count), dtype=like.dtype, device="meta")


_BYTES_NEEDED: dict[str, Callable[..., int]] = {
    "convolution": _convolution,
    "convolution_backward": _convolution_backward,
    "mkldnn_rnn_layer": _recurrent,
    "mkldnn_rnn_layer_backward": lambda *args: kernels.recurrent_backward(args),
    "gelu": lambda *args: args[0].nbytes,
    "gelu_backward": lambda *args: args[1].nbytes,
}


def _run(name: str, kernel: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    if args[0].dtype not in _TYPES or not torch.backends.mkldnn.enabled:
        return kernel(*args, **kwargs)
    try:
        needed = _BYTES_NEEDED[name](*args)
    except (ArithmeticError, IndexError):  # The kernel says what is wrong with its arguments.
        return kernel(*args, **kwargs)
    torch.empty(needed, dtype=torch.uint8, device="cpu")  # It fails as the kernel would have.
    try:
        room = uncapped()
    except MemoryError as error:  # Scripts catch torch's shortages as `RuntimeError`.
        raise torch.OutOfMemoryError(*error.args) from None
    with room:
        return kernel(*args, **kwargs)


@contextlib.contextmanager
def _protection() -> Iterator[None]:
    ours = {name: value for name, value in _CAPACITIES.items() if name not in os.environ}
    os.environ.update(ours)
    try:
        with private.around_cpu_kernels(_BYTES_NEEDED, _run):
            yield
    finally:
        for name in ours:
            os.environ.pop(name, None)


_limits: list[object] = []
_in_force = contextlib.ExitStack()


@contextlib.contextmanager
def protected() -> Iterator[None]:
    """Limits may overlap and end in any order, and an operator takes only one kernel of ours."""
    if not _limits and torch.backends.mkldnn.is_available():
        _in_force.enter_context(_protection())
    _limits.append(None)
    try:
        yield
    finally:
        _limits.pop()
        if not _limits:
            _in_force.close()
