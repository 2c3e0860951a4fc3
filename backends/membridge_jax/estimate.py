"""A JAX step's memory: `build` and `step` are traced together, and XLA plans each compiled part."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax.ad_checkpoint import checkpoint_name
from jax.extend import core

from membridge._estimate import liveness, objects
from membridge._estimate.batch import dtype_name
from membridge._estimate.protocol import Footprint, Job, Shape
from membridge._tree import Path
from membridge_jax import estimate_kernels as kernels
from membridge_jax.estimate_kernels import nbytes

_MARK = "membridge: the step starts here"
_OPTIMIZER_NAMES = re.compile(r"opt(imi[sz]er)?(_?state)?")


def dry_run(function: Callable[[], None]) -> None:
    jax.make_jaxpr(lambda: function())()


def needs_values(error: BaseException) -> bool:
    return isinstance(
        error,
        jax.errors.ConcretizationTypeError
        | jax.errors.TracerArrayConversionError
        | jax.errors.TracerIntegerConversionError
        | jax.errors.NonConcreteBooleanIndexError,
    )


class _Traced(NamedTuple):
    """The step's equations, and the variables that it starts and ends with."""

    equations: Sequence[Any]
    state: dict[Any, Path]
    batch: list[Any]
    results: list[Any]


def _is_array(value: Any) -> bool:
    numbers = isinstance(value, np.ndarray) and value.dtype.kind not in "OSU"
    return numbers or isinstance(value, jax.Array)


def _trace_step(job: Job) -> _Traced:
    """One trace holds both functions, so the state can be any object, with any shared parts."""
    described: list[jax.ShapeDtypeStruct] = []
    paths: list[Path] = []

    def describe(array: Any, shape: Shape) -> Any:
        own = isinstance(array, jax.Array | jax.ShapeDtypeStruct)
        dtype = array.dtype if own else jnp.dtype(dtype_name(array))
        described.append(jax.ShapeDtypeStruct(shape, dtype))
        return array

    def both(*arrays: Any) -> list[Any]:
        state, stand_ins = job.build(), iter(arrays)
        found = objects.named(state, _is_array)
        paths.extend(path for path, _ in found)
        checkpoint_name(jnp.zeros(()), _MARK)
        result = job.step(state, *job.batch(lambda array, shape: next(stand_ins)))
        return [array for _, array in (*found, *objects.named([result, state], _is_array))]

    job.batch(describe)
    jaxpr = jax.make_jaxpr(both)(*described).jaxpr
    start = next(i for i, e in enumerate(jaxpr.eqns) if e.params.get("name") == _MARK)
    pairs = zip(jaxpr.outvars, paths, strict=False)
    state = {var: path for var, path in pairs if isinstance(var, core.Var)}
    results = _variables(jaxpr.outvars[len(paths) :])
    return _Traced(jaxpr.eqns[start + 1 :], state, jaxpr.invars, results)


def _variables(atoms: Sequence[Any]) -> list[Any]:
    return [atom for atom in atoms if isinstance(atom, core.Var)]


class _Flow(NamedTuple):
    """One primitive, with the variables of nested functions resolved to the outermost ones."""

    reads: list[Any]
    makes: list[Any]
    differentiated: bool
    backward: bool


def _flows(equations: Sequence[Any], outer: dict[Any, Any], stack: str = "") -> Iterator[_Flow]:
    """A variable is paired with a token for its call, since one function may be called twice."""
    call = object()

    def resolve(var: Any) -> Any:
        return outer.setdefault(var, (var, call) if stack else var)

    for equation in equations:
        names = f"{stack}/{equation.source_info.name_stack}"
        inner = equation.params.get("jaxpr") or equation.params.get("call_jaxpr")
        inner = getattr(inner, "jaxpr", inner)
        plain = "jvp(" not in names
        if plain and inner is not None and len(inner.invars) == len(equation.invars):
            pairs = zip(inner.invars, equation.invars, strict=True)
            scope = {a: resolve(b) for a, b in pairs if isinstance(b, core.Var)}
            yield from _flows(inner.eqns, scope, names)
            for a, b in zip(inner.outvars, equation.outvars, strict=False):
                if isinstance(a, core.Var) and a in scope:
                    outer[b] = scope[a]
        else:
            reads, makes = (
                [resolve(var) for var in _variables(atoms)]
                for atoms in (equation.invars, equation.outvars)
            )
            yield _Flow(reads, makes, not plain, "transpose(" in names)


