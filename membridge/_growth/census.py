"""A bounded count of the tensors, autograd nodes and plain objects that each variable holds."""

import functools
import itertools
import re
import sys
import types
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Hashable
from types import FrameType
from typing import Any

from membridge._arrays.values import is_numpys
from membridge._callers import class_space, is_user_file, user_file_of
from membridge._growth import objects, variables
from membridge._growth.measures import Cache, Census, Holder, Measure, Trait
from membridge._growth.protocol import Graph, Held, Holdings, holdings
from membridge._growth.variables import Scope, Variable

MOST_NODES = 200_000
_MOST_OBJECTS = 30_000
_SAMPLE = 72  # A longer container is judged by half this many items from each of its ends.
_DEEPEST_NAME = 8
_MARKS_KEPT = 8
_TENSOR_OVERHEAD = 200
_CAPACITY = re.compile(r"(?i)_*(\w*capacity|max_?size|maxlen|(buffer|replay|memory|queue)_size)")
_BUFFER = re.compile(r"(?i)buf|replay|memory|queue|pool|cache|bank|window")
_TEXTS = frozenset({str, bytes, bytearray})
_SIZED = _TEXTS | {int, float, list, tuple, set, deque, dict, OrderedDict, defaultdict}
_LONG_TEXT = _LEAST_PLAIN = 2000
_OBJECT_BYTES, _SCALAR_BYTES, _SMALL_VIEW = 100, 16, 64
_TRAITS: dict[type, Trait] = {types.TracebackType: "error", itertools.cycle: "cycle"}


class _Tally:
    """The running count for one path."""

    def __init__(self, parent: "_Tally | None", holder: Holder, owner: type | None) -> None:
        self.parent, self.holder, self.owner = parent, holder, owner
        self.bounded = self.whole = False
        self.tensors = self.bytes = self.elements = self.nodes = self.chain = self.items = 0.0
        self.traits: set[Trait] = {"error"} if parent and "error" in parent.traits else set()
        self.item = ""
        self.parts = Counter[str]()
        self.cache: Cache | None = None
        self.storages: dict[Hashable, float] = {}
        self.graphs: list[tuple[Held, float, Holdings]] = []
        self.met: set[int] = set()

    def add(self, held: Held, backend: Holdings | None, weight: float) -> None:
        if held.elements > 1 or held.node is not None or held.bytes > _SCALAR_BYTES:
            self.tensors += weight
            self.elements += held.elements * weight
        if (
            held.storage not in self.storages
            and 0 < max(1, held.elements) * _SMALL_VIEW < held.bytes
        ):
            self.traits.add("view")
        # Memory that several items share is there once, however long the container is.
        share = held.bytes * (1 if held.storage in self.storages else weight)
        self.bytes += share - self.storages.get(held.storage, 0) + _TENSOR_OVERHEAD * weight
        self.storages[held.storage] = share
        if backend is not None:
            self.traits.add("weight" if held.is_weight else "tensor")
            if held.node is not None:
                self.graphs.append((held, weight, backend))

    def add_plain(self, things: list[Any], weight: float) -> None:
        # Another class's `__sizeof__` may be the user's code.
        new = {id(thing): thing for thing in things if id(thing) not in self.met}
        self.met.update(new)
        sizes = (sys.getsizeof(x) if type(x) in _SIZED else _OBJECT_BYTES for x in new.values())
        self.bytes += sum(sizes) * weight


def take(frame: FrameType | None, earlier: Census | None, quiet: bool = True) -> Census:
    """Count from the user's globals and the locals of this stack. The result holds no tensor.

    `quiet` says that training stands still, since its own thread is counting.
    """
    walk = _Walk(quiet)
    walk.visit(variables.of_stacks([frame]))
    walk.visit(variables.lent_objects(frame))
    is_whole = walk.visits_left > 0
    walk.visits_left = _MOST_OBJECTS // 6
    walk.visit(variables.of_libraries(frame))
    marks = _count_graphs(walk.tallies, {} if earlier is None else earlier.marks, quiet)
    total = sum(tally.bytes for tally in walk.tallies)
    buffers = [(t.bytes, "".join(t.holder.path)) for t in walk.tallies if t.bounded]
    largest = max((each for each in buffers if each[0] > total / 10), default=(0, None))[1]
    return Census(_sum_up(walk.tallies), marks, total, largest, is_whole)


def weigh(things: list[Any]) -> float:
    """The bytes that these keep alive."""
    walk = _Walk(quiet=False)
    walk.visit([(Scope(""), "", things)])
    _count_graphs(walk.tallies, {}, quiet=False)
    return sum(tally.bytes for tally in walk.tallies)


