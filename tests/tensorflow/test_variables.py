"""Steps whose variables wait in the page file, against the same steps with no guard."""

import keras
import numpy as np
import pytest
import tensorflow as tf

import membridge
from membridge._memory import heap
from membridge._paging.context import TOTAL
from membridge.backend import compiled_policy
from membridge_tensorflow.paging import sessions
from membridge_tensorflow.paging.running import tensors, variables
from tests.conformance.guard_jobs import distance
from tests.tensorflow import paging_steps as steps
from tests.tensorflow.paging_steps import batch, chain, weights

WIDTH, ROWS = 192, 13
WEIGHT = 4 * WIDTH * WIDTH
AMPLE = 1 << 50


def lies_in_the_file(variable):
    return tensors.copy_under(tf.convert_to_tensor(variable)) is not None


@pytest.fixture
def memory(free, monkeypatch):
    """`memory(n)` gives the variables that the pager knows, and its steps, n bytes in all."""

    def tell(size):
        store = variables.STATE.store("host")
        monkeypatch.setattr(tensors, "free", lambda *_: max(0, size + others - store.resident))

    others = variables.STATE.store("host").resident
    return tell


def dense(optimizer=None):
    ws = weights(6, WIDTH)
    return steps.training(lambda x: chain(x, ws)[:, :3], lambda: ws, optimizer)


def adam_with_clipping():
    return dense(keras.optimizers.Adam(epsilon=1e-3, global_clipnorm=0.5))


def loss_scaling():
    return dense(keras.optimizers.LossScaleOptimizer(keras.optimizers.SGD(1e3, momentum=0.9)))


def fused_optimizer():
    ws, optimizer = weights(6, WIDTH), tf.compat.v1.train.MomentumOptimizer(0.1, 0.9)

    def step(x, y):
        loss = steps.cross_entropy(y, chain(x, ws)[:, :3])
        optimizer.apply_gradients(zip(tf.gradients(loss, ws), ws, strict=True))
        return loss

    return step, lambda: [*ws, *(optimizer.get_slot(w, "momentum") for w in ws)]


def embedding():
    table, *ws = weights(6, WIDTH)

    def forward(x):
        words = tf.cast(tf.abs(x[:, 0]) * 3, tf.int32)
        return chain(tf.nn.embedding_lookup(table, words), ws)[:, :3]

    return steps.training(forward, lambda: [table, *ws], keras.optimizers.SGD(0.1))


def moving_average():
    """It reads a variable after writing it, uses an older read too, and returns one."""
    step, trained = dense()
    ws, average = trained()[:6], tf.Variable(tf.zeros([WIDTH, WIDTH]))

    def both(x, y):
        before = ws[0].read_value()
        step(x, y)
        average.assign(average / 2 + ws[0] - before)
        return ws[1].read_value()

    return both, lambda: [*trained(), average]


def one_wide_layer():
    w = tf.Variable(tf.random.stateless_normal([WIDTH, 8 * WIDTH], [0, 1]) / 14)
    return steps.training(
        lambda x: tf.reduce_mean(tf.reshape(x @ w, [ROWS, -1, 3]), 1), lambda: [w]
    )


def train(build, budgets, free=None, **compiling):
    keras.utils.set_random_seed(0)
    step, own = build()
    step = tf.function(step, **compiling)
    step, results, lying = membridge.guard(step) if free else step, [], []
    for seed, budget in enumerate(budgets):
        free and free(budget)
        results.append(step(*batch(seed, WIDTH, rows=ROWS)))
        lying.append(sum(map(lies_in_the_file, own())))
    return [x.numpy() for x in (*results, *own())], lying


BUILDS = [dense, adam_with_clipping, loss_scaling, fused_optimizer, embedding, moving_average]


@pytest.mark.parametrize("build", BUILDS, ids=lambda build: build.__name__)
def test_a_step_learns_the_same_as_its_variables_leave_and_return(build, free):
    budgets = [AMPLE, WEIGHT, 8 * WEIGHT, AMPLE]
    expected, _ = train(build, budgets)
    got, lying = train(build, budgets, free)
    assert distance(got, expected) < 1e-5
    assert lying[0] == lying[3] == 0
    assert min(lying[1:3]) >= 6


@pytest.mark.parametrize("xla", [False, True])
def test_a_layer_that_is_larger_than_the_memory_is_trained_where_it_lies(xla, free):
    budgets = [AMPLE, WEIGHT, 5 * WEIGHT]
    expected, _ = train(one_wide_layer, budgets, jit_compile=xla)
    got, lying = train(one_wide_layer, budgets, free, jit_compile=xla)
    assert distance(got, expected) < 1e-5
    assert lying == [0, 2, 2]


def test_a_fused_update_that_is_larger_than_the_memory_runs_in_tiles(free):
    budgets = [AMPLE, WEIGHT, WEIGHT]
    expected, _ = train(fused_optimizer, budgets)
    got, lying = train(fused_optimizer, budgets, free)
    assert distance(got, expected) < 1e-5
    assert lying == [0, 12, 12]


