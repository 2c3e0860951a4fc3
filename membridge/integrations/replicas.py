"""What the torch trainers expect of the other processes, beyond the reduction of gradients."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import Any

import torch.distributed as dist
from torch.nn.parallel import DistributedDataParallel

from membridge._guard.execution.attempt import running
from membridge._patch import Patch

_COLLECTIVES = ["all_gather", "all_gather_into_tensor", "all_gather_object", "all_reduce"]
_COLLECTIVES += ["broadcast", "all_to_all", "all_to_all_single", "barrier"]


@contextlib.contextmanager
def noticing_collectives() -> Iterator[None]:
    """A step that talks to the other processes, as TRL's do, cannot be run again by one alone."""
    attempt = running.attempt
    with contextlib.ExitStack() as stack:
        call = attempt and attempt.call
        if call and call.deep_check and call.ranks and not (call.batch or call.in_lockstep()):
            for name in _COLLECTIVES:
                stack.enter_context(Patch(dist, name, _notice))
        yield


def _notice(collective: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    is_own = sys._getframe(2).f_globals["__name__"].startswith("membridge")
    if running.attempt is not None and not is_own:
        running.attempt.had_effect(f"it has called {collective.__name__}")
    return collective(*args, **kwargs)


def broadcast_buffers(model: Any) -> None:
    """DDP does this in the first forward of an evaluation, where a guard uses no collective."""
    if (replica := _replica(model)) is not None and replica.broadcast_buffers:
        for buffer in replica.modules_buffers:
            dist.broadcast(buffer, group=replica.process_group, group_src=0)


def _replica(model: Any) -> Any:
    return next((m for m in model.modules() if isinstance(m, DistributedDataParallel)), None)
