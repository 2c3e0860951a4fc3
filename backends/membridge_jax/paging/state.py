"""The user's arrays that wait in the slower tier between calls.

An array stays the same object, and only its buffer is replaced. On a CPU the new buffer is a mapped
file, which any code can read. On a device it is pinned host memory, which the pager fetches from.
An array never changes, so its copy stays clean. The buffer of a `jax.Ref` is the exception: it has
a copy only while it lies there, which its address shows.
"""

import math
import weakref
from collections.abc import Callable, Iterable
from typing import Any

import jax

from membridge.backend import Entry, PagingContext, State, Tiers, compiled_policy
from membridge_jax.paging import pages
from membridge_jax.paging.devices import placed, pool_of
from membridge_jax.private import paging as private

STATE = State()
_pinned_shardings: dict[int, Any] = {}
"""For each array that waits in pinned memory, by the id of its sharding: the one that it had."""


class Array(Entry):
    copy: pages.Copy | None = None
    copy_address = 0
    """Where its first shard was when it got the copy."""

    def __init__(self, array: Any, resident: bool) -> None:
        devices = array.sharding.device_set
        size = math.prod(array.sharding.shard_shape(array.shape)) * array.dtype.itemsize
        pool = pool_of(min(devices, key=lambda device: device.id))
        super().__init__(STATE.store(pool), id(array), size * (pool != "host" or len(devices)))
        self.array = weakref.ref(array)
        self._finalizer = weakref.finalize(array, self.forget)
        self._finalizer.atexit = False
        self._sharding: Any = None
        self.store.add(self, self.size * resident)

    def forget(self) -> None:
        self._finalizer.detach()
        self.store.remove(self)
        self.has_moved(None, None)

    def has_moved(self, array: Any, copy: pages.Copy | None) -> None:
        self.copy, self.copy_address = copy, 0 if copy is None else private.address(array)
        _pinned_shardings.pop(id(self._sharding), None)
        if copy is not None and array.sharding.memory_kind == pages.PINNED:
            self._sharding = array.sharding
            _pinned_shardings[id(self._sharding)] = copy.kind.sharding

    def evict(self, tiers: Tiers) -> bool:
        if (array := self.array()) is None or _entry(array) is not self:
            return False
        if not can_move(array, tiers):
            return False
        try:
            array.block_until_ready()
        except RuntimeError:  # The call that was to make it has failed, or a thread has donated it.
            return False
        put_away(array, self.copy or pages.copy(array, tiers, pages.is_on_device(array.sharding)))
        return True

    def sweep(self) -> None:
        if (copy := self.copy) is not None:
            copy.drop()


def _entry(array: Any) -> Array | None:
    if array is None or not isinstance(entry := STATE.find(id(array)), Array):
        return None
    if array.is_deleted() or (
        entry.copy is not None and entry.copy_address != private.address(array)
    ):
        entry.forget()
        return None
    return entry


def entries(arguments: Iterable[Any]) -> list[Array]:
    """Those that the arguments of a call have."""
    found = (_entry(private.value_of(x)) for x in arguments) if STATE.is_used else ()
    return list(dict.fromkeys(filter(None, found)))


def survey(tiers: Tiers) -> None:
    """Give an entry to each array that could leave memory, the oldest first."""
    with STATE.lock:
        for entry in STATE.entries():
            _entry(entry.array())  # type: ignore[attr-defined]
        for array in private.whole_arrays(lambda x: tiers.can_map(x.nbytes)):
            if STATE.find(id(array)) is None and can_move(array, tiers):
                Array(array, resident=True)


def can_move(array: Any, tiers: Tiers) -> bool:
    """Whether it can go to the slower tier in place."""
    if not isinstance(array, private.ArrayImpl) or not array.is_fully_addressable:
        return False
    sharding, device = array.sharding, next(iter(array.sharding.device_set))
    return (
        sharding.memory_kind == device.default_memory().kind
        and pages.can_lie(sharding.shard_shape(array.shape), array.dtype, tiers)
        and _moves_in_place(sharding)
    )


