"""The cause of a shortage, and the cures that would be enough: pure policy over numbers."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, get_args

from membridge._diagnosis.inventory import GRAPH, Holding, Kind, total
from membridge._diagnosis.stack import Leftover, Phase
from membridge._errors import Cause
from membridge._growth.places import short
from membridge._memory import Reading
from membridge._sizes import format_size

_NOTICEABLE, _LARGE = 0.1, 0.25  # Shares of the room for tensors.
_SCARCE, _MUCH_CODE = 256_000_000, 50_000_000
_LOGITS_COPIES = 3  # A loss also holds their softmax and their gradient.
_MODEL: tuple[Kind, ...] = ("weights", "gradients", "optimizer state")
_NEGLIGIBLE = 1_000_000
_ON_HOST = re.compile(
    r"DefaultCPUAllocator|MemoryError: Unable|bad_alloc|device:CPU|posix_memalign|unable to mmap"
)


class Batch(NamedTuple):
    rows: int | None = 0
    """How many were running at once. None if that is not known, and 0 if there is no batch."""
    could_be_fewer: bool = False
    advice: str = ""
    """`{rows}` stands for as many as would fit."""
    example: str = ""
    never_shrank: bool = False
    """The allocation that failed was as large for few rows as for many."""


class Cure(NamedTuple):
    saves: float
    advice: str


class Verdict(NamedTuple):
    cause: Cause
    why: str
    advice: list[str]


@dataclass(frozen=True)
class Evidence:
    pool: str
    failing: Reading
    """The pool when the error was caught."""
    idle: Reading
    """The pool once the failed work had let go of its memory."""
    requested: int | None = None
    holdings: Sequence[Holding] = ()
    phase: Phase | None = "step"
    trains: bool = True
    states_per_weight: int = 0
    progress: float = 1.0
    """The share of its layers that a forward pass had come through."""
    batch: Batch = field(default_factory=Batch)
    leftover: Leftover = field(default_factory=Leftover)
    garbage: int = 0
    cures: Sequence[Cure] = ()
    """The changes that the framework and the shape of the code allow."""
    leak: str | None = None
    neighbours: Sequence[tuple[str, int]] = ()
    fragmentation_fix: str = ""
    compiled: int = 0
    """What compiles under this process's limit have kept of the host's memory."""

    @property
    def capacity(self) -> int:
        return self.failing.used + (self.failing.free or 0)

    @property
    def used(self) -> int:
        """At the failure. Python frees unnamed results while an error leaves their functions."""
        if self.requested is not None:
            return max(
                self.failing.used, min(self.failing.peak or 0, self.capacity - self.requested)
            )
        peak = min(self.failing.peak or 0, self.capacity)
        return max(self.failing.used, peak if peak > (1 - _LARGE) * self.capacity else 0)

    @cached_property
    def held(self) -> dict[str, int]:
        """Bytes by kind. What the failed work held, and no variable did, goes by its phase."""
        held: dict[str, int] = {kind: total(self.holdings, kind) for kind in get_args(Kind)}
        rest = max(0, self.used - sum(held.values()))
        lasting = total(each for each in self.holdings if each.lasts)
        other = min(rest, max(0, self.idle.used - lasting) + self.garbage)
        held[self._kind_of_phase] += rest - other
        held["activations"] -= min(held["activations"], max(0, sum(held.values()) - self.used))
        return {**held, "other": other}

    @property
    def _kind_of_phase(self) -> Kind:
        kinds: dict[Phase | None, Kind] = {"building": "weights", "optimizer": "optimizer state"}
        return "data" if self.phase is None else kinds.get(self.phase, "activations")

    @property
    def _kind_of_request(self) -> Kind:
        """An allocation the size of a large tensor is its copy, its gradient or its update."""
        size, kind = self.requested or 0, self._kind_of_phase
        # Allocators round, and messages give three digits.
        sizes = [(each.kind, each.bytes) for each in self.holdings]
        # A compiled step may ask at once for all of its new weights, and their state.
        sizes += [("weights", total(self.holdings, *kinds)) for kinds in (_MODEL[:1], _MODEL)]
        alike = {name for name, known in sizes if abs(size - known) <= size / 100}
        if kind != "activations" or kind in alike or size < _LARGE * (self.idle.free or 0):
            return kind
        if "weights" in alike:
            return "gradients"
        return "data" if "data" in alike and size > self.room / 2 else kind

    @property
    def trained(self) -> int:
        """An update makes a weight resident, even one that is mapped from its checkpoint."""
        return sum(x.bytes + x.absent for x in self.holdings if x.is_trained and self.trains)

    @cached_property
    def needs(self) -> dict[str, int]:
        """Bytes by kind: what was held, what was asked for, and what was sure to follow."""
        needs = dict(self.held)
        needs[self._kind_of_request] += self.requested or 0
        if self.phase not in ("building", None):
            needs["weights"] = max(needs["weights"], self.trained)
            needs["gradients"] = max(needs["gradients"], self.trained)
            states = self.states_per_weight * self.trained
            needs["optimizer state"] = max(needs["optimizer state"], states)
        return needs

    @property
    def least(self) -> int:
        return max(sum(self.needs.values()), self.capacity)

    @property
    def likely(self) -> int:
        """With the activations of the layers that had yet to run, if they are like the others."""
        saved = min(self.held["activations"], total(x for x in self.holdings if x.owner == GRAPH))
        return self.least + round(saved * (1 / self.progress - 1))

    @property
    def room(self) -> int:
        """What the libraries and Python's objects leave to tensors."""
        return self.capacity - self.held["other"] + self.garbage

    def suffices(self, saves: float) -> bool:
        return saves >= max(self.likely - self.capacity, _NOTICEABLE * self.room)


