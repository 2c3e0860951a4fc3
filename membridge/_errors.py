"""The errors and warnings that users catch."""

from typing import Literal

Cause = Literal[
    "model", "batch", "example", "data", "leak", "neighbour", "fragmentation", "code", "unknown"
]


class Error(Exception):
    """The base of every error that membridge raises."""

    ag_pass_through = True  # Or TensorFlow's autograph would swap it for an error of its own.


class UsageError(Error, ValueError):
    """membridge was given something that it cannot work with. The message says what to change."""


class InexactSplit(Error, RuntimeError):
    """Slices of a batch do not add up to the batch, so splitting would change what is learned."""


class Skip(Error):
    """Raise it inside a guarded step to undo the step and free its graph: `raise Skip("why")`."""


class OutOfMemory(Error, RuntimeError, MemoryError):
    """A guarded step does not fit, whatever the guard tried. `cause` says why."""

    def __init__(self, message: str = "out of memory", cause: Cause = "unknown") -> None:
        super().__init__(message)
        self.cause: Cause = cause


class GraphGrowthError(Error, RuntimeError):
    """A graph grew, or a function was traced or compiled again, after it was finalized."""


class GuardWarning(RuntimeWarning):
    """A guard cannot keep, or cannot confirm, its promise of an unchanged result."""


class ResumeWarning(RuntimeWarning):
    """A run that is reloaded or resumed may differ from one that was never interrupted."""


class LeakWarning(Error, RuntimeWarning):
    """Memory grows steadily from step to step."""


class GraphGrowthWarning(Error, RuntimeWarning):
    """A graph keeps growing, or a function keeps being traced or compiled, from step to step."""
