"""What the torch trainers expect of DistributedDataParallel, outside a guard's training step."""

from typing import Any

import torch
import torch.distributed as dist
from torch.nn.parallel import DistributedDataParallel


def reduce_earlier_gradients(model: Any) -> None:
    """The last batch of an accumulation is the one that reduces. If it is skipped, the trainer
    still updates, and each rank would do so with gradients of its own. All ranks skip together."""
    replica = _replica(model)
    if replica is None or not replica.require_backward_grad_sync:
        return
    group, weights = replica.process_group, [p for p in replica.parameters() if p.requires_grad]
    used = torch.tensor([int(p.grad is not None) for p in weights], device=weights[0].device)
    dist.all_reduce(used, group=group)
    for weight, ranks in zip(weights, used.tolist(), strict=True):
        if ranks:
            if weight.grad is None:
                weight.grad = torch.zeros_like(weight)
            dist.all_reduce(weight.grad.div_(group.size()), group=group)


def broadcast_buffers(model: Any) -> None:
    """DDP does this in the first forward of an evaluation, where a guard uses no collective."""
    if (replica := _replica(model)) is not None and replica.broadcast_buffers:
        for buffer in replica.modules_buffers:
            dist.broadcast(buffer, group=replica.process_group, group_src=0)


def _replica(model: Any) -> Any:
    return next((m for m in model.modules() if isinstance(m, DistributedDataParallel)), None)
