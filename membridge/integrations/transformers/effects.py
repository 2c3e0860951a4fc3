"""A Transformers `Trainer`'s `self.log` inside a step, held back until the batch is done."""

import contextlib
import functools
from collections.abc import Iterator
from typing import Any

from membridge.integrations import effects
from membridge.integrations.overrides import Overrides
from membridge.integrations.stage import is_slice


class Effects(effects.Effects):
    @contextlib.contextmanager
    def holding_logs(self) -> Iterator[None]:
        self._logged: list[tuple[dict[str, Any], Any, Any]] = []

        def log(logs: dict[str, Any], *args: Any, **kwargs: Any) -> None:
            for name, value in logs.items() if is_slice() else ():
                if (number := effects.as_number(value)) is not None:
                    self.file(_key(name, len(self._logged)), [name], number)
            self._logged.append((dict(logs), args, kwargs))

        with Overrides() as overrides:
            overrides.set(self.owner, "log", functools.partial(effects.uncompiled, log))
            yield

    def apply(self, merged: effects.Results) -> None:
        super().apply(merged)
        for index, (logs, args, kwargs) in enumerate(self._logged):
            logs = {name: merged.pop(_key(name, index), value) for name, value in logs.items()}
            self.owner.log(logs, *args, **kwargs)


def _key(name: str, index: int) -> str:
    return f"self.log({name})" + " again" * index
