"""Tensors that only autograd holds, which may leave memory even where they cannot stay valid.

Hooks on every saved tensor would change what backward sees. So nothing is hooked until memory is
short, and then only on torch's own nodes. A hook holds the very tensor that autograd held, until it
has shown that nobody else does.
"""

import functools
import weakref
from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch import Tensor

from membridge.backend import CHUNK_SIZE, Mapping, Page, eager_policy, release_caches
from membridge_torch.paging import replay, storages
from membridge_torch.paging.blocks import Block, Saved
from membridge_torch.paging.calls import Runs
from membridge_torch.paging.tape import Tape
from membridge_torch.paging.tensors import bytes_of, is_dense, memory_of
from membridge_torch.private import paging as private
from membridge_torch.private import recomputing

_HOOK_BYTES = 2000  # About what the objects behind one hook take.


class SavedTensors:
    def __init__(self, dispatcher: Runs) -> None:
        self.dispatcher, self._tiers = dispatcher, dispatcher.runner.tiers
        self.tape = None if self._tiers.is_allowed else Tape(dispatcher)
        """With nowhere to page to, operators are recorded so that they can be replayed."""
        self.inputs: list[Tensor] = []
        """Those of the operator that needs room. The search of the graph starts from them."""
        self._blocks: weakref.WeakValueDictionary[int, Block] = weakref.WeakValueDictionary()

    def release(self, pool: str, size: int) -> int:
        """Free about `size` bytes, and say how many were freed."""
        can_stay_valid = storages.has_slower_tier(torch.device("cpu")) and Mapping.may_add()
        if pool == "host" and self.tape is None and can_stay_valid:
            return 0
        with private.unseen(), private.no_torch_function():
            freed = sum(self._release_hooked(pool, cost) for cost in self._hook_new_nodes(pool))
            return freed + self._release_hooked(pool, size)

    def _release_hooked(self, pool: str, size: int) -> int:
        blocks = [x for x in self._blocks.values() if x.storage is not None and x.pool == pool]
        blocks.sort(key=lambda block: block.number)
        size = eager_policy.saved_to_release(size, sum(block.size for block in blocks))
        freed = 0
        for block in blocks if self.tape is None else self._best_to_recompute(blocks):
            if block.is_held_by_autograd_alone() and self._send_away(block):
                freed += block.size
            if freed >= size:
                break
        if pool == "host" and self.tape is None:
            release_caches()  # Small tensors lie in the heap, which keeps what is freed.
        return freed

    def _best_to_recompute(self, blocks: list[Block]) -> Iterator[Block]:
        kept = [(block.number, block.size) for block in blocks]
        newest = max((block.number for block in blocks), default=0)
        return (blocks[index] for index in eager_policy.recomputing_order(kept, newest))

    def _hook_new_nodes(self, pool: str) -> Iterator[int]:
        """Hooks take host memory too. On a long graph, this yields the bytes to free for them."""
        tensors = self.inputs + (self.tape.take_results() if self.tape else [])
        starts = [private.current_node(), *(x.grad_fn for x in tensors)]
        for count, node in enumerate(recomputing.new_nodes(starts), 1):
            for tensor, register in recomputing.saved_by(node):
                if (block := self._block(tensor, recomputing.sequence_number(node))) is not None:
                    register(Saved(tensor, block).pack, Saved.unpack)
            if pool == "host" and not count % eager_policy.NODES_HOOKED_AT_ONCE:
                yield eager_policy.NODES_HOOKED_AT_ONCE * _HOOK_BYTES

    def _block(self, tensor: Tensor, number: int) -> Block | None:
        is_weight = tensor.is_leaf and tensor.requires_grad
        if is_weight or not is_dense(tensor) or (entry := storages.entry_of(tensor)) is None:
            return None
        storage = tensor.untyped_storage()
        if entry.is_weight or (self.tape is not None and self.tape.value(storage).recipe is None):
            return None
        block = self._blocks.get(key := private.address(tensor))
        if block is None or block.storage is not storage:
            block = self._blocks[key] = Block(storage, number)
        return block

    def _send_away(self, block: Block) -> bool:
        dispatcher, entry = self.dispatcher, storages.entry_of(bytes_of(block.storage))
        # A device's tensor that is in pinned memory makes room there for one that must stay valid.
        if entry is None or entry.pins or not (entry.resident or block.pool != "host"):
            return False
        restore: Callable[[], None]
        if self.tape is not None:
            if (value := self.tape.value(block.storage)).recipe is None:
                return False
            value.block, block.checksum = weakref.ref(block), replay.checksum(block.storage)
            restore = functools.partial(replay.remake, self, value)
        else:
            pieces = (piece.cpu() for piece in bytes_of(block.storage).split(CHUNK_SIZE))
            page = self._tiers.write(memory_of(piece) for piece in pieces)
            restore = functools.partial(self._read_back, weakref.ref(block), page)
            dispatcher.runner.count(paged=block.size)
        dispatcher.runner.note_shortage(dispatcher.runner.meter(block.pool))
        del self._blocks[private.address_of(block.storage)]
        block.empty(restore)
        return True

    def _read_back(self, reference: Callable[[], Any], page: Page) -> None:
        block = reference()
        flat = self.allocate(block.size, block.device)
        for start in range(0, block.size, CHUNK_SIZE):
            target = flat[start : start + CHUNK_SIZE]
            piece = target if target.is_cpu else torch.empty_like(target, device="cpu")
            page.read_into(memory_of(piece), start)
            target.copy_(piece)
        self.fill(block, flat.untyped_storage())

    def allocate(self, size: int, device: torch.device) -> Tensor:
        empty = torch.ops.aten.empty.memory_format
        flat: Tensor = self.dispatcher.call(empty, [size], dtype=torch.uint8, device=device)
        return flat

    def fill(self, block: Block, storage: Any) -> None:
        block.fill(storage)
        self._blocks[private.address_of(storage)] = block
