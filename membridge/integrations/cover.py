"""Paging for what a trainer does around its step: the move to the device, the update."""

from collections.abc import Callable
from typing import Any

from membridge._diagnosis.gathering import diagnosis
from membridge._guard.execution.attempt import running
from membridge._guard.record import Record
from membridge._guard.switch import guards
from membridge._io.tiers import Tiers
from membridge._paging import protocol
from membridge._paging.context import PagingContext, Tally, remembering


class Cover(PagingContext):
    """One such part. It is never run twice, and is followed only while memory may be short."""

    def __init__(self, name: str, tiers: Tiers) -> None:
        self.record = Record(name)
        super().__init__(name, tiers, remembering(), self.record.say, Tally())

    def is_unfamiliar(self) -> bool:
        return self.record.completed.bit_count() <= 1

    def count(self, *args: Any, **sizes: Any) -> None:
        if running.attempt is None:  # A guard inside, as in an optimizer's closure, counts its own.
            super().count(*args, **sizes)

    def run(self, function: Callable[[], Any], in_place: bool, is_ample: bool) -> Any:
        self.in_place, self.tally, self.culprit = in_place, Tally(), None
        if guards.off or running.attempt is not None:
            return function()
        try:
            if is_ample:
                return function()
            with protocol.Pagers(self):
                return function()
        except Exception as error:
            found = diagnosis(self.name, error, self.culprit)
            if found is None or found is error:
                raise
            raise found from None
        finally:
            self.record.completed += 1
