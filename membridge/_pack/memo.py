"""A pickle's memo, in bounded memory.

A pickle remembers every object in case it occurs again, which comes to several for each array,
and fetches very few. So the first entries and the latest are kept, and any that was ever fetched.
If one that was let go is asked for, the reader starts again, knowing which ones to keep.
"""

from collections.abc import Set
from typing import Any

GENERATION = 20_000


class Forgotten(Exception):
    """An entry was asked for that is no longer held, or never was."""


class Memo:
    def __init__(self, wanted: Set[int] = frozenset()) -> None:
        self._wanted = wanted
        self._count = 0
        self._kept: dict[int, Any] = {}
        self._young: dict[int, Any] = {}
        self._old: dict[int, Any] = {}

    def put(self, index: int | None, value: Any) -> None:
        if index is None:
            index = self._count
        self._count += 1
        if index < GENERATION or index in self._kept or index in self._wanted:
            self._kept[index] = value
            return
        self._young[index] = value
        if len(self._young) >= GENERATION:
            self._old, self._young = self._young, {}

    def get(self, index: int) -> Any:
        if index not in self._kept:
            holder = self._young if index in self._young else self._old
            if index not in holder:
                raise Forgotten
            self._kept[index] = holder[index]
        return self._kept[index]
