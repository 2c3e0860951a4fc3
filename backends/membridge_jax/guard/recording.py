"""Putting the equations of a slice's compiled calls on a tape."""

import contextlib
import functools
import re
import weakref
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import jax
import numpy as np
from jax.extend.core import ClosedJaxpr, Jaxpr, Literal

from membridge.backend import OperatorKind, Tape, opening_policy
from membridge_jax.private import recording as private
from membridge_jax.reader import axes

_KINDS: dict[OperatorKind, str] = {
    "move": r"broadcast_in_dim|reshape|squeeze|transpose|convert_element_type|copy\w*|select_n|neg"
    r"|concatenate|stack|unstack|split|pad|(dynamic_)?slice|dynamic_update_slice|gather|rev|tile"
    r"|stop_gradient|device_put|\w*sharding\w*|reshard|name|stage|pvary|psum\w*|reduce_precision"
    r"|optimization_barrier|real|conj",
    "add": r"add|add_any|sub",
    "multiply": r"mul|dot_general|conv_general_dilated|select_and_scatter_add",
    "divide": r"div",
    "compare": r"[gl][te]|eq|ne",
    "sum": r"reduce_sum|reduce_window_sum|scatter.add",
    "extreme": r"reduce_(max|min|and|or)",
    "random": r"random_bits|random_gamma|rng_\w+",
}


@functools.cache
def _kind(name: str) -> OperatorKind:
    return next((kind for kind, names in _KINDS.items() if re.fullmatch(names, name)), "other")


def bodies(equation: Any) -> list[Any]:
    """The jaxprs inside an equation."""
    values = [
        x
        for value in equation.params.values()
        for x in (value if type(value) is tuple else [value])
    ]
    return [getattr(x, "jaxpr", x) for x in values if isinstance(x, Jaxpr | ClosedJaxpr)]


class Summary(NamedTuple):
    digest: int
    """Of its primitives, whatever their shapes."""
    draws: int


_summaries = weakref.WeakKeyDictionary[Any, Summary]()


def summary(jaxpr: Any) -> Summary:
    if (found := _summaries.get(jaxpr)) is None:
        names = [equation.primitive.name for equation in jaxpr.eqns]
        inner = [summary(body) for equation in jaxpr.eqns for body in bodies(equation)]
        draws = sum(_kind(name) == "random" for name in names) + sum(x.draws for x in inner)
        found = _summaries[jaxpr] = Summary(hash((*names, *inner)), draws)
    return found


def _shape(variable: Any) -> tuple[int, ...]:
    return tuple(getattr(variable.aval, "shape", ()))


def _constant(tape: Tape, value: Any, shape: tuple[int, ...]) -> int:
    is_number = not shape and np.asarray(value).dtype.kind in "iufV"
    return tape.new(shape, float(value) if is_number else None)


def _add(tape: Tape, jaxpr: Any, inputs: Sequence[int]) -> list[int]:
    """Record the equations of `jaxpr`, with inner calls opened and each loop's body taken once."""
    known = dict(zip(jaxpr.invars, inputs, strict=True))
    known |= {x: tape.new(_shape(x)) for x in jaxpr.constvars}

    def number(x: Any) -> int:
        return _constant(tape, x.val, _shape(x)) if isinstance(x, Literal) else known[x]

    def moved(reads: Sequence[int], like: Any) -> int:
        return tape.add(name, "move", reads, [_shape(like)])[0]

    for equation in jaxpr.eqns:
        name, reads, outputs = (
            equation.primitive.name,
            [*map(number, equation.invars)],
            equation.outvars,
        )
        inner = [x for x in bodies(equation) if len(x.outvars) == len(outputs)]
        if not inner or _kind(name) != "other" or name.startswith(("scatter", "reduce")):
            rules = functools.partial(axes.rules_if_known, equation)
            makes = tape.add(name, _kind(name), reads, map(_shape, outputs), rules)
        else:
            results = []
            for body in inner:  # A body's arguments are the last of the equation's.
                pairs = zip(reads[len(reads) - len(body.invars) :], body.invars, strict=False)
                given = [x if tape.shapes[x] == _shape(v) else moved([x], v) for x, v in pairs]
                if len(given) == len(body.invars):
                    results.append(_add(tape, body, given))
            choice = reads[:1] if name == "cond" else [] if results else reads
            makes = [moved([*(x[i] for x in results), *choice], v) for i, v in enumerate(outputs)]
        known.update(zip(outputs, makes, strict=True))
    return [number(x) for x in jaxpr.outvars]


class _TapeWriter:
    def __init__(self, tape: Tape) -> None:
        self._tape, self._calls = tape, 0

    def call(self, closed: Any, arguments: Sequence[Any], run: Callable[[], Sequence[Any]]) -> Any:
        tape = self._tape
        if tape.paused:
            return run()
        digest, draws = summary(closed.jaxpr)
        tape.names.append(digest)
        tape.draws, self._calls = tape.draws + draws, self._calls + 1
        tape.may_repeat_draws = tape.draws > 0
        tape.pageable = opening_policy.is_compiled_step(self._calls)
        with tape.pause():
            if not tape.thorough:
                return run()
            makes = _add(tape, closed.jaxpr, [*map(self._number, arguments)])
            results = run()
        for result, number in zip(results, makes, strict=True):
            tape.bind(result, number)
        return results

    def _number(self, value: Any) -> int:
        """A scalar of a weak type came from Python. Any other may be state that slices change."""
        if (found := self._tape.find(value)) is not None:
            return found
        shape = tuple(getattr(value, "shape", ()))
        if not shape and (isinstance(value, int | float) or getattr(value, "weak_type", False)):
            return _constant(self._tape, value, shape)
        return self._tape.bind(value, self._tape.new(shape))

    def read(self, original: Callable[..., Any], array: jax.Array, *args: Any) -> Any:
        with self._tape.pause():
            result = original(array, *args)
        self._tape.read(array, result)
        return result


@contextlib.contextmanager
def record(tape: Tape) -> Iterator[None]:
    recorder = _TapeWriter(tape)
    with contextlib.ExitStack() as stack:
        for patch in private.patch_reads(recorder.read, tape.thorough):
            stack.enter_context(patch)
        stack.enter_context(private.calls(recorder.call))
        yield
