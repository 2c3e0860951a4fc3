"""A graph as it is opened for each set of shapes, and its programs for several budgets."""

import contextlib
import functools
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import tensorflow as tf

from membridge.backend import PagingContext, Tiers, opening_policy, working
from membridge.backend import compiled_policy as policy
from membridge_tensorflow.paging import versions
from membridge_tensorflow.paging.functions import Functions
from membridge_tensorflow.paging.running import bands, ordering, tensors, tiles, variables
from membridge_tensorflow.paging.running.program import Program
from membridge_tensorflow.private import paging as private
from membridge_tensorflow.reader import footprint, loops
from membridge_tensorflow.reader.bodies import Body
from membridge_tensorflow.reader.nodes import CannotOpen, Opened, Value
from membridge_tensorflow.reader.opener import LATER

Shapes = tuple[tuple[int, ...], ...]
"""The shapes of those inputs that the graph leaves open."""
Pairs = tuple[tuple[Any, int], ...]
Moved = tuple[int, ...]
"""The positions of the variables that a program has in the file."""
Way = tuple[Moved, bool]
"""A program's moved variables, and whether it may use large values in the file, in parts."""

_CACHED_LAYOUTS, _CACHED_PROGRAMS = 32, 6


class Layouts:
    """The layouts of one graph, with the most recently used last."""

    def __init__(self, body: Body, open_with: Callable[..., Any], pool: Callable[[], str]) -> None:
        self._types, self._open_with, self._pool = body.input_types, open_with, pool
        self._open_inputs = [
            position
            for position, (dtype, dims) in enumerate(self._types)
            if dtype not in (tf.resource, tf.variant) and (dims is None or None in dims)
        ]
        self._known: dict[Any, Layout] = {}
        self._functions = Functions()

    def shapes_of(self, inputs: Sequence[Any]) -> Shapes:
        # After `tf.disable_v2_behavior()`, the lengths of a shape are objects with no hash.
        return tuple(tuple(map(int, inputs[position].shape)) for position in self._open_inputs)

    def bound(self, shapes: Shapes) -> float:
        """The most that these shapes need, given that memory grows with a length's square."""
        bounds = [math.inf]
        for (known, _, lengths), layout in self._known.items():
            pairs = list(zip(shapes, known, strict=True))
            is_plain = layout.is_complete and not lengths and not layout.bounds
            if is_plain and all(len(new) == len(old) for new, old in pairs):
                growths = (
                    math.prod(max(1, a / max(b, 1)) for a, b in zip(new, old, strict=True))
                    for new, old in pairs
                )
                bounds.append(layout.need * max(growths, default=1) ** 2)
        return min(bounds)

    def for_call(self, inputs: Sequence[Any]) -> "Layout":
        shapes, aliases = self.shapes_of(inputs), _aliases(inputs)
        if not (layout := self.get(shapes, aliases)).bounds:
            return layout
        return self.get(
            shapes, aliases, tuple(zip(layout.bounds, layout.lengths(inputs), strict=True))
        )

    def get(self, shapes: Shapes, aliases: Pairs = (), lengths: Pairs = ()) -> "Layout":
        key = (shapes, aliases, lengths)
        layout = self._known.pop(key, None) or private.compiling(lambda: self._make(*key))
        self._known[key] = layout
        if len(self._known) > _CACHED_LAYOUTS:
            del self._known[next(iter(self._known))]
        return layout

    def _make(self, shapes: Shapes, aliases: Pairs, lengths: Pairs) -> "Layout":
        given = dict(zip(self._open_inputs, shapes, strict=True))

        def open_anew() -> tuple[Opened, dict[Any, Value]]:
            inputs = [Value(kind, given.get(i, dims)) for i, (kind, dims) in enumerate(self._types)]
            for position, first in aliases:
                inputs[position] = inputs[first]
            return self._open_with(inputs, dict(lengths))

        try:
            return Layout(open_anew, self._pool(), self._functions)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            # The graph may be wrong for these inputs. Run whole, it says how.
            raise CannotOpen(f"{type(error).__name__} while it was opened ({error})") from error


def _aliases(inputs: Sequence[Any]) -> Pairs:
    """The positions of variables that are passed twice, each with its first position."""
    firsts: dict[int, int] = {}
    pairs = [(i, firsts.setdefault(id(tensor), i)) for i, tensor in enumerate(inputs)]
    return tuple((i, first) for i, first in pairs if i != first and inputs[i].dtype == tf.resource)


