"""Counting a session's steps, and after a restart catching up with the checkpoint.

The script runs again from its beginning. Whatever it does to the state on the way, such as stepping
a scheduler between calls of `steps`, is already in the checkpoint, so that is loaded once more when
the script arrives where it was written.
"""

import contextlib
import itertools
import logging
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from membridge._checkpoint import generators, loops, values
from membridge._checkpoint.encode import Encoder, is_self_contained
from membridge._checkpoint.position import OPENING, Position, Script, digest, generators_of, reenter
from membridge._checkpoint.protocol import Opaque
from membridge._checkpoint.session_state import Moment, SessionState
from membridge._errors import UsageError
from membridge._objects.loaders import set_epoch
from membridge._own_work import own_work

logger = logging.getLogger("membridge")

_FROM_THE_START = (
    "A session skips finished work by itself, so the script must ask for all of it again: loop "
    "over range(n), not range(session.epoch, n), and pass the same data and epochs."
)


class Cursor:
    def __init__(self, state: SessionState, saved: Moment | None) -> None:
        self.position, self._script, states = saved or (Position(), Script(), {})
        self._loops_around_session = set(loops.enclosing())
        self.calls = 0
        """Calls of `steps` in this process."""
        self.iterable: Any = None
        self._state = state
        self._data_generators: dict[str, Opaque] = {}
        # Set from a restart until the script has arrived.
        self._resume_with = states if self.position.call else None
        self._saves_to_skip = 0

    def moment(self) -> Moment:
        if values.has_state_dict(self.iterable):
            self.position.loader = self.iterable.state_dict()
        if self._resume_with is not None:
            return Moment(self.position, self._script, self._resume_with)
        return Moment(self.position, self._script, generators.snapshot(self._generators()))

    def check_first_call(self) -> list[str]:
        """Calls are matched by their order, so the loops around them must begin as they did."""
        own = [x for site, x in loops.enclosing().items() if site not in self._loops_around_session]
        now = {name: value for variables in own for name, value in variables.items()}
        if (before := self._script.loops) is None:
            # An earlier session did not record them, but no loop begins at its epoch by chance.
            epoch = self.position.epoch
            before = {name: "0" for name, x in now.items() if epoch > 1 and x == str(epoch)}
        self._script.loops = now | before
        return [
            f"The first call of steps() has {name} = {value}, and before the restart it had "
            f"{before[name]}, so work would be left out. {_FROM_THE_START}"
            for name, value in now.items()
            if before.get(name, value) != value
        ]

    def check_last_call(self) -> list[str]:
        if self._resume_with is None or not 0 < self.calls < self.position.call:
            return []
        return [
            f"The checkpoint is from call {self.position.call} of steps(), and the script has "
            f"ended after {self.calls}, so it trained nothing. {_FROM_THE_START}"
        ]

    def skips_call(self, call: int) -> bool:
        """Had a later call of `steps` begun before the restart?"""
        if self._resume_with is None or call >= self.position.call:
            return False
        if call == 1:
            logger.warning(
                "The checkpoint is from call %d of steps(), so the calls before it yield nothing.",
                self.position.call,
            )
        generators.restore(self.position.before_call, self._state.own_generators())
        return True

    def skips_save(self) -> bool:
        """Was this request already carried out before the restart? If not, it is counted."""
        if self._resume_with is None:
            if self.position.saves is not None:
                self.position.saves += 1
            return False
        if self._saves_to_skip:
            self._saves_to_skip -= 1
            if not self._saves_to_skip:
                self._state.reload()
                self._arrive()
        return self.calls > 0

    def begin_call(self, iterable: Iterable[Any], epochs: int, call: int) -> Iterator[Any] | None:
        """Returns the iterator, if the call is resumed in mid-epoch."""
        self.iterable, self._data_generators = iterable, generators_of(iterable)
        last, length = self.position, len(iterable) if isinstance(iterable, Sequence) else None
        if self._resume_with is not None:
            self._state.reload()
            if call == last.call:
                self._state.require(lambda: self._check_size(epochs, length))
                self._script.epochs, self._script.length = epochs, length
                return self._resume_call(finished=last.passes >= epochs)
            self._arrive()
        self.position = Position(last.step, last.epoch, call, before_call=last.after_call)
        self._script = Script(self._script.loops, epochs, length)
        return None

    def _check_size(self, epochs: int, length: int | None) -> list[str]:
        """A call that asks only for what is left would have the finished part skipped again."""
        position, script = self.position, self._script
        if script.epochs and 0 < script.epochs - epochs in (position.passes, position.epoch):
            asked = f"{epochs} epochs, and before the restart for {script.epochs}"
        elif script.length and length is not None and 0 < script.length - length == position.batch:
            asked = f"{length} batches, and before the restart for {script.length}"
        else:
            return []
        return [f"Call {position.call} of steps() asks for {asked}. {_FROM_THE_START}"]

    def leave(self) -> None:
        """A save after the loop was left still needs the state of its data."""
        if values.has_state_dict(self.iterable) and self._script.unfinished is not None:
            self.position.loader = self.iterable.state_dict()
        self.iterable = None

    def end_call(self) -> None:
        if self._state.is_built and not sys.is_finalizing():
            self.position.after_call = generators.snapshot(self._state.own_generators())

    def begin_epoch(self) -> Iterator[Any]:
        self.position.before_epoch = generators.snapshot(self._generators())
        self.position.first_batch, self._script.opening = None, []
        set_epoch(self.iterable, self.position.epoch)
        return iter(self.iterable)

    def begin_step(self, batch: Any) -> None:
        is_counted, self._script.unfinished = bool(self._script.unfinished), []
        if is_counted:
            return
        with own_work():
            if self.position.batch == 0:
                self.position.first_batch = digest(batch)
            elif self.position.batch == len(self._script.opening) + 1 < OPENING:
                self._script.opening.append(digest(batch))
        self.position.step += 1
        self.position.batch += 1

    def end_step(self) -> None:
        self._script.unfinished = None

    def give_again(self, batch: Any) -> None:
        """Save the current batch, which was not used, for a resumed run to begin with."""
        with contextlib.suppress(UsageError):
            if is_self_contained(Encoder().encode(batch)):
                self._script.unfinished = [batch]

    def end_epoch(self) -> None:
        self.position.epoch += 1
        self.position.passes += 1
        self.position.batch = 0

    def _resume_call(self, finished: bool) -> Iterator[Any] | None:
        position, script = self.position, self._script
        with own_work():
            iterator, differences = reenter(
                self.iterable, position, script.opening, self._generators()
            )
        self._state.require(lambda: differences)
        if finished:
            logger.warning(
                "Call %d of steps() was finished earlier, and yields nothing.", position.call
            )
        else:
            self._announce_unfinished_step()
            if script.unfinished and iterator is not None:
                iterator = itertools.chain(script.unfinished, iterator)
            else:
                script.unfinished = None
            position.saves, position.after_call = None, {}
        # If the checkpoint is from a save() after this call, that is where the script catches up.
        self._saves_to_skip = position.saves or 0
        if self._saves_to_skip:
            generators.restore(position.after_call, self._state.own_generators())
        else:
            self._arrive()
        return iterator

    def _announce_unfinished_step(self) -> None:
        position, unfinished = self.position, self._script.unfinished
        if position.saves is None and position.after_call:
            logger.warning(
                "Call %d of steps() was left early, and now goes on. To end a call for good, "
                "limit its data with itertools.islice.",
                position.call,
            )
        if unfinished == []:
            logger.warning(
                "The checkpoint was written during step %d, which counts as done. If its update "
                "had not been made by then, its batch is skipped.",
                position.step,
            )

    def _arrive(self) -> None:
        assert self._resume_with is not None
        generators.restore(self._resume_with, self._generators())
        self._resume_with, self._saves_to_skip = None, 0

    def _generators(self) -> dict[str, Opaque]:
        """The generators of the session's state and of its data, without the global ones."""
        return self._state.own_generators() | self._data_generators
