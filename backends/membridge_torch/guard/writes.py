"""What a step's operators write to, besides its weights, statistics and gradients.

No search finds every tensor that a step can reach. So while a pager follows the step, a storage
that is older than the attempt is copied before its first write, or else forbids a second run.
"""

import functools
import weakref
from collections.abc import Callable, Iterable
from typing import Any

import torch
from torch import Tensor

from membridge.backend import Attempt, guard_policy, trees
from membridge_torch.guard.backward import Backward
from membridge_torch.guard.state import Parts
from membridge_torch.operators import Operator
from membridge_torch.paging.pager import Pager
from membridge_torch.paging.tensors import bytes_of, is_dense
from membridge_torch.private import paging as private


class Writes:
    def __init__(
        self,
        attempt: Attempt,
        pager: Pager,
        parts: Parts,
        saved: Iterable[Any],
        backward: Backward,
    ) -> None:
        """`saved` tensors are put back anyway, as are the gradients that `backward` reaches."""
        self._attempt, self._pager, self._parts, self._backward = attempt, pager, parts, backward
        self._start, self._copied = pager.operators, 0
        given = (*trees.leaves(attempt.call.named), *attempt.call.found.values)
        self._seen = set(_addresses([*saved, *(x for x in given if id(x) in attempt.journal)]))
        self._owners: dict[int, Tensor] = {}
        self._written: list[tuple[Callable[[], Any], bool, str]] = []
        self._gradients = [
            (p, None if p.grad is None else weakref.ref(p.grad)) for p in parts.parameters.values()
        ]
        if not attempt.trial:
            attempt.on_undo(self._put_gradients_back)

    @functools.cached_property
    def _weights(self) -> dict[int, Tensor]:
        return _addresses(self._parts.parameters.values())

    def _gradient_owner(self, address: int) -> Tensor | None:
        if address not in (owners := self._owners):
            for p, _ in self._gradients:
                if p.grad is not None and private.has_storage(p.grad):
                    owners[private.address(p.grad)] = p
        return owners.get(address)

    def before(self, operator: Operator, tensor: Tensor) -> None:
        attempt = self._attempt
        if attempt.irreversible or not private.has_storage(tensor):
            return
        at = private.address(tensor)
        if at in self._seen or self._pager.births.get(at, -1) > self._start or not is_dense(tensor):
            return
        self._seen.add(at)
        if (weight := self._weights.get(at)) is not None:
            what = f"the update may have begun ({self._parts.name(weight)} was changed in place)"
            attempt.unrepeatable = attempt.unrepeatable or what
            return
        owner = self._gradient_owner(at)
        if owner is not None and id(owner) in self._backward.reached:
            return
        if owner is not None and operator.clears and tensor is owner.grad:
            return self._backward.cleared(owner)
        storage, name = tensor.untyped_storage(), self._parts.name(tensor)
        copied = self._copied + storage.nbytes() <= guard_policy.MOST_COPIED
        if copied:
            self._copied += storage.nbytes()
            with private.unseen():
                fetch = self._pager.keep(bytes_of(storage))
            attempt.on_undo(functools.partial(_restore, weakref.ref(storage), fetch))
        name = name if owner is None else f"the gradient of {self._parts.name(owner)}"
        self._written.append((weakref.ref(storage), copied, name))

    def look(self) -> None:
        """Those that are gone by now were temporaries, which compiled code made unseen."""
        attempt = self._attempt
        for storage, copied, name in self._written:
            if storage() is not None and not copied:
                attempt.had_effect(f"it has changed {name} in place, which is too large to copy")
            elif storage() is not None and not attempt.call.first:
                attempt.call.step.runs_in_place = True
        if not attempt.trial and any(self._is_set_by_hand(*pair) for pair in self._gradients):
            attempt.call.step.runs_in_place = True

    def _is_set_by_hand(self, parameter: Tensor, before: Any) -> bool:
        now = parameter.grad
        return not (
            now is None or id(parameter) in self._backward.reached or (before and before() is now)
        )

    def _put_gradients_back(self) -> None:
        for parameter, before in self._gradients:
            if before is None or before() is not None:
                parameter.grad = None if before is None else before()
            elif parameter.grad is not None:
                name = self._parts.name(parameter)
                self._attempt.cannot_rerun(f"it has replaced the earlier gradient of {name}")


def _addresses(tensors: Iterable[Any]) -> dict[int, Tensor]:
    usable = (
        x for x in tensors if type(x) in (Tensor, torch.nn.Parameter) and private.has_storage(x)
    )
    return {private.address(x): x for x in usable}


def _restore(reference: Callable[[], Any], fetch: Callable[[], Tensor]) -> None:
    if (storage := reference()) is not None:
        copy = fetch()
        bytes_of(storage)[: len(copy)].copy_(copy)
