"""An array's copy in the slower tier: making it, fetching it, and using it where it lies."""

import functools
import math
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import jax
import numpy as np

from membridge.backend import PagedArray, Tiers, is_oom
from membridge_jax.private import paging as private

PINNED = "pinned_host"
_PACKED = re.compile(r"u?int[124]|float[46]_.*")  # XLA packs these, so it would copy numpy's.


class Kind(NamedTuple):
    """All of an array but its values."""

    aval: Any
    sharding: Any
    committed: bool

    @classmethod
    def of(cls, array: Any) -> "Kind":
        return cls(jax.typeof(array), array.sharding, array.committed)

    def assemble(self, shards: dict[Any, Any]) -> Any:
        return private.assemble(self.aval, self.sharding, shards, self.committed)


class Copy:
    kind: Kind

    def __call__(self) -> Any:
        """The array as it was, in memory."""
        raise NotImplementedError

    def usable(self) -> "Copy":
        """A copy that the array's devices can read."""
        return self

    def lying(self) -> Any:
        """An array of the same type whose bytes are those of this copy, which must be `usable`."""
        raise NotImplementedError

    def numpy(self) -> np.ndarray:
        return np.asarray(self.lying())

    def drop(self) -> None:
        """Free the memory that reading it where it lies has taken."""


class InFile(Copy):
    def __init__(self, kind: Kind, shards: dict[Any, PagedArray]) -> None:
        self.kind, self._shards = kind, shards

    def __call__(self) -> Any:
        return self.kind.assemble(self._each(PagedArray.fetch)).block_until_ready()

    def usable(self) -> Copy:
        if not is_on_device(self.kind.sharding):
            return self
        pinned = _pinned(self.kind).assemble(self._each(PagedArray.lying)).block_until_ready()
        self.drop()
        return Pinned(self.kind, pinned)

    def lying(self) -> Any:
        return self.kind.assemble(self._each(PagedArray.lying))

    def drop(self) -> None:
        for shard in self._shards.values():
            shard.drop()

    def _each(self, read: Callable[[PagedArray], np.ndarray]) -> dict[Any, np.ndarray]:
        once = functools.cache(read)
        return {device: once(shard) for device, shard in self._shards.items()}


class Pinned(Copy):
    def __init__(self, kind: Kind, pinned: Any) -> None:
        self.kind, self._pinned = kind, pinned

    def __call__(self) -> Any:
        fetched = jax.device_put(self._pinned, self.kind.sharding)
        return self.kind.assemble(private.shards(fetched)).block_until_ready()

    def lying(self) -> Any:
        return _pinned(self.kind).assemble(private.shards(self._pinned))


def _pinned(kind: Kind) -> Kind:
    return kind._replace(sharding=kind.sharding.with_memory_kind(PINNED))


def is_on_device(sharding: Any) -> bool:
    return bool(next(iter(sharding.device_set)).platform != "cpu")


def can_lie(shape: tuple[int, ...], dtype: Any, tiers: Tiers) -> bool:
    """Whether a shard of this shape can be used where it lies in the slower tier."""
    if not isinstance(dtype, np.dtype) or _PACKED.fullmatch(dtype.name):
        return False
    return tiers.can_map(math.prod(shape) * dtype.itemsize)


def page(array: Any, tiers: Tiers) -> Callable[[], Any]:
    """Returns what fetches it."""
    if jax.dtypes.issubdtype(array.dtype, jax.dtypes.prng_key):
        data, kind = page(jax.random.key_data(array), tiers), jax.random.key_impl(array)
        return lambda: jax.random.wrap_key_data(data(), impl=kind)
    if tiers.choose(array.nbytes, is_on_device(array.sharding)) == "host":
        try:
            return copy(array, tiers, pinned=True)
        except RuntimeError as error:
            if not is_oom(error):  # XLA's pool of pinned memory has a cap of its own.
                raise
    return copy(array, tiers, pinned=False)


def copy(array: Any, tiers: Tiers, pinned: bool) -> Copy:
    kind = Kind.of(array)
    if pinned:
        return Pinned(kind, jax.device_put(array, _pinned(kind).sharding).block_until_ready())
    places = {d: str(at) for d, at in kind.sharding.devices_indices_map(array.shape).items()}
    shards = private.shards(array)
    distinct = {places[device]: data for device, data in shards.items()}  # Replicas share a page.
    paged = {at: PagedArray.copy_of(tiers, np.asarray(data)) for at, data in distinct.items()}
    return InFile(kind, {device: paged[places[device]] for device in shards})
