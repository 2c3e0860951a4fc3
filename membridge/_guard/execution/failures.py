"""An attempt that ran out of memory."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from membridge._arrays.protocol import Rows
from membridge._diagnosis.shortage import Shortage, forget_frames, record
from membridge._guard.plan import Plan
from membridge._memory.protocol import backends

T = TypeVar("T")


class Reconsider(Exception):
    """The slices have run, and shown a reason to undo them and choose a plan again."""


@dataclass(frozen=True)
class Failure(Shortage):
    """A shortage, and the attempt that met it."""

    plan: Plan = field(default=Plan(0))
    rows: Rows | None = None
    """The slice that was running, or None for the whole batch."""
    backup_bytes: int = 0
    irreversible: str | None = None
    seconds: float = 0.0
    """How long the attempt took."""
    after_vote: bool = False
    """The other processes were told during the attempt that this one can go on."""


def catch(function: Callable[..., T], *args: Any) -> T | Failure:
    """Returns, so that the caller is outside the `except` block, where the traceback would pin
    every tensor of the failed attempt."""
    try:
        return function(*args)
    except Exception as error:
        shortage = record(error)
        if shortage is None:
            raise
        # The operator is read from the error, since the context that was told may be a trial's.
        failure = replace(Failure(**vars(shortage)), culprit=getattr(error, "culprit", None))
        forget_frames(error)
    for backend in backends():
        backend.repair(failure.text)
    return failure
