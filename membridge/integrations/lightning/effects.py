"""What a LightningModule's step does besides returning: it logs, appends and counts.

The guard may run a step many times. So these effects are held back, sent through the guard as
outputs, and take place once, with their merged values.
"""

import contextlib
import functools
import inspect
import numbers
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import torch
import torchmetrics

from membridge import _tree
from membridge._guard.attempt import running
from membridge._guard.options import MERGE_RULES
from membridge._guard.values import kind_of, shape_of
from membridge.integrations.attached import AttachedGuard, is_slice, is_trial
from membridge.integrations.lightning import private
from membridge.integrations.overrides import Overrides

MERGE = {rule: rule for rule in MERGE_RULES}
"""The guard's rules. An output with a rule is filed under it, and any other under its own name."""

_MOST_ITEMS = 64
_LOG_RULES = {"sum": "sum", "max": "max", "min": "min"}


class _Logged(NamedTuple):
    hook: str | None
    arguments: dict[str, Any]


class Effects:
    """Those of one batch. `varying` names the logged values whose `batch_size` follows the rows."""

    def __init__(
        self, module: Any, guard: AttachedGuard, rules: Mapping[str, str], varying: set[str]
    ) -> None:
        self._module, self._guard, self._rules, self._varying = module, guard, rules, varying
        self._attributes = _attributes(module)
        self._attempt: object = self
        self._runs = 0
        self._first_sizes: dict[str, Any] = {}
        self._start_attempt()
        self._start_run()

    def _start_attempt(self) -> None:
        self._sizes: dict[str, list[Any]] = {}
        self._kept: list[tuple[str, list[Any], list[Any], int]] = []
        self._twins: dict[int, tuple[Any, Any]] = {}

    def _start_run(self) -> None:
        self._logged: dict[str, _Logged] = {}
        self._lists: dict[str, list[Any]] = {}
        self._outputs: dict[str, Any] = {rule: {} for rule in MERGE}

    # Each run of the step.

    def run(self, step: Callable[[Any], dict[str, Any] | None], batch: Any) -> Any:
        """The named results of `step(batch)` and its effects, as outputs for the guard."""
        if running.attempt is not self._attempt:
            self._attempt = running.attempt
            self._start_attempt()
        if is_trial():
            assert running.attempt is not None
            running.attempt.remember("attributes", _save_attributes, self._module)
        self._runs += not is_trial()
        self._start_run()
        with self._holding_logs(), self._holding_appends(batch), self._following_metrics():
            results = step(batch)
        outputs, self._outputs = self._outputs, {}
        if results is None:
            return None
        for name, value in results.items():
            self._file(outputs, name, name, value)
        return outputs

    def _file(
        self, outputs: dict[str, Any], key: str, name: str, value: Any, rule: str | None = None
    ) -> None:
        rule = self._rules.get(name, rule)
        (outputs if rule is None and key not in MERGE else outputs[rule or "mean"])[key] = value

    @contextlib.contextmanager
    def _holding_logs(self) -> Iterator[None]:
        module = self._module
        signature = _signature(type(module).log)

        @torch.compiler.disable
        def log(*args: Any, **kwargs: Any) -> None:
            self._hold(dict(list(signature.bind(module, *args, **kwargs).arguments.items())[1:]))

        with Overrides() as overrides, private.in_hook(module, private.current_hook(module)):
            overrides.set(module, "log", log)
            yield

    def _hold(self, arguments: dict[str, Any]) -> None:
        name, value = arguments["name"], arguments["value"]
        key = f"self.log({name})"
        while key in self._logged:
            key += " again"
        if isinstance(value, torch.Tensor) and value.numel() == 1:
            value = value.detach().reshape(())
            value = value.clone() if value.dtype == torch.float64 else value.float().clone()
            arguments["value"] = value
        if isinstance(value, numbers.Real) or (isinstance(value, torch.Tensor) and not value.ndim):
            reduce = arguments.get("reduce_fx", "mean")
            rule = _LOG_RULES.get(str(getattr(reduce, "__name__", reduce)).lower())
            self._file(self._outputs, key, name, value * 1.0, rule)
        if (size := arguments.get("batch_size")) is not None:
            self._sizes.setdefault(key, []).append(size)
            if self._first_sizes.setdefault(key, size) != size:
                self._varying.add(key)
        self._logged[key] = _Logged(private.current_hook(self._module), arguments)

    @contextlib.contextmanager
    def _holding_appends(self, batch: Any) -> Iterator[None]:
        before = {id(items): (items, len(items)) for _, _, items in _lists(self._module)}
        try:
            yield
        finally:
            for name, key, items in _lists(self._module):
                # A list that is new counts only inside a container, as in a defaultdict.
                length = 0 if key != f"self.{name}" else len(items)
                if added := items[(length := before.get(id(items), (None, length))[1]) :]:
                    del items[length:]
                    if name in self._rules or all(map(_can_merge, _tree.leaves(added))):
                        self._lists[key] = items
                        self._file(self._outputs, key, name, added)
                    else:
                        self._kept.append((key, items, added, self._guard.rows(batch)))

    @contextlib.contextmanager
    def _following_metrics(self) -> Iterator[None]:
        """A metric's state adds up over slices, but its value for the step is the last call's."""

        # Not a method, which clone() would copy with its `self`.
        def feed(metric: Any, args: Any, kwargs: Any, value: Any) -> None:
            if id(metric) not in self._twins:
                self._twins[id(metric)] = (metric, twin := metric.clone())
                twin.reset()
            self._twins[id(metric)][1].update(*args, **kwargs)

        with contextlib.ExitStack() as hooks:
            if is_slice() and not is_trial():
                for module in self._module.modules():
                    if isinstance(module, torchmetrics.Metric):
                        hooks.enter_context(module.register_forward_hook(feed, with_kwargs=True))
            yield

    # Once the guard has returned.

    def apply(self, outputs: dict[str, Any] | None) -> dict[str, Any] | None:
        """Let the effects take place, and return the step's own results."""
        last = self._guard.last
        if last is not None and last.outcome == "skipped":
            return None
        merged = {key: value for key, value in (outputs or {}).items() if key not in MERGE}
        merged |= {key: x for rule in MERGE for key, x in (outputs or {}).get(rule, {}).items()}
        for metric, twin in self._twins.values():
            private.set_step_value(metric, twin)
        for key, (hook, arguments) in self._logged.items():
            arguments["value"] = merged.pop(key, arguments["value"])
            if last is not None and (key in self._varying or self._sizes.get(key) == last.slices):
                arguments["batch_size"] = sum(self._sizes[key])
            with private.in_hook(self._module, hook):
                self._module.log(**arguments)
        for key, items in self._lists.items():
            items += merged.pop(key, ())
        for key, items, added, rows in self._kept:
            items += added
            if last is not None and last.outcome == "split" and len(added) != rows:
                self._guard.warn_once(key, f"appends to `{key}` once for each slice. {_ADVICE}")
        self._warn_of_attributes()
        return None if outputs is None else merged

    def _warn_of_attributes(self) -> None:
        if self._runs > 1:
            for name, (value, version) in _attributes(self._module).items():
                before, earlier = self._attributes.get(name, (None, None))
                if value is not before or version != earlier:
                    message = f"changes `self.{name}` each time that it is run, on a slice or again"
                    self._guard.warn_once(name, f"{message}. {_ADVICE}")


