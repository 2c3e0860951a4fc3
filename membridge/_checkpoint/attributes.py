"""The state that layers keep in plain attributes, where no framework looks for it.

A session saves the arrays and generators there, and the plain values that training has changed.
All else is left as `build` makes it.
"""

import dis
import functools
import inspect
import io
import itertools
import sys
import types
from collections import Counter
from collections.abc import Iterator, Mapping, MutableMapping, MutableSequence
from typing import Any, NamedTuple

import xxhash

from membridge import _backends
from membridge._arrays import trees
from membridge._arrays.trees import Path
from membridge._callers import is_user_file, user_file_of
from membridge._checkpoint import containers, values
from membridge._checkpoint.errors import cannot_keep
from membridge._checkpoint.protocol import Array, Code, Parts
from membridge._errors import UsageError
from membridge._objects import holdings
from membridge._objects.walk import Pairs, Place, walk

_MOST_DEPTH = 6


class Slot(NamedTuple):
    """A value that is saved and loaded as a whole, and the object or container that holds it."""

    holder: Any
    key: Any
    value: Any
    is_plain: bool
    """True if the value holds no array and is not a generator."""
    is_attribute: bool

    def load(self, read: containers.Action) -> None:
        if (value := read()) is self.value and value is not None:
            return
        if isinstance(self.holder, MutableMapping | MutableSequence) and not self.is_attribute:
            self.holder[self.key] = value
        elif not isinstance(self.holder, tuple):
            # Past the frameworks' `__setattr__`, which would wrap or register the value.
            object.__setattr__(self.holder, self.key, value)


def slots(model: Parts) -> dict[Path, Slot]:
    """By the name of the layer, the attribute's name, and the keys that lead on from it."""
    layers = model.layers()
    known = set(map(id, layers.values()))
    found: dict[Path, Slot] = {}

    def inside(place: Place) -> Pairs:
        is_layer = len(place.path) == 1
        is_open = is_layer or _is_followed(place.value)
        for key, value in _own_attributes(place.value) if is_layer else _held(place.value):
            if id(value) in known or not isinstance(key, str | int):
                continue
            leaves = _leaves(value, _MOST_DEPTH)
            if not (
                is_open or leaves or getattr(values.open_quietly(value), "is_generator", False)
            ):
                continue
            if leaves is not None or _is_state(value):
                is_plain = leaves is not None and all(map(_is_plain, leaves))
                found[(*place.path, key)] = Slot(place.value, key, value, is_plain, is_layer)
            elif len(place.path) <= _MOST_DEPTH:
                yield key, value

    for _ in walk(layers.items(), inside):
        pass
    return found


def new_slot(layers: Mapping[str, Any], place: Path) -> Slot | None:
    """For what the run added to an object that `build` makes too. None if it makes none."""
    holder = layers.get(place[0])
    for depth, key in enumerate(place[1:-1]):
        holder = dict(_held(holder) if depth else holdings.attributes(holder).items()).get(key)
    takes_it = isinstance(holder, MutableMapping) or hasattr(holder, "__dict__")
    is_item = len(place) > 2 and isinstance(holder, MutableSequence)
    return (
        Slot(holder, place[-1], None, True, len(place) == 2) if takes_it and not is_item else None
    )


def path_of(model: Path, place: Path) -> Path:
    return (*model, "attributes", *place)


def is_object(value: Any) -> bool:
    return not isinstance(values.open_quietly(value), Array | None)


def lost(model: Path, place: Path, kind: str, verb: str) -> str:
    name = ".".join(map(str, place)).lstrip(".")
    return cannot_keep(f"The attribute `{name}` of {trees.describe('session', model)}", kind, verb)


def digest(value: Any) -> int:
    return xxhash.xxh3_64_intdigest(ascii(value).encode())


def structure(model: Parts) -> tuple[Counter[str], Counter[str]]:
    """What no checkpoint holds: its layers and their attributes, and the user's code on them."""
    parts, functions = Counter[str](), Counter[str]()
    for layer in model.layers().values():
        kind = values.type_name(layer)
        parts[f"a {kind} layer"] += 1
        for name, value in holdings.attributes(layer).items():
            if _is_plain(value) and value is not None and user_file_of(type(layer)):
                parts[f"the attribute `{name}` of a {kind}"] += not name.startswith("_")
            # torch keeps hooks in dicts.
            for held in value.values() if isinstance(value, dict) else [value]:
                function = held.func if isinstance(held, functools.partial) else held
                if inspect.isroutine(function) and _is_chosen_by_user(function, layer, name):
                    functions[f"{function.__name__} in `{name}` of a {kind}"] += 1
    return parts, functions