class _Walk:
    """Breadth first, so that what several variables share goes to the shortest path."""

    def __init__(self, quiet: bool) -> None:
        self._quiet = quiet
        self.tallies: list[_Tally] = []
        self.visits_left = _MOST_OBJECTS
        self._queue: deque[tuple[Any, _Tally, float, int, str]] = deque()
        self._seen: dict[int, Any] = {}
        self._backends = holdings()
        self._kinds: dict[type, tuple[Holdings | None, objects.Opener | None] | None] = {}

    def visit(self, roots: list[Variable]) -> None:
        sizes = (v for _, name, v in roots if type(v) is int and _CAPACITY.fullmatch(name))
        capacity = max(sizes, default=0)
        for scope, name, value in roots:
            if self._is_counted(value):
                tally = self._tally(None, Holder(scope, (name,)), None)
                bound = capacity if _BUFFER.search(name) else 0
                self._queue.append((value, tally, 1.0, bound, ""))
        while self._queue and self.visits_left:
            self.visits_left -= 1
            try:
                self._visit(*self._queue.popleft())
            except MemoryError:
                raise
            except Exception:
                continue  # A lazy parameter, or a container that another thread is changing.
        self._queue.clear()

    def _is_counted(self, thing: Any) -> bool:
        kind = type(thing)
        return len(thing) >= _LONG_TEXT if kind in _TEXTS else self._kind(kind) is not None

    def _tally(self, parent: _Tally | None, holder: Holder, owner: type | None) -> _Tally:
        self.tallies.append(_Tally(parent, holder, owner))
        return self.tallies[-1]

    def _kind(self, kind: type) -> tuple[Holdings | None, objects.Opener | None] | None:
        """The backend of a tensor or the opener of a container. None for what is neither."""
        if kind not in self._kinds:
            backend = next((each for each in self._backends if each.is_tensor(kind)), None)
            if backend is not None or is_numpys(kind, "ndarray"):
                self._kinds[kind] = (backend, None)
            else:
                opaque = any(each.is_opaque(kind) for each in self._backends)
                opener = None if opaque else objects.opener(kind)
                self._kinds[kind] = None if opener is None else (None, opener)
        return self._kinds[kind]

    def _visit(self, thing: Any, tally: _Tally, weight: float, capacity: int, part: str) -> None:
        """`part` is the attribute of one of the user's objects that has led here."""
        if type(thing) in _TEXTS:
            tally.add_plain([thing], weight)
            tally.items = tally.items or len(thing)
            return
        backend, opener = self._kinds[type(thing)] or (None, None)
        if opener is None:
            before = tally.bytes
            self._count_tensor(thing, backend, tally, weight)
            tally.parts[part] += round(tally.bytes - before)
        elif id(thing) not in self._seen:
            self._seen[id(thing)] = thing
            self._open(thing, opener(thing, _SAMPLE), tally, weight, capacity, part)

    def _open(
        self,
        thing: Any,
        opened: objects.Opened,
        tally: _Tally,
        weight: float,
        capacity: int,
        part: str,
    ) -> None:
        children, kind = list(opened.children), type(thing)
        if _is_bounded(thing, opened.length, capacity):
            tally = self._tally(None, tally.holder, None)
            tally.bounded = True
        elif opened.length > objects.NAMED_ITEMS or kind is objects.LRU_CACHE:
            # Within a long container there is no telling one item's parts from another's.
            _describe(tally, thing, opened.length, children)
            tally.whole = True
        if _is_metric(kind):  # type: ignore[arg-type]
            tally.whole = True
            tally.traits.add("metric")
        if kind in _TRAITS:
            tally.traits.add(_TRAITS[kind])
        capacity = capacity if opened.length else _capacity(children)
        counted = [child for child in children if self._is_counted(child[1])]
        is_long = opened.length > _SAMPLE
        if tally.whole or tally.bounded:
            tally.add_plain([thing], weight)
            leaves = [child for _, child in children if not self._is_counted(child)]
            tally.add_plain(leaves, weight * _scale(opened.length, leaves) if is_long else weight)
        weight *= _scale(opened.length, [child for _, child in counted]) if is_long else 1
        scope, path = tally.holder
        named = len(path) < _DEEPEST_NAME and not tally.whole and not tally.bounded
        is_users = tally.whole and user_file_of(kind) is not None
        for name, child in counted:
            own = tally
            if name and named:
                holder = Holder(scope, (*path, name))
                if (file := user_file_of(type(child))) and _is_private("".join(path) + name, kind):
                    # Nobody knows their model by the path through a trainer's private attributes.
                    holder = Holder(Scope(file, 0), (f"{type(child).__name__}(...)",))
                own = self._tally(tally if holder.path[1:] else None, holder, kind)
            inner = f"{kind.__name__}{name}" if is_users and name else part
            self._queue.append((child, own, weight, capacity, inner))

    def _count_tensor(
        self, tensor: Any, backend: Holdings | None, tally: _Tally, weight: float
    ) -> None:
        if id(tensor) not in tally.met:
            tally.met.add(id(tensor))
            held = measure_numpy(tensor) if backend is None else backend.measure(tensor)
            if held is not None:
                tally.add(held, backend, weight)
                # Reading a gradient while the training thread frees it crashes the process.
                read = getattr(backend, "gradient_with_a_graph", None) if self._quiet else None
                if read is not None and (gradient := read(tensor)) is not None:
                    tally.traits.add("gradient")
                    self._count_tensor(gradient, backend, tally, weight)


