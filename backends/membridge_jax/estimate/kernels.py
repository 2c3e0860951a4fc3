"""What one equation of a JAX step allocates beyond its results, from XLA's own plan."""

from typing import Any, NamedTuple

import jax
from jax.extend import core

from membridge.backend import opening_policy
from membridge_jax.private import versions
from membridge_jax.reader.equations import CONVOLUTION, nbytes, nested, outside_the_plan


class Plan(NamedTuple):
    scratch: int
    reused: dict[Any, Any]
    """The results that take over a donated argument's memory, each with that argument."""
    gaps: tuple[str, ...] = ()


def device() -> Any:
    return jax.local_devices()[0]


def plan(equation: Any) -> Plan:
    inside = list(nested(equation))
    if inside == [equation] and equation.primitive.name != CONVOLUTION:
        return Plan(0, {})
    reused = donations(equation)
    sizes = [nbytes(var.aval) for inner in inside for var in (*inner.invars, *inner.outvars)]
    is_light = max(sizes, default=0) < opening_policy.LIGHT
    if is_light or (len(inside) <= 3 and _is_elementwise(inside)):
        return Plan(0, reused)
    if (size := scratch(equation)) is None:
        return Plan(0, reused, ("the temporaries of compiled code, which XLA does not report",))
    return Plan(size, reused)


def scratch(equation: Any) -> int | None:
    """The scratch space of an equation that is compiled alone. None if XLA does not report it."""
    compiled = _compile(equation)
    if (analysis := compiled.memory_analysis()) is None:
        return None
    on_host = device().platform == "cpu"
    hidden = outside_the_plan(list(nested(equation)), compiled.as_text()) if on_host else 0
    return analysis.temp_size_in_bytes + hidden


def _is_elementwise(equations: list[Any]) -> bool:
    return all(e.primitive.name not in (CONVOLUTION, "dot_general", "scan") for e in equations)


def _donated(equation: Any) -> list[int]:
    return [i for i, given in enumerate(equation.params.get("donated_invars", ())) if given]


def donations(equation: Any) -> dict[Any, Any]:
    spare: dict[Any, list[Any]] = {}
    for var in (equation.invars[index] for index in _donated(equation)):
        if isinstance(var, core.Var) and isinstance(var.aval, jax.core.ShapedArray):
            spare.setdefault((var.aval.shape, var.aval.dtype), []).append(var)
    return {
        result: matches.pop(0)
        for result in equation.outvars
        if nbytes(result.aval) and (matches := spare.get((result.aval.shape, result.aval.dtype)))
    }


def _compile(equation: Any) -> Any:
    def run(*arguments: Any) -> Any:
        return versions.bind(equation.primitive, arguments, equation.params)

    shapes = [
        jax.ShapeDtypeStruct(var.aval.shape, var.aval.dtype, weak_type=var.aval.weak_type)
        for var in equation.invars
    ]
    return jax.jit(run, donate_argnums=_donated(equation)).lower(*shapes).compile()
