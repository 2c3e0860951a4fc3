"""What an array keeps alive. JAX keeps no graph with it."""

import contextlib
from typing import Any

import jax

from membridge.backend import Details, Held

CURES = {
    "donate": "Give `jax.jit` `donate_argnums={}`, so that new values take the old ones' place.",
    "jit": "Put `jax.jit` around the whole step, so that membridge can tile and recompute it.",
}


def is_tensor(kind: type) -> bool:
    return issubclass(kind, jax.Array)


def is_opaque(kind: type) -> bool:
    return str(kind.__module__).startswith(("jax.", "jaxlib."))


def measure(array: Any) -> Held | None:
    if isinstance(array, jax.core.Tracer) or array.is_deleted():
        return None
    return Held(id(array), array.size * array.dtype.itemsize, array.size if array.ndim else 0)


def details(array: Any) -> Details:
    device, address = min(array.devices(), key=lambda each: each.id), None
    if device.platform != "cpu" and array.sharding.memory_kind != "pinned_host":
        kind = "cuda" if device.platform == "gpu" else device.platform
        return Details(f"{kind}:{jax.local_devices().index(device)}")
    # A sharded array has no one address, and asking a failed call's result for one would hang.
    with contextlib.suppress(Exception):
        address = array.block_until_ready().unsafe_buffer_pointer() if array.is_ready() else None
    return Details(address=address)
