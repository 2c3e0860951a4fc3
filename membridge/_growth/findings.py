"""What a watch reports."""

import logging
from dataclasses import dataclass
from typing import Literal

from membridge._callers import warn
from membridge._errors import GraphGrowthWarning, LeakWarning
from membridge._growth import units
from membridge._sizes import count

Kind = Literal["leak", "cache", "workers", "unexplained", "ops", "recompile"]


@dataclass(frozen=True)
class Finding:
    """One thing that keeps growing. Printed, it is the warning's text."""

    kind: Kind
    summary: str
    fix: str
    step: int
    holder: str | None = None
    """The path of the variable that keeps the memory: `trainer.outputs`."""
    location: str | None = None
    """"file:line" of the user's code that adds to the holder, builds the op or makes the call."""
    bytes_per_step: int = 0
    steps_left: int | None = None
    unit: units.Name = "step"
    """What `step`, `bytes_per_step` and `steps_left` count."""

    def __str__(self) -> str:
        text = f"{self.summary}; {self.fix}."
        if self.steps_left is not None:
            left = count(self.steps_left, self.unit)
            text += f" At this rate memory runs out in about {left}."
        return text

    def warning(self) -> Warning:
        kind = GraphGrowthWarning if self.kind in ("ops", "recompile") else LeakWarning
        return kind(str(self))


@dataclass(frozen=True)
class Withdrawal:
    """A finding whose growth has ended."""

    finding: Finding
    reason: str

    def __str__(self) -> str:
        return f"Withdrawn, since {self.reason}: {self.finding.summary}."


def tell(news: Finding | Withdrawal) -> None:
    if isinstance(news, Finding):
        warn(news.warning())
    else:
        logging.getLogger("membridge").warning("%s", news)
