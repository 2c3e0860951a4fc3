"""One of the user's graphs, from call to call: whether it runs whole, and running it if not."""

import functools
import sys
from collections.abc import Callable, Sequence
from typing import Any

from membridge.backend import PagingContext, format_size, is_oom, own_work, release_caches
from membridge.backend import compiled_policy as policy
from membridge_tensorflow import effects
from membridge_tensorflow.paging.draws import Draws
from membridge_tensorflow.paging.layouts import Layout, Layouts
from membridge_tensorflow.paging.running import tensors, variables
from membridge_tensorflow.paging.running.program import describe
from membridge_tensorflow.private import paging as private
from membridge_tensorflow.reader.bodies import Body
from membridge_tensorflow.reader.footprint import Ceiling
from membridge_tensorflow.reader.nodes import CannotOpen, Opened, Value
from membridge_tensorflow.reader.opener import Opener, Site
from membridge_tensorflow.reader.operators import LOOPS


class Step:
    """A function's graph, a session's request, or a part of one that is opened when it runs."""

    opener: Callable[..., Opener] = Opener

    def __init__(
        self, body: Body, draws: Draws, site: Site | None = None, outer: "Step | None" = None
    ) -> None:
        self.body, self.draws, self._site = body, draws, site or Site()
        self._root: Step = outer._root if outer else self
        self._need: policy.Need = outer._need if outer else policy.Need()
        self.layouts = Layouts(body, self._open, lambda: self._pools[0])
        self._inner: dict[Any, Step] = {}
        self._inner_need: int | None = None
        self._closed: str | None = None
        """Why the graph cannot be opened."""

    @functools.cached_property
    def _ceiling(self) -> Ceiling:
        return Ceiling(self.body)

    @functools.cached_property
    def _pools(self) -> list[str]:
        return tensors.pools(op.source.device for op in self._root.body.walk())

    def _free(self, context: PagingContext) -> int:
        """The free bytes of the fullest pool."""
        readings = (tensors.free(context, pool) for pool in self._pools)
        return min((free for free in readings if free is not None), default=sys.maxsize)

    def _away(self, inputs: Sequence[Any]) -> int:
        """The bytes of the variables in the file that a whole run would bring into memory."""
        return variables.away(inputs)

    def _has_room(self, context: PagingContext, needed: int, free: int) -> bool:
        return policy.headroom(context, needed // len(self._pools), free) > policy.Headroom.SHORT

    def call(self, context: PagingContext, inputs: Sequence[Any], whole: Callable[[], Any]) -> Any:
        """Run the graph as one with `whole()`, unless memory is too short for that."""
        if self._ceiling.of(self.layouts.shapes_of(inputs)) <= policy.SMALL:
            return whole()
        free = max(0, self._free(context) - self._away(inputs))
        try:
            if not self._closed and not self._runs_whole(context, inputs, free):
                return self.in_segments(context, inputs)
        except CannotOpen as reason:
            if effects.came_after_some(reason):
                raise
            self._closed = str(reason)
            context.say("closed", f"has a graph that must run whole, because of {reason}")
        try:
            return whole()
        except Exception as error:
            if not (is_oom(error) and self._learn_from_failure(context, inputs, free)):
                raise
        context.count(recovered=1)
        return self.in_segments(context, inputs)

    def surely_fits(self, context: PagingContext, inputs: Sequence[Any], free: int = -1) -> bool:
        """Whether a bound shows that, which spares the opening."""
        shapes = self.layouts.shapes_of(inputs)
        most = int(min(self._ceiling.of(shapes), self.layouts.bound(shapes)))
        needed = self._need.of(most, policy.Estimate.TRACE)
        return self._has_room(context, needed, self._free(context) if free < 0 else free)

    def _runs_whole(self, context: PagingContext, inputs: Sequence[Any], free: int) -> bool:
        if self.surely_fits(context, inputs, free):
            return True
        layout = self.layouts.for_call(inputs)
        if context.must_fit and (layout.need > free or not layout.is_complete):
            context.short(layout.need, free)
        # Slices learn their size from failures by themselves.
        least = int(layout.need * (self._need.correction if context.may_page else 1))
        why_lost = self.draws.why_lost if self.body.draws else None
        if (least := least // len(self._pools)) > free:
            # Tiles go before slices, and paging does not.
            if not (context.may_page or why_lost) and self._fits_in_tiles(context, layout, inputs):
                return False
            context.short(least, free)
        if why_lost:
            if least > free:
                context.too_large(why_lost, least)
                raise MemoryError(f"The step needs {format_size(least)}: {why_lost}.")
            return True
        if not context.may_page:
            return True
        if layout.is_complete:
            return self._has_room(context, self._need.of(layout.need, policy.Estimate.TRACE), free)
        return self._inner_need is not None and self._has_room(
            context, self._need.of(layout.need + self._inner_need, policy.Estimate.PARTIAL), free
        )

    def _fits_in_tiles(self, context: PagingContext, layout: Layout, inputs: Sequence[Any]) -> bool:
        budget = self._budget(context, self._free(context))
        with private.eagerly(), private.unrecorded():
            return layout.is_complete and layout.fits_in_tiles(context, inputs, budget)

    def _budget(self, context: PagingContext, free: int) -> int:
        return int(policy.budget(context, self._pools[0], free) / self._need.correction)

    def _learn_from_failure(self, context: PagingContext, inputs: Sequence[Any], free: int) -> bool:
        """Later calls allow for what was missed. Returns whether this one can go on in segments."""
        try:
            if self._closed:
                raise CannotOpen(self._closed)
            layout = self.layouts.for_call(inputs)
        except CannotOpen as reason:
            context.too_large(f"a graph that must run whole, because of {reason}", None)
            return False
        if self.body.draws and self.draws.why_lost:
            context.too_large(self.draws.why_lost, None)
        elif loop := next((node for node in layout.nodes if node.type in LOOPS), None):
            context.too_large(describe(loop), None)
        self._need.failed(layout.need + (self._inner_need or 0), free * len(self._pools))
        has_effects = any(op.kernel.role == "effect" for op in self.body.ops)
        return context.in_place and context.may_page and not has_effects

    def in_segments(self, context: PagingContext, inputs: Sequence[Any]) -> Any:
        with private.eagerly(), private.unrecorded(), effects.watched():
            return self.run(context, *inputs)

    def run(self, context: PagingContext, *inputs: Any) -> list[Any]:
        """Run it in segments, with as much tiling, paging and recomputing as memory calls for."""
        layout, root = self.layouts.for_call(inputs), self._root
        if root is not self:
            root._inner_need = max(root._inner_need or 0, layout.need)
        needed = layout.need + variables.away(inputs)
        if needed * self._need.correction > self._free(context):
            # What the kernels' threads have freed stays resident in their heaps, and reads as used.
            release_caches()
        if needed * self._need.correction > (free := self._free(context)):
            self._announce(context, needed, free)
            if self._pools == ["host"] and layout.is_complete:
                variables.make_room_for_step(context, needed, free, inputs)
                free = self._free(context)
        return layout.run(context, inputs, self._budget(context, free), free)

    def _announce(self, context: PagingContext, needed: int, free: int) -> None:
        if self._root is not self and context.may_page:
            context.short(needed, free)
        context.say(
            "segments",
            f"needs about {format_size(needed)} and has {format_size(free)}. Its graph runs "
            "in segments, with tiles, paging and recomputing. They are compiled on first use",
        )

    def _open(
        self, inputs: list[Value], lengths: dict[Any, int]
    ) -> tuple[Opened, dict[Any, Value]]:
        opener = self.opener(self)
        opener.lengths = lengths
        with own_work(), private.eagerly(), private.unrecorded():
            return opener.open(self.body, self._site, inputs), opener.bounds

    def later(self, body: Body, site: Site) -> Callable[..., Sequence[Any]]:
        key = (site, len(body.ops), tuple(body.inputs))
        if key not in self._inner:
            self._inner[key] = Step(body, self.draws, site, self)
        return self._inner[key].run
