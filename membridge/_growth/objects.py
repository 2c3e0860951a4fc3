"""The user's variables, and what each object refers to. None of the user's code runs here."""

import ctypes
import functools
import gc
import inspect
import itertools
import logging
import operator
import os
import sys
import types
import weakref
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from membridge._callers import is_user_file
from membridge._growth.protocol import hidden_names

NAMED_ITEMS = 16
"""The items of a container up to this length are told apart by index or key."""

_LEAVES = (
    *(str, bytes, bytearray, int, float, complex, type(None), range, slice, np.generic, np.dtype),
    *(types.ModuleType, types.CodeType, types.BuiltinFunctionType, weakref.ref, logging.Logger),
)
_PLAIN_CONTAINERS = frozenset({dict, OrderedDict, list, set, tuple})
_OWN_PACKAGE = __name__.rpartition(".")[0]

Child = tuple[str, Any]
"""What to append to the parent's path, which may be nothing, and the object."""


class Scope(NamedTuple):
    """A module, or one of its functions."""

    file: str
    function_line: int | None = None
    """0 for an object of this file's class that only a library's function holds."""


Variable = tuple[Scope, str, Any]


class Opened(NamedTuple):
    children: Iterable[Child]
    length: int = 0
    """Of a container. More than was asked for means that only the last items are given."""


def variables(frames: Iterable[types.FrameType | None]) -> list[Variable]:
    """The globals of the user's modules, then the locals in these stacks, outermost first."""
    stack = [frame for innermost in frames for frame in _stack(innermost)]
    stack = [frame for frame in stack if is_user_file(frame.f_code.co_filename)]
    spaces = {id(frame.f_globals): (frame.f_code.co_filename, frame.f_globals) for frame in stack}
    for name in _user_modules(len(sys.modules)):
        space = getattr(sys.modules.get(name), "__dict__", {})
        spaces.setdefault(id(space), (space.get("__file__") or name, space))
    found = [
        (Scope(file), name, value)
        for file, space in spaces.values()
        for name, value in list(space.items())
        if isinstance(name, str) and not name.startswith("__")
    ]
    for frame in stack:
        if frame.f_code.co_flags & inspect.CO_OPTIMIZED:
            scope = Scope(frame.f_code.co_filename, frame.f_code.co_firstlineno)
            found += [(scope, name, value) for name, value in _locals(frame)]
    return found


def lent_objects(frame: types.FrameType | None) -> list[Variable]:
    """Objects of the user's classes in the libraries' frames, as after `trainer.fit(Model())`."""
    found: dict[type, Variable] = {}
    for each in _stack(frame):
        code, module = each.f_code, str(each.f_globals.get("__name__"))
        is_a_library = not is_user_file(code.co_filename) and not module.startswith("membridge")
        if is_a_library and code.co_flags & inspect.CO_OPTIMIZED:
            for _, value in _locals(each):
                if (kind := type(value)) not in found and (file := user_file_of(kind)):
                    found[kind] = Scope(file, 0), f"{kind.__name__}(...)", value
    return list(found.values())


def user_file_of(kind: type) -> str | None:
    """Where this class is defined, if that is in the user's code."""
    name = _class_space(kind).get("__module__")
    module = sys.modules.get(name) if type(name) is str else None
    return attributes(module).get("__file__", name) if _is_user_module(module) else None


def _class_space(kind: type) -> Any:
    return type.__dict__["__dict__"].__get__(kind)


def _stack(frame: types.FrameType | None) -> list[types.FrameType]:
    frames = []
    while frame is not None:
        frames.append(frame)
        frame = frame.f_back
    return frames[::-1]


@functools.lru_cache(maxsize=1)
def _user_modules(count: int) -> list[str]:
    return [name for name, module in list(sys.modules.items()) if _is_user_module(module)]


def _is_user_module(module: Any) -> bool:
    if not issubclass(type(module), types.ModuleType):
        return False
    # A lazy module would load itself on any attribute's lookup.
    space = object.__getattribute__(module, "__dict__")
    file = space.get("__file__")
    if isinstance(file, str):
        return is_user_file(file) and (os.path.isabs(file) or space.get("__name__") == "__main__")
    return space.get("__name__") == "__main__"


def _locals(frame: types.FrameType) -> list[tuple[str, Any]]:
    snapshot = frame.f_locals
    items = list(snapshot.items())
    # Before Python 3.13 the frame keeps this snapshot, which would pin deleted variables.
    # More than three references mean that the user holds it too, from `locals()`.
    if type(snapshot) is dict and sys.getrefcount(snapshot) <= 3:
        _empty(snapshot, frame)
    return [(name, value) for name, value in items if name.isidentifier()]


def _empty(snapshot: dict[str, Any], frame: types.FrameType) -> None:
    code = frame.f_code
    names = (*code.co_varnames, *code.co_cellvars, *code.co_freevars)
    calls = [functools.partial(snapshot.pop, name, None) for name in names]
    # When a debugger's callback returns, Python copies the snapshot back and unbinds what it
    # lacks, unless it has been copied back already. Copying it here, empty, changes nothing.
    calls.append(functools.partial(_copy_back(), frame, 0))
    # All within one C call, so that the frame's own thread cannot run in between.
    list(map(operator.call, calls))


