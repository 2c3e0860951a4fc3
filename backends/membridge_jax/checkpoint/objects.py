"""Arrays, keys and flax nnx objects as checkpoint state. Everything else of JAX's is a tree."""

import functools
import gc
import sys
from typing import Any

import jax
import numpy as np
from jax.sharding import AxisType, Mesh, NamedSharding, PartitionSpec

from membridge.backend import Array, Code, Opaque, Opened, Parts, Path, Stored, UsageError, trees
from membridge_jax.private import checkpoint as private
from membridge_jax.private import versions

_STATELESS = (
    jax.sharding.Sharding,
    Mesh,
    PartitionSpec,
    jax.Device,
    jax.tree_util.PyTreeDef,
    jax.stages.Compiled,
)


def open_value(value: Any) -> Opened | None:
    if isinstance(value, jax.Array | jax.ShapeDtypeStruct):
        return _open_array(value)
    nnx, linen = sys.modules.get("flax.nnx"), sys.modules.get("flax.linen")
    if nnx is not None and isinstance(value, nnx.Pytree):
        return _open_nnx(nnx, value)
    if (
        isinstance(value, _STATELESS)
        or (nnx is not None and isinstance(value, nnx.GraphDef))
        or (linen is not None and isinstance(value, linen.Module))
    ):
        return Code()
    return None


def create(stored: Stored) -> Any:
    return _load(None, stored)


def _open_array(array: Any) -> Array:
    if isinstance(array, jax.core.Tracer):
        raise UsageError("It is being traced. Save outside jit and the other transformations.")
    is_real = isinstance(array, jax.Array)
    if is_real and not array.is_fully_addressable:
        raise UsageError("It is spread over several hosts, which a single file cannot hold.")
    traits: dict[str, Any] = {"weak": True} if getattr(array, "weak_type", False) else {}
    layout, form = array, ""
    if jax.dtypes.issubdtype(array.dtype, jax.dtypes.prng_key):
        layout, form = private.key_layout(array), str(array.dtype)
        if is_real:
            traits["key"] = str(jax.random.key_impl(array))
    sharding = array.sharding if not is_real or array.committed else None
    if isinstance(sharding, NamedSharding) and not isinstance(sharding.mesh, Mesh):
        sharding = None
    if sharding is not None:
        traits["placement"] = _describe(sharding)
    return Array(
        np.dtype(layout.dtype),
        tuple(layout.shape),
        read=functools.partial(_on_host, array),
        load=functools.partial(_load, sharding),
        in_place=False,
        identity=id(array),
        framework="jax",
        traits=traits,
        form=form,
    )


def _on_host(array: Any) -> np.ndarray:
    if not isinstance(array, jax.Array) or array.is_deleted():
        raise UsageError(
            f"A JAX array of shape {array.shape} has no values to save: it is abstract, or was "
            "donated. Put what the step returns back into the state."
        )
    if jax.dtypes.issubdtype(array.dtype, jax.dtypes.prng_key):
        array = jax.random.key_data(array)
    shards = [shard for shard in array.addressable_shards if shard.replica_id == 0]
    if len(shards) == 1:
        return _shard_on_host(shards[0])
    whole = np.empty(array.shape, array.dtype)
    for shard in shards:
        whole[shard.index] = _shard_on_host(shard)
    return whole


def _shard_on_host(shard: Any) -> np.ndarray:
    # An array keeps its host copy for as long as it lives, so a short-lived one is converted.
    return np.asarray(shard.data if shard.device.platform == "cpu" else shard.data.copy())


def _load(sharding: Any, stored: Stored) -> Any:
    if jax.dtypes.canonicalize_dtype(stored.dtype) != stored.dtype:
        raise UsageError(f"The checkpoint has {stored.dtype} arrays. Turn on jax_enable_x64.")
    if "placement" in stored.traits and (sharding is None or stored.as_saved):
        sharding = _sharding(stored.traits["placement"]) or sharding
    gc.collect(0)  # JAX lets go of a dead array's host buffer only at a collection.
    if (array := _paged(sharding, stored)) is not None:
        return array
    array = jax.device_put(stored.read(), sharding)
    if "key" in stored.traits:
        array = jax.random.wrap_key_data(array, impl=stored.traits["key"])
    elif stored.traits.get("weak"):
        array = private.weakly_typed(array)
    return jax.block_until_ready(array)  # Else every host copy could be in flight at once.


