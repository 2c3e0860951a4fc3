"""An operator that does not fit: the ways to run it, from the quickest to the most general."""

import functools
from typing import Any

from torch import Tensor

from membridge_torch.paging import decompositions, kernels, storages, tiles
from membridge_torch.paging.calls import Call, Runs
from membridge_torch.paging.tensors import is_dense, pool_of
from membridge_torch.paging.workspace import Workspace


def run(dispatcher: Runs, call: Call) -> Any:
    operator = call.operator
    if operator.takes_lists and len(call.args[0]) > 1:
        parts = [dispatcher.run(operator, *x) for x in operator.one_by_one(call.args, call.kwargs)]
        return None if parts[0] is None else [tensor for part in parts for tensor in part]
    work = Workspace(dispatcher, call)
    if work.runner.is_hopeless(pool_of(call.device), call.size):
        return work.attempt(*call[:3])  # It fits nowhere, and the allocator's error says so.
    if storages.has_slower_tier(call.device) and all(map(is_dense, call.inputs)):
        for way in (decompositions.run, tiles.run):
            if (results := way(work, call)) is not NotImplemented:
                return results
    return _where_it_lies(work, call)


def _where_it_lies(work: Workspace, call: Call) -> Any:
    """With no rule, it reads its operands in the slower tier, and writes large results there."""
    operator, args, kwargs = call[:3]
    has_tier, written = storages.has_slower_tier(call.device), operator.written(args, kwargs)
    made: list[Tensor] = []
    can_open = has_tier and kernels.can_open(operator, args, kwargs)
    work.make_room(work.capacity if can_open else call.scratch + min(call.size, work.budget))
    if has_tier and operator.into and not work.may_stay(call.size):
        made = kernels.large_results(work, operator, args, kwargs)
    if made and operator.into:
        operator, kwargs = operator.into, operator.with_results(kwargs, made)
    elif not can_open:
        work.make_room(call.size + call.scratch)
    with work.sweeping(call.inputs + made, written, and_new_tensors=can_open):
        opened = functools.partial(kernels.run, work, operator, args, kwargs)
        return work.attempt(operator, args, kwargs, opened if can_open else None)
