"""Cross entropy divides by the labels that count, and slices must divide by the batch's."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch import Tensor

from membridge.backend import Divisors, Tape
from membridge_torch.operators.arguments import LOSS_MEAN, LOSS_NONE
from membridge_torch.private import recording as private
from membridge_torch.private.guard import hide_from_dynamo

_DOUBLES = ("cpu", "cuda")


def _count(weight: Tensor | None, ignored: int, device: torch.device, labels: Any) -> Any:
    if not isinstance(labels, Tensor) or labels.dtype == torch.bool or labels.is_nested:
        return None
    labels, widest = labels.to(device), torch.float64 if device.type in _DOUBLES else torch.float32
    if weight is None and type(labels) is Tensor and labels.is_cpu:
        return int(torch.count_nonzero(labels != ignored))  # Python's arithmetic is far quicker.
    if weight is None:
        return (labels != ignored).sum(dtype=widest)
    weights = weight.detach()[labels.long().clamp(0, len(weight) - 1)]
    return (weights * (labels != ignored)).sum(dtype=widest)


@hide_from_dynamo
def _corrected(
    divisors: Divisors, tape: Tape | None, original: Callable[..., Tensor], *args: Any
) -> Tensor:
    scores, labels, weight, reduction, ignored, *rest = args
    is_traced = type(scores) is not Tensor or torch.compiler.is_compiling()
    if (
        reduction != LOSS_MEAN
        or labels.is_floating_point()
        or is_traced
        or private.is_mapped(labels)
    ):
        return original(*args)
    with tape.pause() if tape else contextlib.nullcontext():
        count = functools.partial(_count, weight, ignored, labels.device)
        divisor = divisors.divisor(labels, count, ignored if weight is None else None)
        losses = original(scores, labels, weight, LOSS_NONE, ignored, *rest)
        wide = torch.promote_types(losses.dtype, torch.float32)  # A sum in half overflows.
        total = losses.sum(dtype=wide)
        loss = (total / divisor).to(losses.dtype)
    if tape is not None:
        tape.names.append("cross_entropy")
        if tape.thorough:
            tape.ran("cross_entropy", "corrected mean", [scores, labels], [loss])
    return loss


@contextlib.contextmanager
def corrected(divisors: Divisors, tape: Tape | None) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        for patch in private.patch_label_losses(functools.partial(_corrected, divisors, tape)):
            stack.enter_context(patch)
        yield
