"""Which tensor should leave memory: the one whose next use is furthest away.

A program's uses come round in a cycle, so the tensor that was used longest ago is often the one
that is needed next. Instead, the time to each tensor's next use is learnt from the last time that
the program passed the same place. A place is the last two weights that operators have read, and
the operators since then. Shapes are no part of it, so the lesson holds when they change.
"""

_LEAST_PLACES, _PLACES_FOR_EACH_TENSOR = 20_000, 32


class NextUses:
    """A clock that counts operators, and the gaps between uses that were seen at each place."""

    def __init__(self) -> None:
        self.now = self.place = 0
        self._weights = -1, -1
        self._gaps: dict[int, int] = {}
        """A gap that ended with the tensor being freed is negative."""
        self._older_gaps: dict[int, int] = {}

    def advance(self, operator: int, weight: int | None) -> None:
        self.now += 1
        if weight is not None and weight != self._weights[1]:
            self._weights = self._weights[1], weight
        self.place = hash((operator, self.place if weight is None else self._weights))

    def restart(self) -> None:
        """A backward pass has ended, which marks a place even in a program with no large weight."""
        self.place = 0

    def predict(self, use: int) -> tuple[int, bool]:
        """When the tensor is next used or freed, and whether freed. If unknown, it is used now."""
        gap = self._gaps.get(use) or self._older_gaps.get(use, 0)
        return self.now + abs(gap), gap < 0

    def learn(self, use: int, then: int, tensors: int, is_freed: bool = False) -> None:
        """The tensor that had this use `then` is used or freed now, and `tensors` are alive."""
        self._gaps[use] = then - self.now - 1 if is_freed else self.now - then
        if len(self._gaps) > _LEAST_PLACES + _PLACES_FOR_EACH_TENSOR * tensors:
            self._older_gaps, self._gaps = self._gaps, {}


def distance(due: int, now: int) -> int:
    """How far away a use is taken to be. One that is overdue recedes as time passes."""
    return due - now if due >= now else 2 * (now - due)


def is_time_to_fetch(left_at: int, due: int, now: int) -> bool:
    """Has half of its absence passed? Sooner, what pushed it out would push it out again.

    In a forward pass, the absent tensor that is needed first is the one that has only just left.
    """
    return now - left_at >= due - now
