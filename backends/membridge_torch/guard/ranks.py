"""Collectives for DistributedDataParallel: its own are off in a guard, and these run once."""

import sys
import weakref
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import torch
import torch.distributed as dist
from torch.nn.parallel import DistributedDataParallel

from membridge.backend import guard_policy, trees
from membridge_torch.guard.state import Parts, Restore, is_plain, save_tensors
from membridge_torch.private import guard as private

is_distributed: Callable[[], bool] = dist.is_initialized if dist.is_available() else bool


def is_sharded(module: torch.nn.Module) -> bool:
    fsdp = sys.modules.get("torch.distributed.fsdp")
    return fsdp is not None and isinstance(module, fsdp.FSDPModule | fsdp.FullyShardedDataParallel)


def in_lockstep(parts: Parts) -> str | None:
    """Whatever runs collectives that cannot be put off until the end of the step."""
    for module in parts.modules:
        if is_sharded(module):
            return "FSDP"
        if isinstance(module, torch.nn.SyncBatchNorm) and module.training:
            return "SyncBatchNorm"
        if isinstance(module, DistributedDataParallel) and (feature := private.ddp_feature(module)):
            return f"DistributedDataParallel with {feature}"
    distributed = getattr(sys.modules.get("torch.distributed.tensor"), "DTensor", None)
    kinds = map(type, parts.parameters.values())
    return "tensor parallelism" if distributed and distributed in kinds else None


def _reshard(modules: Iterable[Any]) -> None:
    """After an evaluation FSDP2 leaves gathered copies where the parameters were. The guard would
    follow those, which get no gradient and whose memory the backward frees."""
    for module in modules:
        if is_sharded(module) and hasattr(module, "reshard"):
            module.reshard()


def any_rank(flag: bool, device: torch.device) -> bool:
    flags = torch.tensor([int(flag)], device=device)
    dist.all_reduce(flags, dist.ReduceOp.MAX)
    return bool(flags)


def _reduced(replica: Any) -> tuple[list[torch.Tensor], list[bool]]:
    """The parameters that DDP reduces, and whether each has a sparse gradient."""
    ignored, modules = replica.parameters_to_ignore, replica.module.modules()
    tables = (m for m in modules if isinstance(m, torch.nn.Embedding | torch.nn.EmbeddingBag))
    sparse = {id(table.weight) for table in tables if table.sparse}
    found = [
        p for n, p in replica.module.named_parameters() if p.requires_grad and n not in ignored
    ]
    return found, [id(p) in sparse for p in found]


class _Replicas(weakref.WeakKeyDictionary[Any, torch.Tensor]):
    """The DDP models that a step has been seen to run."""


