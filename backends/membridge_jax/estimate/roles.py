"""Telling weights, gradients and optimizer state apart by how a traced step uses them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from jax.extend import core

from membridge.backend import Path
from membridge_jax.estimate.tracing import Traced, variables
from membridge_jax.reader.equations import nbytes

_OPTIMIZER_NAMES = re.compile(r"opt(imi[sz]er)?(_?state)?")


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
                [resolve(var) for var in variables(atoms)]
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


class Roles:
    """JAX's arrays have no roles, so they are read from how the step uses them."""

    def __init__(self, traced: Traced) -> None:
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
        of_optimizer = set(self.optimizer)
        self.weights = [var for var in traced.state if var not in of_optimizer]

    def gradients(self) -> int:
        """What the backward pass hands on that is shaped like a weight."""
        flows, live = self._flows, _upstream(self._flows, set(self._results))
        read = {v for f in flows if not f.backward and live & set(f.makes) for v in f.reads}
        handed = [_aval(var) for var in self._backward & (read | self._results)]
        if not self.weights:
            return sum(map(nbytes, handed))
        # Failing that, with an axis in front: one gradient for each example.
        return self._shaped_like_weights(handed, 0) or self._shaped_like_weights(handed, 1)

    def _shaped_like_weights(self, arrays: list[Any], extra_axes: int) -> int:
        weights, total = Counter(var.aval.shape for var in self.weights), 0
        for aval in arrays:
            if weights[shape := aval.shape[extra_axes:]] > 0:
                weights[shape] -= 1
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