_ADVICE = (
    "For the value of an unsplit run, use self.log, a torchmetrics metric or the step's output."
)

_signature = functools.cache(inspect.signature)


def _can_merge(leaf: Any) -> bool:
    return kind_of(leaf) == "float" or bool(shape_of(leaf))


def _lists(module: Any) -> Iterator[tuple[str, str, list[Any]]]:
    """The lists among a module's attributes, and those one level inside a small dict or list."""
    for name, value in list(vars(module).items()):
        if type(value) is list:
            yield name, f"self.{name}", value
        if isinstance(value, dict) and len(value) <= _MOST_ITEMS:
            yield from ((name, f"self.{name}[{k}]", x) for k, x in value.items() if type(x) is list)


def _attributes(module: Any) -> dict[str, tuple[Any, Any]]:
    """Plain numbers and tensors, the latter with a mark that `+=` changes."""
    return {
        name: (value, private.version(value) if isinstance(value, torch.Tensor) else None)
        for name, value in vars(module).items()
        if isinstance(value, numbers.Number | torch.Tensor) and name != "training"
    }


def _save_attributes(module: Any) -> Callable[[], None]:
    before = dict(vars(module))
    scalars = [(x, x.detach().clone()) for x in before.values() if _is_scalar_tensor(x)]

    def restore() -> None:
        for name in _attributes(module).keys() - before.keys():
            del vars(module)[name]
        vars(module).update({name: before[name] for name in _attributes(module)})
        for tensor, value in scalars:
            if not torch.equal(tensor, value):
                tensor.data.copy_(value)

    return restore


def _is_scalar_tensor(value: Any) -> bool:
    return isinstance(value, torch.Tensor) and value.numel() == 1