class Group:
    def __init__(self, state: Sequence[Any], remembered: Callable[[Any], Any]) -> None:
        parts = Parts(state)
        modules = parts.modules
        self._met: _Replicas = remembered(_Replicas)
        found = [module for module in modules if isinstance(module, DistributedDataParallel)]
        lockstep = in_lockstep(parts)
        self._replicas = [] if lockstep else list(dict.fromkeys([*found, *self._met]))
        self._grad_enabled = torch.is_grad_enabled()
        if lockstep and self._grad_enabled:
            _reshard(modules)
        self._synced: dict[Any, Restore] = {}
        self._pending: dict[Any, None] = {}
        self._messages: list[tuple[Any, torch.Tensor, list[torch.Tensor]]] = []
        self._flags: list[tuple[Any, torch.Tensor, list[torch.Tensor]]] = []
        self.back_up: Callable[[list[torch.Tensor]], None] = lambda leaves: None
        self.has_new_gradients = self._stale = False

    def has_members(self) -> bool:
        return bool(self._replicas)

    def mode(self) -> object:
        return self._grad_enabled, any(replica.module.training for replica in self._replicas)

    def looks_like_training(self) -> bool:
        return self.mode() == (True, True)

    def undone(self) -> None:
        """An attempt was undone, and with it the buffers that had been received."""
        self._stale = True

    def forward(
        self, forward: Callable[..., Any], replica: Any, args: Any, kwargs: Any, trial: bool
    ) -> Any:
        if private.ddp_feature(replica):
            return forward(replica, *args, **kwargs)
        if replica not in self._replicas:
            self._replicas.append(replica)
        self._ballot(replica)
        wanted = replica.require_backward_grad_sync, replica.require_forward_param_sync
        if torch.is_grad_enabled() and not trial:
            self._sync_buffers()
            if wanted[0]:  # Otherwise the user's own no_sync is in force.
                self._pending[replica] = None
        replica.require_backward_grad_sync = replica.require_forward_param_sync = False
        try:
            return forward(replica, *args, **kwargs)
        finally:
            replica.require_backward_grad_sync, replica.require_forward_param_sync = wanted

    def _sync_buffers(self) -> None:
        """What DDP's forward does first, done once in a call however often the forward runs."""
        for replica in self._replicas:
            if replica not in self._synced:
                private.ddp_begin_step(replica)
                buffers = replica.module.buffers() if replica.broadcast_buffers else ()
                self._synced[replica] = save_tensors(
                    (None, None, x) for x in buffers if is_plain(x)
                )
            elif self._stale:
                self._synced[replica]()
        self._stale = False

    def prepare(self) -> None:
        self._messages, self._flags = [], []
        # A model stays due for the whole call: a GAN's generator gets its backward last.
        due = [replica for replica in self._replicas if replica in self._pending]
        for replica in due if self.has_new_gradients else ():
            parameters, sparse = _reduced(replica)
            self.back_up(parameters)
            used = [p.grad is not None for p in parameters]
            self._flags.append(
                (replica, torch.tensor(used, dtype=torch.int32, device=replica.device), parameters)
            )
            small = defaultdict(list)
            for p, is_sparse in zip(parameters, sparse, strict=True):
                if p.grad is None:
                    p.grad = torch.zeros_like(p).to_sparse(1) if is_sparse else torch.zeros_like(p)
                # Every rank must make the same choice, so it goes by the parameter.
                if is_sparse or (
                    p.numel() * p.element_size() >= guard_policy.LEAST_OWN_MESSAGE
                    and p.is_contiguous()
                ):
                    p.grad = p.grad if is_sparse else p.grad.contiguous()
                    self._messages.append((replica, p.grad, []))
                else:
                    small[p.dtype, p.device].append(p.grad)
            self._messages += [(replica, private.flatten(group), group) for group in small.values()]

    def _ballot(self, replica: Any) -> torch.Tensor:
        """Made early and kept, since a rank that has no memory left must still cast its vote."""
        if (ballot := self._met.get(replica)) is None:
            with torch.inference_mode(False):
                ballot = self._met[replica] = torch.zeros(
                    1, dtype=torch.int64, device=replica.device
                )
        return ballot

    def vote(self, own: int) -> tuple[int, int]:
        self._stale = False
        self._sync_buffers()  # The others did that in their forward, if we never reached ours.
        replica, size = self._replicas[0], dist.get_world_size()
        votes = self._ballot(replica).fill_(own * size + dist.get_rank())
        dist.all_reduce(votes, dist.ReduceOp.MAX, replica.process_group)
        return divmod(int(votes), size)

    @torch.no_grad()
    def reduce(self) -> None:
        for replica, message, _ in self._messages:
            message.div_(replica.process_group.size())
        works = [
            dist.all_reduce(message, group=replica.process_group, async_op=True)
            for replica, message, _ in (*self._flags, *self._messages)
        ]
        for work in works:
            work.wait()
        for _, message, group in self._messages:
            for gradient, piece in zip(
                group, message.split([g.numel() for g in group]) if group else (), strict=True
            ):
                gradient.copy_(piece.view(gradient.shape))
        for _, flags, parameters in self._flags:
            for parameter, used in zip(parameters, flags.tolist(), strict=True):
                if not used:
                    parameter.grad = None
        self.has_new_gradients, self._messages, self._flags = False, [], []

    def catch_up(self) -> None:
        self._pending = dict.fromkeys(r for r in self._replicas if r.require_backward_grad_sync)
        self.has_new_gradients = True
        self.prepare()
        self.reduce()

    def hand_back(self, outputs: Any) -> None:
        if graphs := [x for x in trees.leaves(outputs) if getattr(x, "grad_fn", None)]:
            for replica in self._pending:
                private.ddp_expect_backward(replica, graphs)
