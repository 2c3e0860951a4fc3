"""The choice of tiles, on programs in numpy, against the same programs run whole."""

import functools
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from membridge._planner import Stretch, loop_rules, tile
from membridge._trace.axes import AxisRule, Reduction
from membridge._trace.operators import Dataflow, Operator

SUM = Reduction.SUM


class Program:
    """Each operator is an einsum, a sum of two values, or a function that has no rule."""

    def __init__(self):
        self.arrays, self.operators, self.functions, self.inputs = [], [], [], []

    def input(self, *shape):
        self.inputs.append(len(self.arrays))
        self.arrays.append(np.random.default_rng(len(self.arrays)).normal(size=shape))
        return self.inputs[-1]

    def apply(self, function, reads, axes=(), **options):
        self.operators.append(Operator(reads, (len(self.arrays),), axes, **options))
        self.functions.append(function)
        self.arrays.append(np.asarray(function(*(self.arrays[value] for value in reads))))
        return len(self.arrays) - 1

    def einsum(self, formula, *reads, then=None, **options):
        """`then` is applied to each element of the result, which is therefore no sum of tiles."""
        operands, result = formula.split("->")
        rules = [
            AxisRule(
                tuple(part.index(name) if name in part else None for part in operands.split(",")),
                (result.index(name) if name in result else SUM,),
            )
            for name in sorted(set(result if then else operands) - {","})
        ]
        rules += [AxisRule((SUM,), (SUM,))] * (len(reads) == 1 and not then)
        return self.apply(
            lambda *x: (then or np.asarray)(np.einsum(formula, *x)), reads, rules, **options
        )

    def add(self, a, b):
        rules = [AxisRule((n, n), (n,)) for n in (*range(self.arrays[a].ndim), SUM)]
        return self.apply(np.add, (a, b), rules, elementwise=True)

    def flow(self, *outputs, streams=False):
        sizes = [x.nbytes * (streams or n not in self.inputs) for n, x in enumerate(self.arrays)]
        streamable = range(len(sizes) * streams)
        return Dataflow(self.operators, [x.shape for x in self.arrays], sizes, outputs, streamable)

    def check(self, outputs, room, most, streams=False):
        """Assert that the layout computes the outputs. Returns it, and its largest whole value."""
        layout = tile(self.flow(*outputs, streams=streams), room, most, True)
        known = {value: self.arrays[value] for value in self.inputs}
        for item in layout:
            if isinstance(item, Stretch):
                starts = range(0, item.length, item.size)
                whole = {value: known[value] for value in item.reads}
                tiles, axes = [], item.streamed
                for tiler in (Tiler(self, item.length, n, item.size) for n in starts):
                    cut = {v: tiler.cut(x, axes[v]) for v, x in whole.items() if v in axes}
                    tiles.append(item.evaluate(whole | cut, tiler))
                for (value, form), *parts in zip(item.makes.items(), *tiles, strict=True):
                    known[value] = sum(parts) if form is SUM else np.concatenate(parts, form)
            else:
                reads, [value] = self.operators[item][:2]
                known[value] = np.asarray(self.functions[item](*map(known.__getitem__, reads)))
        for value in outputs:
            np.testing.assert_allclose(known[value], self.arrays[value], rtol=1e-7, atol=1e-7)
        return layout, max(x.nbytes * (n not in self.inputs) for n, x in known.items())


class Tiler:
    def __init__(self, program, length, start, size):
        self.program, self.length, self.start, self.stop = program, length, start, start + size

    def cut(self, array, axis):
        unit, rest = divmod(array.shape[axis], self.length)
        assert not rest
        return array[(slice(None),) * axis + (slice(self.start * unit, self.stop * unit),)]

    def term(self, array):
        return array * (self.start == 0)

    def apply(self, operator, rule, operands):
        return [self.program.functions[operator](*operands)]


def stretches(layout):
    return [item for item in layout if isinstance(item, Stretch)]


def random_program(seed):
    draw, program = random.Random(seed), Program()
    values = [program.input(37, 37), program.input(37, 37)]
    formulas = ["ij,jk->ik", "ij,ik->jk", "ij,ij->ij", "ij,ji->ij"]
    for _ in range(draw.randint(1, 14)):
        a, b, kind = draw.choice(values[-3:]), draw.choice(values), draw.randrange(7)
        if kind == 0:
            values.append(program.apply(functools.partial(np.cumsum, axis=0), (a,)))
        elif kind == 1:
            values.append(program.add(a, program.einsum("ij->ji", b, fused=True)))
        elif kind == 2:
            values.append(program.einsum("ij,j->ij", a, program.einsum("ij->j", b), then=np.tanh))
        elif kind == 3:
            values.append(
                program.einsum("ijk->ik", program.einsum("ij,jk->ijk", a, b, then=np.sin))
            )
        else:
            values.append(
                program.einsum("ij->ij", program.einsum(draw.choice(formulas), a, b), then=np.tanh)
            )
    return program, [values[-1], program.einsum("ij->", draw.choice(values))]