class Layout:
    def __init__(
        self, open_anew: Callable[[], tuple[Opened, Any]], pool: str, functions: Functions
    ) -> None:
        self._open_anew, self._pool, self._functions = open_anew, pool, functions
        self._opened, self.bounds = open_anew()
        self.inputs, self.nodes = self._opened.inputs, self._opened.needed()
        self.need = footprint.peak(self.nodes, self._opened.outputs)
        self.is_complete = all(node.type != LATER for node in self.nodes)
        self._programs: dict[tuple[policy.Grain, Way], Program] = {}

    def lengths(self, tensors: Sequence[Any]) -> list[int]:
        """The values of `bounds` in a call, as in `tf.range(tf.reduce_max(lengths))`."""
        function, positions = self._measuring
        return [*map(int, function([tensors[position] for position in positions]))]

    @functools.cached_property
    def _measuring(self) -> tuple[Any, list[int]]:
        bounds = list(self.bounds.values())
        nodes = loops.ancestors(bounds, self._opened.nodes) or []
        read = {*bounds, *(value for node in nodes for value in node.inputs)}
        positions = [i for i, value in enumerate(self.inputs) if value in read]
        return self._functions.get(nodes, [self.inputs[i] for i in positions], bounds), positions

    @functools.cached_property
    def candidates(self) -> dict[int, Value]:
        """The variables that a program could have in the file, by their positions."""
        return versions.candidates(self._opened, self.nodes) if self._pool == "host" else {}

    def run(
        self, context: PagingContext, inputs: Sequence[Any], budget: int, free: int
    ) -> list[Any]:
        """`budget` and `free` are what is left with the step's variables where they are now."""
        tried = []
        for program, room in self._candidates(context, inputs, budget):
            if (schedule := program.schedule(context, room)).fits:
                break
            tried.append((schedule.peak - room, schedule, program, room))
        else:
            _, schedule, program, room = min(tried, key=lambda each: each[0])
            is_possible = policy.is_worth_trying(self._pool, schedule.peak, free + room - budget)
            if is_possible or not program.is_certain(schedule.worst):
                room = schedule.peak
        # Another thread's write to a variable would be lost when the step assigns its own result.
        with variables.STATE.lock if program.versions.first else contextlib.nullcontext():
            return program(context, inputs, room)

    def fits_in_tiles(self, context: PagingContext, inputs: Sequence[Any], budget: int) -> bool:
        """Whether tiles alone are enough, with nothing paged."""
        program, room = next(self._candidates(context, inputs, budget, may_move=False))
        schedule = program.schedule(context, room)
        pages = any(kind == "page" for kind, _ in schedule.actions)
        return program.has_tiles and schedule.fits and not pages

    def _candidates(
        self, context: PagingContext, inputs: Sequence[Any], budget: int, may_move: bool = True
    ) -> Iterator[tuple[Program, int]]:
        """Programs to try, the quickest first, each with its budget."""
        away = variables.away(inputs)
        moved = self._movable(context, inputs) if may_move else ()
        sizes = [self.candidates[position].nbytes for position in moved]
        rooms: dict[Way, int] = {}
        if not moved or policy.state_can_stay(budget - away, max(sizes)):
            rooms[(), False] = budget - away
        if moved or (may_move and self._pool == "host" and context.tiers.link(False)):
            rooms[moved, True] = budget - away + sum(sizes)
        grains = {
            key: policy.grains(policy.rounded(min(room, policy.ample_for(self.need + sum(sizes)))))
            for key, room in rooms.items()
        }
        # Free memory wavers from step to step. Programs stay, since new ones must compile.
        for (grain, key), program in reversed(list(self._programs.items())):
            if key in grains and grain.suits(grains[key][0]):
                yield program, rooms[key]
        for key, room in rooms.items():
            for grain in grains[key] if key[0] == moved else grains[key][:1]:
                yield self.program(grain, key[0], context.tiers if key[1] else None), room

    def _movable(self, context: PagingContext, inputs: Sequence[Any]) -> Moved:
        """The positions of the variables that can wait in the file."""
        found = [
            position
            for position, like in self.candidates.items()
            if like.nbytes > opening_policy.LIGHT and variables.is_on_host(inputs[position])
            if tensors.can_lie(like.dtype, like.nbytes, context.tiers)
        ]
        if not found or not variables.can_move():
            return ()
        # Two handles may name one variable, whose reads must then see the other's writes.
        names = {at: repr(x) for at, x in enumerate(inputs) if x.dtype == tf.resource}
        handles = Counter(
            name for name, _ in {(name, id(inputs[at])) for at, name in names.items()}
        )
        return tuple(position for position in found if handles[names[position]] == 1)

    def program(self, grain: policy.Grain, moved: Moved, tiers: Tiers | None) -> Program:
        """With no `tiers`, each value is in memory while it is used."""
        if (key := (grain, (moved, tiers is not None))) not in self._programs:
            if len(self._programs) >= _CACHED_PROGRAMS:
                del self._programs[next(iter(self._programs))]
            with working("planning"):
                divide = functools.partial(self._divide, grain, moved, tiers)
                self._programs[key] = private.compiling(divide)
        return self._programs[key]

    def _divide(self, grain: policy.Grain, moved: Moved, tiers: Tiers | None) -> Program:
        opened, nodes, own = self._opened, self.nodes, versions.Versions({}, {})
        if moved:
            kinds = {position: self.candidates[position] for position in moved}
            opened, own = versions.rewrite(self._open_anew()[0], kinds)
            nodes = opened.needed()

        def can_lie(value: Value) -> bool:
            return bool(
                tiers and value.is_sized and tensors.can_lie(value.dtype, value.nbytes, tiers)
            )

        is_tiled = (moved or self.need > grain.room) and policy.is_worth_tiling(len(nodes))
        if is_tiled and not ordering.inseparable(nodes):
            if tiers is not None:
                nodes = [bands.banded(node, grain, can_lie, self._functions) for node in nodes]
            where = self._pool, self._functions, set(own.first.values()), can_lie
            nodes = list(tiles.tiled(nodes, opened.outputs, grain, *where))
        return Program(opened, nodes, own, grain.segment, self._pool, self._functions)