def _aval(value: Any) -> Any:
    return (value[0] if isinstance(value, tuple) else value).aval


def _downstream(flows: list[_Flow], sources: set[Any]) -> set[Any]:
    for flow in flows:
        if not sources.isdisjoint(flow.reads):
            sources.update(flow.makes)
    return sources


def _upstream(flows: list[_Flow], sinks: set[Any]) -> set[Any]:
    for flow in reversed(flows):
        if not sinks.isdisjoint(flow.makes):
            sinks.update(flow.reads)
    return sinks


class _Roles:
    """JAX's arrays have no roles, so they are read from how the step uses them."""

    def __init__(self, traced: _Traced) -> None:
        self._traced, scope = traced, dict[Any, Any]()
        self._flows = flows = list(_flows(traced.equations, scope))
        self._results = {scope.get(var, var) for var in traced.results}
        self._backward = {var for flow in flows if flow.backward for var in flow.makes}
        differentiated = {var for flow in flows if flow.differentiated for var in flow.reads}
        needed = _upstream(flows, differentiated)
        updated = _upstream(flows, _downstream(flows, set(self._backward)))
        self.optimizer = [
            var
            for var, path in traced.state.items()
            if var not in needed and (var in updated or _named_as_optimizer(path))
        ]
        self.weights = [var for var in traced.state if var not in set(self.optimizer)]

    def gradients(self) -> int:
        """What the backward pass hands on that is shaped like a weight."""
        flows, live = self._flows, _upstream(self._flows, set(self._results))
        read = {v for f in flows if not f.backward and live & set(f.makes) for v in f.reads}
        handed = [_aval(var) for var in self._backward & (read | self._results)]
        weights = Counter(var.aval.shape for var in self.weights)
        total = 0
        for aval in handed:
            if weights[aval.shape] > 0 or not self.weights:
                weights[aval.shape] -= 1
                total += nbytes(aval)
        return total

    def saved_for_backward(self) -> int | None:
        if not self._backward:
            return None
        from_batch = _downstream(self._flows, set(self._traced.batch))
        read = {var for flow in self._flows if flow.backward for var in flow.reads}
        saved = (read - self._backward) & from_batch | set(self._traced.batch)
        return sum(nbytes(_aval(var)) for var in saved)


def _named_as_optimizer(path: Path) -> bool:
    return any(_OPTIMIZER_NAMES.fullmatch(str(key)) for key in path)


def _operations(traced: _Traced, gaps: dict[str, None]) -> list[liveness.Operation]:
    operations, buffers = [], dict[Any, Any]()
    for equation in traced.equations:
        plan = kernels.plan(equation)
        gaps |= dict.fromkeys(plan.gaps)
        reads = [buffers.get(var, var) for var in _variables(equation.invars)]
        for result, source in plan.reused.items():
            buffers[result] = buffers.get(source, source)
        makes = {var: nbytes(var.aval) for var in equation.outvars if var not in plan.reused}
        operations.append(liveness.Operation(reads, makes, plan.scratch))
    return [*operations, liveness.Operation([buffers.get(v, v) for v in traced.results], {})]


def _weight_names(paths: list[Path]) -> list[str]:
    """flax nnx keeps each array in a box, which has no place in its name."""
    return objects.names([path[:-1] if path[-1:] == ("value",) else path for path in paths])


def trace(job: Job) -> Footprint:
    traced, gaps = _trace_step(job), dict[str, None]()
    roles, operations = _Roles(traced), _operations(traced, gaps)
    made = {var for equation in traced.equations for var in equation.outvars}
    read = {var for equation in traced.equations for var in _variables(equation.invars)}
    held = sum(nbytes(var.aval) for var in {*traced.state, *traced.batch, *(read - made)})
    peak = held + liveness.peak(operations)
    beside_state = peak - sum(nbytes(var.aval) for var in traced.state)
    names = _weight_names([traced.state[var] for var in roles.weights])
    device = kernels.device()
    return Footprint(
        weights=[(name, nbytes(var.aval)) for name, var in zip(names, roles.weights, strict=True)],
        gradients=roles.gradients(),
        optimizer=sum(nbytes(var.aval) for var in roles.optimizer),
        # XLA recomputes some of what the backward pass reads, so it may hold less.
        activations=min(roles.saved_for_backward() or beside_state, beside_state),
        peak=peak,
        pool={"cpu": "host", "gpu": "cuda:0"}.get(device.platform, f"{device.platform}:0"),
        gaps=tuple(gaps),
    )
