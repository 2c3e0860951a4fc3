"""A LightningModule's `self.log`, held back until the batch is done."""

import contextlib
import functools
import inspect
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import torch

from membridge.integrations import effects
from membridge.integrations.attached import AttachedGuard
from membridge.integrations.lightning import private
from membridge.integrations.lightning.metrics import Metrics
from membridge.integrations.names import unused
from membridge.integrations.overrides import Overrides
from membridge.integrations.stage import is_slice

_LOG_RULES = ("sum", "max", "min")

_signature = functools.cache(inspect.signature)


class _Logged(NamedTuple):
    hook: str | None
    arguments: dict[str, Any]


class Effects(effects.Effects):
    """`varying` names the logged values whose `batch_size` follows the rows."""

    def __init__(
        self, module: Any, guard: AttachedGuard, rules: Mapping[str, str], varying: set[str]
    ) -> None:
        super().__init__(module, guard, rules)
        self._varying = varying
        self._first_sizes: dict[str, Any] = {}

    def start_attempt(self) -> None:
        super().start_attempt()
        self._sizes: dict[str, list[Any]] = {}
        self._metrics = Metrics(self)

    @contextlib.contextmanager
    def holding_logs(self) -> Iterator[None]:
        module, signature = self.owner, _signature(type(self.owner).log)
        self._logged: dict[str, _Logged] = {}

        def log(*args: Any, **kwargs: Any) -> None:
            self._hold(dict(list(signature.bind(module, *args, **kwargs).arguments.items())[1:]))

        with Overrides() as overrides, private.in_hook(module, private.current_hook(module)):
            overrides.set(module, "log", functools.partial(effects.uncompiled, log))
            if is_slice():
                self._metrics.follow(overrides)
            yield

    def _hold(self, arguments: dict[str, Any]) -> None:
        name, value = arguments["name"], arguments["value"]
        key = unused(f"self.log({name})", self._logged)
        if not is_slice():
            if isinstance(value, torch.Tensor):  # The step may go on to change it.
                arguments["value"] = value.detach().clone()
        elif not self._metrics.will_compute(key, value) and (
            (number := effects.as_number(value)) is not None
        ):
            reduce = arguments.get("reduce_fx", "mean")
            rule = str(getattr(reduce, "__name__", reduce)).lower()
            arguments["value"] = number
            self.file(key, [name], number, rule if rule in _LOG_RULES else None)
        if (size := arguments.get("batch_size")) is not None:
            self._sizes.setdefault(key, []).append(size)
            if self._first_sizes.setdefault(key, size) != size:
                self._varying.add(key)
        self._logged[key] = _Logged(private.current_hook(self.owner), arguments)

    def apply(self, merged: effects.Results) -> None:
        super().apply(merged)
        self._metrics.apply(merged)
        last = self.guard.latest.last
        for key, (hook, arguments) in self._logged.items():
            arguments["value"] = merged.pop(key, arguments["value"])
            if last is not None and (key in self._varying or self._sizes.get(key) == last.slices):
                arguments["batch_size"] = sum(self._sizes[key])
            with private.in_hook(self.owner, hook):
                self.owner.log(**arguments)
