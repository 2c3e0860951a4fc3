"""Deciding, from plain numbers, which values of a step stay, or are tiled, paged or recomputed."""

from membridge._planner.cuts import cut, merge
from membridge._planner.schedules import Action, Link, Schedule
from membridge._planner.search import floor, plan
from membridge._planner.speeds import guess_seconds
from membridge._planner.tiles.choice import tile
from membridge._planner.tiles.loops import loop_rules
from membridge._planner.tiles.stretches import Stretch
from membridge._trace.segments import Segment, Trace

__all__ = [
    "Action",
    "Link",
    "Schedule",
    "Segment",
    "Stretch",
    "Trace",
    "cut",
    "floor",
    "guess_seconds",
    "loop_rules",
    "merge",
    "plan",
    "tile",
]
