"""Drawing a tile of random bits that are exactly those of the whole draw.

With `jax_threefry_partitionable`, which is the default, each element's bits are a hash of the key
and of the element's position. So no mask has to be drawn whole and stored.
"""

import functools
import math
from collections.abc import Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax.extend import random

from membridge.backend import own_work


def uses_threefry(equation: Any) -> bool:
    return any(str(x.aval.dtype) == "key<fry>" for x in (*equation.invars, *equation.outvars))


def can_cut(equation: Any) -> bool:
    """Whether `bits` can stand in for this `random_bits`."""
    params, drawn = equation.params, equation.outvars[0].aval
    with equation.ctx.manager:
        is_partitionable = jax.threefry_partitionable.value
    return (
        uses_threefry(equation)
        and is_partitionable
        and not equation.invars[0].aval.shape
        and not any(drawn.sharding.spec)
        and drawn.size < 2**32
        and (params.get("num_streams", 1), params.get("order")) == (1, None)
        and _is_as_expected(params["bit_width"])
    )


def bits(key: Any, shape: Sequence[int], width: int, axis: int, rows: Any) -> Any:
    """The `rows` along one axis of a draw of this shape."""
    own = [len(rows) if at == axis else length for at, length in enumerate(shape)]
    position = jnp.zeros(own, np.uint32)
    for at, length in enumerate(shape):
        indices = rows if at == axis else jnp.arange(length, dtype=np.uint32)
        strides = indices * np.uint32(math.prod(shape[at + 1 :]))
        position += jax.lax.broadcast_in_dim(strides, own, [at])
    words = jax.random.key_data(key)
    high, low = random.threefry2x32_p.bind(words[0], words[1], jnp.zeros_like(position), position)
    if width == 64:
        return high.astype(np.uint64) << np.uint64(32) | low.astype(np.uint64)
    return (high ^ low).astype(f"uint{width}")


@functools.cache
def _is_as_expected(width: int) -> bool:
    """JAX may change how it draws. Then a mask is drawn whole, and no result changes."""

    def agree() -> Any:
        key, rows = jax.random.key(7, impl="threefry2x32"), np.array([4, 1], np.uint32)
        whole = jax.random.bits(key, (3, 5, 2), f"uint{width}")
        return jnp.all(whole[:, rows] == bits(key, whole.shape, width, 1, rows))

    # It is one program, since JAX keeps each executable of eager code, at about 2 MB apiece.
    with own_work(), jax.threefry_partitionable(True):
        return bool(jax.device_get(jax.jit(agree).lower().compile()()))
