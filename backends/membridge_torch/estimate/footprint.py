"""A torch step's memory: it runs on fake tensors, and each storage's life is recorded."""

import contextlib
from collections.abc import Callable
from typing import Any

import numpy as np
import torch

from membridge.backend import Footprint, Job, Obstacle, Shape, Undo
from membridge_torch.estimate import script
from membridge_torch.estimate.census import Census
from membridge_torch.estimate.placeholders import NeedsValues, placeholders
from membridge_torch.estimate.storages import StorageLog
from membridge_torch.guard import state as torch_state
from membridge_torch.private import estimate as private

dry_script = script.dry_script


def dry_run(function: Callable[[], None]) -> None:
    with placeholders():
        function()


def obstacle(error: BaseException) -> Obstacle | None:
    return "values" if isinstance(error, (NeedsValues, *private.VALUE_ERRORS)) else None


def save_globals() -> Undo:
    undos = contextlib.ExitStack()
    undos.callback(torch_state.save_global_generators())
    undos.callback(torch.set_default_dtype, torch.get_default_dtype())
    undos.callback(torch.set_grad_enabled, torch.is_grad_enabled())
    return undos.close


def _stand_in(array: Any, shape: Shape) -> Any:
    if isinstance(array, np.ndarray):  # The step converts it, and may use numpy on it first.
        return array.copy() if shape == array.shape else np.broadcast_to(array[:1], shape)
    if array.layout is not torch.strided:
        return array
    last = array.dim() == 4 and not array.is_contiguous() and array.stride(1) == 1
    return torch.empty(
        shape,
        dtype=array.dtype,
        device=None if array.is_meta else array.device,
        requires_grad=array.requires_grad,
        memory_format=torch.channels_last if last else torch.contiguous_format,
    )


def trace(job: Job) -> Footprint:
    log = StorageLog()
    with placeholders(log) as twins:
        state = job.build()
        census = Census(log, twins, state, job.step)
        census.forget_the_rest()
        with twins.paused():
            batch = job.batch(_stand_in)
        with census.watching():
            job.step(state, *batch)  # The optimizer makes its state in the first call.
            census.state()  # Weights and state count even if nothing uses them.
            start = len(log.changes)
            job.step(state, *batch)
        return census.footprint(start)