@functools.cache
def _copy_back() -> Any:
    prototype = ctypes.PYFUNCTYPE(None, ctypes.py_object, ctypes.c_int)
    return prototype(("PyFrame_LocalsToFast", ctypes.pythonapi))


Opener = Callable[[Any, int], Opened]


def opener(kind: type) -> Opener | None:
    """`opener(kind)(thing, most)` gives its children. None if such things hold no tensors."""
    if issubclass(kind, _LEAVES) or str(kind.__module__).startswith(_OWN_PACKAGE):
        return None
    if issubclass(kind, dict):
        return _open_dict
    for sequence in (list, tuple, deque, set, frozenset):
        if issubclass(kind, sequence):
            return functools.partial(_open_sequence, sequence)
    if kind is types.FunctionType:
        return _open_function
    if kind is types.GeneratorType:
        return _open_generator
    if kind is types.MethodType:
        return lambda method, most: Opened([(".__self__", method.__self__)])
    if issubclass(kind, type):
        return _open_class
    if kind is types.FrameType:
        return None
    if kind is types.TracebackType:
        return _open_traceback
    return functools.partial(_open_instance, _slots(kind), hidden_names())


def attributes(thing: Any) -> dict[Any, Any]:
    try:
        found = object.__getattribute__(thing, "__dict__")
    except (AttributeError, TypeError):
        return {}
    return found if type(found) is dict else {}


def _open_dict(mapping: Any, most: int) -> Opened:
    length = dict.__len__(mapping)
    if length > NAMED_ITEMS:
        last = list(itertools.islice(reversed(dict.items(mapping)), most))
        return Opened([("", part) for item in last for part in item], length)
    children: list[Child] = []
    for key, value in list(dict.items(mapping)):
        named = type(key) is str or type(key) is int
        children += [(f"[{key!r}]", value)] if named else [("", key), ("", value)]
    return Opened(children, length)


def _open_sequence(base: Any, sequence: Any, most: int) -> Opened:
    length = base.__len__(sequence)
    if base is tuple and length <= NAMED_ITEMS:
        fields = getattr(type(sequence), "_fields", None)
        names = [f".{name}" for name in fields] if type(fields) is tuple else []
        items = itertools.zip_longest(names[:length], tuple.__iter__(sequence), fillvalue="")
        return Opened(list(items), length)
    if base is tuple:
        last = tuple.__getitem__(sequence, slice(-most, None))
    elif base is list and length <= NAMED_ITEMS:
        return Opened([(f"[{i}]", item) for i, item in enumerate(list.copy(sequence))], length)
    else:
        last = tuple(itertools.islice(getattr(base, "__reversed__", base.__iter__)(sequence), most))
    return Opened([("", item) for item in last], length)


def _open_function(function: types.FunctionType, most: int) -> Opened:
    children = [(f".{name}", value) for name, value in list(vars(function).items())]
    code = function.__code__
    defaults = function.__defaults__ or ()
    names = code.co_varnames[: code.co_argcount][::-1]
    given = [*zip(names, defaults[::-1], strict=False), *(function.__kwdefaults__ or {}).items()]
    children += [(f".<default {name}>", value) for name, value in given]
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        children += [(f".<closure {name}>", value) for value in gc.get_referents(cell)]
    return Opened(children)


def _open_generator(generator: Any, most: int) -> Opened:
    if generator.gi_frame is None or generator.gi_running:
        return Opened(())
    return Opened([(f".<local {name}>", value) for name, value in _locals(generator.gi_frame)])


def _open_traceback(traceback: types.TracebackType, most: int) -> Opened:
    frame = traceback.tb_frame
    optimized = frame.f_code.co_flags & inspect.CO_OPTIMIZED
    found = [(f".<local {name}>", value) for name, value in _locals(frame)] if optimized else []
    return Opened([*found, ("", traceback.tb_next)])


def _open_class(kind: type, most: int) -> Opened:
    if user_file_of(kind) is None:
        return Opened(())
    space = _class_space(kind)
    return Opened([(f".{n}", v) for n, v in list(space.items()) if not n.startswith("__")])


def _slots(kind: type) -> list[tuple[str, Any]]:
    return [
        (name, member)
        for base in kind.__mro__
        if "__slots__" in vars(base)
        for name, member in vars(base).items()
        if type(member) is types.MemberDescriptorType
    ]


def _open_instance(slots: list[tuple[str, Any]], hidden: set[str], thing: Any, most: int) -> Opened:
    return Opened(_instance_children(thing, slots, hidden, most))


def _instance_children(
    thing: Any, slots: list[tuple[str, Any]], hidden: set[str], most: int
) -> Iterator[Child]:
    space = attributes(thing)
    for name, value in list(space.items()):
        if name in hidden and isinstance(value, dict):
            for key, item in list(dict.items(value)):
                yield f"[{key}]" if str(key).isdigit() else f".{key}", item
        elif type(value) not in _PLAIN_CONTAINERS or value:  # A layer has a dozen empty ones.
            yield f".{name}", value
    for name, member in slots:
        try:
            yield f".{name}", member.__get__(thing)
        except AttributeError:
            continue
    # What an object written in C refers to has no name.
    for referent in gc.get_referents(thing)[:most]:
        if referent is not space and not issubclass(type(referent), type):
            yield "", referent
