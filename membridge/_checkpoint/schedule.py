"""When a session saves and when it resets."""

from membridge._callers import warn
from membridge._errors import LeakWarning
from membridge._memory import host
from membridge._memory.protocol import backends
from membridge._sizes import Size, format_size, parse_size, whole_number

_MARGIN = 1.1


def _interval(steps: int | None, name: str) -> int | None:
    return None if steps is None else whole_number(steps, name)


def memory_in_use() -> int:
    """The bytes in use on the host or on the fullest device, whichever is more."""
    devices = (pool.used for backend in backends() for pool in backend.devices().values())
    return max([host.used(), *devices])


class Schedule:
    def __init__(
        self, reset_every: int | None, reset_above: Size | None, save_every: int | None
    ) -> None:
        self._reset_every = _interval(reset_every, "reset_every")
        self._save_every = _interval(save_every, "save_every")
        self.threshold = None if reset_above is None else parse_size(reset_above, "reset_above")
        self._last_reset: int | None = None
        self._warned = False

    def saves_after(self, step: int) -> bool:
        return self._save_every is not None and step % self._save_every == 0

    def resets_after(self, step: int, used: int) -> bool:
        due = self._reset_every is not None and step % self._reset_every == 0
        if due or self.threshold is None or used <= self.threshold:
            return due
        if self._last_reset != step - 1:
            return True
        # Resetting at every step would bring training to a standstill, and free nothing.
        asked, self.threshold = self.threshold, int(used * _MARGIN)
        if not self._warned:
            self._warned = True
            warn(
                LeakWarning(
                    f"One step after a reset {format_size(used)} is in use, which is still above "
                    f"reset_above={format_size(asked)}. The next reset waits for "
                    f"{format_size(self.threshold)}. Raise reset_above, or use `membridge run "
                    "--restarts` for a leak that only a new process cures."
                )
            )
        return False

    def note_reset(self, step: int) -> None:
        self._last_reset = step
