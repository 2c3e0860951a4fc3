"""Memory over one step, by kind, for the report.

Between two steps the tensors are listed. During the next, a thread reads how much is in use and
how much of those tensors is resident. Whatever comes and goes beside them counts as activations.
"""

import contextlib
import sys
import threading
import time
import weakref
from collections import Counter
from collections.abc import Hashable
from typing import Any

from membridge._diagnosis.inventory import Holding, Inventory
from membridge._diagnosis.stack import Stack
from membridge._memory import heap, host, usage
from membridge._paging.context import TOTAL
from membridge._paging.protect.account import MOVES

KINDS = ("weights", "gradients", "optimizer state", "activations", "other")
_SPACING = 8  # Steps 2, 9, 65 and so on are measured, and the fullest is kept.
_FEWEST_SAMPLES, _MOST_SAMPLES = 8, 400
_SHORTEST_PAUSE, _COST = 0.0005, 0.1


class StepProfile:
    membridge_holds = ()

    def __init__(self) -> None:
        self.best: dict[str, Any] | None = None
        self._held: dict[Hashable, Holding] = {}
        self._samples: list[dict[str, float]] = []
        self._hooks = contextlib.ExitStack()
        self._pool, self._first, self._last, self._due = "host", 0, 0, 1
        self._is_on, self._lock = threading.Event(), threading.Lock()
        threading.Thread(target=self._keep_sampling, name="membridge profile", daemon=True).start()

    def at_step(self, number: int) -> None:
        """Step `number` has ended. A step too quick to sample is measured with the next one."""
        if number <= self._last:  # Batches or backward passes stood in for steps until now.
            self.stop()
            self.best, self._due = None, number
        self._last = number
        if self._is_on.is_set() and len(self._samples) >= _FEWEST_SAMPLES:
            self.stop()
        if not self._is_on.is_set() and number >= self._due:
            self._first, self._due = number + 1, number * _SPACING
            with contextlib.suppress(Exception):  # Memory may be short, and objects may be odd.
                self._start()

    def _start(self) -> None:
        self._held, self._samples = {}, []
        Stack(None, sys._getframe()).add_variables(Inventory(self._follow), "host", all_last=True)
        pools = Counter[str]()
        for each in list(self._held.values()):
            pools[each.pool] += each.bytes
        self._pool = max(pools, key=lambda pool: (pool != "host", pools[pool]), default="host")
        heap.trim()
        self._samples.append(self._sample())
        self._is_on.set()

    def _follow(self, tensor: Any, backend: Any, key: Hashable, holding: Holding) -> None:
        held = self._held

        def freed() -> None:
            if holding.kind == "gradients":
                held.pop(key, None)
            else:  # JAX makes new weights at each step, and they take as much.
                held[key] = holding._replace(address=None)

        def add_gradient(weight: Any) -> None:
            Inventory(self._follow).add([("", backend.details(weight).gradient)], "gradients", True)

        if holding.kind in KINDS[:3] and key not in held:
            held[key] = holding
            self._hooks.callback(weakref.finalize(tensor, freed).detach)
            if holding.is_trained and (hook := backend.after_gradient(tensor, add_gradient)):
                self._hooks.enter_context(hook)

    def stop(self) -> None:
        with self._lock:
            self._is_on.clear()
            self._hooks.close()
            samples, self._samples = self._samples, []
        if len(samples) < 2 or self._last < self._first:
            return
        other = max(0, min(each["activations"] for each in samples))
        origin = samples[0].copy()
        for each in samples:
            each.update(other=other, activations=max(0, each["activations"] - other))
            each.update({name: each[name] - origin[name] for name in ("seconds", *MOVES)})
        pool = usage().pools()[self._pool]
        steps, budget = [self._first, self._last], pool.limit or pool.used + (pool.free or 0)
        found = {"steps": steps, "pool": self._pool, "budget": budget, "samples": samples}
        self.best = max([found, *filter(None, [self.best])], key=_fullness)

    def _sample(self) -> dict[str, float]:
        sizes = dict.fromkeys(KINDS, 0.0)
        for each in list(self._held.values()):
            sizes[each.kind] += each.resident(counts_files=True) if each.pool == self._pool else 0
        used = host.taken() if self._pool == "host" else usage().devices[self._pool].used
        sizes["activations"] = used - sum(sizes.values())
        return {"seconds": time.perf_counter(), **sizes, **{x: getattr(TOTAL, x) for x in MOVES}}

    def _keep_sampling(self) -> None:
        pause = _SHORTEST_PAUSE
        while self._is_on.wait():
            began = time.thread_time()
            with self._lock, contextlib.suppress(MemoryError):
                if len(self._samples) == 1:
                    pause = _SHORTEST_PAUSE
                if self._is_on.is_set():
                    self._samples.append(self._sample())
                if len(self._samples) >= _MOST_SAMPLES:
                    pairs = zip(self._samples[1::2], self._samples[2::2], strict=False)
                    self._samples[1:], pause = [max(x, key=used_in) for x in pairs], 2 * pause
            time.sleep(max(pause, (time.thread_time() - began) / _COST))


def used_in(sample: dict[str, float]) -> float:
    return sum(sample[kind] for kind in KINDS)


def _fullness(profile: dict[str, Any]) -> float:
    samples = profile["samples"]
    return max(map(used_in, samples)) + sum(samples[-1][name] for name in MOVES)
