"""`Session`: state that is saved, thrown away, rebuilt and reloaded."""

import logging
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Self, TypeVar

from membridge._checkpoint import folder, generators, values
from membridge._checkpoint.archive import Archive, Share, Tensors
from membridge._checkpoint.encode import Encoder, Node, is_self_contained
from membridge._checkpoint.inventory import Blueprint, Remains, generators_in
from membridge._checkpoint.position import Position, digest, generators_of, reenter, set_epoch
from membridge._checkpoint.protocol import Opaque, resetters
from membridge._checkpoint.schedule import Schedule, check_count, memory_in_use
from membridge._checkpoint.termination import Termination
from membridge._errors import UsageError
from membridge._growth import after_reset, before_reset
from membridge._memory.readings import release, release_caches
from membridge._own_work import own_work
from membridge._sizes import Size, format_size

logger = logging.getLogger("membridge")

Batch = TypeVar("Batch")


class UnknownName(UsageError, KeyError):
    """A name that `build` did not return."""

    __str__ = UsageError.__str__


class Session:
    """Training that survives resets and restarts with an unchanged result.

        def build():
            model, optimizer = ...
            def step(x, y): ...
            return {"model": model, "optimizer": optimizer, "step": step}

        session = membridge.Session(build, "run", reset_every=1000)
        for x, y in session.steps(loader, epochs=10):
            session["step"](x, y)

    It calls `build()` at once, and loads the newest checkpoint in `directory` if there is one.
    `steps` resets every `reset_every` steps and when memory in use passes `reset_above`, and saves
    at each reset, every `save_every` steps, on SIGTERM and at its end. `keep` checkpoints stay.
    """

    def __init__(
        self,
        build: Callable[[], dict[str, Any]],
        directory: str | os.PathLike[str],
        reset_every: int | None = None,
        reset_above: Size | None = None,
        save_every: int | None = None,
        keep: int = 2,
    ) -> None:
        if not callable(build):
            raise UsageError(f"build must be a function, not a {values.type_name(build)}.")
        self._build = build
        self._schedule = Schedule(reset_every, reset_above, save_every)
        self._archive = Archive(folder.resolve(directory, "directory"), check_count(keep, "keep"))
        self._state: dict[str, Any] | None = None
        self._remains: Remains | None = None
        self._kept: dict[str, Any] = {}
        self._position = Position()
        self._calls = 0
        self._iterable: Any = None
        self._data_generators: dict[str, Opaque] = {}
        self._in_step = self._owes_save = self._closed = False
        # Set from a restart until the script is back where the checkpoint was written.
        self._resume_with: generators.States | None = None
        self._saves_to_skip = 0
        try:
            self._start()
        except BaseException:
            self.close()
            raise

    @property
    def step(self) -> int:
        """How many batches `steps` has handed out, counting the current one."""
        return self._position.step

    @property
    def epoch(self) -> int:
        """How many passes over an iterable have ended, in all calls of `steps` together."""
        return self._position.epoch

    def __getitem__(self, name: str) -> Any:
        return self._having(name)[name]

    def __setitem__(self, name: str, value: Any) -> None:
        state = self._having(name)
        if value is not state[name] and values.is_function(value):
            raise UsageError(
                f"session[{name!r}] cannot be given a function: functions are not saved, so the "
                "next reset would undo it. Make it in build()."
            )
        state[name] = value

    def __contains__(self, name: object) -> bool:
        return name in self._live()

    def __iter__(self) -> Iterator[str]:
        return iter(list(self._live()))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Let another session have the folder. It does not save, and the state stays readable."""
        self._closed = True
        self._archive.close()

    def save(self) -> None:
        """Write a checkpoint now."""
        if not self._is_repeat():
            self._save()

    def reset(self) -> None:
        """Save, drop the state, clear the frameworks' graphs and caches, rebuild and reload."""
        if not self._is_repeat():
            self._reset()

    def steps(self, iterable: Iterable[Batch], epochs: int = 1) -> Iterator[Batch]:
        """Yield the batches of `iterable`, `epochs` times, saving and resetting between steps.

        After a restart, run the same script from its beginning. Calls that had finished yield
        nothing, and the one that was interrupted goes on with its next batch.
        """
        self._check_open()
        epochs = check_count(epochs, "epochs", least=0)
        if not hasattr(iterable, "__iter__") and not hasattr(iterable, "__getitem__"):
            raise UsageError(f"steps() needs batches, and got a {values.type_name(iterable)}.")
        if epochs > 1 and isinstance(iterable, Iterator) and not values.has_state_dict(iterable):
            raise UsageError(
                f"A {values.type_name(iterable)} can be read only once, not for {epochs} epochs. "
                "Pass a list or a loader, or call steps() once for each epoch."
            )
        self._calls += 1
        return self._steps(iterable, epochs, self._calls)

    # The loop

    def _steps(self, iterable: Iterable[Batch], epochs: int, call: int) -> Iterator[Batch]:
        if self._resume_with is not None and call < self._position.call:
            self._skip(call)
            return
        self._iterable, self._data_generators = iterable, generators_of(iterable)
        try:
            iterator = self._enter(epochs, call)
            if self._position.passes >= epochs:
                return
            with Termination() as termination:
                while self._position.passes < epochs:
                    yield from self._epoch(iterator, termination)
                    iterator = None
                self._end_call()
                self._position.saves = 0
                self._save()
        except GeneratorExit:
            self._end_call()
            raise
        finally:
            self._iterable, self._in_step = None, False

    def _end_call(self) -> None:
        if not sys.is_finalizing():
            self._position.after_call = generators.snapshot(generators_in(self._state or {}))

    def _epoch(self, iterator: Iterator[Any] | None, termination: Termination) -> Iterator[Any]:
        position = self._position
        if iterator is None:
            position.before_epoch, position.first_batch = self._generators(), None
            set_epoch(self._iterable, position.epoch)
            iterator = iter(self._iterable)
        for batch in iterator:
            if position.batch == 0:
                with own_work():
                    position.first_batch = digest(batch)
            position.step, position.batch = position.step + 1, position.batch + 1
            self._in_step = True
            yield batch
            del batch
            self._in_step = False
            self._between_steps(termination)
        position.epoch, position.passes, position.batch = position.epoch + 1, position.passes + 1, 0

    def _between_steps(self, termination: Termination) -> None:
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

    # Resuming. The script runs again from its beginning, and whatever it does to the state on the
    # way, such as stepping a scheduler between calls, is already in the checkpoint.

    def _skip(self, call: int) -> None:
        if call == 1:
            logger.warning(
                "The checkpoint is from call %d of steps(), so the calls before it yield nothing.",
                self._position.call,
            )
        generators.restore(self._position.before_call, generators_in(self._live()))

    def _enter(self, epochs: int, call: int) -> Iterator[Any] | None:
        """Set the position for this call. Returns the iterator, if that is in mid-epoch."""
        position = self._position
        if self._resume_with is not None:
            if call == position.call:
                return self._resume(finished=position.passes >= epochs)
            self._reload()
            self._arrive()
        self._position = Position(
            position.step, position.epoch, call, before_call=position.after_call
        )
        return None

    def _resume(self, finished: bool) -> Iterator[Any] | None:
        position = self._position
        self._reload()
        with own_work():
            iterator = reenter(self._iterable, position, self._other_generators())
        if finished:
            logger.warning(
                "Call %d of steps() was finished earlier, and yields nothing.", position.call
            )
        else:
            position.saves = None
        # If the checkpoint is from a save() after this call, that is where the script catches up.
        self._saves_to_skip = position.saves or 0
        if self._saves_to_skip:
            generators.restore(position.after_call, generators_in(self._live()))
        else:
            self._arrive()
        return iterator

    def _arrive(self) -> None:
        assert self._resume_with is not None
        generators.restore(self._resume_with, self._other_generators())
        self._resume_with, self._saves_to_skip = None, 0

    def _is_repeat(self) -> bool:
        """Was this request already carried out before the restart? If not, it is counted."""
        self._check_open()
        if self._resume_with is None:
            if self._position.saves is not None:
                self._position.saves += 1
            return False
        if self._saves_to_skip:
            self._saves_to_skip -= 1
            if not self._saves_to_skip:
                self._reload()
                self._arrive()
        return self._calls > 0

    # The state

    def _start(self) -> None:
        self._before_build = generators.snapshot()
        if (share := self._archive.find()) is None:
            self._state = self._archive.together(self._built)
            return
        with share.reader:
            record = self._record_in(share)
            self._position, self._before_build = record["position"], record["before_build"]
            state = self._archive.together(self._built)
            after_build = generators.snapshot(generators_in(state))
            self._archive.together(lambda: self._load(share, state))
        logger.warning("Resuming after step %d from %s.", self.step, self._archive.newest)
        if self._position.call:
            # What the script draws on its way to the loop, such as a split, comes out as before.
            generators.restore(after_build, generators_in(state))
            self._resume_with = record["generators"]
        else:
            generators.restore(record["generators"])

    def _built(self) -> dict[str, Any]:
        # What build() draws and no checkpoint holds, such as a fixed projection, is as before.
        generators.restore(self._before_build)
        with own_work():
            state = self._build()
            self._blueprint = Blueprint(state)
        return dict(state)

    def _record_in(self, share: Share) -> dict[str, Any]:
        if share.session is None:
            raise UsageError(f"{share.reader.path} was written by save(), not by a Session.")
        record = share.restorer().create(share.session)
        position = record["position"] = Position(**record["position"])
        if not share.is_own:  # With rank 0's generators it would draw rank 0's numbers.
            record["generators"] = record["before_build"] = {}
            position.before_call, position.before_epoch, position.after_call = {}, {}, {}
        return record

    def _load(self, share: Share, state: dict[str, Any]) -> None:
        # If build() is the one that the run began with, any difference is the run's own doing.
        follow = self._record_in(share)["build"] == self._blueprint.digest
        with own_work():
            load = share.restorer().plan(share.state, state, follow)
            self._state = None
            state.update(dict.fromkeys(state))  # Immutable arrays go before their successors come.
            self._state = load()

    def _reload(self) -> None:
        state, share = self._live(), self._archive.open()
        with share.reader:
            self._archive.together(lambda: self._load(share, state))

    def _live(self) -> dict[str, Any]:
        if self._state is None:  # A reset failed half-way.
            self._rebuild()
        assert self._state is not None
        return self._state

    def _having(self, name: str) -> dict[str, Any]:
        if name not in (state := self._live()):
            raise UnknownName(
                f"build() returned no {name!r}, only {', '.join(map(repr, state))}. To assign it "
                "later, have build() return a first value for it, or None."
            )
        return state

    def _other_generators(self) -> dict[str, Opaque]:
        return generators_in(self._live()) | self._data_generators

    def _generators(self) -> generators.States:
        return generators.snapshot(self._other_generators())

    def _check_open(self) -> None:
        if self._closed:
            raise UsageError("This Session is closed. Make a new one on the same folder.")

    # Saving and resetting

    def _save(self) -> None:
        self._check_open()
        with own_work():
            self._archive.write(self._describe)
        # Within a step there is no telling whether its update has happened yet.
        self._owes_save = self._in_step
        logger.debug("Saved step %d to %s.", self.step, self._archive.newest)

    def _describe(self) -> tuple[dict[str, Node], Tensors]:
        position = self._position
        if values.has_state_dict(self._iterable):
            position.loader = self._iterable.state_dict()
        now = self._generators() if self._resume_with is None else self._resume_with
        record = {
            "position": vars(position),
            "generators": now,
            "before_build": self._before_build,
            "build": self._blueprint.digest,
        }
        encoder = Encoder(session=True)
        state = encoder.encode(self._live())
        self._blueprint.check(state)
        session = encoder.encode(record, ("membridge.session",))
        if not is_self_contained(session):
            raise UsageError("The iterable's state_dict() may hold only arrays and plain values.")
        return {"state": state, "session": session}, encoder.tensors

    def _reset(self) -> None:
        started, before = time.perf_counter(), memory_in_use()
        if self._state is not None:
            self._save()
            before_reset()
            self._drop()
        with generators.kept():  # Clearing may import modules, and some draw when imported.
            self._archive.together(self._clear)
        self._rebuild()
        release_caches()
        self._schedule.note_reset(self.step)
        after = memory_in_use()
        logger.info(
            "Reset after step %d freed %s (%s in use, from %s) and took %.2f s.",
            self.step,
            *map(format_size, (max(0, before - after), after, before)),
            time.perf_counter() - started,
        )

    def _drop(self) -> None:
        state, self._state = self._live(), None
        # The loader that is being read is in mid-epoch, and its successor would not be.
        self._kept = {name: value for name, value in state.items() if value is self._iterable}
        with own_work():
            self._remains = Remains(state)

    def _clear(self) -> None:
        with own_work():
            for backend in resetters():
                backend.clear()
        release()
        if self._remains is not None:
            self._remains.check_gone()

    def _rebuild(self) -> None:
        share = self._archive.open()
        with share.reader, generators.kept():
            self._archive.together(lambda: self._load(share, self._built()))
        state = self._live()
        state.update(self._kept)
        if self._remains is not None:
            with own_work():
                self._remains.warn_of_stale(state)
        self._remains, self._kept = None, {}
        after_reset()