def _moves_in_place(sharding: Any) -> bool:
    return not pages.is_on_device(sharding) or private.can_change_memory_kind()


def copy_of(array: Any) -> pages.Copy | None:
    return entry.copy if (entry := _entry(array)) else None


def is_away(array: Any) -> bool:
    return (entry := _entry(array)) is not None and not entry.resident


def waiting(copy: Any) -> Any:
    """A new array that lies in the slower tier."""
    array = (copy := copy.usable()).lying()
    with STATE.lock:
        Array(array, resident=False).has_moved(array, copy)
    return array


def put_away(array: Any, copy: Any) -> None:
    """Free the memory of an array that `can_move`."""
    with STATE.lock:
        entry = _entry(array) or Array(array, resident=True)
        private.replace(array, (copy := copy.usable()).lying())
        entry.has_moved(array, copy)
        entry.store.set_resident(entry, 0)


def in_memory(array: Any) -> Any:
    """The array itself, or what is fetched for one use if it is away."""
    entry = _entry(array)
    return entry.copy() if entry and entry.copy and not entry.resident else array


def bring_back(argument: Any, fetched: Any = None, stays_clean: bool = True) -> Any:
    """An argument in memory, in place if JAX allows that. `fetched` saves fetching it again.

    It keeps its copy only if it `stays_clean`, which an array inside a `jax.Ref` does not.
    """
    array = private.value_of(argument)
    with STATE.lock:
        if (entry := _entry(array)) is None or entry.resident or entry.copy is None:
            return argument
        fetched = entry.copy() if fetched is None else fetched
        if not _moves_in_place(array.sharding):
            return fetched
        private.replace(array, fetched)
        entry.has_moved(array, entry.copy if stays_clean and array is argument else None)
        entry.store.set_resident(entry, entry.size)
    return argument


def bring_all_back(context: PagingContext) -> None:
    """Code outside the pager cannot use pinned arrays beside others, so they return if they fit."""
    for pool in {entry.store.pool for entry in STATE.entries()}:
        away = [e for e in STATE.entries() if e.store.pool == pool and not e.resident]
        budget = compiled_policy.budget(context, pool, context.free(pool) or 0)
        if sum(entry.size for entry in away) <= budget and private.can_change_memory_kind():
            for entry in away:
                bring_back(entry.array(), stays_clean=False)  # type: ignore[attr-defined]


def as_in_memory(argument: Any) -> Any:
    """What stands for an argument while its program is compiled."""
    if id(getattr(argument, "sharding", None)) not in _pinned_shardings:
        return argument
    if (copy := copy_of(argument)) is None:
        return argument
    aval, sharding, committed = copy.kind
    sharding = sharding if committed else None
    return jax.ShapeDtypeStruct(aval.shape, aval.dtype, sharding=sharding, weak_type=aval.weak_type)


def any_pinned() -> bool:
    return bool(_pinned_shardings)


def _type(original: Callable[..., Any], aval: Any, sharding: Any, *more: Any, **kw: Any) -> Any:
    if id(sharding) in _pinned_shardings and aval.memory_space == jax.memory.Space.Device:
        sharding = _pinned_shardings.get(id(sharding), sharding)
    return original(aval, sharding, *more, **kw)


SAME_TYPES = private.patch_types(_type)
"""In this block an array in pinned memory keeps its type, so no function is traced again for it."""


def assign(array: Any, new: Any) -> None:
    """Give the array inside a `jax.Ref` a new value, which may be in either tier."""
    with STATE.lock:
        if (entry := _entry(array)) is not None:
            entry.forget()
        kind = pages.Kind(jax.typeof(array), array.sharding, array.committed)
        copy = copy_of(new) if is_away(new) else None
        if copy is not None and copy.kind == kind and _moves_in_place(kind.sharding):
            put_away(array, copy)
        elif pages.Kind.of(new := in_memory(new)) == kind or private.can_change_memory_kind():
            private.replace(array, new)
        else:
            private.replace(array, kind.assemble(private.shards(placed(new, kind.sharding))))
