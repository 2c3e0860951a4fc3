"""The parts of a data loader that decide the order of its data."""

from dataclasses import dataclass
from typing import Any


@dataclass
class DrawnSeed:
    """The seed that a loader drew because it was given none. A session saves and restores it."""

    value: int


def members(iterable: Any) -> dict[str, Any]:
    found = {"data": iterable}
    for name in ("dataset", "sampler", "batch_sampler"):
        found[f"data.{name}"] = getattr(iterable, name, None)
    found["data.batch_sampler.sampler"] = getattr(found["data.batch_sampler"], "sampler", None)
    return found


def set_epoch(iterable: Any, epoch: int) -> None:
    for member in {id(member): member for member in members(iterable).values()}.values():
        if callable(getattr(member, "set_epoch", None)):
            member.set_epoch(epoch)
            if member is iterable:  # It looks after its own members.
                return
