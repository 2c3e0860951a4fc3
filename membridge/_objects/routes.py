"""The search for all that a function can reach: its arguments, `self`, closure and globals.

A search leaves a route to each find, as links from a holder to what it holds. Following the links
is far cheaper than searching. It notices a model that was replaced, and keeps no object alive.
"""

import builtins
import copy
import dis
import functools
import math
import operator
import threading
import types
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from membridge import _backends
from membridge._arrays.values import arrays_of, bytes_of
from membridge._callers import class_space, is_user_file, user_file_of
from membridge._objects import generators, holdings, snapshots, streams
from membridge._objects.holdings import INTO_OBJECTS, MISSING, SCALARS, Getter

FUNCTION, ARGUMENTS, GIVEN, OWNER = _ROOTS = range(4)
"""The roots of a search. `GIVEN` is `state=`, and `OWNER` is the trainer whose method runs."""

Path = tuple[Any, ...]
LARGEST_COPIED = 4_000_000

_MOST_OBJECTS, _MOST_INSIDE, _MOST_DEPTH = 5000, 20_000, 24
_LONGEST_COPIED = 100_000
# Every call copies the user's nearest holders, and watches the nearest small arrays.
_MOST_NEAR, _LONGEST_NEAR, _LARGEST_NEAR = 128, 1024, 16_384
_LOCKS = (type(threading.Lock()), type(threading.RLock()), threading.Condition, threading.Thread)


class Link(NamedTuple):
    holder: int
    get: Getter
    key: Any
    kind: type
    own: bool = True
    """False for a framework's private bookkeeping."""
    in_state: bool = False
    """It lies inside a model, an optimizer or their like."""
    near: bool = True
    """The user's own code holds it, so it may well change on any call."""


@dataclass
class Finds:
    """The places of what a search has found, by kind."""

    state: list[int] = field(default_factory=list)
    values: list[int] = field(default_factory=list)
    """Arrays outside the state that the function might rebind or donate."""
    holders: list[int] = field(default_factory=list)
    """Containers, attribute tables, cells and the user's classes."""
    arrays: list[int] = field(default_factory=list)
    """Arrays that can change in place, other than weights."""
    generators: list[int] = field(default_factory=list)
    streams: list[int] = field(default_factory=list)


class _Stretch(NamedTuple):
    """Links whose holders all come before the first of them, so one loop of C's follows them."""

    getters: list[Getter]
    holders: list[int]
    keys: list[Any]
    kinds: list[type]


@dataclass(slots=True)
class Found:
    """What the routes lead to at one moment."""

    routes: "Routes"
    objects: list[Any]
    """Everything on the way, by its place. None where a link that is not essential has gone."""
    state: list[Any]
    values: Sequence[Any]

    def pick(self, places: list[int]) -> list[tuple[int, Any]]:
        objects = self.objects
        return [(place, objects[place]) for place in places if objects[place] is not None]

    def name(self, place: int) -> str:
        """A place as the user would write it: `self.outputs['loss']`."""
        text, links = "", self.routes.links
        for step in self.routes.ancestry(place):
            holder, get, key, *_ = links[step]
            if self.objects[step] is self.objects[OWNER]:
                break
            if holder == ARGUMENTS or links[holder].kind is types.FunctionType:
                return text.removeprefix(".") if str(key).startswith("__") else f"{key}{text}"
            if get in INTO_OBJECTS[1:] or links[holder].get is INTO_OBJECTS[0]:
                text = f".{key}{text}"
            elif not str(key).startswith("__"):
                text = f"[{key!r}]{text}"
        return f"{'state' if self.objects[OWNER] is None else 'self'}{text}"


