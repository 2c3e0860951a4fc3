"""Giving each slice its own random numbers, wherever its key comes from.

The slice's index is folded into the key at each draw, so the keys that a step hands on stay as
they were. The index is an argument, and one compile serves all the slices of a size.
"""

import functools
import weakref
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any

import jax
from jax.extend.core import Literal

from membridge.backend import Tape
from membridge_jax.guard.recording import bodies, summary
from membridge_jax.private import recording as private
from membridge_jax.private import versions
from membridge_jax.private.reading import scan_layout

_FAR = 1 << 29  # Folding in a small number gives a key that splitting gives too.
_CALLS = (
    "jit",
    "pjit",
    "closed_call",
    "custom_jvp_call",
    "custom_vjp_call",
    "remat2",
    "checkpoint",
)

_varied = weakref.WeakKeyDictionary[Any, Any]()


def vary_draws(index: int, first: Tape, fixed: frozenset[Any]) -> AbstractContextManager[None]:
    def call(closed: Any, arguments: Sequence[Any], run: Callable[[], Sequence[Any]]) -> Any:
        if not summary(closed.jaxpr).draws:
            return run()
        if closed not in _varied:
            evaluate = functools.partial(_evaluate, closed.jaxpr, closed.consts)
            _varied[closed] = jax.jit(evaluate, static_argnums=0)
        return _varied[closed](fixed, _FAR + index, *arguments)

    return private.calls(call)


def _evaluate(jaxpr: Any, consts: Sequence[Any], fixed: Any, index: Any, *arguments: Any) -> Any:
    known = dict(zip([*jaxpr.constvars, *jaxpr.invars], [*consts, *arguments], strict=True))

    def value(x: Any) -> Any:
        return x.val if isinstance(x, Literal) else known[x]

    for equation in jaxpr.eqns:
        results = _apply(equation, [*map(value, equation.invars)], fixed, index)
        known.update(zip(equation.outvars, results, strict=True))
    return [*map(value, jaxpr.outvars)]


def _apply(equation: Any, inputs: list[Any], fixed: Any, index: Any) -> Sequence[Any]:
    primitive, params = equation.primitive, dict(equation.params)
    if primitive.name in ("random_bits", "random_gamma"):
        if tuple(equation.outvars[0].aval.shape) not in fixed:
            inputs[0] = _folded(inputs[0], index)
    elif any(summary(body).draws for body in bodies(equation)):
        if primitive.name in _CALLS:
            body = params.get("jaxpr", params.get("call_jaxpr"))
            return _evaluate(
                bodies(equation)[0], getattr(body, "consts", ()), fixed, index, *inputs
            )
        if primitive.name == "scan":
            return _scan(equation, inputs, fixed, index)
        if primitive.name == "cond":
            branches = [_closed(branch, fixed, index) for branch in params["branches"]]
            return jax.lax.switch(inputs[0], branches, *inputs[1:])
    with equation.ctx.manager:
        results = versions.bind(primitive, inputs, params)
    return results if primitive.multiple_results else [results]


def _closed(closed: Any, fixed: Any, index: Any) -> Callable[..., Any]:
    return functools.partial(_evaluate, closed.jaxpr, closed.consts, fixed, index)


def _scan(equation: Any, inputs: list[Any], fixed: Any, index: Any) -> Sequence[Any]:
    (constants, carried), params = scan_layout(equation), equation.params
    body = params["jaxpr"]

    def step(carry: list[Any], x: list[Any]) -> tuple[list[Any], list[Any]]:
        results = _closed(body, fixed, index)(*inputs[:constants], *carry, *x)
        return results[:carried], results[carried:]

    rest, length, reverse = inputs[constants:], params["length"], params["reverse"]
    carry, stacked = jax.lax.scan(step, rest[:carried], rest[carried:], length, reverse)
    return [*carry, *stacked]


def _folded(key: Any, index: Any) -> Any:
    return (
        jax.vmap(lambda one: _folded(one, index))(key)
        if key.shape
        else jax.random.fold_in(key, index)
    )
