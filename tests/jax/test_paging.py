"""Compiled steps in segments. Here the guard is told that little is free, which is quick.

test_paging_capped.py has real caps.
"""

import functools
import gc
import logging
import warnings
import weakref

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax.experimental import io_callback

import membridge
from membridge._io.tiers import Tiers
from membridge._paging.context import PagingContext
from membridge._paging.policy import compiled as policy
from membridge_jax.paging import interception, jitted, pages, program, segments
from membridge_jax.private import versions
from membridge_jax.reader import draws, opening, tiles
from tests.conformance import IMPORTS
from tests.conftest import jax_in_float64
from tests.jax import paged_steps as steps
from tests.jax.paged_steps import ACTIVATION, ROWS, WIDTH, deep, descend, distance, normal, train
from tests.scripts import run_code

SHORT, AMPLE = 6 * ACTIVATION, 1 << 40


class Memory:
    free = SHORT


@pytest.fixture(autouse=True)
def memory(monkeypatch):
    memory = Memory()
    monkeypatch.setattr(PagingContext, "free", lambda context, pool: memory.free)
    monkeypatch.setattr(policy, "usable", lambda pool, free: free)
    return memory


@pytest.fixture
def compiles():
    names = []

    def listen(event, value, fun_name="", **_):
        if event.endswith("backend_compile_duration"):
            names.append(fun_name)

    jax.monitoring.register_scalar_listener(listen)
    yield names
    versions.unregister_scalar_listener(listen)


@pytest.fixture
def no_rules(monkeypatch):
    """No operator can run in tiles, so the step must page or recompute."""
    monkeypatch.setattr(tiles.Rules, "of_equation", lambda rules, equation: {})


def failed(report):
    return [name for name, held in report.items() if not held]


@pytest.mark.parametrize("name", steps.RECIPES)
def test_an_unchanged_step_reaches_the_same_weights(name):
    assert not failed(steps.compare(steps.RECIPES[name]))


@pytest.mark.parametrize("name", ["donated", *(n for n in steps.RECIPES if "scan_" in n)])
def test_so_does_one_whose_operators_have_no_rules(name, no_rules):
    assert not failed(steps.compare(steps.RECIPES[name]))


def masked(params, x):
    def noisy(x, pair):
        mask = jax.random.bernoulli(jax.random.key(pair[0]), 0.9, x.shape)
        return steps.layer(x * mask, pair[1])

    errors = functools.reduce(noisy, enumerate(params), x) ** 2
    return (errors * (x > 0)).sum() / (x > 0).sum()


def test_dropout_and_a_masked_mean_run_in_tiles_that_move_nothing(memory, compiles):
    step, params, batch = steps.plain_step(masked)
    memory.free = ACTIVATION
    guarded = membridge.guard(step)
    got = train(guarded, params, batch)
    assert "jit(descend)" not in compiles  # It is too large for that to be worth the time.
    assert distance(got, train(step, params, batch)) < 1e-6
    last = guarded.last
    assert (last.paged, last.recomputed, last.offloaded, last.tiled > 0) == (0, 0, 0, True)


def test_a_step_whose_waiting_values_pass_the_free_memory_is_not_compiled_whole(memory, compiles):
    step, params, batch = steps.plain_step(deep, steps.weights(24))
    memory.free = 16 * ACTIVATION
    got = train(membridge.guard(step), params, batch)
    assert "jit(descend)" not in compiles
    assert distance(got, train(step, params, batch)) < 1e-6


def test_with_much_room_the_host_has_fewer_segments(memory, monkeypatch, no_rules):
    counts, memory.free = [], 16 * ACTIVATION
    for least in (AMPLE, 0):
        monkeypatch.setattr(policy, "_ROOM_FOR_LONG_SEGMENTS", least)
        step, params, batch = steps.plain_step(deep, steps.weights(24))
        guarded = membridge.guard(step)
        assert distance(train(guarded, params, batch), train(step, params, batch)) < 1e-6
        counts.append(len(trace_of(guarded).segments))
    assert counts[1] < counts[0] / 1.5