def failing_pool(text: str, pools: Mapping[str, Reading]) -> str:
    """The name of the pool that an error came from."""
    devices = [name for name in pools if name != "host"]
    if not devices or text.startswith("MemoryError") or _ON_HOST.search(text):
        return "host"
    if match := re.search(r"GPU[ :_](\d+)", text):
        devices = [name for name in devices if name.endswith(f":{match[1]}")] or devices
    return min(devices, key=lambda name: pools[name].free or 0)


def held_by_neighbours(evidence: Evidence) -> int:
    """What other processes hold, if that is a real share of the pool and covers the shortfall."""
    failing, held = evidence.failing, max(evidence.idle.others, evidence.failing.others)
    if failing.free is None or not failing.total or held < _NOTICEABLE * failing.total:
        return 0
    is_short = (evidence.requested or 0) > failing.free - _SCARCE
    return held if is_short and evidence.least - evidence.capacity <= held else 0


def explain(evidence: Evidence) -> Verdict:
    if evidence.leak is not None:
        advice = "Stop that growth: a smaller batch only delays the failure."
        return Verdict("leak", evidence.leak, [advice])
    if held := held_by_neighbours(evidence):
        who = ", ".join(f"{name} holds {format_size(size)}" for name, size in evidence.neighbours)
        why = f"Other processes hold {format_size(held)} of it{': ' if who else ''}{who}."
        advice = "Stop that job or use another device, or give a guard's wait= more seconds."
        return Verdict("neighbour", why, [advice])
    if _is_fragmented(evidence):
        cached = format_size(evidence.failing.cached)
        why = f"The allocator holds {cached} that is not in use, but in pieces that are too small."
        return Verdict("fragmentation", why, [f"Set {evidence.fragmentation_fix} and start again."])
    was_full = evidence.requested is not None or evidence.capacity - evidence.used < _SCARCE
    # Python's own `MemoryError` gives no size, and outside a step it is about data.
    if not was_full and (evidence.phase is not None or evidence.pool != "host"):
        return Verdict("unknown", "Nothing that membridge can measure explains it.", [])
    why, waste = max(_waste(evidence), key=lambda pair: pair[1].saves)
    if evidence.suffices(waste.saves) and waste.saves >= _LARGE * evidence.room:
        return Verdict("leak", why, [waste.advice])
    verdict = _by_largest_need(evidence)
    cures = sorted([*evidence.cures, waste], reverse=True)
    return verdict._replace(advice=[*_sufficient(evidence, *cures), *verdict.advice])


def _sufficient(evidence: Evidence, *cures: Cure) -> list[str]:
    enough = (cure for cure in cures if evidence.suffices(cure.saves))
    return [f"{cure.advice[:-1]}, which saves {format_size(cure.saves)}." for cure in enough]


def _waste(evidence: Evidence) -> list[tuple[str, Cure]]:
    names, place, size = evidence.leftover
    quoted, are = " and ".join(f"`{name}`" for name in names), "are" if names[1:] else "is"
    free = f"Add `{' = '.join(names)} = None` before {short(place)}, or `del` after the last use."
    collect = "Call `gc.collect()` after you drop a model or a large object."
    return [
        (f"{format_size(size)} in {quoted} {are} not read again.", Cure(size, free)),
        (
            f"{format_size(evidence.garbage)} only waited for the garbage collector.",
            Cure(evidence.garbage, collect),
        ),
    ]


def _is_fragmented(evidence: Evidence) -> bool:
    pool, requested = evidence.failing, evidence.requested
    if requested is None or not evidence.fragmentation_fix:
        return False
    if requested <= (pool.largest_block or 0):
        return False
    return pool.cached >= max(requested, _NOTICEABLE * (pool.used + pool.cached))


