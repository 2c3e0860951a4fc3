"""Checks whose answers lie on a device. Each read waits for its work, so they are read as one."""

from collections.abc import Callable, Iterable
from typing import Any

from membridge._arrays.values import arrays_of, is_finite, kind_of


class PendingChecks:
    def __init__(self) -> None:
        self._open: list[tuple[Any, Callable[[], object]]] = []

    def unless_finite(self, values: Iterable[Any], act: Callable[[], object], later: bool) -> None:
        """Call `act` if a value is not finite: now, or at `settle` if reading would wait."""
        floats = [value for value in values if kind_of(value) == "float"]
        alone = len(floats) == 1 and not later and not self._open
        if not alone and (summary := _summary(floats)) is not None:
            self._open.append((summary, act))
        elif not all(map(is_finite, floats)):
            self.settle()  # An earlier value may be the cause.
            act()
        if not later:
            self.settle()

    def settle(self) -> None:
        if self._open:
            checks, self._open = self._open, []
            together = _summary([summary for summary, _ in checks]) if checks[1:] else None
            if together is None or not is_finite(together):
                for summary, act in checks:
                    if not is_finite(summary):
                        act()

    def forget(self) -> None:
        self._open.clear()


def _summary(values: list[Any]) -> Any:
    owners = set(map(arrays_of, values))
    arrays = owners.pop() if len(owners) == 1 else None
    return None if arrays is None else arrays.summary(values)
