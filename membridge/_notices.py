"""Messages about one step or script, whose repeats are folded."""

import logging
from collections import Counter
from collections.abc import Hashable

from membridge._callers import warn
from membridge._errors import GuardWarning
from membridge._progress import above_bars

log = logging.getLogger("membridge")

_MOST_TOPICS = 256

outcomes = Counter[tuple[str, str, bool | None]]()
"""The guarded calls in this process that were not plainly whole, for the summary of a run.

They are counted by the step's name, and by the `outcome` and `exact` of its `last`.
"""


class Notices:
    def __init__(self, name: str) -> None:
        self._name = name
        self._said: Counter[Hashable] = Counter()

    def say(self, topic: Hashable, message: str) -> None:
        """Log the 1st, 10th, 100th, ... message on a topic."""
        count = self._count(topic)
        if str(count).rstrip("0") == "1":
            repeats = f" ({count} times so far)" if count > 1 else ""
            with above_bars():
                log.warning("membridge: `%s` %s%s", self._name, message, repeats)

    def warn_once(self, topic: Hashable, message: str) -> None:
        if self._count(topic) == 1:
            self.warn(message)

    def warn(self, message: str) -> None:
        warn(GuardWarning(f"`{self._name}` {message}"))

    def _count(self, topic: Hashable) -> int:
        if len(self._said) >= _MOST_TOPICS and topic not in self._said:
            topic = "other"
        self._said[topic] += 1
        return self._said[topic]
