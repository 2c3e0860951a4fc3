"""What an attempt does outside any framework, and what that means for undoing it.

| changed                                      | a skip or an error | a second run or a trial |
|----------------------------------------------|--------------------|-------------------------|
| a generator, a small array, a rebound array  | is put back        | is put back             |
| a counter, a flag, a list, any other object  | stays              | is put back             |
| an iterator, a file, a queue, a large array  | stays              | is refused              |
| anything that another thread may have changed| stays              | is refused              |
"""

import contextlib
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from membridge._arrays import numpy_arrays, trees
from membridge._arrays.values import arrays_of, bytes_of, is_gone, kind_of, shape_of
from membridge._guard.execution import outside
from membridge._guard.execution.attempt import Attempt
from membridge._guard.protocol import Observer
from membridge._objects import generators, routes, streams
from membridge._objects.holdings import INTO_OBJECTS
from membridge._objects.snapshots import ABSENT
from membridge._objects.survey import Change, Survey
from membridge._patch import leave

_MOST_OF_ARGUMENTS, _MOST_COPIED, _MOST_STAMPED = 256_000_000, 32_000_000, 128_000_000


class _StepProfile:
    """What earlier runs of the step have done."""

    updates_numpy = changes_arguments = draws_on_host = False


class PythonState(Observer):
    _weights: Sequence[tuple[Any, int | None]] = ()
    _arguments: Sequence[tuple[Any, int | None]] = ()

    def __init__(self, attempt: Attempt) -> None:
        self._attempt, self._call = attempt, attempt.call
        self._profile = attempt.remembered(_StepProfile)
        self._arrays: list[tuple[int, Any, int]] = []

    def __enter__(self) -> None:
        attempt, call = self._attempt, self._call
        found = call.find_again(attempt.thorough) if attempt.is_later else call.found
        finds, names, profile = found.routes.finds, found.routes.names, self._profile
        attempt.survey = self._survey = Survey(found, call.step.finder.changing)
        attempt.remember_generator("generators", generators.save_global_generators, self._draws)
        for _, value in found.pick(finds.generators) if finds.generators else ():
            attempt.remember_generator(value, routes.generator_saver(value, call.backends))
        if attempt.deep_check or profile.updates_numpy:
            self._weights = [(x, numpy_arrays.stamp(x)) for x in self._numpy_weights()]
        if call.deep_check or profile.changes_arguments:
            self._follow_arguments()
        if finds.arrays:
            self._follow_arrays()
        if "next" in names:
            self._look_at_streams()
        is_wary = attempt.thorough or attempt.sliced or call.step.effect
        self._patches = [*outside.patches(None if is_wary else names)]
        if is_wary and attempt.threads:
            self._patches += generators.patch_draws(self._on_draw)
        for patch in self._patches:
            patch.__enter__()

    def __exit__(self, *error: object) -> None:
        leave(self._patches)

    def _on_draw(self, draw: Any, /, *args: Any, **kwargs: Any) -> Any:
        self._profile.draws_on_host = True
        return draw(*args, **kwargs)

    def _draws(self) -> bool:
        return self._profile.draws_on_host

    def _numpy_weights(self) -> list[Any]:
        """Beside a framework's model, only arrays that were given as state count as weights."""
        call, found = self._call, self._attempt.state
        if not any(steps.role(x) for steps in call.backends for x in found):
            others = [value for name, value in call.named.items() if name not in call.options.axes]
            found = [*found, *call.found.values, *trees.leaves(others)]
        return [x for x in found if numpy_arrays.owns(type(x)) and kind_of(x) == "float"]

    def _follow_arguments(self) -> None:
        """`x /= 255` must happen once. Call 1 shows whether copies are needed."""
        attempt, call, weights = self._attempt, self._call, {id(x) for x, _ in self._weights}
        leaves = [x for x in trees.leaves(call.named) if id(x) not in weights]
        self._arguments = [(x, stamp) for x in leaves if (stamp := _stamp(x)) is not None]
        size = sum(bytes_of(x) for x, _ in self._arguments)
        wanted = self._profile.changes_arguments or (call.first and size <= _MOST_OF_ARGUMENTS)
        if wanted and attempt.may_copy(size):
            for x, _ in self._arguments:
                self._save(x)

    def _follow_arrays(self) -> None:
        """The same for `total += n`."""
        attempt, found = self._attempt, self._survey.found
        changing = found.routes.among(self._call.step.finder.changing)
        weights, stamped, copied = {id(x) for x, _ in self._weights}, 0, 0
        for place, array in found.pick(found.routes.finds.arrays):
            size = bytes_of(array)
            if id(array) in weights or stamped + size > _MOST_STAMPED:
                continue
            if (stamp := _stamp(array)) is None:
                continue
            stamped += size * isinstance(array, np.ndarray)  # Other stamps are counters.
            self._arrays.append((place, array, stamp))
            if place in changing or self._call.first or attempt.trial:
                if size <= routes.LARGEST_COPIED and (copied := copied + size) <= _MOST_COPIED:
                    self._save(array)
                elif place in changing:
                    attempt.will_have_effect(f"it changes the large array `{found.name(place)}`")

    def _save(self, array: Any) -> None:
        arrays, threads = arrays_of(array), self._attempt.threads
        if arrays and (restore := arrays.save(array)):
            self._attempt.remember(
                id(array),
                lambda: lambda: (threads and threads.may_have_changed(array)) or restore(),
            )

    def after_run(self, outputs: Any) -> Any:
        if self._attempt.surveys:
            self._look_at_weights()
            if self._attempt.splits and self._call.first:
                self._refuse_new_weights()
        return outputs

    def finish(self, outputs: Any) -> None:
        attempt, step = self._attempt, self._call.step
        if not (attempt.thorough or attempt.sliced):
            return
        routes_, changes = self._survey.found.routes, self._survey.changes()
        places = {change.place for change in changes} | {x[0] for x in self._changed_arrays()}
        # A first call also fills caches, so the second decides.
        is_second = step.record.completed == 1 and not attempt.is_later
        step.finder.learn({routes_.path(place) for place in places}, afresh=is_second)
        self._look_at_streams()
        if is_second and not attempt.unrepeatable:
            step.effect, step.runs_in_place = None, False
        # Paging in place is safer than putting back a function that has effects.
        outer = (routes_.path(x.place) for x in changes if not routes_.links[x.place].in_state)
        if not (attempt.splits or self._call.first):
            step.runs_in_place |= any(path[0] != routes.ARGUMENTS for path in outer)

    def _refuse_new_weights(self) -> None:
        for change in self._survey.changes():
            link = self._survey.found.routes.links[change.place]
            old, new = (trees.leaves(x) for x in (change.old, change.new))
            # An output of another shape is merely kept, and is no new version of a weight.
            if not link.in_state and [*map(shape_of, old)] == [*map(shape_of, new)]:
                is_read = any(x is value for x in old for value in self._call.found.values)
                if is_read and any(kind_of(x) == "float" and shape_of(x) for x in old):
                    name = self._survey.name(change)
                    raise self._attempt.misuse("updates", f"it assigns to `{name}`")

    def look_for_updates(self) -> None:
        attempt, found = self._attempt, self._survey.found
        if any(map(is_gone, trees.leaves([self._call.named, *self._call.found.values]))):
            attempt.cannot_undo("its inputs were donated")
        for place, array, _ in self._changed_arrays():
            if attempt.threads and attempt.threads.may_have_changed(array):
                attempt.may_differ(f"another thread may have changed `{found.name(place)}`")
            elif id(array) not in attempt.journal:
                attempt.had_effect(f"it has changed `{found.name(place)}` in place")
        self._look_at_streams()
        self._look_at_weights()

    def _look_at_streams(self) -> None:
        found, attempt = self._survey.found, self._attempt

        def is_assumed(place: int, stream: Any) -> bool:
            is_free = "next" in found.routes.names and not found.routes.links[place].in_state
            return is_free and streams.hides_position(stream)

        for place in self._survey.advanced(is_assumed):
            what = f"it takes items from `{found.name(place)}` or adds to it, for good"
            is_shared = attempt.threads and attempt.threads.may_have_changed(found.objects[place])
            (attempt.may_differ if is_shared else attempt.had_effect)(what)

    def _look_at_weights(self) -> None:
        attempt = self._attempt
        if changed := [x for x, stamp in self._arguments if _stamp(x) != stamp]:
            self._profile.changes_arguments = True
            if not all(id(x) in attempt.journal for x in changed):
                attempt.cannot_undo("it changed an argument in place")
        if any(_stamp(x) != stamp for x, stamp in self._weights):
            self._profile.updates_numpy = True
            attempt.updates("a numpy array was changed in place")

    def _changed_arrays(self) -> list[tuple[int, Any, int]]:
        return [entry for entry in self._arrays if _stamp(entry[1]) != entry[2]]

    def put_back(self) -> None:
        attempt, survey = self._attempt, self._survey
        ours = []
        for change in survey.changes():
            if self._is_shared(change):
                attempt.may_differ(f"another thread may have changed `{survey.name(change)}`")
            elif attempt.undoes_all or change.moves_arrays or self._is_in_arguments(change):
                ours.append(change)
        survey.put_back(ours)

    def _is_in_arguments(self, change: Change) -> bool:
        """As for `batch.pop("names")`."""
        link = self._survey.found.routes.links[change.place]
        return link.holder == routes.ARGUMENTS and change.key is not ABSENT

    def _is_shared(self, change: Change) -> bool:
        if (threads := self._attempt.threads) is None:
            return False
        link = self._survey.found.routes.links[change.place]
        is_table = link.get is INTO_OBJECTS[0] or link.key == "__globals__"
        return threads.may_have_changed(change.holder, change.key if is_table else None)

    def effects(self) -> dict[str, tuple[np.ndarray, bool]]:
        """Each change as numbers that the check can compare, and whether it only keeps values.

        A list that grows and a variable that holds the latest array keep values. A counter, a flag
        or a list that shrinks can steer the training.
        """
        found, survey = {}, self._survey
        if any(steps.wrapped(self._call.source) for steps in self._call.backends):
            return {}  # The Python code of a compiled function runs only when it is traced.
        for change in survey.changes():
            _, _, key, old, new, own = change
            if self._is_shared(change) or not (own or (change.is_number and str(key)[0] != "_")):
                continue
            if change.is_number:
                effect = np.array([new - old if type(old) in (int, float) else new]), False
            elif key is ABSENT:
                effect = _as_numbers([len(old), len(new), new]), not old
            else:
                is_count = kind_of(new) == "integer" and not shape_of(new)
                effect = _as_numbers(new), not (is_count or new is ABSENT)
            found[survey.name(change)] = effect
        for place, array, _ in self._changed_arrays():
            found[survey.found.name(place)] = _as_numbers(array), False
        return found


def _stamp(value: Any) -> int | None:
    return arrays.stamp(value) if (arrays := arrays_of(value)) else None


def _as_numbers(value: Any) -> np.ndarray:
    parts = [np.zeros(1)]
    for leaf in trees.leaves(value):
        numbers: Any = zlib.crc32(leaf.encode()) % 997 if isinstance(leaf, str) else 1
        if (arrays := arrays_of(leaf)) and kind_of(leaf) != "other":
            with contextlib.suppress(Exception):  # A value from a trace has no numbers.
                numbers = arrays.to_host(leaf)
        parts.append(np.ravel(numbers).real)
    return np.concatenate(parts, dtype=np.float64)
