"""What makes one equation equal to another, so that equal segments compile once."""

import functools
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from jax.extend import core

from membridge_jax.reader.equations import flops, is_pure, opened, scratch


class Keys:
    """Numbers equations so that equal ones get the same number, whichever trace they are from."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        self.of = functools.cache(self._of)
        self.facts = functools.cache(lambda e: (self.of(e), is_pure(e), flops(e), scratch(e)))

    def _of(self, equation: Any) -> int:
        operands = tuple(
            self._plain(atom.val) if isinstance(atom, core.Literal) else atom.aval
            for atom in equation.invars
        )
        parts = equation.primitive, equation.ctx, operands, self._plain(equation.params)
        return self._numbers.setdefault(parts, len(self._numbers))

    def _plain(self, value: Any) -> Hashable:
        if isinstance(value, core.ClosedJaxpr | core.Jaxpr):
            return self._body(opened(value)), tuple(map(_Identity, getattr(value, "consts", ())))
        if isinstance(value, dict):
            return tuple((name, self._plain(item)) for name, item in value.items())
        if isinstance(value, list | tuple):
            return tuple(map(self._plain, value))
        if isinstance(value, int | float | complex | np.generic) or (
            isinstance(value, np.ndarray) and not value.ndim
        ):
            return scalar_key(value)
        return value if _is_hashable(value) else _Identity(value)

    def _body(self, jaxpr: Any) -> Hashable:
        made = [var for equation in jaxpr.eqns for var in equation.outvars]
        numbers = {var: i for i, var in enumerate([*jaxpr.constvars, *jaxpr.invars, *made])}

        def wires(atoms: Sequence[Any]) -> Hashable:
            return tuple(
                numbers[a] if isinstance(a, core.Var) else self._plain(a.val) for a in atoms
            )

        steps = tuple((self.of(equation), wires(equation.invars)) for equation in jaxpr.eqns)
        return tuple(var.aval for var in jaxpr.invars), steps, wires(jaxpr.outvars)


def scalar_key(value: Any) -> Hashable:
    """Python would call 1 and 1.0 equal, and 0.0 and -0.0."""
    return type(value).__name__, str(getattr(value, "dtype", "")), repr(np.asarray(value).item())


def _is_hashable(value: Any) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


class _Identity:
    def __init__(self, value: Any) -> None:
        self._value = value

    def __hash__(self) -> int:
        return id(self._value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and other._value is self._value
