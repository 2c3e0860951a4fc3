"""Checks whose answers lie on a device. Each read waits for its work, so they are read as one."""

from collections.abc import Callable, Iterable
from typing import Any

from membridge._arrays.values import arrays_of, is_finite


class PendingChecks(list[tuple[Any, Callable[[], object]]]):
    """Each is a value on a device, and what to call if that is not finite."""

    def unless_finite(self, values: Iterable[Any], act: Callable[[], object], later: bool) -> None:
        """Call `act` if a value is not finite: now, or at `settle` if reading would wait."""
        floats, owners = [], set()
        for value in values:
            if (arrays := arrays_of(value)) is not None and arrays.kind(value) == "float":
                floats.append(value)
                owners.add(arrays)
        owner = owners.pop() if len(owners) == 1 else None
        is_alone = len(floats) == 1 and not later and not self
        if owner and not is_alone and (summary := owner.summary(floats)) is not None:
            self.append((summary, act))
        elif not all(map(owner.finite if owner else is_finite, floats)):
            self.settle()  # An earlier value may be the cause.
            act()
        if self and not later:
            self.settle()

    def settle(self) -> None:
        if self:
            checks, self[:] = [*self], []
            together = _summary([summary for summary, _ in checks]) if checks[1:] else None
            if together is None or not is_finite(together):
                for summary, act in checks:
                    if not is_finite(summary):
                        act()


def _summary(values: list[Any]) -> Any:
    owners = set(map(arrays_of, values))
    arrays = owners.pop() if len(owners) == 1 else None
    return None if arrays is None else arrays.summary(values)
