"""JAX's private names that checkpoints rely on."""

from typing import Any

import jax


def weakly_typed(array: Any) -> Any:
    """A weak type decides what an array promotes to, and losing it also costs a recompile."""
    try:
        from jax._src.lax.lax import _convert_element_type
    except ImportError:
        return array if array.ndim else jax.device_put(array.item(), array.sharding)
    return _convert_element_type(array, array.dtype, weak_type=True)


def key_layout(key: Any) -> Any:
    """The shape and type of a typed key's data, found without tracing anything."""
    data = getattr(getattr(key.dtype, "_impl", None), "key_shape", None)
    if data is None:
        return jax.eval_shape(jax.random.key_data, key)
    return jax.ShapeDtypeStruct((*key.shape, *data), "uint32")