def test_frozen_weights_go_out_once_and_see_the_users_own_writes(free):
    ws, x = weights(6, WIDTH), batch(0, WIDTH, rows=ROWS)[0]
    step = membridge.guard(tf.function(lambda x: chain(x, ws)))
    free(0), step(x)
    free(4 * WEIGHT), step(x)
    assert all(map(lies_in_the_file, ws))
    assert step.last.offloaded == 0
    ws[0].assign_add(tf.eye(WIDTH))
    ws[1].scatter_sub(tf.IndexedSlices(tf.ones([1, WIDTH]), [3]))
    assert distance([step(x)], [chain(x, ws)]) < 1e-6


def test_memory_that_the_heap_has_yet_to_give_back_counts_as_free(free, monkeypatch):
    monkeypatch.setattr(heap, "trim", lambda: free(AMPLE))
    _, lying = train(dense, [AMPLE, WEIGHT], free)
    assert lying == [0, 0]


def test_a_step_that_fails_leaves_its_large_variables_as_they_were(free):
    step, own = dense()
    step, (x, y) = membridge.guard(tf.function(step)), batch(0, WIDTH, rows=ROWS)
    free(AMPLE), step(x, y)
    before = [variable.numpy() for variable in own()[:6]]
    free(WEIGHT)
    with pytest.raises(tf.errors.InvalidArgumentError):
        step(x, y + 7)
    assert distance([variable.numpy() for variable in own()[:6]], before) == 0


def test_a_callback_sees_each_write_when_it_happens(free, compiled, monkeypatch):
    monkeypatch.setattr(compiled_policy, "state_can_stay", lambda budget, results: False)
    (w,), seen = weights(1, WIDTH), []

    @membridge.guard
    @tf.function
    def step():
        # TensorFlow does not order a callback after a write by itself.
        with tf.control_dependencies([w.assign(tf.ones_like(w), read_value=False)]):
            tf.py_function(lambda: seen.append(float(w[0, 0])), [], [])
        return tf.reduce_sum(chain(tf.ones([1009, WIDTH]), [w, w]))

    free(4 * WEIGHT), step()
    assert seen == [1]
    assert compiled


def test_a_model_is_built_saved_and_restored_in_less_than_its_size(memory, tmp_path):
    expected, before = [w.numpy() for w in weights(12, WIDTH)], TOTAL.offloaded
    memory(6 * WEIGHT)
    with membridge.protect():
        ws = weights(12, WIDTH)
        path = tf.train.Checkpoint(ws=ws).save(tmp_path / "weights")
        assert sum(map(lies_in_the_file, ws)) >= 6
        for w in ws:
            w.assign(tf.zeros_like(w))
        tf.train.Checkpoint(ws=ws).restore(path).assert_consumed()
    assert sum(map(lies_in_the_file, ws)) >= 6
    assert distance([w.numpy() for w in ws], expected) == 0
    assert TOTAL.offloaded > before


def test_a_model_that_fits_moves_nothing():
    with membridge.protect() as protection:
        ws = weights(3, WIDTH)
    assert not any(map(lies_in_the_file, ws))
    assert not protection.offloaded


@pytest.mark.parametrize("dtype", ["bfloat16", "float16", "int64"])
def test_a_variable_of_any_number_type_can_lie_in_the_file(dtype, memory):
    values = np.arange(1 << 17).reshape(2, -1) % 251
    memory(0)
    with membridge.protect():
        variable = tf.Variable(tf.cast(values, dtype))
    assert lies_in_the_file(variable)
    assert np.array_equal(variable.numpy(), values)


def session_training(references, folder):
    """Two variables start from one draw, so they must be initialized in the same run."""
    tf1, x = tf.compat.v1, batch(0, WIDTH, rows=ROWS)[0]
    with tf.Graph().as_default() as graph, tf1.Session() as session:
        tf1.set_random_seed(0)
        draws = [tf.random.normal([WIDTH, WIDTH]) / 14 for _ in range(2)]
        ws = [tf1.Variable(draw, use_resource=not references) for draw in (*draws, draws[0])]
        rows = tf1.placeholder(tf.float32, [None, WIDTH])
        loss = tf.reduce_mean(chain(rows, ws) ** 2)
        update = tf1.train.MomentumOptimizer(0.1, 0.9).minimize(loss)
        initializer, saver = tf1.global_variables_initializer(), tf1.train.Saver()
        graph.finalize()
        for stage in (
            lambda: session.run(initializer),
            lambda: session.run(update, {rows: x}),
            lambda: saver.save(session, f"{folder}/model", write_meta_graph=False),
            lambda: session.run(update, {rows: -x}),
            lambda: saver.restore(session, f"{folder}/model"),
            lambda: session.run(update, {rows: x}),
        ):
            stage()
            held = sessions._held.get(session)
            lying = (
                held.away(op.outputs[0] for op in graph.get_operations() if op.outputs)
                if held
                else 0
            )
            yield [session.run(each) for each in tf1.global_variables()], lying // WEIGHT


@pytest.mark.parametrize("references", [False, True], ids=["resources", "references"])
def test_a_session_initializes_trains_and_restores_more_than_its_memory(references, free, tmp_path):
    expected = [values for values, _ in session_training(references, tmp_path)]
    free(WEIGHT)
    with membridge.protect() as protection:
        got, lying = zip(*session_training(references, tmp_path), strict=True)
    assert max(map(distance, got, expected)) < 1e-5
    assert set(lying) == {0 if references else 6}
    assert protection.offloaded
