"""Seeing each jitted call before it runs, and running it in segments if it would not fit.

`jit` dispatches a call that it has seen before from C++, out of our sight. The pager runs under a
cache key of its own, so each program comes through Python until the pager hands it to that fast
path. It does so for programs that need little of what is free, and takes a new key, which brings
them all back, when memory is no longer ample for them.
"""

import contextlib
import threading
import weakref
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any

import jax

from membridge.backend import PagingContext, format_size, is_oom, own_work
from membridge.backend import compiled_policy as policy
from membridge_jax import products
from membridge_jax.paging import state
from membridge_jax.paging.devices import Devices
from membridge_jax.paging.jitted import Jitted
from membridge_jax.paging.pieces import TooLarge
from membridge_jax.paging.program import CALLBACK, Run
from membridge_jax.paging.state import STATE
from membridge_jax.paging.steps import CannotOpen
from membridge_jax.private import paging as private
from membridge_jax.private.paging import Call, Result
from membridge_jax.reader.equations import nbytes

Headroom = policy.Headroom
_Need = tuple[int, list[str]]
"""Bytes, in each of these pools."""


class _Memory:
    """What one guard knows of the programs that its function calls."""

    def __init__(self) -> None:
        self.programs = weakref.WeakKeyDictionary[Any, dict[Hashable, Jitted]]()
        self.pools = frozenset[str]()
        self.reentered = False
        self.running: list[weakref.ref[Any]] = []
        """Results that have not been waited for."""
        self.take_new_key()

    def take_new_key(self) -> None:
        self.key, self.stale = object(), False
        self.unseen: dict[int, _Need] = {}
        """The programs that are on the fast path, except the small ones."""
        self.withheld = weakref.WeakSet[Jitted]()
        """Programs that were kept off the fast path. JAX will not ask again under this key."""


class _Current(threading.local):
    pager: "Pager | None" = None


_current = _Current()


def _intercept(call: Call) -> Result:
    return call.run() if _current.pager is None else _current.pager.call(call)


def _put(original: Callable[..., Any], aval: Any, sharding: Any, *more: Any, **kw: Any) -> Any:
    if _current.pager is not None and nbytes(aval) > policy.SMALL:
        _current.pager.before_transfer(aval, sharding)
    return original(aval, sharding, *more, **kw)


_TRANSFERS = private.patch_transfers(_put)
_JITTED = private.patch_calls(_intercept)
_COMPILED = private.patch_compiled_calls(_intercept, lambda: _current.pager is not None)


@contextlib.contextmanager
def _out_of_sight() -> Iterator[None]:
    pager, _current.pager = _current.pager, None
    key = private.fast_path_key.swap_local(None)
    try:
        yield
    finally:
        _current.pager = pager
        private.fast_path_key.set_local(key)


def expects_no_failure() -> bool:
    return _current.pager is not None and _current.pager.has_room_for_small_programs()


