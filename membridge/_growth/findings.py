"""What a watch reports."""

from dataclasses import dataclass
from typing import Literal

from membridge._errors import GraphGrowthWarning, LeakWarning

Kind = Literal["leak", "unexplained", "ops", "recompile"]


@dataclass(frozen=True)
class Finding:
    """One thing that keeps growing. Printed, it is the warning's text."""

    kind: Kind
    summary: str
    fix: str
    step: int
    holder: str | None = None
    """The path of the variable that keeps the tensors alive: `trainer.outputs`."""
    location: str | None = None
    """"file:line" of the user's code that adds to the holder, builds the op or makes the call."""
    bytes_per_step: int = 0
    steps_left: int | None = None

    def __str__(self) -> str:
        text = f"{self.summary}; {self.fix}."
        if self.steps_left is not None:
            text += f" At this rate memory runs out in about {self.steps_left:,} steps."
        return text

    def warning(self) -> Warning:
        kind = LeakWarning if self.kind in ("leak", "unexplained") else GraphGrowthWarning
        return kind(str(self))
