"""What can go wrong with a checkpoint."""

from collections.abc import Sequence
from typing import Literal

from membridge._callers import warn
from membridge._errors import Error, ResumeWarning, UsageError

_MOST_LISTED = 30

Inexact = Literal["raise", "allow"]


class Damaged(Error, ValueError):
    """A file is cut short, altered, or no checkpoint at all."""


class Mismatch(UsageError):
    """A checkpoint does not fit the state that it is loaded into."""

    def __init__(self, message: str, differences: Sequence[str] = ()) -> None:
        lines = list(differences[:_MOST_LISTED])
        if len(differences) > _MOST_LISTED:
            lines.append(f"and {len(differences) - _MOST_LISTED} more")
        super().__init__("\n  ".join([message, *lines]))
        self.differences = list(differences)


class UnknownName(UsageError, KeyError):
    """A name that `build` did not return."""

    __str__ = UsageError.__str__


class DiskError(Error, OSError):
    """The system refused to read or write a checkpoint. `errno` is the system's."""

    def __str__(self) -> str:
        return self.strerror or super().__str__()


class NotFound(DiskError, FileNotFoundError):
    """There is no checkpoint at that path."""


class InUse(Error, RuntimeError):
    """Another writer has the checkpoint or its folder."""


class StillHeld(Error, RuntimeError):
    """A reset cannot drop the old model, because something outside the session refers to it."""


class RankFailed(Error, RuntimeError):
    """Another process of a distributed job failed in a step that all take together."""


class WouldDiffer(UsageError):
    """A save, reset or resume would make the run differ from one that was never interrupted."""


def refuse(reasons: Sequence[str], inexact: Inexact) -> None:
    if reasons and inexact == "raise":
        raise WouldDiffer(
            "\n".join(reasons) + "\nThe checkpoints are intact. To go on although the run will "
            'differ, pass inexact="allow" to the Session.'
        )
    for reason in reasons:
        warn_once(reason)


def cannot_keep(what: str, kind: str, verb: str) -> str:
    return (
        f"{what} ({kind}) cannot be {verb}, so after a reload it is as build() makes it. Make it "
        "in build(), and keep its state in arrays, in a generator, or behind state_dict()."
    )


_warned: set[str] = set()


def warn_once(message: str) -> None:
    if message not in _warned:
        _warned.add(message)
        warn(ResumeWarning(message))
