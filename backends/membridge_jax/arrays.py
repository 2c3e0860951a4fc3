"""Slicing and adding up JAX arrays, keeping their sharding."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any, ParamSpec, TypeVar

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental.xla_metadata import set_xla_metadata

from membridge.backend import KeyKind, Kind, Node, Opener, Rows, own_work
from membridge_jax.private import versions

P = ParamSpec("P")
T = TypeVar("T")


def owns(kind: type) -> bool:
    return issubclass(kind, jax.Array | jax.core.Tracer) or kind.__name__ in (
        "ArrayImpl",
        "PRNGKeyArray",
        "BCOO",
    )


def opener(kind: type) -> Opener | None:
    standard = kind.__module__ in ("builtins", "collections")
    return _open if versions.is_tree_node(kind) and not standard else None


def _open(tree: Any) -> Node:
    structure: Any
    pairs, structure = jax.tree_util.tree_flatten_with_path(tree, is_leaf=lambda x: x is not tree)
    keys = [_plain_key(path[0]) for path, _ in pairs]
    return Node(keys, [child for _, child in pairs], structure.unflatten)


def _plain_key(key: Any) -> Any:
    return next((getattr(key, name) for name in ("name", "key", "idx") if hasattr(key, name)), key)


def shape(x: Any) -> tuple[int, ...]:
    return x.shape


def nbytes(x: Any) -> int:
    return x.size * x.dtype.itemsize


@functools.cache
def _kind_of(dtype: Any) -> Kind:
    return "float" if jnp.issubdtype(dtype, jnp.inexact) else "integer"


def kind(x: Any) -> Kind:
    return _kind_of(x.dtype)


def key_kind(x: Any) -> KeyKind | None:
    if kind(x) == "float":
        return None
    if jnp.issubdtype(x.dtype, jax.dtypes.prng_key):
        return "key"
    return "raw key" if x.dtype == np.uint32 and x.shape == (2,) else None


def blocks(x: Any, axis: int) -> tuple[int, ...]:
    sharding = None if isinstance(x, jax.core.Tracer) else getattr(x, "sharding", None)
    if not isinstance(sharding, jax.NamedSharding) or not x.shape[axis]:
        return (x.shape[axis],)
    each = sharding.shard_shape(x.shape)[axis]
    return (each,) * (x.shape[axis] // each)


def _compiled_once(function: Callable[P, T]) -> Callable[P, T]:
    """Each series of checks has its own cache key, which these programs have no use for."""

    @functools.wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        with set_xla_metadata(membridge_check=None):
            return function(*args, **kwargs)

    return call


def _on_each_shard(function: Callable[..., Any], sharding: Any) -> Callable[..., Any]:
    spec = sharding.spec
    return jax.shard_map(function, mesh=sharding.mesh, in_specs=(spec, jax.P()), out_specs=spec)


# The position is an argument, so that one compile serves every slice of a size.
@functools.partial(jax.jit, static_argnames=("axis", "sharding"))
def _gather(x: Any, index: Any, axis: int, sharding: Any) -> Any:
    def gather(x: Any, index: Any) -> Any:
        return x[(*[slice(None)] * axis, index)]

    return gather(x, index) if sharding is None else _on_each_shard(gather, sharding)(x, index)


@_compiled_once
def take(x: Any, axis: int, rows: Rows) -> Any:
    if not isinstance(x, jax.Array):
        return x[(*[slice(None)] * axis, np.array(rows.indices(), np.int32))]
    # Plain indexing would gather a sharded batch onto every device.
    if blocks(x, axis) == rows.blocks:
        sharded = isinstance(getattr(x, "sharding", None), jax.NamedSharding)
        return _gather(
            x, np.array(rows.of_block(0), np.int32), axis, x.sharding if sharded else None
        )
    return _gather(x, np.array(rows.indices(), np.int32), axis, None)


@jax.jit
def _scale(x: Any, factor: Any) -> Any:
    return x * factor


@functools.partial(jax.jit, donate_argnums=0)
def _add_scaled(total: Any, x: Any, factor: Any) -> Any:
    return total + x * factor


@_compiled_once
def add(total: Any, x: Any, factor: float) -> Any:
    number = 1 if factor == 1 and kind(x) != "float" else factor
    return _scale(x, number) if total is None else _add_scaled(total, x, number)


@_compiled_once
def concat(parts: Sequence[Any], axis: int, order: list[int] | None) -> Any:
    if order is None:
        return jnp.concatenate(parts, axis)
    sharding, count = parts[0].sharding, len(blocks(parts[0], axis))
    sizes = [part.shape[axis] // count for part in parts]
    starts = np.cumsum([0, *sizes[:-1]]) * count
    by_shard = [
        s + b * n + i
        for b in range(count)
        for s, n in zip(starts, sizes, strict=True)
        for i in range(n)
    ]
    if count > 1 and by_shard == order:  # Each device has its own rows, so it joins its own parts.
        join = _on_each_shard(lambda own, _: jnp.concatenate(own, axis), sharding)
        return join([jax.device_put(part, sharding) for part in parts], ())
    return jax.device_put(np.concatenate(parts, axis).take(order, axis), sharding)


def extreme(a: Any, b: Any, largest: bool) -> Any:
    return jnp.maximum(a, b) if largest else jnp.minimum(a, b)


def to_host(x: Any) -> np.ndarray:
    if key_kind(x) == "key":
        x = jax.random.key_data(x)
    if not getattr(x, "is_fully_addressable", True):
        return np.concatenate([np.ravel(shard.data) for shard in x.addressable_shards])
    return np.asarray(x)


@jax.jit
def _equal(a: Any, b: Any) -> Any:
    return jnp.array_equal(a, b, equal_nan=True)


@_compiled_once
def are_equal(a: Any, b: Any) -> bool:
    return bool(_equal(a, b))


@jax.jit
def _all_finite(x: Any) -> Any:
    return jnp.isfinite(x).all()


def finite(x: Any) -> bool:
    if not x.shape and x.dtype.kind != "c":
        return math.isfinite(x)
    with own_work():
        return bool(_all_finite(x))


@jax.jit
def _zero_if_finite(values: Sequence[Any]) -> Any:
    return jnp.where(jnp.stack([jnp.isfinite(x).all() for x in values]).all(), 0.0, jnp.nan)


def summary(values: Sequence[Any]) -> Any:
    if not all(isinstance(x, jax.Array) for x in values):
        return None
    places = {frozenset(x.devices()) for x in values}
    if len(places) > 1 or any(device.platform == "cpu" for device in places.pop()):
        return None
    with own_work():
        return _zero_if_finite(list(values))


def reseed(key: Any, index: int) -> Any:
    if key_kind(key) == "key" and key.shape:
        return jax.vmap(lambda one: reseed(one, index))(key)
    return jax.random.fold_in(key, index)


def is_gone(x: Any) -> bool:
    return not isinstance(x, jax.core.Tracer) and isinstance(x, jax.Array) and x.is_deleted()
