"""What each object refers to. None of the user's code runs here."""

import functools
import gc
import inspect
import itertools
import logging
import types
import weakref
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from membridge._arrays.values import is_numpys
from membridge._callers import class_space, user_file_of
from membridge._growth.protocol import hidden_names
from membridge._growth.variables import locals_of
from membridge._objects import holdings

NAMED_ITEMS = 16
"""The items of a container up to this length are told apart by index or key."""

_LEAVES = (
    *(*holdings.PLAIN, bytearray, slice),
    *(types.ModuleType, types.CodeType, weakref.ref, logging.Logger),
)
_OURS = ("membridge._paging.", "membridge._io.", "membridge._memory.", "membridge_")
LRU_CACHE = type(functools.cache(print))
_PLAIN_CONTAINERS = frozenset({dict, OrderedDict, list, set, tuple})

Child = tuple[str, Any]
"""What to append to the parent's path, which may be nothing, and the object."""


class Opened(NamedTuple):
    children: Iterable[Child]
    length: int = 0
    """A container's length. Past the length asked for, `children` has only its two ends."""


Opener = Callable[[Any, int], Opened]


def opener(kind: type) -> Opener | None:
    """`opener(kind)(thing, most)` gives its children. None if such things hold no tensors."""
    declared = holdings.declared(kind)
    is_ours = str(class_space(kind).get("__module__")).startswith(_OURS)
    is_leaf = issubclass(kind, _LEAVES) or is_numpys(kind, "generic", "dtype")
    if is_leaf or declared == () or (is_ours and declared is None):
        return None
    if issubclass(kind, dict):
        return _open_dict
    for sequence in (list, tuple, deque, set, frozenset):
        if issubclass(kind, sequence):
            return functools.partial(_open_sequence, sequence)
    if kind is types.FunctionType:
        return _open_function
    if kind is LRU_CACHE:
        return _open_cache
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
    return functools.partial(_open_instance, hidden_names())


def _open_dict(mapping: Any, most: int) -> Opened:
    length = dict.__len__(mapping)
    if length > NAMED_ITEMS:
        items = _ends(dict.items(mapping), type({}.items()), length, most)
        return Opened([("", part) for item in items for part in item], length)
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
    if base is list and length <= NAMED_ITEMS:
        return Opened([(f"[{i}]", item) for i, item in enumerate(list.copy(sequence))], length)
    if base is tuple:
        sequence = tuple.__getitem__(sequence, slice(None))
    return Opened([("", item) for item in _ends(sequence, base, length, most)], length)


def _ends(items: Any, base: Any, length: int, most: int) -> list[Any]:
    """The oldest items count too, since they may have grown since they were added."""
    backwards = reversed if base is tuple else getattr(base, "__reversed__", None)
    if length <= most or backwards is None:
        return list(itertools.islice(base.__iter__(items), most))
    first = itertools.islice(base.__iter__(items), most // 2)
    return [*first, *itertools.islice(backwards(items), most - most // 2)]


def _open_function(function: types.FunctionType, most: int) -> Opened:
    children = [(f".{name}", value) for name, value in list(vars(function).items())]
    code = function.__code__
    defaults = function.__defaults__ or ()
    names = code.co_varnames[: code.co_argcount][::-1]
    given = [*zip(names, defaults[::-1], strict=False), *(function.__kwdefaults__ or {}).items()]
    children += [(f".<default {name}>", value) for name, value in given]
    children += [(f".<closure {name}>", value) for name, value in holdings.closure(function)]
    return Opened(children)


def _open_cache(function: Any, most: int) -> Opened:
    """Its entries come before the function itself, or with no `maxsize` in a dict after it."""
    _, _, bound, length = function.cache_info()
    referents = gc.get_referents(function)[1:]
    entries = list(itertools.takewhile(lambda each: each is not function.__wrapped__, referents))
    if bound is None:
        table = next(each for each in referents if type(each) is dict)
        entries = [part for item in list(table.items())[-most:] for part in item]
    entries = [each for each in entries if not issubclass(type(each), type)]
    return Opened([("", each) for each in entries[-2 * most :]], length)


def _open_generator(generator: Any, most: int) -> Opened:
    if generator.gi_frame is None or generator.gi_running:
        return Opened(())
    return Opened([(f".<local {name}>", value) for name, value in locals_of(generator.gi_frame)])


def _open_traceback(traceback: types.TracebackType, most: int) -> Opened:
    frame = traceback.tb_frame
    optimized = frame.f_code.co_flags & inspect.CO_OPTIMIZED
    found = [(f".<local {name}>", value) for name, value in locals_of(frame)] if optimized else []
    return Opened([*found, ("", traceback.tb_next)])


def _open_class(kind: type, most: int) -> Opened:
    if user_file_of(kind) is None:
        return Opened(())
    space = class_space(kind)
    return Opened([(f".{n}", v) for n, v in list(space.items()) if not n.startswith("__")])


def _open_instance(hidden: set[str], thing: Any, most: int) -> Opened:
    return Opened(_instance_children(thing, hidden, most))


def _instance_children(thing: Any, hidden: set[str], most: int) -> Iterator[Child]:
    for name, value in holdings.attributes(thing).items():
        if name in hidden and isinstance(value, dict):
            for key, item in list(dict.items(value)):
                yield f"[{key}]" if str(key).isdigit() else f".{key}", item
        elif type(value) not in _PLAIN_CONTAINERS or value:  # A layer has a dozen empty ones.
            yield f".{name}", value
    # What an object written in C refers to has no name.
    space = holdings.instance_dict(thing)
    for referent in gc.get_referents(thing)[:most]:
        if referent is not space and not issubclass(type(referent), type):
            yield "", referent
