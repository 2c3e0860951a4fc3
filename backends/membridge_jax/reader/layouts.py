"""Arranging products as XLA does in a whole program, and cannot in a segment or a loop."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import jax
import numpy as np
from jax.extend import core

from membridge_jax.reader import equations


def with_transposes_folded(jaxpr: Any) -> Iterator[Any]:
    """Its equations. A product that is only transposed is made again, with its operands swapped.

    A weight's gradient is such a product. If a cut fell between the two, the transpose would
    take as long as the product. The first product is left for the removal of dead code.
    """
    atoms = (*(atom for equation in jaxpr.eqns for atom in equation.invars), *jaxpr.outvars)
    uses = Counter(atom for atom in atoms if isinstance(atom, core.Var))
    products = {
        id(equation.outvars[0]): equation
        for equation in jaxpr.eqns
        if equation.primitive.name == "dot_general" and uses[equation.outvars[0]] == 1
    }
    for equation in jaxpr.eqns:
        product = equation.primitive.name == "transpose" and products.get(id(equation.invars[0]))
        yield (product and _swapped(product, equation)) or equation


def _swapped(product: Any, transpose: Any) -> Any:
    """None if swapping the operands does not give the transpose."""
    params, rank = product.params, product.outvars[0].aval.ndim
    (summed, batch), precision = params["dimension_numbers"], params["precision"]
    first, second = len(batch[0]), product.invars[0].aval.ndim - len(summed[0])
    order = (*range(first), *range(second, rank), *range(first, second))
    if tuple(transpose.params["permutation"]) != order or params.get("out_sharding") is not None:
        return None
    if precision is not None and type(precision) is not tuple:  # An algorithm tells the two apart.
        return None
    changes = {
        "dimension_numbers": (summed[::-1], batch[::-1]),
        "precision": precision and precision[::-1],
    }
    return product.replace(
        invars=product.invars[::-1], outvars=transpose.outvars, params=params | changes
    )


def convolve_in_a_loop(equation: Any, images: Any, kernel: Any) -> Sequence[Any]:
    """XLA's quick CPU kernel wants the features last, and XLA sees to that only outside loops.

    A gradient's convolutions have other orders, and took over ten times as long in a tile.
    """
    if jax.default_backend() != "cpu" or equation.params.get("out_sharding") is not None:
        return equations.apply(equation, images, kernel)
    numbers, last = equation.params["dimension_numbers"], images.ndim - 1
    (rows, features, *space), (made, read, *window), (new_rows, new_features, *new_space) = numbers
    usual = (0, last, *range(1, last))
    [result] = equations.apply(
        equation,
        jax.lax.transpose(images, (rows, *space, features)),
        jax.lax.transpose(kernel, (*window, read, made)),
        dimension_numbers=type(numbers)(usual, (last, last - 1, *range(last - 1)), usual),
    )
    return [jax.lax.transpose(result, np.argsort((new_rows, *new_space, new_features)).tolist())]