class Routes:
    _changing: tuple[set[Path] | None, set[int]]
    """The last question put to `among`, and its answer."""

    def __init__(
        self, roots: Sequence[Any], opaque: tuple[type, ...] = (), whole_models: bool = False
    ) -> None:
        """Instances of the `opaque` classes are not looked into.

        With `whole_models`, every holder inside a model is found, whatever that costs.
        """
        search = _Search(roots, opaque, whole_models)
        self.links, self.finds, self.names = search.links, search.finds, frozenset(search.names)
        """`names` are the globals and attributes that the user's functions mention."""
        self.roots_with_state, self._near = search.roots_with_state, search.near
        self._long = search.long
        self._kinds = list(map(type, roots[ARGUMENTS].values()))
        self._keep(self.finds)

    def follow(self, roots: Sequence[Any]) -> Found | None:
        """None if the routes to the state are out of date."""
        if list(map(type, roots[ARGUMENTS].values())) != self._kinds:
            return None
        objects = [*roots]
        at = objects.__getitem__
        for getters, holders, keys, kinds in self._stretches:
            try:
                values = [*map(operator.call, getters, map(at, holders), keys)]
            except (*MISSING, TypeError):
                values = []
            if [*map(type, values)] == kinds:
                objects += values
            elif not self._follow_singly(objects, len(kinds)):
                return None
        state = list(map(at, self.finds.state))
        if len(state) > 1:  # Two places may have come to hold one object.
            state = list(dict(zip(map(id, state), state, strict=True)).values())
        return Found(self, objects, state, list(map(at, self.finds.values)))

    def _follow_singly(self, objects: list[Any], count: int) -> bool:
        """Add the next `count` objects, some of which have gone. False if the state needs one."""
        for place in range(len(objects), len(objects) + count):
            holder, get, key, kind, *_ = self.links[place]
            try:
                value = get(objects[holder], key)
            except (*MISSING, TypeError):
                value = None
            if type(value) is not kind and place in self._essential:
                return False
            objects.append(value if type(value) is kind else None)
        return True

    def among(self, changing: set[Path]) -> set[int]:
        """The places of the holders and arrays that have these paths."""
        if self._changing[0] is not changing:
            places = self.finds.holders + self.finds.arrays if changing else ()
            self._changing = changing, {x for x in places if self.path(x) in changing}
        return self._changing[1]

    def narrowed(self, changing: set[Path]) -> "Routes":
        """The routes without those holders and arrays that are far off and never seen to change."""
        narrow, finds = copy.copy(self), copy.copy(self.finds)
        for kind in ("holders", "arrays"):
            places = getattr(finds, kind)
            near = [place for place in places if place in self._near][:_MOST_NEAR]
            setattr(finds, kind, sorted({*near, *self.among(changing).intersection(places)}))
        # A long list is too costly to copy on every call, but its length shows that it has changed.
        finds.streams = [*finds.streams, *sorted(self._long - {*finds.holders})[:_MOST_NEAR]]
        narrow._keep(finds)
        return narrow

    def ancestry(self, place: int) -> Iterator[int]:
        while place >= len(_ROOTS):
            yield place
            place = self.links[place].holder

    def path(self, place: int) -> Path:
        """The root and the keys that lead to a place. A later search gives the same path."""
        steps = [self.links[step] for step in self.ancestry(place)]
        return (steps[-1].holder if steps else place, *(link.key for link in reversed(steps)))

    def _keep(self, finds: Finds) -> None:
        """Drop the links that lead to none of `finds`, and renumber the rest."""
        essential, used = self._ancestors(finds.state + finds.values), set[int]()
        for places in vars(finds).values():
            used |= self._ancestors(places)
        kept = sorted(used)
        number = {old: new for new, old in enumerate([*_ROOTS, *kept])}
        links = [self.links[x]._replace(holder=number[self.links[x].holder]) for x in kept]
        self._essential = {number[place] for place in essential}
        self._changing = None, set()
        self.links = self.links[: len(_ROOTS)] + links
        self.finds = Finds(*([number[x] for x in places] for places in vars(finds).values()))
        self._near = {number[place] for place in self._near if place in number}
        self._long = {number[place] for place in self._long if place in number}
        self._stretches, start = list[_Stretch](), 0
        for place, (holder, get, key, kind, *_) in enumerate(links, len(_ROOTS)):
            if holder >= start:
                self._stretches.append(_Stretch([], [], [], []))
                start = place
            quick = holdings.quickest(get, self.links[holder].kind)
            columns: Sequence[list[Any]] = self._stretches[-1]
            for column, item in zip(columns, (quick, holder, key, kind), strict=True):
                column.append(item)

    def _ancestors(self, places: list[int]) -> set[int]:
        found = set[int]()
        for place in places:
            while place >= len(_ROOTS) and place not in found:
                found.add(place)
                place = self.links[place].holder
        return found


