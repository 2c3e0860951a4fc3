"""What one equation of a jaxpr costs in time and memory, and whether it has an effect."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

from jax.extend import core

from membridge.backend import liveness
from membridge_jax.private import reading as private
from membridge_jax.private import versions

CONVOLUTION = "conv_general_dilated"
_INNER_PRODUCT = re.compile(r"^ +%\S+ = [a-z]+(\d+)\[([\d,]+)\]\S* dot\(", re.MULTILINE)

# Elementwise operations and changes of shape.
CHEAP = frozenset(
    """abs add add_any and bitcast_convert_type broadcast_in_dim ceil clamp convert_element_type
    copy cos div eq erf erfc exp exp2 expm1 floor ge gt integer_pow iota is_finite le log log1p
    logistic lt max min mul name ne neg not one_minus_square or pow pvary reshape round rsqrt
    select_n shift_left shift_right_logical sign sin sqrt square squeeze stop_gradient sub tanh
    transpose xor""".split()  # noqa: SIM905
)


def nbytes(aval: Any) -> int:
    dtype = getattr(aval, "dtype", None)
    return 0 if dtype is None else math.prod(aval.shape) * dtype.itemsize


def nested(equation: Any) -> Iterator[Any]:
    yield equation
    for jaxpr in versions.jaxprs_in_params(equation.params):
        for inner in jaxpr.eqns:
            yield from nested(inner)


def apply(equation: Any, *arguments: Any, **changes: Any) -> Sequence[Any]:
    """Trace the equation again, with `changes` to its parameters."""
    primitive = equation.primitive
    with equation.ctx.manager:
        results = versions.bind(primitive, arguments, equation.params | changes)
    return results if primitive.multiple_results else [results]


def opened(jaxpr: Any) -> Any:
    return getattr(jaxpr, "jaxpr", jaxpr)


def is_pure(equation: Any) -> bool:
    """A `pure_callback` counts as an effect: it is the user's Python, which runs once.

    So does `rng_uniform`, which has no key and draws other numbers each time.
    """
    return not private.has_effects(equation) and not any(
        "callback" in inner.primitive.name or inner.primitive.name == "rng_uniform"
        for inner in nested(equation)
    )


def flops(equation: Any) -> float:
    name, params = equation.primitive.name, equation.params
    made = sum(getattr(var.aval, "size", 0) for var in equation.outvars)
    if name == "dot_general":
        summed = params["dimension_numbers"][0][0]
        return 2 * made * math.prod(equation.invars[0].aval.shape[axis] for axis in summed)
    if name == CONVOLUTION:
        kernel = equation.invars[1].aval
        return 2 * made * kernel.size / max(1, kernel.shape[params["dimension_numbers"][1][0]])
    inner = [flops(e) for jaxpr in versions.jaxprs_in_params(params) for e in jaxpr.eqns]
    return params.get("length", 1) * sum(inner) if inner else made


def scratch(equation: Any) -> int:
    """A guess at the bytes that it uses beside its operands and results."""
    return max(map(peak, versions.jaxprs_in_params(equation.params)), default=0)


def peak(jaxpr: Any) -> int:
    """The most bytes that it holds beside its arguments, if nothing is fused."""
    operations = [
        liveness.Operation(_variables(e.invars), {v: nbytes(v.aval) for v in e.outvars}, scratch(e))
        for e in jaxpr.eqns
    ]
    return liveness.peak([*operations, liveness.Operation(_variables(jaxpr.outvars), {})])


def _variables(atoms: Sequence[Any]) -> list[Any]:
    return [atom for atom in atoms if isinstance(atom, core.Var)]


def outside_the_plan(equations: list[Any], program: str) -> int:
    """The CPU's libraries allocate for themselves, one operation at a time.

    A convolution packs both of its operands, and a product that is fused with what follows it
    keeps its result.
    """
    sizes = [
        sum(nbytes(var.aval) for var in equation.invars)
        for equation in equations
        if equation.primitive.name == CONVOLUTION
    ]
    for computation in program.split("\n}\n"):
        if computation.lstrip().startswith("%fused"):
            for bits, shape in _INNER_PRODUCT.findall(computation):
                sizes.append(math.prod(map(int, shape.split(","))) * int(bits) // 8)
    return max(sizes, default=0)
