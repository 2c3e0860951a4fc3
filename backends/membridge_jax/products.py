"""Making the CPU's kernels for matrix products while somebody else's limit has room for them.

XLA has oneDNN generate them at their first use, which is often in a backward pass, at the peak.
If `ulimit` refuses their 6 MB, the failure is ignored, and from then on such products are garbage.
A limit of our own never refuses them.
"""

from typing import Any

import jax
import numpy as np

from membridge.backend import Error, format_size, own_work, room_under_ulimit
from membridge_jax.private import versions

_SHAPES = (8, 8), (401, 32), (300, 300)  # oneDNN chooses its kernels by size.
_PRODUCTS = ("dot_general", "ragged_dot", "conv_general_dilated")
_BYTES = 32_000_000  # For the kernels, and for compiling the program that makes them.
_is_prepared = False


def prepare(jaxpr: Any) -> None:
    """Call it before a program runs. It raises `MemoryError` if its products could be wrong."""
    global _is_prepared
    if _is_prepared or (room := room_under_ulimit()) is None or jax.default_backend() != "cpu":
        return
    if room < _BYTES:
        if _has_products(jaxpr):
            raise MemoryError(
                f"Out of memory allocating {_BYTES} bytes for JAX's matrix kernels, without which "
                f"its products are wrong. `ulimit` leaves {format_size(max(room, 0))}."
            )
        return
    _is_prepared = True  # Its own program comes back here.
    try:
        _multiply()
    except BaseException:
        _is_prepared = False
        raise


def _has_products(jaxpr: Any) -> bool:
    return any(
        equation.primitive.name.startswith(_PRODUCTS)
        or any(map(_has_products, versions.jaxprs_in_params(equation.params)))
        for equation in jaxpr.eqns
    )


def _multiply() -> None:
    ones = [np.ones(shape, np.float32) for shape in _SHAPES]
    with own_work(), jax.disable_jit(False), jax.transfer_guard("allow"):
        compiled = jax.jit(lambda ones: [x.T @ x for x in ones]).lower(ones).compile()
        pairs = zip(compiled(ones), ones, strict=True)
        if not all(np.all(np.asarray(product) == len(x)) for product, x in pairs):
            raise Error(
                "JAX had no memory left for its matrix kernels, and now gets products wrong "
                "with no error. Restart, with a higher limit on this process's memory."
            )
