"""The choices for eager code: tiles, what is recomputed, and when operators are followed."""

import itertools
import math

from hypothesis import given
from hypothesis import strategies as st

from membridge._paging.policy import eager, eviction, following
from membridge._paging.policy.eager import TiledOperand

LENGTHS = st.integers(1, 60_000)


@given(LENGTHS, LENGTHS)
def test_tiles_cover_an_axis_once(length, step):
    spans = eager.spans(length, max(step, length // 100))
    ends = [*itertools.accumulate(count for _, count in spans)]
    assert [start for start, _ in spans] == [0, *ends[:-1]]
    assert ends[-1] == length


@given(LENGTHS, st.integers(1, 5000), LENGTHS, st.integers(4_000_000, 256_000_000))
def test_the_tiles_of_a_product_fit_their_budget(rows, inner, columns, most):
    operands = [
        TiledOperand(4 * rows * inner, [0]),
        TiledOperand(4 * inner * columns, [1], [1]),
        TiledOperand(4 * rows * columns, [0, 1], [1]),
    ]
    steps = eager.tile_steps([rows, columns], operands, most)
    assert 4 * (steps[0] * inner + inner * steps[1] + steps[0] * steps[1]) <= most * 1.000001
    assert min(steps) >= 1


def test_an_operand_that_lies_along_a_long_sum_is_left_uncut():
    size, most = 4 * 50_257 * 768, 50_000_000
    table = TiledOperand(size, [1], [1], eager.product_window(size, 4 * 768, most))
    operands = [TiledOperand(4 * 512 * 50_257, [0]), table]
    assert eager.tile_steps([512, 768], operands, most) == [128, 768]


@given(st.lists(st.integers(1, 10**9), max_size=50))
def test_each_saved_tensor_is_offered_for_recomputing_once(sizes):
    order = eager.recomputing_order([*enumerate(sizes)], len(sizes))
    assert sorted(order) == [*range(len(sizes))]


BLOCKS = st.tuples(st.integers(1, 9), st.sampled_from([0, 1, 2, 5, math.inf]))


@given(st.lists(st.lists(BLOCKS, max_size=7), max_size=4), st.integers(1, 20))
def test_the_cheapest_stretch_of_blocks_is_found(layout, size):
    segments = [[eviction.Block(0, *block) for block in each] for each in layout]
    stretches = [x[a:b] for x in segments for a, b in itertools.combinations(range(len(x) + 1), 2)]

    def cost(blocks):
        return sum(x.cost for x in blocks) if sum(x.size for x in blocks) >= size else math.inf

    found = eviction.cheapest_stretch(segments, size)
    assert cost(found) == min(map(cost, stretches), default=math.inf)
    assert not found or (found in stretches and cost(found) < math.inf)


def test_the_groups_of_an_update_outlast_a_small_change_of_room():
    sizes = [10**6 + 997 * index for index in range(400)]
    groups = [list(eager.update_groups(sizes, room * 10**6)) for room in (160, 200)]
    assert groups[0] == groups[1] != [slice(0, None)]


def test_following_between_calls_stays_within_its_share_of_the_time(monkeypatch):
    now, operators = 0.0, 0
    monkeypatch.setattr(following.time, "perf_counter", lambda: now)

    def share_followed(seconds):
        nonlocal now, operators
        needs, followed = following.ScriptNeeds(None), 0
        operators = 0
        for _ in range(10_000):
            now += seconds
            if needs.may_follow_between(operators):
                followed, operators = followed + 1, operators + 5
        return followed / 10_000

    assert share_followed(0.05) == 1
    assert 0 < share_followed(0.0001) < 0.02
