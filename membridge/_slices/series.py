"""What the exactness check has found for one mode of a step."""

import itertools
from collections.abc import Hashable
from dataclasses import dataclass, field, replace

from membridge._slices.axes import Axes
from membridge._slices.divisors import Source
from membridge._slices.reading import Reading


@dataclass(frozen=True)
class Verdict:
    """What the check found. It is evidence, not proof."""

    exact: bool | None
    """True, False, or None if it could not be told."""
    reason: str | None = None
    differs: bool = field(default=False, repr=False)
    """Slices differ even with batch norm frozen."""
    batch_norm: bool = field(default=False, repr=False)
    by_rule: bool = field(default=False, repr=False)
    """The only difference is one that the user's own merge= asks for."""
    too_many: int | None = field(default=None, repr=False)
    """The fewest rows that ran out of memory."""
    ran: bool = field(default=True, repr=False)
    """There was a comparison."""
    complete: bool = field(default=False, repr=False)
    """Every row of the batch was in it."""
    axes: Axes = field(default_factory=dict, repr=False)


@dataclass
class Series:
    """The checks of one mode of a step, such as training or evaluation."""

    verdict: Verdict = field(default_factory=lambda: Verdict(None, ran=False))
    rounds: int = 0
    split_calls: int = 0
    objection: str | None = None
    """Why slices may not give the result of the whole batch, so that paging goes first."""
    kept_per_slice: str | None = None
    """A list or a variable in which slices leave other values than the whole batch does."""
    from_last_slice: str | None = None
    """An output that differs because of the user's own merge="last"."""
    norms: list[str] = field(default_factory=list)
    number: int = field(default_factory=itertools.count().__next__)

    reading: Reading = field(default_factory=Reading)
    pageable: bool = False
    """The check runs with paging."""
    random: bool = False
    """Two runs on the same rows differ, even with dropout off."""
    draws: int = 0
    """The random draws of a run with dropout off."""
    hides_branches: bool = False
    """Compiled code branches on the data, and a real run does not show which way."""
    rows: range = range(0)
    """From the fewest rows of a batch that was checked, to the most."""
    signatures: set[Hashable] = field(default_factory=set)
    """Of the calls that were checked: what `Follower` compares the others with."""
    tested: set[str] = field(default_factory=set)
    silent: set[str] = field(default_factory=set)
    """The scalar outputs that have been zero in every check, and so are not `tested`."""

    corrects_means: bool = True
    means: int = 0
    """How many divisors a run reads."""
    ignored: set[int | None] = field(default_factory=set)
    sources: dict[int, Source] = field(default_factory=dict)
    hides_divisors: bool = False
    """Compiled code hides the divisors of its means."""

    def noted(self, verdict: Verdict) -> Verdict:
        """`verdict`, with the differences that do not stop a check from going on."""
        if verdict.exact and self.kept_per_slice:
            reason = f"it leaves other values in {self.kept_per_slice} than the whole batch would"
            return replace(verdict, exact=False, reason=reason)
        if verdict.exact and self.from_last_slice:
            reason = f'{self.from_last_slice} comes from the last slice alone, by merge="last"'
            return replace(verdict, exact=False, reason=reason, by_rule=True)
        return verdict
