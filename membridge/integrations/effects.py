"""What a torch trainer's step does besides returning: it logs, appends and counts.

The guard may run a step many times. So these effects are held back, and take place once. Those of
slices are sent through the guard as outputs, to be merged.
"""

import collections
import contextlib
import functools
import numbers
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch

from membridge._arrays import trees
from membridge._arrays.values import kind_of, shape_of
from membridge._errors import InexactSplit, UsageError
from membridge._guard.execution.attempt import running
from membridge._guard.options import MERGE_RULES
from membridge._objects.snapshots import ABSENT
from membridge.integrations import replicas
from membridge.integrations.attached import AttachedGuard
from membridge.integrations.stage import StageName, is_slice

MERGE = {rule: rule for rule in MERGE_RULES}
"""The guard's rules. An output with a rule is filed under it, and any other under its own name."""

Results = dict[str, Any]
Step = Callable[[Any], Results | None]


def rules_by_name(options: Mapping[str, Any]) -> Mapping[str, str]:
    rules = options.get("merge") or {}
    if not isinstance(rules, Mapping) or not all(rule in MERGE_RULES for rule in rules.values()):
        raise UsageError(
            "With this trainer, merge= maps names (of logged values, of lists, or of what a step "
            f"returns) to one of {', '.join(MERGE_RULES)}. It cannot be {rules!r}."
        )
    return rules


def as_number(value: Any) -> Any:
    """`value` as a float or a scalar tensor that slices can average. None if it is no number."""
    if isinstance(value, torch.Tensor) and value.numel() == 1:
        value = value.detach().reshape(())
        return value.clone() if value.dtype == torch.float64 else value.float().clone()
    return float(value) if isinstance(value, numbers.Real) else None


@torch.compiler.disable
def uncompiled(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Hiding each step's new function from the compiler would take longer than calling it."""
    return function(*args, **kwargs)


class Effects:
    """Those of one batch, on the attributes of `owner`. A trainer's subclass adds its logging."""

    def __init__(self, owner: Any, guard: AttachedGuard, rules: Mapping[str, str]) -> None:
        self.owner, self.guard, self._rules = owner, guard, rules
        self._attempt: object = self
        self._lists: dict[str, list[Any]] = {}
        self._outputs: dict[str, Any] = {}
        self._whole: Results | None = None

    def run(self, stage: StageName, step: Step, batch: Any, state: Sequence[Any]) -> Results | None:
        """The named results of `step(batch)`, guarded, once its effects have taken place.

        A batch that is skipped for values that are not finite keeps them, so that they are seen.
        """
        once = functools.partial(self._run_once, step)
        try:
            outputs = self.guard.run(stage, once, batch, state, owner=self.owner)
        except InexactSplit as error:
            if "['self." not in str(error) and '["self.' not in str(error):
                raise
            raise InexactSplit(
                f"{error} A logged value or a list takes its rule by name: "
                'merge={"name": "sum"}, or "last" to accept the last slice\'s value.'
            ) from None
        if self.guard.latest.was_dropped:
            return None
        merged = {key: value for key, value in (outputs or {}).items() if key not in MERGE}
        merged |= {key: x for rule in MERGE for key, x in (outputs or {}).get(rule, {}).items()}
        self.apply(merged)
        return self._whole if outputs is None else merged

    # Each run of the step.

    def start_attempt(self) -> None:
        """The first run of an attempt is about to begin."""

    def holding_logs(self) -> contextlib.AbstractContextManager[object]:
        raise NotImplementedError

    def _run_once(self, step: Step, batch: Any) -> Any:
        if running.attempt is not self._attempt:
            self._attempt = running.attempt
            self.start_attempt()
        self._lists, self._outputs = {}, {rule: {} for rule in MERGE}
        self._whole = None
        if not is_slice():  # Nothing has to be merged, so the step may return and keep anything.
            with replicas.noticing_collectives(), self.holding_logs():
                self._whole = step(batch)
            return None
        with self.holding_logs():
            results = step(batch)
        self._hold_appends()
        for name, value in (results or {}).items():
            self.file(name, [name], value)
        outputs, self._outputs = self._outputs, {}
        return None if results is None else outputs

    def file(self, key: str, names: Sequence[Any], value: Any, rule: str | None = None) -> None:
        """Send `value` through the guard, by the user's rule for one of `names` if there is one."""
        rule = next((self._rules[name] for name in names if name in self._rules), rule)
        by_default = rule is None and key not in MERGE
        (self._outputs if by_default else self._outputs[rule or "mean"])[key] = value

    def _hold_appends(self) -> None:
        """What cannot be merged stays in its list, where the check compares it with the batch's."""
        assert running.attempt is not None
        survey = running.attempt.survey
        for change in survey.changes():
            # A list that is new counts only inside a dict, as in a defaultdict.
            is_new = change.old is ABSENT and type(change.holder) is collections.defaultdict
            items = change.new if is_new else change.holder
            if type(items) is not list or not change.own or not (is_new or change.old == []):
                continue
            key, added = survey.name(change), list(change.new)
            names = [change.key, *reversed(survey.found.routes.path(change.place))]
            has_rule = any(name in self._rules for name in names)
            if added and (has_rule or all(map(_can_merge, trees.leaves(added)))):
                del items[-len(added) :]
                self._lists[key] = items
                self.file(key, names, added)

    # Once the guard has returned.

    def apply(self, merged: Results) -> None:
        """Let the effects take place, and take their values out of `merged`."""
        for key, items in self._lists.items():
            items += merged.pop(key, ())


def _can_merge(leaf: Any) -> bool:
    return kind_of(leaf) == "float" or bool(shape_of(leaf))
