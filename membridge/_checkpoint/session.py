"""`Session`: state that is saved, thrown away, rebuilt and reloaded."""

import atexit
import contextlib
import logging
import os
import sys
import time
import weakref
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Self, TypeVar

from membridge._callers import adopt
from membridge._checkpoint import folder, loops, values
from membridge._checkpoint.archive import Archive
from membridge._checkpoint.cursor import Cursor
from membridge._checkpoint.errors import Inexact, UnknownName, refuse, warn_once
from membridge._checkpoint.schedule import Schedule, memory_in_use
from membridge._checkpoint.session_state import SessionState
from membridge._checkpoint.termination import Termination
from membridge._checkpoint.write_back import WriteBack
from membridge._errors import Error, UsageError
from membridge._memory.readings import release_caches
from membridge._sizes import Size, format_size, whole_number

logger = logging.getLogger("membridge")

Batch = TypeVar("Batch")


class Session:
    """Training that survives resets and restarts with an unchanged result.

        def build():
            model, optimizer = ...
            def step(x, y): ...
            return {"model": model, "optimizer": optimizer, "step": step}

        with membridge.Session(build, "run", reset_every=1000) as session:
            for x, y in session.steps(loader, epochs=10):
                session["step"](x, y)

    It calls `build()` at once, and loads the newest checkpoint in `directory` if there is one.
    `steps` resets every `reset_every` steps and when memory in use passes `reset_above`, and saves
    at each reset, every `save_every` steps, on SIGTERM, at a `break` and at its end. `keep`
    checkpoints stay. Where a reset or a resume would change the result it raises, unless
    `inexact="allow"`.
    """

    def __init__(
        self,
        build: Callable[[], dict[str, Any]],
        directory: str | os.PathLike[str],
        reset_every: int | None = None,
        reset_above: Size | None = None,
        save_every: int | None = None,
        keep: int = 2,
        inexact: Inexact = "raise",
    ) -> None:
        if not callable(build):
            raise UsageError(f"build must be a function, not a {values.type_name(build)}.")
        if inexact not in ("raise", "allow"):
            raise UsageError(f'inexact must be "raise" or "allow", not {inexact!r}.')
        adopt(build)
        self._schedule = Schedule(reset_every, reset_above, save_every)
        self._archive = Archive(folder.resolve(directory, "directory"), whole_number(keep, "keep"))
        self._loop: contextlib.ExitStack | None = None
        self._in_step = self._has_stepped = self._owes_save = self._closed = False
        self._was_left = False
        """The latest call of `steps` ended in the middle of a step, and was saved there."""
        self._steps_since_load, self._inexact = 0, inexact
        try:
            self._state = SessionState(build, self._archive, inexact)
            self._cursor = Cursor(self._state, self._state.start())
            self._write_back = WriteBack(self._state.current())
            # If `steps` had been called, the script may yet catch up with what was lost.
            if not self._cursor.position.call:
                self._state.require(lambda: self._state.lost)
        except BaseException:
            self._close(is_clean=False)
            raise
        if self._archive.ranks.size == 1:  # At exit the other ranks may be gone.
            atexit.register(_close_at_exit, weakref.ref(self), os.getpid())
        if self._archive.newest is not None:
            logger.warning("Resuming after step %d from %s.", self.step, self._archive.newest)

    @property
    def step(self) -> int:
        """How many batches `steps` has handed out, counting the current one."""
        return self._cursor.position.step

    @property
    def epoch(self) -> int:
        """How many passes over an iterable have ended, in all calls of `steps` together."""
        return self._cursor.position.epoch

    def __getitem__(self, name: str) -> Any:
        value = self._having(name)[name]
        self._write_back.read.add(name)
        return value

    def __setitem__(self, name: str, value: Any) -> None:
        state = self._having(name)
        if value is not state[name] and values.is_function(value):
            raise UsageError(
                f"session[{name!r}] cannot be given a function: functions are not saved, so the "
                "next reset would undo it. Make it in build()."
            )
        state[name] = value

    def __contains__(self, name: object) -> bool:
        return name in self._state.current()

    def __iter__(self) -> Iterator[str]:
        return iter(list(self._state.current()))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *error: object) -> None:
        self._close(is_clean=kind is None)

    def close(self) -> None:
        """Save a loop that was left early, and free the folder. The state stays readable."""
        self._close(is_clean=sys.exception() is None)

    def _close(self, is_clean: bool) -> None:
        try:
            if is_clean and not self._closed:
                self._save_left_loop()
                refuse(self._cursor.check_last_call(), self._inexact)
        finally:
            self._closed = True
            self._archive.close()
            self._leave_loop()

    def save(self) -> None:
        """Write a checkpoint now."""
        self._check_open()
        if not self._cursor.skips_save():
            self._save()

    def reset(self) -> None:
        """Save, drop the state, clear the frameworks' graphs and caches, rebuild and reload."""
        self._check_open()
        if not self._cursor.skips_save():
            self._reset()

    def steps(self, iterable: Iterable[Batch], epochs: int = 1) -> Iterator[Batch]:
        """Yield the batches of `iterable`, `epochs` times, saving and resetting between steps.

        After a restart, run the same script from its beginning. Calls that had finished yield
        nothing, and the one that was interrupted goes on with its next batch.
        """
        self._check_open()
        epochs = whole_number(epochs, "epochs", least=0)
        if not hasattr(iterable, "__iter__") and not hasattr(iterable, "__getitem__"):
            raise UsageError(f"steps() needs batches, and got a {values.type_name(iterable)}.")
        if epochs > 1 and isinstance(iterable, Iterator) and not values.has_state_dict(iterable):
            raise UsageError(
                f"A {values.type_name(iterable)} can be read only once, not for {epochs} epochs. "
                "Pass a list or a loader, or call steps() once for each epoch."
            )
        if not self._cursor.calls:
            self._state.require(self._cursor.check_first_call)
        self._cursor.calls += 1
        self._state.loop = site.code if (site := loops.caller()) else None
        return self._steps(iterable, epochs, self._cursor.calls)

    def _having(self, name: str) -> dict[str, Any]:
        if name not in (state := self._state.current()):
            raise UnknownName(
                f"build() returned no {name!r}, only {', '.join(map(repr, state))}. To assign it "
                "later, have build() return a first value for it, or None."
            )
        return state

    def _check_open(self) -> None:
        if self._closed:
            raise UsageError("This Session is closed. Make a new one on the same folder.")

    def _steps(self, iterable: Iterable[Batch], epochs: int, call: int) -> Iterator[Batch]:
        cursor = self._cursor
        self._check_open()
        self._leave_loop()
        if cursor.skips_call(call):
            return
        with contextlib.ExitStack() as loop:
            self._loop, self._in_step, self._owes_save = loop, False, False
            loop.callback(self._forget_loop)
            self._write_back.begin_loop(self._state.current())
            iterator = cursor.begin_call(iterable, epochs, call)
            self._write_back.loaded(self._state.current())
            if cursor.position.passes >= epochs:
                return
            if not self._has_stepped:
                self._state.require(self._state.not_resumed)
            if self._was_left:  # Else a restart would go on with the call that the break ended.
                self._was_left = False
                self._save()
            termination = loop.enter_context(Termination())
            loop.callback(cursor.end_call)
            while cursor.position.passes < epochs:
                for batch in cursor.begin_epoch() if iterator is None else iterator:
                    cursor.begin_step(batch)
                    self._in_step = self._has_stepped = True
                    self._write_back.begin_step(self._state.current())
                    taken_by = loops.caller()
                    try:
                        yield batch
                    except GeneratorExit:
                        if loop is self._loop and not sys.is_finalizing():
                            self._on_leaving(loops.how_left(taken_by, batch), batch)
                        raise
                    del batch
                    self._end_step(loop, termination)
                iterator = None
                cursor.end_epoch()
            cursor.end_call()
            cursor.position.saves = 0
            self._save()

    def _on_leaving(self, how: loops.Exit, batch: Any) -> None:
        self._owes_save = False
        if how == "exception":  # The step may have been cut off in the middle of its update.
            self._in_step = False
        elif how != "unknown":
            if how == "before the update":
                self._cursor.give_again(batch)
            # Python would swallow an error here, so `close` tries again and raises it.
            with contextlib.suppress(Error):
                self._save_left_loop()

    def _save_left_loop(self) -> None:
        if self._in_step and self._state.is_built:
            if self._loop is not None:
                self._cursor.end_call()
            self._check_variables(is_saving=True)
            self._save()
            self._in_step, self._was_left = False, True

    def _leave_loop(self) -> None:
        """A break does not end the generator if something, such as a progress bar, holds it."""
        if self._loop is not None:
            self._loop.close()

    def _forget_loop(self) -> None:
        self._loop = None
        self._cursor.leave()

    def _end_step(self, loop: contextlib.ExitStack, termination: Termination) -> None:
        self._check_open()
        if loop is not self._loop:
            raise UsageError(
                "Another call of steps() began while this one was being read, and a Session "
                "follows one loop at a time. Loop over validation data directly, and zip or chain "
                "several loaders before passing them to steps()."
            )
        self._in_step = False
        self._cursor.end_step()
        self._steps_since_load += 1
        if self._steps_since_load.bit_count() == 1:  # A mistake shows before much work is at stake.
            self._check_variables(is_saving=False)
        used = 0 if self._schedule.threshold is None else memory_in_use()
        stop, reset = self._archive.ranks.any(
            [termination.requested, self._schedule.resets_after(self.step, used)]
        )
        if stop:
            self._save()
            logger.warning("SIGTERM: saved step %d to %s.", self.step, self._archive.newest)
            termination.carry_out()
        if reset:
            self._reset()
        elif self._owes_save or (self._schedule.saves_after(self.step) and not stop):
            self._save()

    def _check_variables(self, is_saving: bool) -> None:
        """Refuse to go on if the training is in variables of the user's, and not in the session."""
        state, write_back = self._state, self._write_back
        state.require(
            lambda: (
                write_back.moved_on(state.current(), is_saving, self._has_stepped)
                + state.diverged()
            )
        )

    def _save(self, for_reset: bool = False) -> None:
        self._check_open()
        if self._in_step:  # The assignment may still be to come. The step's end saves again.
            self._write_back.note_changes(self._state.current())
        else:
            self._check_variables(is_saving=True)
        self._state.save(self._cursor.moment)
        # Within a step there is no telling whether its update has happened yet.
        self._owes_save = self._in_step
        logger.debug("Saved step %d to %s.", self.step, self._archive.newest)
        if for_reset:
            self._state.require(self._state.not_kept)
        for reason in self._state.lost:
            warn_once(reason)

    def _reset(self) -> None:
        started, before = time.perf_counter(), memory_in_use()
        if self._state.is_built:
            self._save(for_reset=True)
        self._state.renew(in_use=self._cursor.iterable)
        self._steps_since_load = 0
        self._state.require(lambda: self._state.lost)
        self._write_back.loaded(self._state.current())
        release_caches()
        self._schedule.note_reset(self.step)
        after = memory_in_use()
        logger.info(
            "Reset after step %d freed %s (%s in use, from %s) and took %.2f s.",
            self.step,
            *map(format_size, (max(0, before - after), after, before)),
            time.perf_counter() - started,
        )


def _close_at_exit(reference: weakref.ref[Session], process: int) -> None:
    """Save a loop that was left early, if the script never closed its session and did not fail."""
    if (session := reference()) is not None and session._in_step and os.getpid() == process:
        session._close(is_clean=not hasattr(sys, "last_value"))