class _Search:
    def __init__(self, roots: Sequence[Any], opaque: tuple[type, ...], whole_models: bool) -> None:
        self._backends, self._opaque, self._whole = _backends.parts("steps"), opaque, whole_models
        self._objects, self._depths = list(roots), [0] * len(roots)
        self.links = [Link(-1, getattr, "", type(x), True, x is roots[OWNER]) for x in roots]
        self.finds, self.near, self.roots_with_state = Finds(), set[int](), set[int]()
        self._tables, self.long = set[int](), set[int]()
        self._seen = {id(vars(builtins))}  # Every module holds these, and a guard patches `open`.
        self.names, self._further = set[str](), 0
        self._has_given = roots[GIVEN] is not None
        self._ways: dict[type, list[tuple[Getter, Any]]] = {}
        # The insides of models go last, so that they do not use up the search.
        self._inside = deque([OWNER])
        # What was given goes first, so that it is not met on another route and passed over.
        for root in (GIVEN, ARGUMENTS, FUNCTION):
            self._run(root, deque([root]), _MOST_OBJECTS)
        self._run(OWNER, self._inside, math.inf if whole_models else _MOST_INSIDE)

    def _run(self, root: int, queue: deque[int], most: float) -> None:
        most += len(self._seen)
        while queue and len(self._seen) < most:
            place = queue.popleft()
            if id(value := self._objects[place]) in self._seen or isinstance(value, SCALARS):
                continue
            self._seen.add(id(value))
            role = role_of(value, self._backends)
            is_close = self._depths[place] < _MOST_DEPTH or (self._whole and root == OWNER)
            if self._sort(place, root, role) and is_close:
                (self._inside if role else queue).extend(self._open(place, role))

    def _sort(self, place: int, root: int, role: str | None) -> bool:
        """File the object under what it is. True if it may hold more."""
        value, link, finds = self._objects[place], self.links[place], self.finds
        is_array = arrays_of(value) is not None
        wanted = role == "helper" or (role and not self._has_given)
        if root != OWNER and (wanted or (root == GIVEN and (role or is_array))):
            finds.state.append(place)
            self.roots_with_state.add(root)
        elif is_array and not role:
            self._sort_array(place, root)
        if generator_saver(value, self._backends):
            finds.generators.append(place)
        elif not is_array and streams.is_stream(value):
            finds.streams += [place] * link.own
        else:
            is_variable = role and (hasattr(type(value), "shape") or hasattr(type(value), "value"))
            is_closed = isinstance(value, self._opaque) or holdings.declared(type(value)) == ()
            return not (is_array or is_variable or is_closed)
        return False

    def _sort_array(self, place: int, root: int) -> None:
        value, link, step = self._objects[place], self.links[place], place
        # An argument cannot be rebound for its caller, but an attribute of `self` can.
        while root == ARGUMENTS and self.links[step].get not in INTO_OBJECTS:
            if (step := self.links[step].holder) < len(_ROOTS):
                return
        self.finds.values += [place] * (root != OWNER)
        is_numpy = isinstance(value, np.ndarray)
        if streams.is_table(type(value)):
            self.finds.streams += [place] * link.own
        elif is_numpy or (link.own and (link.near or root != OWNER)):
            self.finds.arrays.append(place)
            # A framework counts the changes to a tensor, where numpy's array must be read.
            if link.near and (not is_numpy or bytes_of(value) <= _LARGEST_NEAR):
                self.near.add(place)

    def _open(self, place: int, role: str | None) -> Iterator[int]:
        value, link = self._objects[place], self.links[place]
        kind, inside = type(value), link.in_state or bool(role)
        if isinstance(value, threading.local) and not (
            link.near and (kind is threading.local or _is_users(kind))
        ):
            return  # A library keeps its open contexts there, and they close by themselves.
        ways: Any
        if isinstance(value, type):
            if not user_file_of(value):
                return
            ways = [(getattr, name) for name, x in class_space(value).items() if _is_data(name, x)]
        elif (ways := self._ways.get(kind)) is None:
            ways = holdings.ways_in(value, self._backends)
        own, near = link.own, link.near
        if ways and ways[0][0] is INTO_OBJECTS[0]:
            self._ways[kind], is_users = ways, _is_users(kind) or value is self._objects[OWNER]
            if not is_users and any(
                isinstance(x, _LOCKS) for x in holdings.instance_dict(value).values()
            ):
                return  # A library shares it between threads, and changes it in the background.
            ways = [*ways, (getattr, "__class__")]
            # A library's object is near only where the user's own code holds it, as an evaluator.
            own, near = role != "helper", is_users or (not inside and self._is_held(place))
        elif kind is types.FunctionType and is_user_file(value.__code__.co_filename):
            own = near = True
            self.names.update(holdings.names_in(value.__code__))
            ways = [*ways, (getattr, "__dict__")] if vars(value) else ways
            for get, key in _assigned_by(value.__code__):
                self._add_holder(self._link(place, get, key, get(value, key), True, inside, True))
        if snapshots.base_of(value) or isinstance(value, type) or holdings.slot_values(value):
            self._add_holder(place)
        owner = self.links[link.holder].kind if link.get is INTO_OBJECTS[0] else None
        if self._whole and inside and isinstance(value, list | tuple | dict):
            ways = [*ways, *holdings.further_ways(value, len(ways))]
        for get, key in ways:
            try:
                child = get(value, key)
            except MISSING:
                continue
            if not isinstance(child, SCALARS) and id(child) not in self._seen:
                is_own = own and (owner is None or not is_bookkeeping(owner, key))
                # A rate that is cut by hand in an optimizer's groups changes on few calls.
                is_near = (near and (is_own or key == "_modules")) or key == "param_groups"
                yield self._link(place, get, key, child, is_own, inside, is_near)
        if own and isinstance(value, list | tuple | dict) and len(value) > len(ways):
            self._add_further_holders(place, len(ways), inside)

    def _add_further_holders(self, place: int, known: int, inside: bool) -> None:
        """A list for each of a thousand classes is surveyed, though it is not searched."""
        value = self._objects[place]
        if self._further < _MOST_OBJECTS:
            for get, key in holdings.further_ways(value, known):
                self._further += 1
                if type(child := get(value, key)) in snapshots.CONTAINERS:
                    self._add_holder(self._link(place, get, key, child, True, inside, False))

    def _is_held(self, place: int) -> bool:
        while (place := self.links[place].holder) >= len(_ROOTS):
            if self.links[place].get is INTO_OBJECTS[0]:
                return _is_users(self.links[self.links[place].holder].kind)
        return True

    def _link(self, holder: int, get: Getter, key: Any, value: Any, *flags: bool) -> int:
        self.links.append(Link(holder, get, key, type(value), *flags))
        self._objects.append(value)
        self._depths.append(self._depths[holder] + 1)
        return len(self.links) - 1

    def _add_holder(self, place: int) -> None:
        value, link = self._objects[place], self.links[place]
        if place < len(_ROOTS) or id(value) in self._tables:
            return
        self._tables.add(id(value))
        size = base.__len__(value) if (base := snapshots.base_of(value)) else 1
        if size > _LONGEST_COPIED:
            self.finds.streams += [place] * link.own
        elif link.own or self._whole or (size and not self._holds_weights(value)):
            self.finds.holders.append(place)
            if link.near and link.own:
                (self.near if size <= _LONGEST_NEAR else self.long).add(place)

    def _holds_weights(self, holder: Any) -> bool:
        """A copy of a layer's table of weights would keep the old ones alive through an update."""
        held = snapshots.contents(holder)
        return any(
            role_of(x, self._backends) or bytes_of(x) > LARGEST_COPIED
            for x in (held.values() if isinstance(held, dict) else held)
            if arrays_of(x)
        )