@given(st.integers(0, 2**32), st.integers(1, 60_000), st.booleans())
def test_any_layout_computes_what_the_program_does(seed, room, streams):
    program, outputs = random_program(seed)
    program.check(outputs, room, room // 4 + 1, streams)


def forward(program, x, weights):
    activations = [x]
    for weight in weights:
        activations.append(program.einsum("ij,jk->ik", activations[-1], weight, then=np.tanh))
    return activations


def backward(program, activations, weights, gradient):
    found = []
    for x, weight in reversed(list(zip(activations, weights, strict=False))):
        found.append(program.einsum("ij,ik->jk", x, gradient))
        gradient = program.einsum("ik,jk,ij->ij", gradient, weight, x)
    return found


def network(rows=1009, width=4, layers=7):
    program = Program()
    weights = [program.input(width, width) for _ in range(layers)]
    return program, forward(program, program.input(rows, width), weights), weights


def test_a_masked_mean_is_one_stretch_after_its_count():
    program, activations, weights = network()
    count = program.einsum("i->", mask := program.input(1009))
    gradient = program.einsum("ij,i,->ij", activations[-1], mask, count)
    layout, largest = program.check(
        backward(program, activations, weights, gradient), 40_000, 10_000
    )
    assert (len(stretches(layout)), largest) == (1, 4 * 4 * 8)


def test_a_loss_that_needs_all_rows_repeats_the_forward_pass_and_stores_no_pairs():
    program, activations, weights = network(211)
    pairs = program.einsum("ik,jk->ij", activations[-1], activations[-1], then=np.exp)
    shares = program.einsum("ij,i->ij", pairs, program.einsum("ij->i", pairs))
    gradient = program.einsum("ij,jk->ik", shares, activations[-1])
    layout, largest = program.check(backward(program, activations, weights, gradient), 30_000, 7000)
    assert largest == 211 * 4 * 8
    assert sum(len(stretch.makes) for stretch in stretches(layout)) < 7 + 3


def test_batch_norms_whose_layers_fit_do_not_repeat_all_the_layers_before_them():
    program = Program()
    x = program.input(1009, 4)
    for _ in range(11):
        y = program.einsum("ij,jk->ik", x, program.input(4, 4), then=np.tanh, flops=1e7)
        wide = program.einsum("ij,ik->ijk", y, y, then=np.tanh)
        x = program.einsum("ij,j->ij", y, program.einsum("ijk->j", wide), then=np.tanh)
    layout, _ = program.check([program.einsum("ij->", x)], 100_000, 25_000)
    assert sum(stretch.flops for stretch in stretches(layout)) == 11e7


def test_one_row_is_tiled_along_its_width():
    program = Program()
    wide = program.einsum("ij,jk->ik", program.input(1, 3), program.input(3, 10_007), then=np.tanh)
    layout, largest = program.check([program.einsum("ik->i", wide)], 10_000, 2500)
    assert ([stretch.length for stretch in stretches(layout)], largest) == ([10_007], 8)


def test_a_weight_that_is_larger_than_the_room_is_read_and_replaced_a_tile_at_a_time():
    program = Program()
    x, weight = program.input(3, 37), program.input(37, 1009)
    y = program.einsum("ij,jk->ik", x, weight, then=np.tanh)
    new = program.add(weight, program.einsum("ij,ik->jk", x, y))
    [stretch], _ = program.check([new], 100_000, 25_000, streams=True)
    assert stretch.streamed == {weight: 1, new: 1}
    assert 25_000 < stretch.scratch <= 50_000


def test_gradients_that_do_not_fit_at_once_are_made_in_several_stretches():
    program, activations, weights = network(211, 32, 11)
    wide = program.einsum("ij,jk->ik", activations[-1], program.input(32, 401), then=np.tanh)
    gradient = program.einsum("ik,jk->ij", wide, program.inputs[-1])
    outputs = backward(program, activations, weights, gradient)
    layout, largest = program.check(outputs, 85_000, 20_000)
    assert max(sum(v in outputs for v in stretch.makes) for stretch in stretches(layout)) < 11
    assert largest <= 211 * 32 * 8


@pytest.mark.parametrize("on_host", [True, False])
def test_a_step_that_would_fit_untiled_has_tiles_only_where_new_memory_is_slow(on_host):
    program, activations, weights = network(rows=20_011, width=8)
    flow = program.flow(*backward(program, activations, weights, activations[-1]))
    layout = tile(flow, 15_000_000, 3_000_000, on_host)
    assert len(stretches(layout)) == on_host


def test_a_step_that_fits_runs_whole_with_each_update_after_its_gradient():
    program, activations, weights = network(layers=3)
    gradients = backward(program, activations, weights, activations[-1])
    moments = [program.add(program.input(4, 4), gradient) for gradient in gradients]
    outputs = [*moments, *map(program.add, weights, moments)]
    layout, _ = program.check(outputs, 10**9, 10**8)
    made = [program.operators[operator].makes[0] for operator in layout]
    assert made[3:6] == [gradients[0], moments[0], outputs[3]]


@pytest.mark.parametrize("normalized", [False, True])
def test_a_loop_keeps_rows_apart_unless_its_body_mixes_them(normalized):
    body = Program()
    x, weight, total = body.input(37, 3), body.input(3, 3), body.input(3, 3)
    y = body.einsum("ij,jk->ik", x, weight, then=np.tanh)
    y = body.einsum("ij,j->ij", y, body.einsum("ij->j", y)) if normalized else y
    outputs = [y, body.add(total, body.einsum("ij,ik->jk", x, y)), weight]
    found = loop_rules(body.flow(*outputs), [x, weight, total], outputs, [(0, 0), (2, 1)])
    expected = AxisRule((0, None, SUM), (0, SUM, Reduction.SAME), 37)
    assert [rule for rule, _ in found] == [expected] * (not normalized)