def _by_largest_need(evidence: Evidence) -> Verdict:
    needs, capacity = evidence.needs, evidence.capacity
    model, data, activations = sum(needs[x] for x in _MODEL), needs["data"], needs["activations"]
    is_hopeless = sum(needs.values()) - activations >= capacity  # No batch size would do.
    if evidence.pool == "host" and evidence.compiled > model + data + activations:
        return _code(evidence)
    if evidence.phase in ("building", "optimizer"):
        return _data(evidence) if data > max(model, _LARGE * evidence.room) else _model(evidence)
    if data >= model and (evidence.phase is None or data > max(activations, evidence.room / 2)):
        return _data(evidence)
    if evidence.phase is None or (model > activations and (is_hopeless or not evidence.batch.rows)):
        is_code = evidence.pool == "host" and evidence.compiled > max(_MUCH_CODE, 2 * model)
        if is_code:
            return _code(evidence)
        return _other(evidence) if model < _NEGLIGIBLE else _model(evidence)
    return _activations(evidence)


def _other(evidence: Evidence) -> Verdict:
    size = format_size(evidence.held["other"])
    return Verdict("unknown", f"The model is tiny, and {size} is held by no tensor.", [])


def _code(evidence: Evidence) -> Verdict:
    """Even a small model's gradients do not fit once its compiled code has taken the room."""
    size = format_size(evidence.compiled)
    why = f"Compiled code has taken {size} under the limit, for each shape and segment that ran."
    advice = f"Raise the limit by {size}. With split=, max_slice= compiles fewer shapes."
    return Verdict("code", why, [advice])


def _model(evidence: Evidence) -> Verdict:
    needs, trained = evidence.needs, evidence.trained
    weights, states = needs["weights"], needs["optimizer state"]
    training = needs["gradients"] + states
    why = f"The weights take {format_size(weights)}"
    if evidence.phase == "building":
        why = f"The weights do not fit: they had come to {format_size(weights)}"
    elif training:
        why += f", and their gradients and optimizer state {format_size(training)}"
    where = "The failure was in the optimizer. " * (evidence.phase == "optimizer")
    cures = [Cure(states, "Use an optimizer with no state, such as SGD.")]
    if trained:
        cures.append(Cure(0.9 * training, "Freeze nine tenths of the weights, as LoRA does."))
    if evidence.phase != "building":  # Until they are all there, their size is not known.
        cures.append(Cure((weights + training) / 2, "Halve the weights' size or precision."))
    largest = max((x for x in evidence.holdings if x.kind == "weights"), key=_size, default=None)
    if largest and largest.bytes > weights / 2:
        advice = f"Make `{largest.owner}` {largest.shape} a tenth of its size."
        cures.insert(0, Cure(0.9 * (weights + training) * largest.bytes / weights, advice))
    return Verdict("model", f"{where}{why}. No batch size helps.", _sufficient(evidence, *cures))


def _data(evidence: Evidence) -> Verdict:
    size = format_size(evidence.needs["data"])
    advice = "Keep the data on the host, and move one batch at a time to the device."
    if evidence.pool == "host":
        advice = (
            "Load or make the data a batch at a time: read a `membridge.Store` or "
            '`np.load(file, mmap_mode="r")` through `membridge.batches`.'
        )
    return Verdict("data", f"Data needs {size} at once, whatever the batch size.", [advice])


def _activations(evidence: Evidence) -> Verdict:
    batch, need = evidence.batch, evidence.needs["activations"] + evidence.likely - evidence.least
    logits = [x for x in evidence.holdings if x.kind == "activations" and "logit" in x.owner]
    chunks = "Compute the loss a chunk of tokens at a time, so that no logits exist whole."
    saved = _LOGITS_COPIES * max(map(_size, logits), default=0)
    advice = _sufficient(evidence, Cure(saved, chunks))
    if batch.never_shrank:
        why = "The allocation that failed did not shrink with the slices, so no row is to blame."
        fix = (
            "Something in the step has a size of its own, such as noise drawn for a fixed batch "
            "size, or an argument that split= leaves out. Size it by the slice, or make it smaller."
        )
        return Verdict("batch", why, [fix])
    if batch.rows is None:
        why = f"The activations of one batch need {format_size(need)} or more."
        return Verdict("batch", why, [*advice, "Use a smaller batch."])
    # The backward pass adds gradients of the activations, so half of the room is left for them.
    room = max(0, evidence.capacity - (evidence.likely - need)) / 2
    if batch.could_be_fewer:
        rows = max(1, min(batch.rows // 2, int(batch.rows * room / max(1, need))))
        why = f"{batch.rows:,} rows at once are too many."
        return Verdict("batch", why, [*advice, batch.advice.replace("{rows}", f"{rows}")])
    if batch.rows:
        return Verdict(
            "example", f"{batch.example} does not fit, even alone.", [*advice, batch.advice]
        )
    why = f"What one call computes needs {format_size(need)} or more, and it has no batch to cut."
    return Verdict("example", why, [*advice, batch.advice or "Give it a smaller input."])


def _size(holding: Holding) -> int:
    return holding.bytes
