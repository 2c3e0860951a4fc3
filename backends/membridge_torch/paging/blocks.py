"""A storage that autograd has saved, in memory or not, and the saved tensors that view it."""

import weakref
from collections.abc import Callable
from typing import Any

from torch import Tensor

from membridge_torch import transfers
from membridge_torch.paging.tensors import Layout, layout_of, pool_of, view
from membridge_torch.private import paging as private
from membridge_torch.private.guard import hide_from_dynamo, version


class Block:
    restore: Callable[[], None] | None = None
    """While it is out of memory, this brings it back."""
    checksum: Tensor
    """Of its bytes when it was dropped, to check what recomputing gives."""

    def __init__(self, storage: Any, number: int) -> None:
        self.storage, self.number = storage, number
        self.size: int = storage.nbytes()
        self.device, self.pool = storage.device, pool_of(storage.device)
        self.saved: weakref.WeakSet[Saved] = weakref.WeakSet()

    def is_held_by_autograd_alone(self) -> bool:
        """Each saved tensor lets go of its original, and takes it back if that stays alive."""
        key, every = private.address_of(self.storage), list(self.saved)
        if any(private.address(saved.tensor) != key for saved in every):
            return False  # Its `.data` has been replaced.
        originals = [weakref.ref(saved.tensor) for saved in every]
        for saved in every:
            saved.tensor = private.alias(saved.tensor)
        for saved, original in zip(every, originals, strict=True):
            if (tensor := private.revived(original)) is not None:
                saved.tensor = tensor
        return (
            not any(original() is not None for original in originals)
            and private.holders(self.storage) == len(every)
            and self.storage.nbytes() == self.size  # FSDP empties storages in place.
            and self.storage.resizable()  # If it is not, numpy shares it.
        )

    def empty(self, restore: Callable[[], None]) -> None:
        if (streams := transfers.STREAMS[self.device]) is not None:
            streams.join()  # Another stream may still read what the allocator is about to reuse.
        # Replacing the data keeps each tensor's version counter.
        for saved in self.saved:
            saved.layout = layout_of(saved.tensor)
            saved.tensor.data = saved.tensor.new_empty(0)
        self.storage, self.restore = None, restore

    def fill(self, storage: Any) -> None:
        for saved in self.saved:
            saved.tensor.data = view(storage, saved.layout)
        self.storage, self.restore = storage, None

    def load(self) -> Any:
        if self.restore is not None:
            with private.unseen(), private.no_torch_function():
                self.restore()
        return self.storage


class Saved:
    """What autograd holds in a tensor's place."""

    layout: Layout

    def __init__(self, tensor: Tensor, block: Block) -> None:
        self.tensor, self.block, self._version = tensor, block, version(tensor)
        block.saved.add(self)

    @hide_from_dynamo
    def pack(self, _: Tensor) -> "Saved":
        return self

    @hide_from_dynamo
    def unpack(self) -> Tensor:
        """A hook turns off autograd's own check for changes in place, so that is made here."""
        if version(self.tensor) != self._version:
            raise RuntimeError(
                "one of the variables needed for gradient computation has been modified by an "
                f"inplace operation: a {self.tensor.dtype} tensor is at version "
                f"{version(self.tensor)}; expected version {self._version} instead."
            )
        self.block.load()
        return self.tensor
