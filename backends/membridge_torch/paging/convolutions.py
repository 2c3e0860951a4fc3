"""Keeping cuDNN's workspace free. If that is refused, cuDNN silently takes another algorithm,
which rounds differently and may be slower, and keeps to it for the rest of the process."""

import contextlib
from collections.abc import Iterator
from typing import Any

import torch

from membridge.backend import EagerRunner, RoomMeter, eager_policy, is_oom
from membridge_torch import memory
from membridge_torch.paging.calls import Call

NAMES = frozenset({"convolution", "convolution_backward", "_cudnn_rnn", "_cudnn_rnn_backward"})
_MOST_KEPT = 10_000
_workspaces: dict[Any, int] = {}
"""What the kernel has been seen to allocate and free again, by its arguments' layout."""


def _key(call: Call) -> Any:
    def described(x: Any) -> Any:
        if isinstance(x, torch.Tensor):
            return x.shape, x.stride(), x.dtype
        return tuple(map(described, x)) if isinstance(x, list | tuple) else x

    return call.operator.name, described(call.args)


@contextlib.contextmanager
def with_workspace(runner: EagerRunner, meter: RoomMeter, call: Call) -> Iterator[None]:
    """The operator in this block finds its workspace in one piece, in the allocator's cache."""
    known = _workspaces.get(key := _key(call))
    workspace = eager_policy.workspace(known, meter.capacity(), meter.is_short)

    def try_out() -> object:
        sizes = call.size, workspace
        return [torch.UntypedStorage(size, device=call.device) for size in sizes]

    runner.make_room(meter, call.size + workspace)
    try:
        if workspace:
            runner.retry(try_out, meter.pool)
    except Exception as error:
        if not is_oom(error):
            raise
    if workspace == known:
        yield
        return
    freed, failures = memory.allocator_counts(meter.pool)
    yield
    after = memory.allocator_counts(meter.pool)
    if len(_workspaces) > _MOST_KEPT:
        _workspaces.clear()
    _workspaces[key] = max(known or 0, after[0] - freed)
    if after[1] > failures:
        runner.contexts[-1].say(
            "workspace",
            f"had no room for the workspace that {call.operator.name} asked for, so its kernel may "
            "round differently than with more memory",
        )
