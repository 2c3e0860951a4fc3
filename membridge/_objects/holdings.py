"""The ways from one Python object to those that it holds, and back.

A class of membridge's own lists in `membridge_holds` the only attributes that lead to the user's
objects. No search looks at its other ones.
"""

import contextlib
import enum
import functools
import gc
import itertools
import operator
import threading
import types
from collections.abc import Callable, Iterator
from typing import Any

from membridge import _backends
from membridge._callers import is_user_file, user_file_of_module
from membridge._objects.packages import adopt_if_it_trains

Getter = Callable[[Any, Any], Any]

SCALARS = (str, bytes, int, float, complex, type(None), range)
PLAIN = (*SCALARS, types.BuiltinFunctionType)
ATOMS = (*PLAIN, type)
MISSING = (AttributeError, LookupError, ValueError)
"""What a getter raises for an empty cell or slot, a missing key, or a name that is a builtin."""

_MOST_ITEMS, _MOST_FURTHER = 64, 4096
_SHARED_BY_THREADS = ("logging", "threading", "queue", "concurrent", "multiprocessing")


def instance_dict(value: Any) -> dict[Any, Any]:
    """`vars(value)`, read without running the user's code. Empty if there is none."""
    try:
        found = object.__getattribute__(value, "__dict__")
    except (AttributeError, TypeError):
        return {}
    return found if type(found) is dict else {}


@functools.lru_cache(maxsize=1024)
def _slots(kind: Any) -> dict[str, Any]:
    return {
        name: member
        for base in kind.__mro__
        if "__slots__" in vars(base)
        for name, member in vars(base).items()
        if type(member) is types.MemberDescriptorType
    }


def slot_values(value: Any) -> dict[str, Any]:
    """The slots that are set."""
    found = {}
    for name, slot in _slots(type(value)).items():  # type: ignore[arg-type]
        with contextlib.suppress(AttributeError):
            found[name] = slot.__get__(value)
    return found


def attributes(value: Any) -> dict[str, Any]:
    """An object's own attributes, slots included."""
    return instance_dict(value) | slot_values(value)


def closure(function: types.FunctionType) -> Iterator[tuple[str, Any]]:
    """The variables that `function` shares with the function around it, if they are set."""
    for name in function.__code__.co_freevars:
        with contextlib.suppress(ValueError):
            yield name, _cell(function, name)


def declared(kind: type) -> tuple[str, ...] | None:
    """The `membridge_holds` of a class. None if it has none."""
    spaces = map(vars, kind.__mro__)
    return next((space["membridge_holds"] for space in spaces if "membridge_holds" in space), None)


def _slot(holder: Any, name: str) -> Any:
    return getattr(holder, name)


def children(value: Any, backends: Any = None) -> Iterator[tuple[Getter, Any, Any]]:
    """What running code can reach from `value`: `get`, `key` and `get(value, key)` for each."""
    backends = _backends.parts("steps") if backends is None else backends
    for get, key in ways_in(value, backends):
        try:
            yield get, key, get(value, key)
        except MISSING:
            continue


def _global(function: Any, name: str) -> Any:
    return function.__globals__[name]


def ways_in(value: Any, backends: tuple[Any, ...]) -> list[tuple[Getter, Any]]:
    if isinstance(value, dict):
        keys = [key for key in itertools.islice(value, 8 * _MOST_ITEMS) if _is_key(key)]
        return [(operator.getitem, key) for key in keys]
    if isinstance(value, list | tuple):
        return [(operator.getitem, index) for index in range(min(len(value), _MOST_ITEMS))]
    if isinstance(value, types.FunctionType):
        return _ways_into_function(value)
    if isinstance(value, types.MethodType):
        return [(getattr, "__self__"), (getattr, "__func__")]
    if isinstance(value, types.BuiltinMethodType):  # As after `add = results.append`.
        return [] if isinstance(value.__self__, types.ModuleType) else [(getattr, "__self__")]
    if isinstance(value, functools.partial):
        return [(getattr, name) for name in ("func", "args", "keywords")]
    if isinstance(value, types.ModuleType):
        adopt_if_it_trains(instance_dict(value))
        return [(getattr, "__dict__")] if user_file_of_module(value) else []
    if names := [name for backend in backends for name in backend.wrapped(value)]:
        return [(getattr, name) for name in names]
    return _ways_into_object(value)


def _is_key(key: Any) -> bool:
    """A route keeps its keys alive, so a key must be no tensor and hold none."""
    return all(map(_is_key, key)) if type(key) is tuple else isinstance(key, (*ATOMS, enum.Enum))


def further_ways(value: Any, known: int) -> list[tuple[Getter, Any]]:
    """The ways to the items of a long list or dict that come after the first `known`."""
    keys = range(len(value)) if isinstance(value, list | tuple) else filter(_is_key, value)
    return [(operator.getitem, key) for key in itertools.islice(keys, known, _MOST_FURTHER)]


def _ways_into_function(function: types.FunctionType) -> list[tuple[Getter, Any]]:
    ways: list[tuple[Getter, Any]] = [(_cell, name) for name in function.__code__.co_freevars]
    ways += [(getattr, name) for name in ("__wrapped__", "__defaults__", "__kwdefaults__")]
    adopt_if_it_trains(function.__globals__)
    if is_user_file(function.__code__.co_filename):
        ways += [(_global, name) for name in names_in(function.__code__)]
    return ways


def _cell(function: Any, name: str) -> Any:
    return function.__closure__[function.__code__.co_freevars.index(name)].cell_contents


def names_in(code: types.CodeType) -> list[str]:
    """The globals and attributes that `code` and the functions inside it name."""
    inner = [const for const in code.co_consts if isinstance(const, types.CodeType)]
    return [*code.co_names, *(name for nested in inner for name in names_in(nested))]


def _ways_into_object(value: Any) -> list[tuple[Getter, Any]]:
    kind = type(value)
    if (names := declared(kind)) is not None:
        return [(getattr, name) for name in names]
    if kind.__module__.partition(".")[0] in _SHARED_BY_THREADS:
        return []
    members = [(name, m) for base in kind.__mro__[:-1] for name, m in vars(base).items()]
    ways: list[tuple[Getter, Any]] = [(_attributes, "__dict__")]
    for name, member in members:
        if isinstance(member, types.MemberDescriptorType) and not name.startswith("__"):
            ways.append((_slot, name))
        elif isinstance(member, types.FunctionType) and is_user_file(member.__code__.co_filename):
            ways.append((method, name))
    if not kind.__dictoffset__:  # A CSV writer holds its file's `write`.
        ways.append((_held_method, "__call__"))
    return ways


def _held_method(value: Any, name: str) -> Any:
    return next((x for x in gc.get_referents(value) if type(x) is types.BuiltinMethodType), None)


def _attributes(value: Any, name: str) -> Any:
    if issubclass(type(value), threading.local):
        return threading.local.__getattribute__(value, name)
    return object.__getattribute__(value, name)


def quickest(get: Getter, kind: type) -> Getter:
    """What does the work of `get` on an instance of `kind`, in C where that is possible."""
    if get is _attributes and not issubclass(kind, threading.local):
        return object.__getattribute__
    return getattr if get is _slot else get


def method(value: Any, name: str) -> Any:
    return getattr(type(value), name)


INTO_OBJECTS = (_attributes, _slot)