def _is_chosen_by_user(function: Any, layer: Any, name: str) -> bool:
    code = getattr(function, "__code__", None)
    is_users = code is not None and is_user_file(code.co_filename)
    return is_users or name in _assigned_by(type(layer), users_only=True)  # type: ignore[arg-type]


def is_restored(path: Path, slot: Slot) -> bool:
    """Is this plain value put back if it has changed? A framework's bookkeeping is not."""
    if len(path) > 2:
        return _is_followed(slot.holder)
    name, kind = slot.key, type(slot.holder)
    if name.startswith("_") and name not in _assigned_by(kind, users_only=True):  # type: ignore[arg-type]
        return False
    if type(slot.value) is int or isinstance(slot.value, float):
        return True
    return name not in _assigned_by_framework(kind, settings=not _is_plain(slot.value))  # type: ignore[arg-type]


def _is_plain(value: Any) -> bool:
    return isinstance(value, values.SCALARS)


def _own_attributes(layer: Any) -> Pairs:
    """A private name that only the framework's classes assign is its bookkeeping."""
    names = _assigned_by(type(layer))  # type: ignore[arg-type]
    return [
        (name, value)
        for name, value in holdings.attributes(layer).items()
        if not name.startswith("_") or name in names or values.open_generator(value)
    ]


def _is_frameworks(kind: type) -> bool:
    return kind.__module__.partition(".")[0] in _backends.known()


@functools.lru_cache(maxsize=1024)
def _assigned_by(kind: type, users_only: bool = False) -> frozenset[str]:
    bases = [base for base in kind.__mro__ if not _is_frameworks(base)]
    return _assigned(*filter(user_file_of, bases)) if users_only else _assigned(*bases)


@functools.lru_cache(maxsize=1024)
def _assigned_by_framework(kind: type, settings: bool) -> frozenset[str]:
    """Without `settings` it leaves out what only a constructor assigns, such as a layer's mode."""
    return _assigned(*filter(_is_frameworks, kind.__mro__), settings=settings) - _assigned_by(kind)


@functools.lru_cache(maxsize=1024)
def _assigned(*kinds: type, settings: bool = True) -> frozenset[str]:
    """The names of the attributes that these classes' methods assign."""
    if len(kinds) != 1:
        return frozenset().union(*(_assigned(kind, settings=settings) for kind in kinds))
    named = vars(kinds[0]).items()
    members = (x for name, x in named if inspect.isfunction(x) and (settings or name != "__init__"))
    codes = (getattr(inspect.unwrap(member), "__code__", member.__code__) for member in members)
    instructions = itertools.chain.from_iterable(map(dis.get_instructions, codes))
    return frozenset(each.argval for each in instructions if each.opname == "STORE_ATTR")


def _is_followed(holder: Any) -> bool:
    """In another library's object only arrays and generators count, not what else it refers to."""
    return bool(
        isinstance(holder, types.SimpleNamespace)
        or containers.open_container(holder)
        or user_file_of(type(holder))
    )


def _held(value: Any) -> Pairs:
    if (node := containers.open_container(value)) is not None:
        keys = node.keys if isinstance(value, Mapping) else containers.field_names(node)
        return zip(keys, node.children, strict=True)
    kind = type(value)
    is_standard = kind.__module__.partition(".")[0] in sys.stdlib_module_names
    is_closed = is_standard or _is_frameworks(kind) or holdings.declared(kind) is not None
    if isinstance(value, type) or values.is_function(value):
        return ()
    return holdings.attributes(value).items() if _is_followed(value) or not is_closed else ()


def _is_state(value: Any) -> bool:
    """A generator, a variable, a model, or an iterator or array that cannot be saved."""
    if isinstance(value, Iterator) and not isinstance(value, io.IOBase):
        return True
    if isinstance(value, types.SimpleNamespace):
        return False
    try:
        return not isinstance(values.open_value(value), Code | None)
    except UsageError:
        return True


def _leaves(value: Any, levels: int) -> list[Any] | None:
    """None unless this is data: plain values, and arrays that are no variables, in containers."""
    if _is_plain(value):
        return [value]
    if (opened := values.open_quietly(value)) is not None:
        return [value] if isinstance(opened, Array) and not opened.handles else None
    if isinstance(value, set | frozenset):
        children: Any = value
    elif levels and (node := containers.open_container(value)) is not None:
        children = node.children
    else:
        return None
    found: list[Any] = []
    for child in children:
        if (leaves := _leaves(child, levels - 1)) is None:
            return None
        found += leaves
    return found
