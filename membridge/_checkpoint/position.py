"""Where a run is in its data, and finding that place again in a new process."""

import collections
import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import xxhash

from membridge._arrays import trees
from membridge._checkpoint import generators, layout, values
from membridge._checkpoint.encode import fingerprint
from membridge._checkpoint.errors import warn_once
from membridge._checkpoint.generators import States
from membridge._checkpoint.protocol import Array, Opaque
from membridge._objects.loaders import DrawnSeed, members, set_epoch

_DRAWN_SEED = "drawn seed"
OPENING = 16
"""How many of an epoch's first batches are compared after a restart."""
_OTHER_DATA = (
    "The data does not give the batches that it gave before the restart, so this run would differ "
    "from an uninterrupted one. "
)
_CURE = "Seed its shuffling, or give the iterable set_epoch() or state_dict()."
_CURE_FOR_WORKERS = (
    "Persistent workers keep random states that cannot be saved: pass persistent_workers=False, "
    "or seed each example's draws with its epoch and index."
)


@dataclass
class Position:
    """A position is saved field by field, so the names are part of the format."""

    step: int = 0
    epoch: int = 0
    call: int = 0
    """How many calls of `steps` have begun. The fields below are about the latest."""
    passes: int = 0
    """Its finished epochs."""
    batch: int = 0
    """Batches handed out in its current epoch."""
    saves: int | None = None
    """Saves that the user asked for since it ended. None until it has ended."""
    first_batch: str | None = None
    """A digest of the latest epoch's first batch."""
    before_call: States = field(default_factory=dict)
    """The generators as the call before it left them."""
    before_epoch: States = field(default_factory=dict)
    after_call: States = field(default_factory=dict)
    loader: Any = None
    """The iterable's own `state_dict()`, if it has one."""


@dataclass
class Script:
    """What the script was doing at a `Position`. It too is saved field by field."""

    loops: dict[str, str] | None = None
    """The variables of the loops around the first call of `steps`."""
    epochs: int | None = None
    length: int | None = None
    """What the latest call asked for. Only a sequence's length is known."""
    opening: list[str] = field(default_factory=list)
    """Digests of the batches that followed the latest epoch's first."""
    unfinished: list[Any] | None = None
    """None between steps. Within one, its batch if that is known to be unused, else nothing."""


def generators_of(iterable: Any) -> dict[str, Opaque]:
    found = {}
    for owner, member in members(iterable).items():
        for name in ("generator", "rng"):
            value = getattr(member, name, None)
            opened = _open_seed(value) if type(value) is DrawnSeed else values.open_quietly(value)
            if isinstance(opened, Opaque) and opened.is_generator:
                found[f"{owner}.{name}"] = opened
    return found


def _open_seed(seed: DrawnSeed) -> Opaque:
    return Opaque(
        _DRAWN_SEED,
        lambda: seed.value,
        lambda read: setattr(seed, "value", read()),
        is_generator=True,
    )


def digest(batch: Any) -> str:
    """Covers the arrays and plain values in a batch, and nothing else."""
    total = xxhash.xxh3_64()
    for leaf in trees.leaves(batch):
        if isinstance(leaf, values.SCALARS):
            total.update(ascii(leaf).encode())
        elif isinstance(opened := values.open_quietly(leaf), Array):
            total.update(layout.as_bytes(opened.read()))
    return total.hexdigest()


def reenter(
    iterable: Iterable[Any], position: Position, opening: list[str], others: dict[str, Opaque]
) -> tuple[Iterator[Any] | None, list[str]]:
    """Bring `iterable` to `position`. Gives its iterator, if in mid-epoch, and any difference."""
    in_epoch = position.batch > 0
    for name, generator in others.items():
        if generator.kind == _DRAWN_SEED and position.before_epoch:
            # A checkpoint that holds no drawn seed was written when the default seed was 0.
            position.before_epoch.setdefault(name, 0)
    set_epoch(iterable, position.epoch if in_epoch else max(0, position.epoch - 1))
    if position.loader is not None and values.has_state_dict(iterable):
        iterable.load_state_dict(position.loader)  # type: ignore[attr-defined]
        return iter(iterable) if in_epoch else None, []
    if not in_epoch and (position.first_batch is None or isinstance(iterable, Iterator)):
        return None, []
    # After a whole epoch it is started too, so that its next start is the next epoch.
    iterator, starts = _begin_as_before(iterable, position, others)
    is_persistent = getattr(iterable, "persistent_workers", False)
    # Persistent workers go on from wherever the last epoch left their generators.
    count = position.batch - 1 if in_epoch else None if is_persistent else 0
    rest = itertools.islice(iterator, count)
    is_same = starts[-1] == position.first_batch and _opens_with(rest, opening, others)
    collections.deque(rest, maxlen=0)
    if is_same:
        return iterator if in_epoch else None, []
    if not in_epoch and not is_persistent and len(set(starts)) == len(starts) > 1:
        # Its order is new at every start, so no example is repeated or skipped by going on.
        warn_once(_OTHER_DATA + _CURE)
        return None, []
    difference = _OTHER_DATA + (_CURE_FOR_WORKERS if is_persistent else _CURE)
    return iterator if in_epoch else None, [difference]


def _begin_as_before(
    iterable: Iterable[Any], position: Position, others: dict[str, Opaque]
) -> tuple[Iterator[Any], list[str | None]]:
    """An iterator that has given one batch, and the digest of the first batch of each try."""
    # Some datasets, such as a shuffled tf.data one, choose their order by counting their starts.
    starts: list[str | None] = []
    for _ in range(1 if isinstance(iterable, Iterator) else position.epoch + 1):
        generators.restore(position.before_epoch, others)
        iterator = iter(iterable)
        starts.append(next(map(digest, iterator), None))
        if starts[-1] in (position.first_batch, *starts[-2:-1]):
            break
    return iterator, starts


def _opens_with(batches: Iterator[Any], opening: list[str], others: dict[str, Opaque]) -> bool:
    before = fingerprint(generators.snapshot(others))
    is_same = all(x == digest(batch) for x, batch in zip(opening, batches, strict=False))
    # Data that draws as it is read shared those generators with steps that are not run again.
    return is_same or fingerprint(generators.snapshot(others)) != before
