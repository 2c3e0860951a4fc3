"""Recognising an installed package as the user's, when a step only calls into it."""

import dis
import itertools
import types
from typing import Any

from membridge import _backends, _callers
from membridge._arrays.values import arrays_of


def adopt_if_it_trains(space: dict[str, Any]) -> None:
    """A library does not keep training state in a module's globals, so such a module is none."""
    file = space.get("__file__")
    if isinstance(file, str) and _callers.could_adopt(file) and _keeps_state(dict(space)):
        _callers.adopt_file(file)


def _keeps_state(space: dict[str, Any]) -> bool:
    """Is there a model, a dict of a framework's arrays, a reassigned array, or a counter?"""
    backends, arrays, numbers = _backends.parts("steps"), set(), set()
    for name, value in space.items():
        kind = type(value)
        items = list(value.values()) if kind is dict else [value]
        items = value if kind in (list, tuple) else items
        if any(backend.role(item) == "model" for item in items[:8] for backend in backends):
            return True
        found = {arrays_of(x) for x in items[:8] if not isinstance(x, int | float)} - {None}
        if kind is dict and not found.isdisjoint(_backends.parts("arrays")):
            return True
        if found:
            arrays.add(name)
        elif kind in (int, float):
            numbers.add(name)
    codes = [value.__code__ for value in space.values() if type(value) is types.FunctionType]
    # A library sets flags and levels in its globals too, but does no arithmetic on them.
    return any(
        each.argval in arrays or (each.argval in numbers and before.opname == "BINARY_OP")
        for code in codes
        if not (arrays | numbers).isdisjoint(code.co_names)
        for before, each in itertools.pairwise(dis.get_instructions(code))
        if each.opname == "STORE_GLOBAL"
    )
