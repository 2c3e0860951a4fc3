"""Keeping a collective's tensors where they are while its own threads or streams use them."""

from collections.abc import Callable
from typing import Any

from membridge_torch.operators import Args, Operator, all_tensors
from membridge_torch.paging import storages
from membridge_torch.private import paging as private

_unawaited: dict[int, list[bool]] = {}
"""By the storage of each functional collective's result: a list that is empty until its wait."""


def hold(operator: Operator, args: Args, results: Any) -> None:
    made = [x for x in all_tensors(results) if private.has_storage(x)]
    if operator.name.startswith("wait_tensor"):
        for tensor in made:
            _unawaited.pop(private.address(tensor), []).append(True)
        return
    tests: list[Callable[[], bool]] = private.completions(results)
    if not tests:  # A functional collective ends when each of its results has been waited for.
        tests = [_unawaited.setdefault(private.address(x), []).__len__ for x in made]  # type: ignore[misc]
    for tensor in all_tensors(args) + made:
        if (entry := storages.entry_of(tensor)) is not None:
            entry.hold(*tests)
