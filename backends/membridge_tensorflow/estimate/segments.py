"""A traced step as the pager would take it: its graph is opened and cut."""

import functools
from collections.abc import Sequence

from membridge.backend import (
    Footprint,
    Machine,
    Stage,
    Tiers,
    Trace,
    compiled_policy,
    opening_policy,
)
from membridge_tensorflow.paging import steps
from membridge_tensorflow.paging.draws import Draws
from membridge_tensorflow.paging.running import tensors
from membridge_tensorflow.paging.running.program import work_of
from membridge_tensorflow.reader import bodies, operators
from membridge_tensorflow.reader.nodes import CannotOpen, Node

_COMPILED = 12_000_000  # What the opened graph and its segments keep of the host's memory.


def stages(body: bodies.Body, found: Footprint, resident: int, machine: Machine) -> list[Stage]:
    try:
        layout = steps.Step(body, Draws()).layouts.get(())
    except CannotOpen:
        return []
    if not layout.is_complete:  # A part that is opened only when it runs is taken to run whole.
        return []

    tiers = Tiers(None)
    moved = {
        position: like.nbytes
        for position, like in layout.candidates.items()
        if like.nbytes > opening_policy.LIGHT and tensors.can_lie(like.dtype, like.nbytes, tiers)
    }
    staying = max(0, resident - sum(moved.values()))

    @functools.cache
    def trace(grain: compiled_policy.Grain) -> Trace:
        free = max(0, grain.room - resident + staying)
        stays = compiled_policy.state_can_stay(free, max(moved.values(), default=0))
        program = layout.program(grain, *(((), None) if stays else (tuple(moved), tiers)))
        own = program.trace
        timed = [
            segment._replace(seconds=_seconds(nodes, machine))
            for segment, nodes in zip(own.segments, program.nodes, strict=True)
        ]
        return own._replace(
            segments=timed,
            sizes=[*own.sizes, resident if stays else staying],
            held={**own.held, len(own.sizes): len(timed)},
            away=program.away,
        )

    def reserve(free: int) -> int:
        return compiled_policy.reserve_in_segments(found.pool, free, _COMPILED)

    seconds = _seconds(layout.nodes, machine)
    return [Stage(found.peak, seconds, trace, staying, reserve)]


def _seconds(nodes: Sequence[Node], machine: Machine) -> float:
    return sum(
        machine.seconds(
            *work_of(node),
            node.outputs[0].dtype.size if operators.flops(node) else 4,
        )
        + _streaming_seconds(node, machine)
        for node in nodes
    )


def _streaming_seconds(node: Node, machine: Machine) -> float:
    streamed = getattr(node.python, "streamed", ())
    return sum(
        x.nbytes / (machine.link.out if x.node is node else machine.link.back) for x in streamed
    )
