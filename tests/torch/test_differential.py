"""Random programs give the plain run's bits, at random budgets down to almost nothing."""

import random

import pytest

import membridge
from membridge._paging.context import TOTAL
from tests.torch import interleaving, programs
from tests.torch.budgets import room_for
from tests.torch.step_kinds import same

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*")


def budget(seed):
    return random.Random(seed).choice([1, 40_000, 150_000, 400_000])


@pytest.mark.parametrize("seed", range(12))
def test_a_protected_program_is_identical(seed):
    expected, before = programs.run(seed), TOTAL.offloaded + TOTAL.paged
    with room_for(budget(seed)), membridge.protect():
        assert same(programs.run(seed), expected)
    assert TOTAL.offloaded + TOTAL.paged > before


@pytest.mark.parametrize("spill", [None, False], ids=["paged", "recomputed"])
@pytest.mark.parametrize("seed", range(12, 20))
def test_a_guarded_program_is_identical(seed, spill):
    expected, before = programs.run(seed), (TOTAL.paged, TOTAL.recomputed)
    with room_for(budget(seed)):
        assert same(programs.run(seed, decorate=membridge.guard(spill=spill)), expected)
    assert (TOTAL.paged > before[0], TOTAL.recomputed > before[1]) == (
        spill is None,
        spill is False,
    )


@pytest.mark.parametrize("pair", interleaving.PAIRS, ids="-".join)
def test_another_thread_may_cut_into_a_move_at_any_line(pair):
    interleaving.cut_in_everywhere("cpu", *pair)


def test_threads_that_train_side_by_side_get_the_plain_runs_bits():
    interleaving.train_side_by_side("cpu")
