"""Tracing `build` and `step` together, into equations over arrays that hold no data."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax.ad_checkpoint import checkpoint_name
from jax.extend import core

from membridge.backend import Job, Path, Shape, dtype_name, model_objects
from membridge_jax.guard.steps import role
from membridge_jax.reader.equations import nested

_MARK = "membridge: the step starts here"


class Traced(NamedTuple):
    """The step's equations, and the variables that it starts and ends with."""

    equations: Sequence[Any]
    state: dict[Any, Path]
    batch: list[Any]
    results: list[Any]
    captured: list[Any]
    """The arrays that it reaches by itself, such as a teacher's weights."""


def _is_array(value: Any) -> bool:
    numbers = isinstance(value, np.ndarray) and value.dtype.kind not in "OSU"
    return numbers or isinstance(value, jax.Array)


def trace_step(job: Job) -> Traced:
    """One trace holds both functions, so the state can be any object, with any shared parts."""
    described: list[jax.ShapeDtypeStruct] = []
    paths: list[Path] = []

    def describe(array: Any, shape: Shape) -> Any:
        own = isinstance(array, jax.Array | jax.ShapeDtypeStruct)
        dtype = array.dtype if own else jnp.dtype(dtype_name(array))
        described.append(jax.ShapeDtypeStruct(shape, dtype))
        return array

    def both(*arrays: Any) -> list[Any]:
        state, stand_ins = _separated(job.build()), iter(arrays)
        found = model_objects.named(state, _is_array)
        paths.extend(path for path, _ in found)
        checkpoint_name(jnp.zeros(()), _MARK)
        result = job.step(state, *job.batch(lambda array, shape: next(stand_ins)))
        return [array for _, array in (*found, *model_objects.named([result, state], _is_array))]

    job.batch(describe)
    closed = jax.make_jaxpr(both)(*described)
    jaxpr = closed.jaxpr
    start = next(i for i, e in enumerate(jaxpr.eqns) if e.params.get("name") == _MARK)
    pairs = zip(jaxpr.outvars, paths, strict=False)
    state = {var: path for var, path in pairs if isinstance(var, core.Var)}
    results = variables(jaxpr.outvars[len(paths) :])
    equations = jaxpr.eqns[start + 1 :]
    captured = _captured(closed, equations, {*state, *jaxpr.invars})
    return Traced(equations, state, jaxpr.invars, results, captured)


def _separated(state: Any) -> Any:
    """`ema = params` is one array only until the first step. Shared nnx variables stay shared."""
    structure: Any
    leaves, structure = jax.tree.flatten(state, is_leaf=lambda x: role(x) is not None)
    first = {id(leaf): index for index, leaf in reversed(list(enumerate(leaves)))}
    again = {i for i, x in enumerate(leaves) if _is_array(x) and first[id(x)] != i}
    if not again:
        return state
    return structure.unflatten([jnp.copy(x) if i in again else x for i, x in enumerate(leaves)])


def _captured(closed: Any, equations: Sequence[Any], given: set[Any]) -> list[Any]:
    made = {var for equation in equations for var in equation.outvars}
    read = [var for equation in equations for var in variables(equation.invars)]
    constants = dict(zip(closed.jaxpr.constvars, closed.consts, strict=True))
    found = {id(constants.get(var, var)): var.aval for var in read if var not in made}
    for equation in (inner for outer in equations for inner in nested(outer)):
        for value in equation.params.values():  # A jitted function keeps its own.
            found |= {id(array): array for array in getattr(value, "consts", ())}
    for var in given:
        found.pop(id(constants.get(var, var)), None)
    return [array for array in found.values() if getattr(array, "shape", ())]


def variables(atoms: Sequence[Any]) -> list[Any]:
    return [atom for atom in atoms if isinstance(atom, core.Var)]
