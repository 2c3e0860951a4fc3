"""A JAX step's memory: `build` and `step` are traced together, and XLA plans each compiled part."""

import contextlib
import dataclasses
import functools
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

import jax

from membridge.backend import (
    Footprint,
    Job,
    Machine,
    Obstacle,
    Path,
    Stage,
    liveness,
    model_objects,
)
from membridge_jax.estimate import kernels
from membridge_jax.estimate.roles import Roles
from membridge_jax.estimate.tracing import Traced, trace_step, variables
from membridge_jax.reader.equations import nbytes

calls: Any
try:
    from membridge_jax.estimate import calls
except (ImportError, AttributeError):  # Then the pager is missing its private names too.
    calls = None

_VALUE_ERRORS = (
    jax.errors.ConcretizationTypeError,
    jax.errors.TracerArrayConversionError,
    jax.errors.TracerIntegerConversionError,
    jax.errors.NonConcreteBooleanIndexError,
)


def dry_run(function: Callable[[], None]) -> None:
    jax.make_jaxpr(lambda: function())()


def obstacle(error: BaseException) -> Obstacle | None:
    if type(error).__name__ == "TraceContextError":  # flax's.
        return "real state"
    return "values" if isinstance(error, _VALUE_ERRORS) else None


def _operations(traced: Traced, gaps: dict[str, None]) -> list[liveness.Operation]:
    operations, buffers = [], dict[Any, Any]()
    for equation in traced.equations:
        plan = kernels.plan(equation)
        gaps |= dict.fromkeys(plan.gaps)
        reads = [buffers.get(var, var) for var in variables(equation.invars)]
        for result, source in plan.reused.items():
            buffers[result] = buffers.get(source, source)
        makes = {var: nbytes(var.aval) for var in equation.outvars if var not in plan.reused}
        operations.append(liveness.Operation(reads, makes, plan.scratch))
    return [*operations, liveness.Operation([buffers.get(v, v) for v in traced.results], {})]


def _weight_names(paths: list[Path]) -> list[str]:
    """flax nnx and Keras keep each array in a box, which has no place in its name."""
    boxes = (("value",), ("_value",))
    return model_objects.names([path[:-1] if path[-1:] in boxes else path for path in paths])


def _resident(traced: Traced) -> int:
    return sum(
        map(nbytes, [*(var.aval for var in (*traced.state, *traced.batch)), *traced.captured])
    )


@contextlib.contextmanager
def dry_script(finish: Callable[[], NoReturn]) -> Iterator[Callable[[], Footprint | None]]:
    from membridge_jax.estimate import script  # Only scripts need JAX's private tracing classes.

    def footprint() -> Footprint | None:
        if (found := steps.traced()) is None:
            return None
        step, others = _footprint(found[0]), found[1]
        peak = step.peak + others
        return dataclasses.replace(step, peak=peak, others=others, has_update=steps.has_update)

    with script.followed(finish) as steps:
        yield footprint


def _stages(traced: Traced, operations: list[liveness.Operation], machine: Machine) -> list[Stage]:
    """The pager takes each jitted call by itself."""
    if calls is None:
        return []
    resident = _resident(traced)
    levels = liveness.levels(operations)
    return [
        calls.stage(equation, resident + level, op.scratch + sum(op.makes.values()), machine)
        for equation, op, level in zip(traced.equations, operations, levels, strict=False)
    ]


def trace(job: Job) -> Footprint:
    return _footprint(trace_step(job))


def _footprint(traced: Traced) -> Footprint:
    gaps = dict[str, None]()
    roles, operations = Roles(traced), _operations(traced, gaps)
    made = liveness.peak(operations)
    beside_state = sum(nbytes(var.aval) for var in traced.batch) + made
    names = _weight_names([traced.state[var] for var in roles.weights])
    weights = [(name, nbytes(var.aval)) for name, var in zip(names, roles.weights, strict=True)]
    weights += [(f"a captured array of shape {x.shape}", nbytes(x)) for x in traced.captured]
    device = kernels.device()
    return Footprint(
        weights=weights,
        gradients=roles.gradients(),
        optimizer=sum(nbytes(var.aval) for var in roles.optimizer),
        # XLA recomputes some of what the backward pass reads, so it may hold less.
        activations=min(roles.saved_for_backward() or beside_state, beside_state),
        peak=_resident(traced) + made,
        pool={"cpu": "host", "gpu": "cuda:0"}.get(device.platform, f"{device.platform}:0"),
        gaps=tuple(gaps),
        stages=functools.partial(_stages, traced, operations),
    )
