"""JAX's private API for reading jaxprs. tests/jax/test_private.py fails when it moves."""

from typing import Any

from jax._src import ad_util, core
from jax._src.interpreters import partial_eval

zeros = ad_util.zeros_like_aval
"""An array of an abstract value, with its sharding and the mesh axes along which it varies."""


def without_dead_code(closed: Any) -> Any:
    """This reaches into loops and branches, whose unused results would take memory."""
    used = [True] * len(closed.out_avals)
    return closed.replace(jaxpr=partial_eval.dce_jaxpr(closed.jaxpr, used, instantiate=True)[0])


def has_effects(program: Any) -> bool:
    """Of a jaxpr or an equation. JAX lists the use of a mesh axis as an effect too."""
    return any(not isinstance(effect, core.NamedAxisEffect) for effect in program.effects)


def manual_axes(equation: Any) -> frozenset[Any]:
    """Those over which a `shard_map` maps."""
    return equation.params.get("newly_manual_axes") or equation.params.get(
        "manual_axes", frozenset()
    )


def varying_axes(aval: Any) -> frozenset[Any]:
    return aval.mat.varying if hasattr(aval, "mat") else aval.vma


def scan_layout(equation: Any) -> tuple[int, int]:
    """How many of a `scan`'s operands are constants, and how many after them are carried."""
    params = equation.params
    if "ft_in" not in params:  # Before JAX 0.11.
        return params["num_consts"], params["num_carry"]
    constants, carried, _ = params["ft_in"].unpack()
    return len(constants), len(carried)