class Pager:
    def __init__(self, context: PagingContext) -> None:
        self._context, self._memory = context, context.remembered(_Memory)
        self._patches = [_JITTED, _COMPILED, _TRANSFERS][: 2 + context.in_place]

    def __enter__(self) -> None:
        memory = self._memory
        if memory.stale or (memory.unseen and self._headroom(memory.unseen) < Headroom.AMPLE):
            memory.take_new_key()
        self._outer = _current.pager, private.fast_path_key.swap_local(memory.key)
        _current.pager = self
        for patch in self._patches:
            patch.__enter__()
        self._hide_moves()

    def __exit__(self, *error: object) -> None:
        self._memory.reentered = True
        _current.pager, key = self._outer
        private.fast_path_key.set_local(key)
        for patch in self._patches:
            patch.__exit__()
        if _current.pager is None and state.any_pinned():
            state.bring_all_back(self._context)

    def _hide_moves(self) -> None:
        if state.any_pinned() and state.SAME_TYPES not in self._patches:
            state.SAME_TYPES.__enter__()
            self._patches.append(state.SAME_TYPES)

    def has_room_for_small_programs(self) -> bool:
        readings = list(map(self._context.free, self._memory.pools))
        return bool(readings) and all(
            policy.fits_small_programs(self._context, n) for n in readings
        )

    def _headroom(self, needs: dict[int, _Need]) -> Headroom:
        context, needed = self._context, sum(size for size, _ in needs.values())
        pools = {pool for _, pools in needs.values() for pool in pools}
        return min(
            policy.headroom(context, needed + policy.spare(context, pool), context.free(pool))
            for pool in pools
        )

    def before_transfer(self, aval: Any, sharding: Any) -> None:
        """An array is about to be copied to its devices, as when a checkpoint is loaded."""
        if (devices := Devices(list(sharding.device_set), False, ())).addressable:
            needed = devices.size(jax.ShapeDtypeStruct(aval.shape, aval.dtype, sharding=sharding))
            with _out_of_sight():
                self._make_room(devices, needed, (), is_divisible=False)

    def call(self, call: Call) -> Result:
        products.prepare(call.jaxpr)
        memory = self._memory
        typed = call.on(map(state.as_in_memory, call.arguments)) if state.any_pinned() else call
        known, signature = memory.programs.setdefault(call.jaxpr, {}), typed.signature()
        if (program := known.get(signature)) is None:
            program = known[signature] = Jitted(typed, self._context)
            memory.pools |= {*program.devices.pools}
        if not program.devices.addressable:  # Several hosts would all have to choose alike.
            return call.run()
        STATE.used(entries := state.entries(call.arguments))
        is_plain = program.is_compiled and all(entry.resident for entry in entries)
        if is_plain and program.estimate <= policy.SMALL:
            return call.run()
        own = {id(program): (program.estimate, program.devices.pools)}
        # Memory is read when the pager is entered. `protect` enters it once, for good.
        if is_plain and memory.reentered and self._headroom(memory.unseen | own) is Headroom.LAVISH:
            memory.stale |= program in memory.withheld
            memory.unseen = memory.unseen | own  # Another thread may be reading the old one.
            return call.run()
        memory.withheld.add(program)
        # A device has allocated for the work in flight, so its reading needs no wait.
        is_early = program.donates and not program.devices.on_host
        with _out_of_sight():
            enough = Headroom.COMFORTABLE if is_early else Headroom.AMPLE
            if is_plain and self._headroom(own) >= enough:
                return self._not_waiting(call)
            try:
                return self._carefully(call, typed, program)
            finally:
                self._hide_moves()

    def _not_waiting(self, call: Call) -> Result:
        result = call.dispatch()
        arrays = (x for x in result.outputs[:1] if isinstance(x, jax.Array))
        self._memory.running = list(map(weakref.ref, arrays))
        return result

    def _carefully(self, call: Call, typed: Call, program: Jitted) -> Result:
        context, devices = self._context, program.devices
        self._settle(call, program)
        free = self._make_room(devices, program.needs(call), call.arguments, program.is_divisible)
        if not program.is_compiled:
            program.compile_unless_short(typed, free)
            free = devices.free(context)
        if free is None:
            return _with_arguments_back(call).dispatch()
        room = policy.headroom(context, program.needs(call), free)
        program.was_short = room is Headroom.SHORT or not program.is_compiled
        if not program.was_short:
            call = _with_arguments_back(call)
            if program.donates and room >= Headroom.COMFORTABLE:
                return self._not_waiting(call)  # There would be nothing to do about a failure.
            try:
                return self._waiting(call, program, free)
            except Exception as error:
                if not is_oom(error) or not program.is_pure or _any_deleted(call.arguments):
                    raise
            context.count(recovered=1)
            self._settle(call, program)
        return self._when_short(call, typed, program)

    def _settle(self, call: Call, program: Jitted) -> None:
        """Wait for the work before this call, and for the memory that it gives back."""
        for array in [*(ref() for ref in self._memory.running), *call.arguments]:
            if isinstance(array, jax.Array) and not array.is_deleted():
                array.block_until_ready()
        STATE.sweep()
        # Once arrays have had to leave, a shortage is no passing one, and not worth waiting for.
        is_usual = program.was_short or STATE.is_used or not program.is_compiled
        program.devices.free_soon(self._context, 0 if is_usual else program.needs(call))

    def _make_room(
        self, devices: Devices, needed: int, arguments: Sequence[Any], is_divisible: bool
    ) -> int | None:
        """If less than `needed` is free, offload arrays that the call does not use."""
        context = self._context
        needed += policy.spare(context, devices.pools[0])
        if (free := devices.free(context)) is None or free >= needed or not context.may_page:
            return free
        state.survey(context.tiers)
        in_use = set(state.entries(arguments))
        wanted = policy.room_to_make(needed, free, STATE.idle(devices.pools, in_use), is_divisible)

        def has_room() -> bool:
            return (devices.free_soon(context, 0) or 0) >= wanted

        STATE.make_room(context, devices.pools, has_room, in_use)
        return devices.free_soon(context, 0)

    def _waiting(self, call: Call, program: Jitted, free: int) -> Result:
        if not program.is_pure:
            self._context.happened(CALLBACK)
        try:
            result = call.dispatch()
            jax.block_until_ready(result.outputs[:1])
        except Exception as error:
            if is_oom(error):
                program.failed(free)
            raise
        return result

    def _when_short(self, call: Call, typed: Call, program: Jitted) -> Result:
        """Try segments, then the same with every idle array offloaded, and last the whole."""
        context, devices = self._context, program.devices
        needed, free = program.needs(call), devices.free(context) or 0

        def announce(has_tiles: bool) -> None:
            if context.may_page or not has_tiles:  # Tiles go before slices, and paging does not.
                context.short(needed, free)

        run = Run(context, announce)
        if context.may_page or context.must_fit:
            context.short(needed, free)
        if program.is_divisible or not program.may_fit(free - program.copied(call)):
            for _ in range(2):
                if isinstance(outcome := self._in_segments(call, program, run, needed), Result):
                    return outcome
                announce(False)
                before = context.tally.offloaded
                free = self._make_room(devices, needed + free, call.arguments, False) or 0
                if run.irreversible or context.tally.offloaded == before:
                    break
            assert isinstance(outcome, TooLarge)
            program.compile(typed, None if program.cannot_open else free)
            # On the host a program can read its arguments where they lie.
            room = free - program.copied(call) * (program.donates or not devices.on_host)
            if run.irreversible or not program.may_fit(room):
                context.too_large(outcome.what, outcome.size)
                raise outcome
        announce(False)
        result = self._waiting(
            call if devices.on_host else _with_arguments_back(call), program, free
        )
        program.fitted(free)
        return result

    def _in_segments(self, call: Call, program: Jitted, run: Run, needed: int) -> Result | TooLarge:
        context = self._context
        try:
            if program.cannot_open:
                raise CannotOpen
            if not program.has_segments:
                part = "" if call.name == context.name else f" for `{call.name}`"
                free = format_size(program.devices.free(context) or 0)
                sizes = f"needs about {format_size(needed)}{part} and has {free} free"
                context.say(
                    ("segments", call.name), f"{sizes}, so it is being compiled in segments"
                )
            with own_work(), state.SAME_TYPES:
                return Result(program.run_in_segments(call, run))
        except CannotOpen as error:
            if run.irreversible:
                raise
            if error.args:
                program.cannot_open = True
                context.say("cannot open", f"cannot run `{call.name}` in segments ({error})")
            return TooLarge(f"`{call.name}`, which cannot be run in segments", needed)
        except TooLarge as error:
            return TooLarge(error.what, error.size)


def _with_arguments_back(call: Call) -> Call:
    return call.on(map(state.bring_back, call.arguments)) if STATE.is_used else call


def _any_deleted(arguments: Sequence[Any]) -> bool:
    return any(isinstance(x, jax.Array) and x.is_deleted() for x in arguments)
