"""Budgets so small that tensors of some kilobytes are paged, and their operators cut in tiles."""

import contextlib
from unittest import mock

from membridge._paging.policy import budget, eager
from membridge.backend import PagingContext
from membridge_torch.paging import storages


@contextlib.contextmanager
def room_for(size, tile=30_000):
    """Each pool has `size` bytes for tensors."""

    def free(context, pool):
        return max(0, size - storages.store(pool).resident)

    with (
        mock.patch.object(PagingContext, "free", free),
        mock.patch.object(eager, "LEAST_BUDGET", tile),
        mock.patch.object(budget, "reserve", return_value=size // 8 + 1),
    ):
        yield