def _paged(sharding: Any, stored: Stored) -> Any:
    """The array in the slower tier, if it is one device's and does not fit there."""
    if "key" in stored.traits or (sharding is not None and len(sharding.device_set) > 1):
        return None
    try:
        from membridge_jax.paging import devices, pages, state
    except (ImportError, AttributeError):  # This JAX lacks the pager's private names.
        return None
    place = sharding or jax.numpy.zeros(()).sharding
    [device] = place.device_set
    if place.memory_kind != device.default_memory().kind:
        return None
    tiers = stored.must_page(devices.pool_of(device))
    if tiers is None or not pages.can_lie(stored.shape, stored.dtype, tiers):
        return None
    weak = bool(stored.traits.get("weak"))
    aval = jax.core.ShapedArray(stored.shape, stored.dtype, weak_type=weak)
    kind = pages.Kind(aval, place, sharding is not None)
    return state.waiting(pages.InFile(kind, {device: stored.paged(tiers)}))


def _describe(sharding: Any) -> dict[str, Any]:
    named = isinstance(sharding, NamedSharding)
    devices = list(sharding.mesh.devices.flat if named else sharding.device_set)
    found = {
        "platform": devices[0].platform,
        "devices": [device.id for device in devices],
        "memory": sharding.memory_kind,
    }
    if named:
        found["mesh"] = {str(name): size for name, size in sharding.mesh.shape.items()}
        found["axis_types"] = [kind.name for kind in sharding.mesh.axis_types]
        found["spec"] = list(sharding.spec)
    return found


def _sharding(placement: dict[str, Any]) -> Any:
    """None if this machine does not have those devices."""
    try:
        by_id = {device.id: device for device in jax.local_devices(backend=placement["platform"])}
        devices = [by_id[number] for number in placement["devices"]]
    except (RuntimeError, KeyError):
        return None
    if "mesh" not in placement:
        single = jax.sharding.SingleDeviceSharding(devices[0], memory_kind=placement["memory"])
        return single if len(devices) == 1 else None
    sizes = tuple(placement["mesh"].values())
    mesh = Mesh(
        np.array(devices).reshape(sizes),
        tuple(placement["mesh"]),
        axis_types=tuple(AxisType[name] for name in placement["axis_types"]),
    )
    spec = [tuple(axes) if isinstance(axes, list) else axes for axes in placement["spec"]]
    return NamedSharding(mesh, PartitionSpec(*spec), memory_kind=placement["memory"])


def _open_nnx(nnx: Any, node: Any) -> Parts:
    parts, modules = {}, {}
    found = dict(nnx.iter_graph(node))
    owners = {path: value for path, value in found.items() if isinstance(value, nnx.Pytree)}
    for path, value in found.items():
        name = ".".join(map(str, path))
        if isinstance(value, nnx.Variable):
            parts[name] = _one_part(
                versions.raw_value(value), functools.partial(versions.set_raw_value, value)
            )
        elif isinstance(value, jax.Array | np.ndarray):
            parts[name] = _one_part(value, functools.partial(_update, nnx, owners, path))
        elif isinstance(value, nnx.Module):
            modules[name] = value
    return Parts("flax.nnx", parts, transient=_flags(modules), layers=lambda: modules)


def _one_part(value: Any, put: Any) -> Parts:
    """Loading variable by variable frees each old value as soon as its successor exists."""
    return Parts(
        "flax.nnx.Variable", {"value": value}, lambda loaded: put(loaded["value"]), is_model=False
    )


def _update(nnx: Any, owners: dict[Path, Any], path: Path, value: Any) -> None:
    depth = next(n for n in reversed(range(len(path))) if path[:n] in owners)
    owner, (name, *keys) = owners[path[:depth]], path[depth:]
    if keys:  # `nnx.update` cannot reach into plain containers.
        vars(owner)[str(name)] = _with(vars(owner)[str(name)], keys, value)
    else:
        nnx.update(owner, {name: value})


def _with(tree: Any, keys: list[Any], value: Any) -> Any:
    if not keys:
        return value
    if isinstance(tree, dict | list):
        tree[keys[0]] = _with(tree[keys[0]], keys[1:], value)
        return tree
    node = trees.open_node(tree)
    assert node is not None
    pairs = enumerate(zip(node.keys, node.children, strict=True))
    return node.rebuild(
        [_with(x, keys[1:], value) if keys[0] in (i, k) else x for i, (k, x) in pairs]
    )


def _flags(modules: dict[str, Any]) -> Opaque:
    """What `train()` and `eval()` set."""

    def get() -> dict[str, dict[str, bool]]:
        found = {
            name: {key: value for key, value in vars(module).items() if isinstance(value, bool)}
            for name, module in modules.items()
        }
        return {name: flags for name, flags in found.items() if flags}

    def put(read: Any) -> None:
        saved = read()
        for name, module in modules.items():
            for key, value in saved.get(name, {}).items():
                setattr(module, key, value)

    return Opaque("flax.nnx", get, put)
