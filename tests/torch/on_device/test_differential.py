"""Random programs give the plain run's bits on a device too, and no two streams race."""

import pytest

import membridge
from membridge._paging.context import TOTAL
from tests.torch import interleaving, programs, toy_device
from tests.torch.budgets import room_for
from tests.torch.step_kinds import same
from tests.torch.test_differential import budget


@pytest.mark.parametrize("seed", range(4))
def test_a_protected_program_is_identical(seed):
    expected = programs.run(seed, "toy")
    with room_for(budget(seed)), membridge.protect(), toy_device.measured() as took:
        assert same(programs.run(seed, "toy"), expected)
    assert took.bytes_out > 2 * sum(x.nbytes for x in expected)


@pytest.mark.parametrize("spill", [None, False], ids=["paged", "recomputed"])
@pytest.mark.parametrize("seed", range(12, 16))
def test_a_guarded_program_is_identical(seed, spill):
    without = ["thread"] if spill is False else []  # The next test has that action.
    expected, before = programs.run(seed, "toy", without=without), (TOTAL.paged, TOTAL.recomputed)
    with room_for(budget(seed)):
        assert same(programs.run(seed, "toy", membridge.guard(spill=spill), without), expected)
    grew = TOTAL.paged > before[0], TOTAL.recomputed > before[1]
    assert grew == (spill is None, spill is False)


def test_recomputing_from_what_another_thread_has_overwritten_is_an_error():
    with room_for(budget(12)), pytest.raises(membridge.Error, match="another thread"):
        programs.run(12, "toy", membridge.guard(spill=False))


@pytest.mark.parametrize("readings", [True, False], ids=["foreseen", "unforeseen"])
@pytest.mark.parametrize("seed", range(20, 23))
def test_a_program_is_identical_when_the_allocator_refuses(seed, readings):
    expected, failures = programs.run(seed, "toy"), toy_device.usage[0].failures
    with toy_device.capped(700_000, readings), membridge.protect() as protection:
        assert same(programs.run(seed, "toy"), expected)
    assert protection.paged + protection.offloaded
    assert readings or toy_device.usage[0].failures > failures


@pytest.mark.parametrize("pair", interleaving.PAIRS, ids="-".join)
def test_another_thread_may_cut_into_a_move_at_any_line(pair):
    interleaving.cut_in_everywhere("toy", *pair)


def test_threads_that_train_side_by_side_get_the_plain_runs_bits():
    interleaving.train_side_by_side("toy")
    toy_device.races()  # A write may spoil another thread's copy, which is then not used.
