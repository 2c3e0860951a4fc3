"""Following a step or a script operator by operator, so that a shortage is met where it arises."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Any

import torch
from torch import Tensor

from membridge.backend import PagingContext, StepNeeds
from membridge_torch.operators import Args, Kwargs
from membridge_torch.paging import storages, unseen
from membridge_torch.paging.dispatch import Dispatcher
from membridge_torch.paging.idling import Idling
from membridge_torch.paging.tensors import is_dense
from membridge_torch.private import paging as private
from membridge_torch.private.guard import hide_from_dynamo, inside_compile


class _Active(threading.local):
    pager: "Pager | None" = None


active = _Active()


def pager(context: PagingContext) -> AbstractContextManager[object] | None:
    if active.pager is not None and active.pager.idling is not None:
        return active.pager.giving_way_to(context)
    if active.pager is not None:
        return active.pager.shared_with(context)
    must_follow = context.remembered(StepNeeds).must_follow(context, storages.evictions())
    # Under another dispatch mode, every operator is on the slow path already.
    if not (must_follow or private.other_modes()) or inside_compile():
        return None
    if private.MISSING:
        context.say(
            "no paging", f"cannot page: torch {torch.__version__} lacks {private.MISSING[0]}"
        )
        return None
    return Pager(context).following()


class _Sums:
    must_be_in_place = False
    """Under a dispatch mode autograd adds gradients up in a new tensor, and not in place. If only
    that did not fit, the step runs with no mode, as it may well fit with no guard."""


class Pager(Dispatcher):
    def __init__(self, context: PagingContext) -> None:
        super().__init__(context)
        self.idling = Idling(self, context, self._mode) if context.is_endless else None
        self._sums = context.remembered(_Sums)

    @contextlib.contextmanager
    def following(self) -> Iterator[None]:
        context, failed = self.runner.contexts[0], True
        storages.restart_uses()
        with contextlib.ExitStack() as stack:
            stack.callback(self.runner.close)
            stack.enter_context(private.global_step_hook(_before_update))
            if self.idling is not None:
                stack.enter_context(private.global_step_hook(_after_update, after=True))
            stack.enter_context(unseen.watching(self.saved.tape is not None))
            if following := self.idling.in_force() if self.idling else self._mode():
                stack.enter_context(following)
            active.pager = self
            try:
                yield
                failed = False
            finally:
                active.pager = None
                if failed:
                    self._sums.must_be_in_place = self.failed_on_a_sum
                if self.saved.tape is not None:
                    self.saved.tape.clear()
                peaks, was_short = self.runner.end_step()
                needs = context.remembered(StepNeeds)
                needs.learn(peaks, was_short or failed, storages.evictions())

    def _mode(self) -> private.Mode | None:
        return None if self._sums.must_be_in_place else private.Mode(self)

    @contextlib.contextmanager
    def giving_way_to(self, context: PagingContext) -> Iterator[None]:
        """A guard under `protect` runs just as it would alone, on its fast path too."""
        assert self.idling is not None
        active.pager = None
        try:
            with self.idling.set_aside(), pager(context) or contextlib.nullcontext():
                yield
        finally:
            active.pager = self

    @contextlib.contextmanager
    def shared_with(self, context: PagingContext) -> Iterator[None]:
        """For a guard inside the one that started this pager."""
        with self.runner.serving(context):
            yield

    def keep(self, tensor: Tensor) -> Callable[[], Tensor]:
        """Copy a tensor to where it can be paged from, and return what gives the copy."""
        if not is_dense(tensor):  # A subclass such as DTensor must see its own operators.
            copy = tensor.detach().clone()
        else:
            with private.unseen():
                copy = self.call(torch.ops.aten.clone.default, tensor.detach())
        return lambda: copy

    def before_update(self, optimizer: Any) -> None:
        """A disk that fills up in the middle of an update would leave the weights half stepped."""
        if self.idling is not None and not self.idling.before_update(optimizer):
            return
        if self.runner.meter("host").is_short or not optimizer.state:
            groups = optimizer.param_groups
            stepped = [p for group in groups for p in group["params"] if p.grad is not None]
            sizes = [(p.nbytes, p in optimizer.state) for p in stepped if p.is_cpu and is_dense(p)]
            self.runner.check_disk_for_update(sizes)


@hide_from_dynamo
def _before_update(optimizer: Any, args: Args, kwargs: Kwargs) -> None:
    if active.pager is not None:
        active.pager.before_update(optimizer)


@hide_from_dynamo
def _after_update(optimizer: Any, args: Args, kwargs: Kwargs) -> None:
    if active.pager is not None and active.pager.idling is not None:
        active.pager.idling.resume()