def trace_of(guarded):
    [variant] = next(x for x in programs(guarded) if x.has_segments)._step._variants.values()
    return variant.pieces.trace


def test_segments_that_have_run_may_use_some_of_the_reserve(memory, monkeypatch, compiles):
    monkeypatch.setattr(policy, "usable", lambda pool, free: free // 2)
    step, params, batch = steps.plain_step(deep)
    guarded = membridge.guard(step)
    expected = train(guarded, params, batch)
    memory.free = int(1.8 * max(segment.scratch for segment in trace_of(guarded).segments))
    compiles.clear()
    assert distance(train(guarded, params, batch), expected) == 0
    assert not compiles


def test_a_convolution_is_tiled_if_the_copies_of_its_operands_would_not_fit(memory):
    def convolved(x):
        over_rows = "CNH", "IOH", "NCH"
        return jax.lax.conv_general_dilated(x, x, [1], "VALID", dimension_numbers=over_rows) / 2

    step, x = jax.jit(convolved), normal(ROWS, 16, 4)
    guarded, memory.free = membridge.guard(step), 2 * ACTIVATION
    assert distance([guarded(x) / ROWS], [step(x) / ROWS]) < 1e-5
    assert (guarded.last.tiled > 0, guarded.last.offloaded) == (True, 0)


def test_a_layout_that_does_not_fit_leaves_no_code_behind(monkeypatch):
    made, compile_segment = [], segments.Compiler._compile

    def with_huge_scratch(*args):
        assert not any(reference() for reference in made)
        compiled = compile_segment(*args)
        made.append(weakref.ref(compiled.executable))
        return compiled._replace(scratch=AMPLE) if len(made) == 1 else compiled

    monkeypatch.setattr(segments.Compiler, "_compile", with_huge_scratch)
    step, params, batch = steps.plain_step(deep)
    assert distance(train(membridge.guard(step), params, batch), train(step, params, batch)) < 1e-6
    assert len(made) == 2


def test_checking_how_jax_draws_compiles_one_program(compiles):
    assert draws._is_as_expected.__wrapped__(32)
    assert compiles == ["jit(agree)"]


def test_a_rule_that_fails_costs_memory_and_no_result(monkeypatch, caplog):
    monkeypatch.setattr(tiles.Tile, "cut", None)
    assert not failed(steps.compare(steps.donated))
    assert "runs without tiles" in caplog.text


def test_a_program_that_the_compiler_refuses_for_its_size_runs_in_pieces(memory, monkeypatch):
    def refuse(call):
        raise jax.errors.JaxRuntimeError("RESOURCE_EXHAUSTED: Ran out of memory in space hbm.")

    step, params, batch = steps.plain_step(deep)
    expected, memory.free = train(step, params, batch), 16 * ACTIVATION
    monkeypatch.setattr(jitted.private.Call, "executable", refuse)
    monkeypatch.setattr(jitted.private.Call, "dispatch", refuse)
    assert distance(train(membridge.guard(step), params, batch), expected) < 1e-6


SHARDED = """
    import json, jax
    jax.config.update("jax_num_cpu_devices", 4)
    from membridge._paging.context import PagingContext
    from membridge._paging.policy import compiled
    from tests.jax import paged_steps as steps

    compiled.usable = lambda pool, free: free
    PagingContext.free = lambda context, pool: 6 * steps.ACTIVATION
    print(json.dumps({name: steps.compare(recipe) for name, recipe in steps.SHARDED.items()}))
"""


def test_steps_on_several_devices_keep_their_shardings():
    reports = run_code(SHARDED, imports=IMPORTS["jax"])
    assert {name: failed(reports[name]) for name in steps.SHARDED} == {n: [] for n in reports}


def test_without_a_slower_tier_values_are_recomputed_with_the_same_draws(memory, no_rules):
    def loss(params, x):
        def noisy(x, pair):
            mask = jax.random.bernoulli(jax.random.key(pair[0]), 0.9, x.shape)
            return steps.layer(x * mask, pair[1])

        return deep(list(enumerate(params)), x, noisy)

    step, params, batch = steps.plain_step(loss)
    memory.free = 10 * ACTIVATION
    guarded = membridge.guard(spill=False)(step)
    assert distance(train(guarded, params, batch), train(step, params, batch)) < 1e-6
    assert (guarded.last.paged, guarded.last.recomputed > 0) == (0, True)


@pytest.mark.parametrize("spill", [True, False])
def test_callbacks_run_once_and_in_order(spill, memory, no_rules):
    heard = []

    def doubled(x):
        heard.append("pure")
        return 2 * x

    @jax.custom_vjp
    def tap(x, index):
        jax.debug.callback(lambda n: heard.append(int(n)), index, ordered=True)
        return x

    def backward(index, gradient):
        io_callback(lambda n: heard.append(-int(n)), None, index, ordered=True)
        return gradient, None

    tap.defvjp(lambda x, index: (tap(x, index), index), backward)

    def loss(params, x):
        def layer(x, pair):
            return tap(steps.layer(x, pair[1]), pair[0]), None

        x = jax.pure_callback(doubled, x, x)
        return (jax.lax.scan(layer, x, (jnp.arange(1, 9), params))[0] ** 2).mean()

    step, params, batch = steps.plain_step(loss, jnp.stack(steps.weights()))
    memory.free = 8 * ACTIVATION
    guarded = membridge.guard(spill=spill)(step)
    got = train(guarded, params, batch)
    assert heard == ["pure", *range(1, 9), *range(-8, 0)] * 2
    assert guarded.last.paged + guarded.last.recomputed > 0
    assert distance(got, train(step, params, batch)) < 1e-6


def test_a_step_in_segments_is_still_skipped_though_it_prints():
    def loss(params, x):
        jax.debug.callback(lambda _: None, x[0, 0])
        return deep(params, x)

    step, params, [x] = steps.plain_step(loss)
    guarded = membridge.guard(step)
    assert guarded(params, x * jnp.nan) is None
    assert guarded.last.outcome == "skipped"


def test_it_follows_the_memory_down_and_up_for_a_function_that_has_run_before(memory, compiles):
    step, params, batch = steps.donated()
    expected = train(step, steps.weights(), batch, 9)
    guarded, paged = membridge.guard(step), []
    compiles.clear()
    for memory.free in [AMPLE] * 4 + [SHORT] * 2 + [AMPLE] * 2 + [SHORT]:
        before = len(compiles)
        params, loss = guarded(params, *batch)
        paged.append((guarded.last.tiled > 0, len(compiles) > before))
    plain, first, again = (False, False), (True, True), (True, False)
    assert paged == [plain] * 4 + [first, again, plain, plain, again]
    assert distance([*params, loss], expected) < 1e-6


def test_with_ample_memory_the_step_is_dispatched_as_if_there_were_no_guard(memory, monkeypatch):
    memory.free = AMPLE
    step, params, batch = steps.plain_step(deep)
    guarded = membridge.guard(step)
    assert distance(train(guarded, params, batch), train(step, params, batch)) == 0
    train(guarded, params, batch)
    monkeypatch.setattr(interception.Pager, "call", None)
    guarded(params, *batch)


def test_a_call_with_next_to_no_memory_does_not_spoil_the_segments_of_later_ones(memory, compiles):
    counts = []
    for starved in (False, True):
        step, params, batch = steps.plain_step(deep)
        guarded, memory.free = membridge.guard(on_oom="skip", spill=False)(step), 1000
        assert not starved or guarded(params, *batch) is None
        memory.free = SHORT
        compiles.clear()
        guarded(params, *batch)
        counts.append(sum("segment" in name for name in compiles))
    assert counts[0] == counts[1] > 0


def test_equal_layers_compile_once_and_that_is_no_growth(memory, compiles, caplog, no_rules):
    counts = []
    for layers in (10, 30):
        memory.free = AMPLE
        step, params, batch = steps.plain_step(deep, steps.weights(layers))
        guarded = membridge.guard(finalize_after=1, watch=True)(step)
        train(guarded, params, batch)
        memory.free = SHORT
        compiles.clear()
        with caplog.at_level(logging.WARNING, "membridge"), warnings.catch_warnings():
            warnings.simplefilter("error")
            train(guarded, params, batch)
        counts.append(len(compiles))
    assert 0 < counts[1] <= counts[0] + 2
    assert caplog.text.count("is being compiled in segments") == 2


def test_donated_arguments_are_deleted_only_where_jax_would():
    step, params, [x] = steps.plain_step(deep, donate_argnums=(0, 1))
    with pytest.warns(UserWarning, match="not usable"):
        membridge.guard(step)(params, x)
    assert all(weight.is_deleted() for weight in params)
    assert not x.is_deleted()


def test_donated_state_that_is_larger_than_the_free_memory_is_replaced_in_parts():
    def update(state, scale):
        return [jnp.sort(x * scale, 0) + jnp.sort(x[::-1] @ x.T[:, :WIDTH], 0) for x in state], 0.0

    def state():
        return [normal(ROWS, WIDTH, seed=n) for n in range(12)]

    def step(state, scale):
        state, loss = update(state, scale)
        total = sum(x.sum() for x in state)
        return [x - total / 1e9 for x in state], loss

    step = jax.jit(step, donate_argnums=0)
    guarded = membridge.guard(step)
    got = train(guarded, state(), [0.5], 1)
    assert any(x.has_segments for x in programs(guarded))
    assert distance(got, train(step, state(), [0.5], 1)) < 1e-4


def programs(guarded):
    known = guarded._step.remembered(interception._Memory).programs
    return [program for found in known.values() for program in found.values()]


def test_an_operation_that_cannot_fit_is_named_with_its_line_and_no_argument_is_lost():
    def loss(params, x):
        y = steps.layer(x, params[0])
        return jnp.sort((y @ y.T).ravel())[0]  # The line that is named.

    step, params, batch = steps.plain_step(loss, donate_argnums=0)
    with pytest.raises(membridge.OutOfMemory) as caught:
        membridge.guard(step)(params, *batch)
    assert f"{__file__}:{loss.__code__.co_firstlineno + 2}" in str(caught.value)
    assert f"[{ROWS * ROWS}]" in str(caught.value)
    assert not any(weight.is_deleted() for weight in params)


def test_a_part_that_cannot_be_opened_runs_whole_or_is_named(memory):
    def loss(params, x):
        # Its branch cannot be worked out beforehand without running the callback twice.
        heads = jax.pure_callback(lambda: np.True_, jax.ShapeDtypeStruct((), bool))
        return deep(
            params, jax.lax.cond(heads, lambda: x + jnp.sort(jnp.tile(x, 4))[:, ::4], lambda: x)
        )

    step, params, batch = steps.plain_step(loss, steps.weights(24))
    guarded, memory.free = membridge.guard(step), 3 * ACTIVATION
    with pytest.raises(membridge.OutOfMemory, match=f"`cond` at {__file__}"):
        guarded(params, *batch)
    memory.free = 20 * ACTIVATION
    assert distance(train(guarded, params, batch), train(step, params, batch)) < 1e-6
    assert guarded.last.tiled > 0


def test_the_body_of_a_loop_that_cannot_fit_is_named_and_no_argument_is_lost(no_rules):
    def body(params, x):
        return params + (x @ x.T @ x).sum(), None

    step = jax.jit(lambda params, xs: jax.lax.scan(body, params, xs), donate_argnums=0)
    params = jnp.zeros(3)
    with pytest.raises(membridge.OutOfMemory, match="`dot_general` at"):
        membridge.guard(step)(params, normal(2, ROWS, WIDTH))
    assert not params.is_deleted()


def test_a_step_that_resists_opening_still_runs_where_it_may_fit(memory, monkeypatch, caplog):
    monkeypatch.setattr(opening._Opener, "inline", None)
    step, params, batch = steps.plain_step(deep)
    guarded = membridge.guard(step)
    with pytest.raises(membridge.OutOfMemory, match="cannot be run in segments"):
        guarded(params, *batch)
    assert "TypeError" in caplog.text
    memory.free = max(program.least for program in programs(guarded))
    assert distance(train(guarded, params, batch), train(step, params, batch)) == 0


def test_a_failure_that_was_not_foreseen_is_met_in_place_and_only_once(memory, monkeypatch):
    step, params, batch = steps.plain_step(deep)
    expected, calls, whole = train(step, params, batch, 3), [], []
    memory.free = 16 * ACTIVATION
    monkeypatch.setattr(
        jitted.private.Call, "dispatch", lambda call: whole.append(1) or np.empty(1 << 42, "uint8")
    )
    guarded = membridge.guard(lambda *args: calls.append(1) or step(*args))
    assert distance(train(guarded, params, batch, 3), expected) < 1e-6
    assert (len(calls), len(whole), guarded.stats.ooms) == (3, 1, 1)


def test_a_segment_that_fails_is_run_again_alone(monkeypatch, no_rules):
    run, segments = program.Program.run, []

    def failing(self, segment, inputs):
        segments.append(segment)
        np.empty((len(segments) == 5) << 42, "uint8")
        return run(self, segment, inputs)

    monkeypatch.setattr(program.Program, "run", failing)
    step, params, batch = steps.donated()
    got = train(membridge.guard(step), params, batch, 1)
    assert distance(got, train(step, steps.weights(), batch, 1)) < 1e-6
    assert segments[4] == segments[5]


@pytest.mark.parametrize(
    ("donate", "options", "waits"),
    [((0,), {}, False), ((), {"nonfinite": None}, False), ((), {}, True)],
    ids=["donated", "unchecked", "skippable"],
)
def test_only_a_result_that_it_could_act_on_is_waited_for(
    memory, monkeypatch, donate, options, waits
):
    memory.free, waited = AMPLE, []
    step = jax.jit(lambda weight, loss: (weight @ weight * loss, loss * 2), donate_argnums=donate)
    guarded, weight = membridge.guard(**options)(step), jnp.zeros((3, 3))
    for _ in range(5):
        weight, _ = guarded(weight, 1.0)
    with monkeypatch.context() as patch:
        kind = type(weight)
        patch.setattr(kind, "is_ready", lambda array: False)
        for name in ("block_until_ready", "__float__"):
            wait = getattr(kind, name)
            patch.setattr(kind, name, lambda array, wait=wait: waited.append(1) or wait(array))
        outputs = guarded(weight, float("nan"))
    assert (bool(waited), outputs is None) == (waits, waits)


def test_a_step_that_returns_a_key_first_runs_ahead_too(memory):
    memory.free = AMPLE
    step, key = jax.jit(lambda key: jax.random.split(key)[0]), jax.random.key(0)
    guarded, expected = membridge.guard(step), key
    for _ in range(4):
        key, expected = guarded(key), step(expected)
    assert key == expected


def test_a_forgotten_function_takes_its_segments_with_it():
    _, params, batch = steps.plain_step(deep)
    guarded = membridge.guard(lambda: jax.jit(functools.partial(descend, deep))(params, *batch)[1])
    guarded()
    found = list(map(weakref.ref, programs(guarded)))
    jax.clear_caches()
    gc.collect()
    assert not any(ref() for ref in found)


@pytest.mark.parametrize("tier", ["file", "host"])
@pytest.mark.parametrize(
    "make",
    [
        lambda: jnp.full((3, 5), 2.0),
        lambda: jnp.arange(7, dtype=jnp.bfloat16),
        lambda: jnp.arange(7) % 2 == 0,
        lambda: jnp.arange(7, dtype=jnp.int4),
        lambda: jnp.float32(3),
        lambda: jax.device_put(jnp.arange(6.0).reshape(2, 3).T, jax.devices()[0]),
        lambda: jax.random.split(jax.random.key(0), 3),
    ],
    ids=["weak", "bfloat16", "bool", "int4", "scalar", "committed", "keys"],
)
def test_an_array_comes_back_as_it_was(make, tier, monkeypatch):
    tiers = Tiers(True)
    monkeypatch.setattr(tiers, "choose", lambda size, on_device: tier)
    with jax_in_float64():
        array = make()
    back = tiers.background(lambda: pages.page(array, tiers)()).result()
    assert (back.aval, back.sharding, back.committed) == (
        array.aval,
        array.sharding,
        array.committed,
    )
    assert distance([back], [array]) == 0
