"""One call of a guarded function: its arguments, its state, and running it by a given plan."""

import inspect
import math
from collections.abc import Callable, Hashable, Iterator
from typing import Any

from membridge import _backends, _tree
from membridge._errors import InexactSplit, Skip, UsageError
from membridge._guard import exactness, failures, losses, merging, sizing
from membridge._guard.attempt import Attempt
from membridge._guard.axes import Axes
from membridge._guard.batch import Batch
from membridge._guard.discovery import Found, Routes
from membridge._guard.exactness import Verdict
from membridge._guard.failures import Failure
from membridge._guard.protocol import Rows, Weight
from membridge._guard.signature import Args, Kwargs
from membridge._guard.sizing import Plan
from membridge._guard.step import Checks, Step
from membridge._guard.values import arrays_of, bytes_of, kind_of, shape_of
from membridge._memory import usage
from membridge._own_work import own_work

_MOST_MODES = 32


class Call:
    def __init__(
        self, step: Step, source: Any, function: Callable[..., Any], args: Args, kwargs: Kwargs
    ) -> None:
        """`function` runs `source`, the callable that was decorated."""
        self.step, self.options, self.source, self.function = step, step.options, source, function
        self.args, self.kwargs = args, kwargs
        self.named = step.signature.named(args, kwargs)
        self.first = not step.completed
        self.audit = step.completed & (step.completed - 1) == 0
        self.routes, self.found = self._find_state(search=self.audit)
        self.batch: Batch | None = None
        if axes := self.options.axes:
            self.batch = Batch(step.signature.pick(axes, self.named, step.name), axes, step.listed)
        self.slices: list[int] = [self.batch.rows] if self.batch else []
        self.verdict: Verdict | None = None
        self.lasting: str | None = None
        self.failures: list[Failure] = []
        self._running: Rows | None = None
        self._blocks: tuple[int, ...] | None = None
        self._keys: list[str] | None = None

    def _find_state(self, search: bool) -> tuple[Routes, Found]:
        roots, routes = (self.source, self.named, self.options.state), self.step.routes
        found = None if routes is None or search else routes.follow(*roots)
        if routes is None or found is None:
            routes = self.step.routes = Routes(*roots)
            found = routes.follow(*roots)
            assert found is not None
        return routes, found

    def search_again(self) -> list[Any]:
        """The state, for a backend that meets a model which the function has just built."""
        return self._find_state(search=True)[1].state

    # Running.

    def attempt(self, plan: Plan) -> Any:
        """The outputs, or a `Failure`. Anything short of success is undone where it can be."""
        sliced = self.batch is not None and plan.size < max(self.blocks())
        self._running = None
        attempt = Attempt(self, plan, sliced)
        try:
            result = failures.catch(self._run_slices if sliced else self._run_whole, attempt)
            if isinstance(result, Failure):
                attempt.failed_in_optimizer = result.in_optimizer
                attempt.undo()
                result.plan, result.insurance, result.lasting = (
                    plan,
                    attempt.insurance,
                    attempt.lasting,
                )
                result.rows = tuple(self._running.indices() if self._running else ())
        except BaseException:
            attempt.undo()
            raise
        finally:
            self.lasting = attempt.lasting
            attempt.close()
        return result

    def _run_whole(self, attempt: Attempt) -> Any:
        self.slices = [self.batch.rows] if self.batch else []
        with attempt:
            outputs = attempt.run(self.args, self.kwargs)
            if self.first and self.batch and self.batch.rows and outputs is not None:
                merging.check_rules(outputs, self.options.merge, self.batch.rows)
                self._weight(self.args, self.kwargs)
            self._skip_if_not_finite(attempt, outputs)
            return outputs

    def _run_slices(self, attempt: Attempt) -> Any:
        verdict, blocks = self.verdict, self.blocks()
        assert verdict is not None
        least = self.fewest_rows()
        size = max(attempt.plan.size, least)
        slices = [Rows(cut, blocks) for cut in sizing.cut(max(blocks), size, least)]
        self.slices, self._running = [rows.size for rows in slices], slices[0]
        self._warn_of_shared_keys()
        with own_work():
            axes = verdict.axes
            if axes is None:
                axes = self.step.notes.get("axes") or exactness.find_axes(self, attempt.plan, least)
                self.step.notes["axes"] = axes
            with attempt:
                return self._merge(attempt, slices, self.merger(axes))

    def _merge(self, attempt: Attempt, slices: list[Rows], merger: merging.Merger) -> Any:
        returned = set()
        for index, (rows, share, scale) in enumerate(self.weigh(slices)):
            self._running = rows
            outputs = attempt.run(*self.arguments(rows, index), scale)
            if scale:
                returned.add(outputs is not None)
            if len(returned) > 1:
                raise Skip("the function returned None for some of its slices")
            merger.add(outputs, rows, share)
            del outputs  # Or it would stay alive through the next slice.
        merged = merger.result()
        for observer in attempt.observers:
            merged = observer.settle(merged)
        attempt.share = 1.0
        self._skip_if_not_finite(attempt, merged)
        return merged

    def _skip_if_not_finite(self, attempt: Attempt, outputs: Any) -> None:
        if self.options.nonfinite is None or outputs is None:
            return
        step, backward_was_seen = self.step, attempt.saw_backward
        try:
            if not backward_was_seen:
                loss = None if self.audit else losses.at(outputs, step.loss_path)
                if loss is None and (self.audit or step.loss_path is not None):
                    step.loss_path = losses.find(outputs)
                    loss = losses.at(outputs, step.loss_path)
                attempt.has_losses([loss])
            if attempt.checks_gradients() and not attempt.saw_gradients:
                attempt.has_gradients(_tree.leaves(outputs))
        except Skip as skip:
            attempt.undo()
            if attempt.lasting is None:
                raise
            # The outputs are all that is left of donated inputs, so they go back to the caller.
            self.not_skipped = str(skip)

    not_skipped: str | None = None
    """Why the step should have been skipped, if it was too late."""

    # Slices.

    def blocks(self) -> tuple[int, ...]:
        if self._blocks is None:
            self._blocks = (1,) if self.batch is None else self.batch.blocks()
        return self._blocks

    def most_rows(self) -> int | None:
        """`max_slice`, for each device."""
        most = self.options.max_slice
        return most and max(1, most // len(self.blocks()))

    def fewest_rows(self) -> int:
        checks = self.step.checks.get(self._mode()) if self.step.checks else None
        return 2 if checks and checks.verdict.batch_norm and len(self.blocks()) == 1 else 1

    def row_bytes(self) -> float:
        if self.batch is not None:
            return self.batch.nbytes() / max(1, *self.blocks())
        return sum(map(bytes_of, _tree.leaves(self.named)))

    def arguments(
        self, rows: Rows, seed: int | None, raw_keys: bool = False
    ) -> tuple[Args, Kwargs]:
        """The arguments for one slice, whose random keys are its own."""
        assert self.batch is not None
        new = self.batch.take(rows)
        if seed is not None:
            kinds = ("key", "raw key") if raw_keys else ("key",)
            for name in self._arguments_with_keys():
                new[name] = self._reseed(new.get(name, self.named[name]), name in new, kinds, seed)
        return self.step.signature.replace(self.args, self.kwargs, new)

    def _arguments_with_keys(self) -> list[str]:
        if self._keys is None:
            self._keys = [name for name, x in self.named.items() if any(self._key_kinds(x))]
        return self._keys

    def _key_kinds(self, tree: Any) -> Iterator[str]:
        if any(tree is value for value in self.found.state):  # It counts its own draws.
            return
        if (node := _tree.open_node(tree)) is not None:
            for child in node.children:
                yield from self._key_kinds(child)
        elif (arrays := arrays_of(tree)) and (kind := arrays.key_kind(tree)):
            yield kind

    def _reseed(self, tree: Any, in_batch: bool, kinds: tuple[str, ...], seed: int) -> Any:
        if not any(kind in kinds for kind in self._key_kinds(tree)):
            return tree
        if (node := _tree.open_node(tree)) is not None:
            return node.rebuild([self._reseed(x, in_batch, kinds, seed) for x in node.children])
        arrays = arrays_of(tree)
        assert arrays is not None
        return tree if in_batch and shape_of(tree) else arrays.reseed(tree, seed)

    def _warn_of_shared_keys(self) -> None:
        for name in self._arguments_with_keys():
            if name not in self.options.axes and "raw key" in self._key_kinds(self.named[name]):
                self.step.record.warn_once(
                    "raw key",
                    f"is given what looks like a raw random key in `{name}`, so every slice draws "
                    "the same numbers. With a typed key (jax.random.key) each gets its own.",
                )

    def weigh(self, slices: list[Rows]) -> list[tuple[Rows, float, float]]:
        """Each slice with its share of a mean, and the factor for its loss."""
        rows = [part.size for part in slices]
        weights = [float(size) for size in rows]
        if self.options.weight is not None:
            weights = [self._weight(*self.arguments(part, None)) for part in slices]
        mean = self.options.reduction == "mean"
        shares = losses.shares(weights, rows)
        return [(part, s, s if mean else 1.0) for part, s in zip(slices, shares, strict=True)]

    def _weight(self, args: Args, kwargs: Kwargs) -> float:
        if self.options.weight is None:
            return 1.0
        weight = self.apply(self.options.weight, args, kwargs)
        try:
            if 0 <= (number := float(weight)) < math.inf:
                return number
        except (TypeError, ValueError, RuntimeError):
            pass
        raise UsageError(f"weight= must return one number, 0 or more, for a slice: not {weight!r}.")

    def apply(self, function: Callable[..., Any], args: Args, kwargs: Kwargs) -> Any:
        """Call `weight` or `fallback`. For a method, they may take `self` or leave it out."""
        if self.function is not self.source:
            try:
                inspect.signature(function).bind(*args, **kwargs)
            except TypeError:
                args = args[1:]
        return function(*args, **kwargs)

    def merger(self, axes: Axes) -> merging.Merger:
        return merging.Merger(
            self.options.merge, self.options.reduction, axes, self._is_like_a_weight
        )

    def _is_like_a_weight(self, value: Any) -> bool:
        return shape_of(value) in {weight.shape for weight in self.weights()}

    # Exactness.

    def check(self, size: int) -> Verdict:
        """The verdict on slicing, checked on split calls 1, 2, 4, 8, ... of each mode."""
        table, mode = self.step.checks, self._mode()
        checks = table.get(mode)
        due = checks is None or (checks.verdict.one_row_only and size >= 2)
        if checks is not None and self.verdict is None:
            checks.split_calls += 1
            due = due or checks.split_calls & (checks.split_calls + 1) == 0
        if checks is None or due:
            verdict = exactness.check(self, size, checks.rounds if checks else 0)
            if checks is None:
                if len(table) >= _MOST_MODES:
                    del table[next(iter(table))]
                checks = table[mode] = Checks(verdict, rounds=0)
            # A pass is no proof, so it does not clear a difference that was seen before.
            if verdict.differs or not checks.verdict.differs:
                checks.verdict = verdict
            checks.rounds += 1
            self.too_many = verdict.too_many
        self.verdict = checks.verdict
        if self.verdict.differs and self.options.inexact == "raise":
            del table[mode]
            raise InexactSplit(f"`{self.step.name}` cannot be split: {self.verdict.reason}.")
        return self.verdict

    too_many: int | None = None
    """The fewest rows that ran out of memory in a check on this call."""

    def _mode(self) -> Hashable:
        flags = [(name, x) for name, x in self.named.items() if x is None or type(x) is bool]
        modes = [steps.mode(self.found.state) for steps in _backends.parts("steps")]
        return (*flags, *modes)

    # State.

    def weights(self) -> list[Weight]:
        """The weights in the state, or else the float arrays among the other arguments."""
        state = self.found.state
        found = [weight for steps in _backends.parts("steps") for weight in steps.weights(state)]
        return found or [
            Weight(_tree.describe(name, path), shape_of(leaf), bytes_of(leaf), True)
            for name, value in self.named.items()
            if name not in self.options.axes and (self.batch or _tree.open_node(value))
            for path, leaf in _tree.walk(value)
            if kind_of(leaf) == "float" and shape_of(leaf)
        ]

    def on_accelerator(self) -> bool:
        return any(pool.used for pool in usage().devices.values())
