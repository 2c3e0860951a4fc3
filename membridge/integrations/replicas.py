"""What the torch trainers expect of DistributedDataParallel, outside a guard's training step."""

from typing import Any

import torch.distributed as dist
from torch.nn.parallel import DistributedDataParallel


def broadcast_buffers(model: Any) -> None:
    """DDP does this in the first forward of an evaluation, where a guard uses no collective."""
    if (replica := _replica(model)) is not None and replica.broadcast_buffers:
        for buffer in replica.modules_buffers:
            dist.broadcast(buffer, group=replica.process_group, group_src=0)


def _replica(model: Any) -> Any:
    return next((m for m in model.modules() if isinstance(m, DistributedDataParallel)), None)
