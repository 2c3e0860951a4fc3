"""Finding the step of a JAX script that runs on placeholders.

A step begins where a gradient is taken, in a jitted call or eagerly, and ends where the next is.
"""

import contextlib
import re
import weakref
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NoReturn

import jax.numpy as jnp

from membridge.backend import small_values
from membridge_jax.estimate.tracing import Traced
from membridge_jax.private import estimate as private
from membridge_jax.reader.equations import nbytes, nested


@contextlib.contextmanager
def followed(finish: Callable[[], NoReturn]) -> Iterator["Steps"]:
    steps = Steps(finish)
    with private.set_current_trace(private.DryTrace(steps.take, steps.note)):
        yield steps


class Steps:
    def __init__(self, finish: Callable[[], NoReturn]) -> None:
        self._finish = finish
        self._equations: list[Any] = []
        self._is_training = self.has_update = False
        self._alive: weakref.WeakValueDictionary[Any, Any] = weakref.WeakValueDictionary()

    def note(self, placeholder: private.Placeholder) -> None:
        self._alive[placeholder.var] = placeholder

    def take(self, equation: Any, operands: Sequence[Any]) -> bool:
        """Record an equation, or return True if it is small enough to run for real."""
        stack, has_backward = str(equation.source_info.name_stack), _has_backward(equation)
        if "transpose(" not in stack and (has_backward or "jvp(" in stack):
            if self.has_update:
                self._finish()
            if not self._is_training:
                self._is_training, self._equations = True, []
        elif not has_backward and not any(isinstance(x, private.Placeholder) for x in operands):
            results = (var.aval for inner in nested(equation) for var in inner.outvars)
            if all(map(_is_small, results)):
                return True
        self.has_update |= has_backward
        self._equations.append(equation)
        return False

    def traced(self) -> tuple[Traced, int] | None:
        """The step, and the bytes of the other arrays. With no gradient, the largest call."""
        equations = self._equations
        if not self._is_training:
            equations = sorted(equations, key=lambda x: sum(1 for _ in nested(x)))[-1:]
        if not equations:
            return None
        made = {var for equation in equations for var in equation.outvars}
        names: dict[Any, str] = {}
        for equation in reversed(equations):
            names |= {x: name for x, name in _named_operands(equation) if x not in made}
        results = [var for var in list(self._alive) if var in made]
        trained = _after_backward(equations)
        replaced = Counter(_form(var) for var in results if var in trained)
        state, batch = {}, []
        # An array that the script has let go of is the likelier one to have been replaced.
        for var in sorted(names, key=self._alive.__contains__):
            path = tuple(re.findall(r"\w+", names[var])) or (f"an array of shape {var.aval.shape}",)
            if replaced[_form(var)] > 0 or (path[1:] and var in self._alive):
                replaced[_form(var)] -= 1
                state[var] = path
            elif var not in self._alive or var in equations[0].invars:
                batch.append(var)
        others = sum(nbytes(x.aval) for x in set(self._alive) - {*made, *state, *batch})
        return Traced(equations, state, batch, results, []), others


def _is_small(aval: Any) -> bool:
    return not nbytes(aval) or small_values(nbytes(aval), jnp.issubdtype(aval.dtype, jnp.inexact))


def _has_backward(equation: Any) -> bool:
    return any("transpose(" in str(inner.source_info.name_stack) for inner in nested(equation))


def _after_backward(equations: list[Any]) -> set[Any]:
    found: set[Any] = set()
    for equation in equations:
        if _has_backward(equation) or not found.isdisjoint(equation.invars):
            found.update(equation.outvars)
    return found


def _form(var: Any) -> tuple[Any, ...]:
    return var.aval.shape, var.aval.dtype


def _named_operands(equation: Any) -> Iterator[tuple[Any, str]]:
    """A call that takes no tree is likely one of JAX's own, whose names mean nothing."""
    inner = equation.params.get("jaxpr")
    info = getattr(getattr(inner, "jaxpr", inner), "debug_info", None)
    names = list(getattr(info, "arg_names", None) or ())
    names = [""] * len(equation.invars) + names * any("[" in x or "." in x for x in names)
    return zip(equation.invars, names[len(names) - len(equation.invars) :], strict=True)
