"""What paging would make of a step: pure policy, on top of the planner."""

import math
from collections.abc import Sequence

from membridge._estimate.eager import EagerStep
from membridge._estimate.protocol import Stage
from membridge._paging.policy import compiled
from membridge._planner import Link, floor, plan

_CLOSE = 0.1


def least_memory(stages: Sequence[Stage | EagerStep]) -> int:
    least = 0
    for stage in sorted(stages, key=lambda stage: -stage.peak):
        if stage.peak > least:
            least = max(least, _least(stage))
    return least


def slowdown(stages: Sequence[Stage | EagerStep], memory: int, link: Link) -> float:
    """The step's time in `memory`, which is no less than the least, over its plain time."""
    plain = sum(stage.seconds for stage in stages)
    return sum(_seconds(stage, memory, link) for stage in stages) / plain if plain else 1.0


def _least(stage: Stage | EagerStep) -> int:
    """Less memory makes smaller tiles and segments, so each size has its own trace."""
    if isinstance(stage, EagerStep):
        return stage.least()
    short, enough = max(1, _with_reserve(stage, stage.resident)), stage.peak
    while enough > short * (1 + _CLOSE):
        free = math.isqrt(max(1, short - stage.resident) * (enough - stage.resident))
        memory = stage.resident + free
        needed = _with_reserve(stage, floor(stage.trace(_grains(stage, memory)[-1])))
        if needed <= memory:
            enough = needed
        else:
            short = max(memory, short + 1)
    return enough


def _seconds(stage: Stage | EagerStep, memory: int, link: Link) -> float:
    if stage.peak <= memory:
        return stage.seconds
    if isinstance(stage, EagerStep):
        return stage.seconds_in(memory, link)
    budget = memory - stage.reserve(max(0, memory - stage.resident))
    for grain in _grains(stage, memory):
        trace = stage.trace(grain)
        if floor(trace) <= budget:
            break
    return max(stage.seconds, plan(trace, budget, link).seconds)


def _grains(stage: Stage, memory: int) -> list[compiled.Grain]:
    free = max(0, memory - stage.resident)
    return compiled.grains(compiled.rounded(free - stage.reserve(free)))


def _with_reserve(stage: Stage, size: int) -> int:
    """The memory that leaves `size` once the pager has kept its share of what is free."""
    memory = size
    while (more := size + stage.reserve(max(0, memory - stage.resident))) > memory:
        memory = more
    return memory