def measure_numpy(array: Any) -> Held | None:
    owner = array.base if type(array.base) is sys.modules["numpy"].ndarray else array
    storage: Hashable = id(owner)
    size = owner.nbytes
    for backend in holdings() if owner.base is not None else ():
        if backend.is_tensor(type(owner.base)) and (tensor := backend.measure(owner.base)):
            storage, size = tensor.storage, tensor.bytes
    if size <= owner.itemsize or is_numpys(type(array), "memmap"):
        return None  # It is as good as a plain number, or lies on disk.
    return Held(storage, size, array.size if array.ndim else 0)


@functools.lru_cache(maxsize=1024)
def _is_metric(kind: type) -> bool:
    bases = [class_space(base) for base in kind.__mro__]
    return all(any(name in space for space in bases) for name in ("update", "compute", "reset"))


def _is_private(path: str, owner: type) -> bool:
    return "._" in path and user_file_of(owner) is None and "_hooks" not in path


def _scale(length: int, sample: list[Any]) -> float:
    # One object that is listed many times costs nothing more.
    return length / _SAMPLE if len(set(map(id, sample))) > _SAMPLE // 10 else 1


def _describe(tally: _Tally, thing: Any, length: int, children: list[objects.Child]) -> None:
    if type(thing) is objects.LRU_CACHE and not tally.whole:
        code = getattr(thing.__wrapped__, "__code__", None)
        is_the_users = code is not None and is_user_file(code.co_filename)
        location = f"{code.co_filename}:{code.co_firstlineno}" if code and is_the_users else None
        tally.cache = Cache(location, length, thing.cache_info().maxsize)
    if length > tally.items and children:
        kind = type(children[-1][1])
        tally.items, tally.item = length, kind.__name__
        if kind in (types.FunctionType, types.MethodType) and not tally.cache:
            tally.traits.add("function")


def _is_bounded(thing: Any, length: int, capacity: int) -> bool:
    if issubclass(type(thing), deque) and thing.maxlen is not None:
        return True
    is_record = issubclass(type(thing), dict | tuple) and length <= objects.NAMED_ITEMS
    return 0 < length <= capacity and not is_record


def _capacity(children: list[objects.Child]) -> int:
    sizes = (size for name, size in children if type(size) is int and _CAPACITY.fullmatch(name[1:]))
    return max(sizes, default=0)


def _count_graphs(
    tallies: list[_Tally], earlier: dict[tuple[int, int], Holder], quiet: bool
) -> dict[tuple[int, int], Holder]:
    """Share the autograd nodes out, oldest tensor first, and return the marks for next time."""
    holding = [tally for tally in tallies if tally.graphs]
    for tally in holding:
        tally.graphs.sort(key=lambda entry: entry[0].mark)
    holding.sort(key=lambda tally: tally.graphs[-1][0].mark)
    by_holder = {tally.holder: tally for tally in holding}
    seen: set[Any] = set()
    marks: dict[tuple[int, int], Holder] = {}
    for tally in holding:
        _, weight, backend = tally.graphs[-1]
        nodes = [held.node for held, _, _ in tally.graphs]
        newest, rest = (
            backend.walk_graph(part, seen, set(earlier), MOST_NODES - len(seen), quiet)
            for part in (nodes[-1:], nodes[:-1])
        )
        # An old item of a list reaches what other variables had in its own step. That is no chain.
        reached = newest.marks | {mark for mark in rest.marks if earlier[mark] == tally.holder}
        graph = Graph(newest.nodes + rest.nodes, newest.bytes + rest.bytes, reached)
        # A loss reaches the whole chain of a recurrent state, but only the state carries it on.
        carriers = [
            by_holder[h] for mark in sorted(graph.marks) if (h := earlier[mark]) in by_holder
        ]
        keeper = tally if tally in carriers or not carriers else carriers[0]
        keeper.nodes += graph.nodes * weight
        keeper.bytes += graph.bytes * weight
        if carriers and not keeper.bounded:
            keeper.chain += MOST_NODES if len(seen) >= MOST_NODES else graph.nodes
        for held, _, _ in tally.graphs[-_MARKS_KEPT:]:
            marks.setdefault(held.mark, tally.holder)
    return marks


def _sum_up(tallies: list[_Tally]) -> dict[Holder, Measure]:
    measures = {}
    for tally in reversed(tallies):
        if (tally.tensors or tally.bytes >= _LEAST_PLAIN) and not tally.bounded:
            measures[tally.holder] = Measure(
                *(tally.tensors, tally.bytes, tally.elements, tally.nodes, tally.chain),
                tally.items,
                frozenset(tally.traits),
                None if tally.owner is None else user_file_of(tally.owner),
                tally.item,
                tally.cache,
                tally.graphs[-1][0].mark if tally.graphs else None,
                tuple(x for x, size in tally.parts.most_common(2) if x and size > tally.bytes / 10),
            )
            if (parent := tally.parent) is not None:
                parent.tensors += tally.tensors
                parent.bytes += tally.bytes
                parent.elements += tally.elements
                parent.nodes += tally.nodes
                parent.chain += tally.chain
                parent.traits |= tally.traits - {"view", "function", "metric"}
    return measures
