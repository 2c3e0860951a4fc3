"""The devices that a step runs on, and what an array takes of their memory."""

import math
import time
from collections.abc import Iterable, Sequence
from typing import Any

import jax
import numpy as np

from membridge.backend import PagingContext
from membridge_jax.private import paging as private
from membridge_jax.reader.graph import Value

_FREEING_SECONDS = 0.25


class Devices:
    def __init__(self, devices: Sequence[Any], committed: bool, shardings: Sequence[Any]) -> None:
        self.count, self.on_host = len(devices), devices[0].platform == "cpu"
        self.sharing = self.count if self.on_host else 1
        """How many of them share one pool of memory."""
        self.first, self.spread = devices[0], self.count // self.sharing
        self.addressable = all(device.process_index == jax.process_index() for device in devices)
        self.pools = list(dict.fromkeys(map(pool_of, devices))) if self.addressable else []
        self._everywhere: Any = None  # JAX places an array that is not committed by itself.
        if committed:
            meshes = [s.mesh for s in shardings if isinstance(s, jax.NamedSharding)]
            if meshes or self.count > 1:
                mesh = meshes[0] if meshes else jax.sharding.Mesh(np.array(devices), "devices")
                self._everywhere = jax.NamedSharding(mesh, jax.P())
            else:
                self._everywhere = jax.sharding.SingleDeviceSharding(devices[0])

    def free(self, context: PagingContext) -> int | None:
        """On the fullest of them."""
        return min((n for n in map(context.free, self.pools) if n is not None), default=None)

    def free_soon(self, context: PagingContext, wanted: int) -> int | None:
        """What is free, after waiting a little if that is less than `wanted`.

        A worker thread lets go of a program's scratch and operands after its results are ready.
        """
        deadline = time.monotonic() + _FREEING_SECONDS
        while True:
            private.release_host_buffers()
            free = self.free(context)
            if free is None or free >= wanted or time.monotonic() > deadline:
                return free
            time.sleep(0.001)

    def typed(self, aval: Any, sharding: Any = None) -> Any:
        sharding = self._everywhere and (sharding or self._everywhere)
        weak = aval.weak_type
        return jax.ShapeDtypeStruct(aval.shape, aval.dtype, sharding=sharding, weak_type=weak)

    def type_of(self, array: Any) -> Any:
        """As a segment would take it."""
        sharding = getattr(array, "sharding", None)
        ours = sharding and self._everywhere and sharding.device_set == self._everywhere.device_set
        aval = array if isinstance(array, jax.ShapeDtypeStruct) else jax.typeof(array)
        return self.typed(aval, sharding if ours else None)

    def default(self, value: Value) -> Any:
        """The type of a value that no segment makes, with no more sharding than it must have."""
        aval, region = value.aval, value.region
        if region is None:
            sharded = any(aval.sharding.spec)
            return self.typed(
                aval, self._everywhere.update(spec=aval.sharding.spec) if sharded else None
            )
        axes = region.varying(aval)
        mesh = region.mesh if isinstance(region.mesh, jax.sharding.Mesh) else self._everywhere.mesh
        shape = math.prod(mesh.shape[name] for name in axes), *aval.shape
        sharding = jax.NamedSharding(mesh, jax.P(axes or None))
        return jax.ShapeDtypeStruct(shape, aval.dtype, sharding=sharding, weak_type=aval.weak_type)

    def size(self, kind: Any) -> int:
        """The bytes that an array of this type takes in one pool."""
        shape = kind.shape if kind.sharding is None else kind.sharding.shard_shape(kind.shape)
        return math.prod(shape) * kind.dtype.itemsize * self.sharing


def pool_of(device: Any) -> str:
    if device.platform == "cpu":
        return "host"
    kind = "cuda" if device.platform == "gpu" else device.platform
    return f"{kind}:{jax.local_devices().index(device)}"


def sharded_like(aval: Any, known: Iterable[Any]) -> Any:
    """A sharding for a value that nothing before it gives one to, or None.

    In the whole program it would get that of the values that it meets later. In a segment it would
    be replicated, so it takes after a value of its own shape, or one with as many rows.
    """
    found = None
    for kind in known:
        sharding = kind.sharding
        if isinstance(sharding, jax.NamedSharding) and sharding.mesh.are_all_axes_auto:
            if kind.shape == aval.shape and not sharding.is_fully_replicated:
                return sharding
            if kind.shape[:1] == aval.shape[:1] and any(sharding.spec[:1]):
                found = sharding.update(spec=jax.P(sharding.spec[0]))
    return found


def placed(array: Any, sharding: Any) -> Any:
    """Small numpy arrays and Python's numbers are left for each segment to take as they are."""
    if isinstance(array, jax.Array):
        there = sharding is None or array.sharding == sharding
    else:
        there = np.size(array) <= 1
    return array if there else jax.device_put(array, sharding)
