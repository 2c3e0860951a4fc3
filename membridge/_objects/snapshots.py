"""Shallow copies of what Python objects hold, to tell what has changed and to put it back."""

import contextlib
import functools
import itertools
import operator
import types
from collections import OrderedDict, deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from membridge._objects import holdings

ABSENT: Any = object()
CONTAINERS = (OrderedDict, dict, list, set, deque)
_COPIERS: dict[type, Any] = {dict: dict.copy, list: list.copy}


class Rebinding(NamedTuple):
    holder: Any
    key: Any
    """`ABSENT` for a list, a set or a deque. `old` and `new` then list what went and what came."""
    old: Any
    new: Any


def base_of(value: Any) -> Any:
    """The built-in container whose methods reach `value` without a subclass's tracking, if any."""
    return _base_of_class(type(value))  # type: ignore[arg-type]


@functools.lru_cache(maxsize=1024)
def _base_of_class(kind: type) -> Any:
    return next((base for base in CONTAINERS if issubclass(kind, base)), None)


def contents(holder: Any) -> dict[Any, Any] | list[Any]:
    """A copy of a container's items, a cell's variable, a class's members or an object's slots."""
    if (copier := _COPIERS.get(type(holder))) is not None:
        return copier(holder)
    if (base := base_of(holder)) is not None:
        return dict(base.items(holder)) if issubclass(base, dict) else list(base.__iter__(holder))
    if isinstance(holder, types.CellType):
        with contextlib.suppress(ValueError):  # The cell is empty.
            return {"cell_contents": holder.cell_contents}
    return dict(vars(holder)) if isinstance(holder, type) else holdings.slot_values(holder)


def contents_of_all(holders: list[Any]) -> list[Any]:
    """It runs on every call, so plain dicts and lists are copied without a line of Python."""
    copiers = map(_COPIERS.get, map(type, holders), itertools.repeat(contents))
    return [*map(operator.call, copiers, holders)]


def changes(holder: Any, before: Any) -> Iterator[Rebinding]:
    now: Any = contents(holder)
    if isinstance(before, dict):
        if now.keys() == before.keys() and all(map(operator.is_, now.values(), before.values())):
            return
        for key in before | now:
            if (old := before.get(key, ABSENT)) is not (new := now.get(key, ABSENT)):
                yield Rebinding(holder, key, old, new)
    elif len(now) != len(before) or not all(map(operator.is_, now, before)):
        if len(now) > len(before) and all(map(operator.is_, now, before)):
            yield Rebinding(holder, ABSENT, [], now[len(before) :])
            return
        both = {*map(id, before)} & {*map(id, now)}
        gone, come = ([x for x in items if id(x) not in both] for items in (before, now))
        yield Rebinding(holder, ABSENT, gone or before[len(now) :], come)


def undo(holder: Any, before: Any, undone: list[Rebinding]) -> None:
    base = base_of(holder)
    if isinstance(before, list):
        base.clear(holder)
        (base.update if base is set else base.extend)(holder, before)
        return
    owner: Any = type if isinstance(holder, type) else object
    put = base.__setitem__ if base else owner.__setattr__
    remove = base.__delitem__ if base else owner.__delattr__
    for _, key, old, _ in undone:
        if old is ABSENT:
            remove(holder, key)
        else:
            put(holder, key, old)
    if base and any(change.new is ABSENT for change in undone):
        # A key that was put back is now the last, and a container of layers runs in its order.
        now: Any = contents(holder)
        for key in filter(now.__contains__, before | now):
            remove(holder, key)
            put(holder, key, now[key])
