"""Running a jaxpr in tiles and segments, within the memory that is free now."""

import itertools
from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence
from typing import Any, NamedTuple

import jax.numpy as jnp
import numpy as np

from membridge.backend import compiled_policy as policy
from membridge.backend import is_oom, opening_policy, working
from membridge_jax.paging import pages, state, streams
from membridge_jax.paging.pieces import Pieces, TooLarge
from membridge_jax.paging.program import Freedom, Program, Run, placed_unless_away
from membridge_jax.paging.segments import Compiler
from membridge_jax.reader import tiles
from membridge_jax.reader.equations import nbytes
from membridge_jax.reader.graph import Graph, Operation, Region, Value
from membridge_jax.reader.opening import Branches, Undecided, open_jaxpr


class CannotOpen(Exception):
    """Something in the jaxpr resists being traced again in parts."""


class _Layout(NamedTuple):
    """One way to divide a step."""

    grain: policy.Grain
    moves_state: bool
    """Arguments and results may leave memory."""
    opens_scans: bool
    """No `scan` runs whole on a tile."""


class _Variant(NamedTuple):
    """A step with the branches that are known so far."""

    pieces: Pieces
    asks: bool
    """Its result is the next branch to take, not the step's."""
    programs: dict[Freedom, Program]


class _Call(NamedTuple):
    run: Run
    jaxpr: Any
    arguments: list[Any]
    owned: Collection[int]
    donated: Collection[int]