def role_of(value: Any, backends: Sequence[Any]) -> str | None:
    for backend in backends:
        if role := backend.role(value):
            return role
    return "helper" if generators.is_generator(value) else None


def generator_saver(value: Any, backends: Sequence[Any]) -> Any:
    """What saves the state of `value`, if it is a random generator."""
    if generators.is_generator(value):
        return generators.save_generator
    tables = (getattr(backend, "GENERATORS", {}) for backend in backends)
    return next((table[type(value)] for table in tables if type(value) in table), None)


def is_bookkeeping(kind: type, name: Any) -> bool:
    """Is this a private attribute that only a framework's own base class uses?"""
    return isinstance(name, str) and name.startswith("_") and name not in _names_in(kind)


@functools.lru_cache(maxsize=1024)
def _names_in(kind: Any) -> frozenset[str]:
    bases = [x for x in kind.__mro__ if str(x.__module__).split(".")[0] not in _backends.known()]
    methods = (x for base in bases for x in class_space(base).values())
    codes = [x.__code__ for x in methods if type(x) is types.FunctionType]
    return frozenset(name for code in codes for name in holdings.names_in(code))


def _is_users(kind: type) -> bool:
    return kind is types.SimpleNamespace or user_file_of(kind) is not None


def _is_data(name: str, member: Any) -> bool:
    return not (name.startswith(("__", "_abc")) or hasattr(type(member), "__get__"))


def _cell_object(function: Any, name: str) -> Any:
    return function.__closure__[function.__code__.co_freevars.index(name)]


@functools.lru_cache(maxsize=4096)
def _assigned_by(code: types.CodeType) -> list[tuple[Getter, str]]:
    """The ways from a function to the cells and the globals that its code assigns to."""
    stores = _stores(code)
    ways: list[tuple[Getter, str]] = [(getattr, "__globals__")] * ("GLOBAL" in stores.values())
    return ways + [(_cell_object, name) for name in code.co_freevars if name in stores]


def _stores(code: types.CodeType) -> dict[str, str]:
    found = {
        each.argval: each.opname.partition("_")[2]
        for each in dis.get_instructions(code)
        if each.opname in ("STORE_GLOBAL", "STORE_DEREF", "DELETE_GLOBAL", "DELETE_DEREF")
    }
    for inner in code.co_consts:
        found |= _stores(inner) if isinstance(inner, types.CodeType) else {}
    return found
