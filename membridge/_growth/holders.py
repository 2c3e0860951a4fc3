"""Naming the variable that keeps an object alive."""

import sys
from collections import deque
from collections.abc import Iterable
from typing import Any

from membridge._growth import objects, places, variables

_MOST_OBJECTS = 2_000_000
_MOST_ITEMS = 100_000


def find_holder(targets: Iterable[Any]) -> str | None:
    """The shortest path from a user's variable to one of `targets`: "`old_model` in train.py"."""
    wanted = {id(target) for target in targets}
    seen = {id(targets)}
    openers: dict[type, objects.Opener | None] = {}
    stacks = [sys._getframe(), *sys._current_frames().values()]
    queue = deque(variables.of_stacks(stacks))
    stacks.clear()  # It holds this frame, and a cycle would keep every variable's value alive.
    while queue and len(seen) < _MOST_OBJECTS:
        scope, path, thing = queue.popleft()
        if id(thing) in wanted:
            return f"`{path}` in {places.short(scope.file)}"
        kind = type(thing)
        if kind not in openers:
            openers[kind] = objects.opener(kind)
        if (open_up := openers[kind]) is not None and id(thing) not in seen:
            seen.add(id(thing))
            for name, child in open_up(thing, _MOST_ITEMS).children:
                queue.append((scope, path + name, child))
    return None
