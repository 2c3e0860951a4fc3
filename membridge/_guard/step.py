"""What a guard remembers from call to call. None of it is a tensor or a model that it found."""

from collections.abc import Callable
from typing import Any

from membridge._growth.monitor import StepMonitor
from membridge._guard.options import Options
from membridge._guard.record import Record
from membridge._guard.signature import Signature
from membridge._io.tiers import Tiers
from membridge._objects.survey import Finder
from membridge._paging.context import remembering


class Step:
    def __init__(self, function: Callable[..., Any], options: Options) -> None:
        self.options = options
        self.name: str = getattr(function, "__name__", type(function).__name__)
        self.signature, self.finder = Signature(function), Finder()
        self.record = Record(self.name)
        self.monitor = StepMonitor(
            self.name, watch=options.watch, finalize_after=options.finalize_after
        )
        self.tiers = Tiers(options.spill)
        self.runs_in_place = False
        """It has been seen to do something that makes a second run unsafe."""
        self.effect: str | None = None
        """What it has been seen to do that cannot be put back."""
        self.is_attached = False
        """A trainer runs it, and hears of a loss that is not finite even if the step is skipped."""
        self.owner: Any = None
        """While a trainer runs it, the object whose method it calls."""
        self.batch_advice: str | None = None
        """What to change if the batch is too large, where the user did not write the guard."""
        self.listed: set[str] = set()
        """The arguments that have been lists of examples."""
        self.remembered = remembering()
        """Gives this step's one instance of a class. Whoever defines that owns what it holds."""