class Step:
    def __init__(
        self, compiler: Compiler, region: Region | None, inputs: list[Any], outputs: Sequence[Any]
    ) -> None:
        """`inputs` are the arguments' types, and `outputs` the results' shardings, if any."""
        self._compiler, self._devices, self._region = compiler, compiler.devices, region
        self._inputs, self._outputs = inputs, outputs
        self._layout: _Layout | None = None
        self._variants: dict[tuple[_Layout, Branches], _Variant] = {}
        self._bodies: dict[Hashable, Step] = {}
        self._can_tile, self._has_shut_scans = True, False

    def run(
        self,
        run: Run,
        jaxpr: Any,
        arguments: list[Any],
        owned: Collection[int] = (),
        donated: Collection[int] = (),
    ) -> list[Any]:
        """It empties `arguments`, so that those at the positions `owned` can be freed.

        The caller loses those that it has `donated` only where that helps.
        """
        pairs = zip(arguments, self._inputs, strict=True)
        arguments[:] = [placed_unless_away(x, kind.sharding) for x, kind in pairs]
        call, failures, room = _Call(run, jaxpr, arguments, owned, donated), [], 0
        for layout in self._layouts(call):
            branches: Branches = ()
            while not isinstance(found := self._fitting(call, layout, branches), TooLarge):
                variant, program, budget = found
                run.announce(variant.asks or bool(variant.pieces.tiled))
                self._keep_only(layout)
                arrays = [*arguments, *variant.pieces.constants]
                if not variant.asks:
                    arguments.clear()
                    return program.execute(run, arrays, donated, budget)
                taken = np.unique(program.execute(run, arrays, (), budget)[0])
                branches += (int(taken[0]) if len(taken) == 1 else None,)
            failures.append(found)
            room = max(room, layout.grain.room)
            # On the host, this layout's code would take the room that the next one needs.
            if self._devices.on_host and any(key[0] != self._layout for key in self._variants):
                self._keep_only(self._layout)
                self._compiler.forget_unused()
        self._keep_only(self._layout)
        # A fine layout aims below the room, so what stops it may not be too large at all.
        raise min(failures, key=lambda error: (error.size <= room, error.size))

    def _keep_only(self, layout: _Layout | None) -> None:
        self._layout = layout
        self._variants = {key: found for key, found in self._variants.items() if key[0] == layout}

    def _budget(self, run: Run) -> int:
        free = self._devices.free(run.context) or 0
        return policy.budget(run.context, self._devices.pools[0], free)

    def _layouts(self, call: _Call) -> Iterator[_Layout]:
        """Those to try, the quickest first. Each is sized in its turn, as compiling takes room."""

        def grains(moves_state: bool) -> list[policy.Grain]:
            loose = set().union(*self._freedom(call, call.arguments, moves_state))
            here = sum(sizes[n] for n in loose if not state.is_away(call.arguments[n]))
            budget = self._budget(call.run) * spread
            return policy.grains(budget, here * spread, self._devices.on_host)

        # A graph counts bytes over all devices.
        sizes, spread = list(map(self._devices.size, self._inputs)), self._devices.spread
        if (last := self._layout) and last.grain.suits(grains(last.moves_state)[0]):
            yield last
        passing = sum(map(nbytes, call.jaxpr.out_avals)) // spread
        passing += sum(n for n, x in zip(sizes, call.arguments, strict=True) if state.is_away(x))
        tries = [(False, 0)] * policy.state_can_stay(self._budget(call.run), passing)
        tries += [(True, index) for index in range(len(policy.SEGMENT_SHARES))]
        for (moves_state, index), opens in itertools.product(tries, (False, True)):
            if self._has_shut_scans or not opens:
                yield _Layout(grains(moves_state)[index], moves_state, opens)

    def _freedom(self, call: _Call, arrays: Sequence[Any], moves_state: bool) -> Freedom:
        """That of the inputs."""
        owned = {*call.owned, *(call.donated if moves_state else ())}
        kept, uses = set(), Counter(map(id, arrays))
        for number, array in enumerate(arrays):
            may_move = moves_state and uses[id(array)] == 1
            if state.is_away(array) or (may_move and state.can_move(array, call.run.context.tiers)):
                kept.add(number)
        return Freedom(frozenset(owned), frozenset(kept - owned))

    def _fitting(
        self, call: _Call, layout: _Layout, branches: Branches
    ) -> tuple[_Variant, Program, int] | TooLarge:
        """The program and its budget, or what keeps it from fitting."""
        if (variant := self._variants.get((layout, branches))) is None:
            try:
                with working("compiling"):
                    variant = self._compiled(call, layout, branches)
            except TooLarge as error:
                return TooLarge(error.what, error.size)  # The traceback would keep the arguments.
            if len(self._variants) >= opening_policy.MOST_VARIANTS:
                self._variants.popitem()
            self._variants[layout, branches] = variant
        pieces, context = variant.pieces, call.run.context
        arrays = [*call.arguments, *pieces.constants]
        lender = call._replace(owned=(), donated=()) if variant.asks else call
        owned, kept = self._freedom(lender, arrays, layout.moves_state)
        leaving = pieces.lying & (owned | kept)
        if layout.moves_state:
            kept |= {n for n in pieces.outputs if self._can_lie(call.run, pieces.types[n])}
        freedom = Freedom(owned - pieces.lying, kept - pieces.lying)
        if (program := variant.programs.get(freedom)) is None:
            if len(variant.programs) >= opening_policy.MOST_VARIANTS:
                variant.programs.popitem()
            program = Program(pieces, self._devices, self._drive, freedom)
            variant.programs[freedom] = program
        here = [number for number, array in enumerate(arrays) if not state.is_away(array)]
        given = sum(pieces.trace.sizes[number] for number in here)
        freed = sum(self._devices.size(pieces.types[n]) for n in leaving.intersection(here))
        budget = self._budget(call.run) + freed + given
        away, copies = program.places(arrays)
        if (schedule := program.runner.schedule(context, budget, away, copies.keys() - away)).fits:
            return variant, program, budget
        if layout == self._layout and self._devices.on_host:
            free = self._devices.free(context) or 0
            if schedule.peak <= budget + policy.leeway(context, free):
                return variant, program, schedule.peak
        results = sum(pieces.trace.sizes[n] for n in pieces.outputs if n not in kept)
        if results > budget - given + sum(pieces.trace.sizes[n] for n in owned | kept if n in here):
            return TooLarge("the arrays that it returns", results)
        needed = schedule.peak - sum(pieces.trace.sizes[n] for n in {*here} - owned - kept)
        return TooLarge(pieces.pieces[schedule.worst].largest.describe(), needed)

    def _can_lie(self, run: Run, kind: Any) -> bool:
        shape = kind.shape if kind.sharding is None else kind.sharding.shard_shape(kind.shape)
        return pages.can_lie(shape, kind.dtype, run.context.tiers)

    def _compiled(self, call: _Call, layout: _Layout, branches: Branches) -> _Variant:
        compiler, (room, most, span), asks = self._compiler, layout.grain, False

        def stays_shut(scan: Any) -> bool:
            shut = self._can_tile and not layout.opens_scans and compiler.rules.of_equation(scan)
            self._has_shut_scans |= bool(shut)
            return bool(shut)

        def is_streamed(size: int) -> bool:
            return layout.moves_state and layout.grain.streams(size)

        self._has_shut_scans = False
        try:
            try:
                choices = branches, compiler.keys, stays_shut, is_streamed
                graph = open_jaxpr(call.jaxpr, self._region, most, *choices)
            except Undecided as question:
                graph, asks = question.graph, True
            given = [*graph.inputs, *graph.constants]
            arrays = [*call.arguments, *graph.constants.values()]
            loose = set().union(*self._freedom(call, arrays, layout.moves_state))
            movable = {given[number] for number in loose}
            graph = self._divided(call.run, graph, layout, {*given} - movable)
            pieces = Pieces(graph, span, room, movable)
            pieces.compile(compiler, self._inputs, () if asks else self._outputs)
        except TooLarge:
            raise
        except Exception as error:
            if is_oom(error):  # A TPU's compiler refuses what would not fit.
                raise TooLarge(f"a segment that the compiler refuses ({error})", room) from None
            reason = f"{type(error).__name__}: {error}"
            if not self._can_tile:
                raise CannotOpen(reason) from error
            self._can_tile = False
            variant = self._compiled(call, layout, branches)
            call.run.context.say("no tiles", f"runs without tiles, which failed with {reason}")
            return variant
        return _Variant(pieces, asks, {})

    def _divided(self, run: Run, graph: Graph, layout: _Layout, fixed: set[Value]) -> Graph:
        """The graph with loops over tiles. The inputs that are `fixed` stay in memory."""
        may_stream = layout.moves_state and self._devices.count == 1

        def can_stream(value: Value) -> bool:
            shape, dtype = getattr(value.aval, "shape", ()), getattr(value.aval, "dtype", None)
            is_ours = may_stream and value.region is None and value not in fixed
            return is_ours and pages.can_lie(shape, dtype, run.context.tiers)

        streams.mark_loops(graph, layout.grain, can_stream)
        if not self._can_tile:
            return graph
        rules, devices = self._compiler.rules, self._devices
        return tiles.tiled(graph, rules, fixed, layout.grain, devices, can_stream)

    def _drive(self, run: Run, loop: Operation, operands: list[Any]) -> list[Any]:
        """Run a `scan` or a `while_loop` a round at a time."""
        params, (first, count) = loop.equation.params, loop.carried
        fixed, carry, xs = (
            operands[:first],
            operands[first : first + count],
            operands[first + count :],
        )
        axis = int(loop.region is not None)  # In a region, the first axis is the devices'.
        owned = range(0)  # The first round's values belong to the program round the loop.

        def call(part: str, arguments: list[Any], owned: Collection[int] = ()) -> list[Any]:
            if (key := (loop.key, loop.region, part)) not in self._bodies:
                types = [self._devices.type_of(state.as_in_memory(x)) for x in arguments]
                self._bodies[key] = Step(self._compiler, loop.region, types, ())
            try:
                return self._bodies[key].run(run, params[part], arguments, owned)
            except TooLarge as error:
                run.too_large = error
                raise

        if loop.equation.primitive.name == "while":
            tested, fixed = fixed[: params["cond_nconsts"]], fixed[params["cond_nconsts"] :]
            while np.all(call("cond_jaxpr", tested + carry)[0]):
                carry = fixed + carry
                carry = call("body_jaxpr", carry, owned)
                owned = range(len(fixed), len(fixed) + count)
            return carry if owned else [jnp.copy(state.in_memory(x)) for x in carry]
        rounds, direction = [], -1 if params["reverse"] else 1
        for index in range(params["length"])[::direction]:
            carry = fixed + carry + [streams.row(x, index, axis) for x in xs]
            carry = call("jaxpr", carry, owned)
            rounds.append(list(map(state.in_memory, carry[count:])))
            del carry[count:]
            owned = range(first, first + count)
        return carry + [jnp.stack(ys[::direction], axis) for ys in zip(*rounds, strict=True)]
