"""JAX's training state, for the guard."""

import contextlib
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import jax
from jax.experimental.xla_metadata import set_xla_metadata

from membridge.backend import Norm, Patch, Role, Weight, keras_patches
from membridge_jax import arrays
from membridge_jax.guard import state as jax_state
from membridge_jax.guard.draws import vary_draws as vary_draws
from membridge_jax.guard.observer import JIT
from membridge_jax.guard.observer import Observer as Observer
from membridge_jax.guard.recording import record as record
from membridge_jax.private import guard as private
from membridge_jax.private import versions

OPTIMIZER_MODULES = ("optax.", "flax.nnx.training")


def role(value: Any) -> Role | None:
    nnx = jax_state.nnx()
    if nnx is not None and isinstance(value, nnx.Pytree | nnx.Variable):
        return "helper" if isinstance(value, nnx.Rngs | nnx.Metric) else "model"
    return "model" if isinstance(value, jax.Ref) else None


def wrapped(value: Any) -> tuple[str, ...]:
    return ("__wrapped__",) if isinstance(value, JIT) else ()


def mode(state: Sequence[Any]) -> object:
    nnx = jax_state.nnx()
    modules = [value for value in state if nnx is not None and isinstance(value, nnx.Module)]
    layers = (layer for module in modules for _, layer in nnx.iter_graph(module))
    return any(isinstance(x, nnx.BatchNorm) and not x.use_running_average for x in layers)


def weights(state: Sequence[Any]) -> Iterator[Weight]:
    for name, variable in jax_state.variables(state):
        if isinstance(variable, jax_state.nnx().Param):
            value = versions.raw_value(variable)
            yield Weight(name, value.shape, arrays.nbytes(value), True)


def norms(state: Sequence[Any]) -> Iterator[Norm]:
    nnx = jax_state.nnx()
    modules = [value for value in state if nnx is not None and isinstance(value, nnx.Module)]
    layers = {id(layer): layer for module in modules for _, layer in nnx.iter_graph(module)}
    for layer in layers.values():
        if isinstance(layer, nnx.BatchNorm):
            yield _norm([layer.mean, layer.var], 1 - layer.momentum)


def _norm(variables: list[Any], rate: float) -> Norm:
    def write(values: tuple[Any, ...]) -> None:
        for variable, value in zip(variables, values, strict=True):
            versions.set_raw_value(variable, value)

    return Norm(lambda: tuple(map(versions.raw_value, variables)), write, rate)


@contextlib.contextmanager
def plain(state: Sequence[Any], found: list[str], series: int) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        # The metadata is part of every cache key. Without it, a trace made with batch norm frozen
        # would later serve a real slice, and a cached one would hide its batch norm from us.
        stack.enter_context(set_xla_metadata(membridge_check=series))
        stack.enter_context(Patch(jax.random, "bernoulli", _keep_everything))
        for patch in keras_patches("jax", found):
            stack.enter_context(patch)
        for module, layer, freeze in (
            ("flax.nnx", "BatchNorm", _frozen_flax),
            ("flax.linen", "BatchNorm", _frozen_flax),
            ("equinox.nn", "BatchNorm", _frozen_equinox),
        ):
            if (kind := getattr(sys.modules.get(module), layer, None)) is not None:
                stack.enter_context(Patch(kind, "__call__", freeze(found)))
        yield


def _keep_everything(bernoulli: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """Every library's dropout draws its mask here. The draw stays in the program, to be seen."""
    return bernoulli(*args, **kwargs) | True


def _frozen_flax(found: list[str]) -> Callable[..., Any]:
    def frozen(
        call: Callable[..., Any], layer: Any, x: Any, use_running_average: Any = None, **kwargs: Any
    ) -> Any:
        own = layer.use_running_average
        if not (own if use_running_average is None else use_running_average):
            found.append(getattr(layer, "name", None) or "BatchNorm")
        object.__setattr__(layer, "use_running_average", None)  # linen refuses to be told twice.
        try:
            return call(layer, x, True, **kwargs)
        finally:
            object.__setattr__(layer, "use_running_average", own)

    return frozen


def _frozen_equinox(found: list[str]) -> Callable[..., Any]:
    def frozen(call: Callable[..., Any], layer: Any, x: Any, state: Any, **kwargs: Any) -> Any:
        inference = kwargs.get("inference")
        if layer.inference if inference is None else inference:
            return call(layer, x, state, **kwargs)
        found.append("BatchNorm")
        # Its running statistics are not usable before the first update.
        return x, state

    return frozen


def in_lockstep(state: Sequence[Any]) -> str | None:
    several = private.backends_are_initialized() and jax.process_count() > 1
    return "JAX on several hosts" if several else None
