"""Seeded random ops draw what they would have drawn with no guard, however their graph runs."""

import pytest
import tensorflow as tf

import membridge
from membridge_tensorflow.private import paging as private
from tests.conformance.guard_jobs import distance
from tests.tensorflow.paging_steps import ROWS, WIDTH, batch, chain, saved, weights

tf1 = tf.compat.v1
SHORT, AMPLE = 9 * ROWS * WIDTH * 4, 1 << 50

NOISES = {
    "dropout": lambda x: tf.nn.dropout(x, 0.5),
    "categorical": lambda x: x + tf.cast(tf.random.categorical(x, 1), x.dtype) / WIDTH,
    "gamma": lambda x: x * tf.random.gamma(tf.shape(x), 2.0),
    "in a branch": lambda x: tf.cond(x[0, 0] > 0, lambda: tf.nn.dropout(x, 0.5), lambda: x),
    "as many as the data says": lambda x: x + tf.reduce_max(tf.random.normal(tf.shape(x[x > 1]))),
    "in a loop": lambda x: tf.foldl(lambda h, _: h + tf.random.normal([WIDTH]), tf.range(3), x),
    "in a callee": lambda x: tf.function(lambda h: tf.nn.dropout(h, 0.5))(x),
}


def noisy_step(noise):
    tf.random.set_seed(1)
    ws = weights(12)

    @tf.function(input_signature=[tf.TensorSpec([None, WIDTH])])
    def step(x):
        return tf.gradients(chain(noise(x), ws), ws[0])[0] / ROWS

    return step


@pytest.mark.parametrize("noise", NOISES)
def test_whole_and_segmented_and_unguarded_calls_go_on_from_each_other(noise, free):
    calls = [(97, AMPLE), (ROWS, SHORT), (31, None), (ROWS, SHORT), (53, AMPLE)]
    plain = noisy_step(NOISES[noise])
    expected = [plain(batch(seed, rows=rows)[0]) for seed, (rows, _) in enumerate(calls)]
    step, got, before = noisy_step(NOISES[noise]), [], saved()
    guarded = membridge.guard(step)
    for seed, (rows, budget) in enumerate(calls):
        free(budget)
        got.append((guarded if budget else step)(batch(seed, rows=rows)[0]))
    assert distance(got, expected) < 1e-5
    assert saved() > before


def test_a_function_that_drew_unseen_runs_whole_or_raises_until_it_is_seeded_again(free):
    x, plain = batch(0)[0], noisy_step(NOISES["dropout"])
    expected = [plain(x) for _ in range(3)]
    step = noisy_step(NOISES["dropout"])
    guarded, got = membridge.guard(step), [step(x)]
    free(AMPLE), got.append(guarded(x))
    free(SHORT)
    with pytest.raises(membridge.OutOfMemory, match="drew before membridge saw them"):
        guarded(x)
    got.append(step(x))
    tf.random.set_seed(1)
    got += [guarded(x), guarded(x)]
    assert distance(got, expected + expected[:2]) < 1e-5


def test_a_function_that_was_only_inspected_has_not_drawn(free):
    x, count = batch(0)[0], tf.Variable(0)

    def noise(x):
        count.assign_add(1)
        return tf.nn.dropout(x, 0.5)

    expected, step = noisy_step(noise)(x), noisy_step(noise)
    assert step.get_concrete_function().function_def
    free(SHORT)
    assert distance([membridge.guard(step)(x)], [expected]) < 1e-5
    assert count == 2


def test_an_error_in_a_graph_that_draws_names_the_users_line(free):
    step = noisy_step(lambda x: tf.gather(tf.nn.dropout(x, 0.5), tf.range(ROWS + 1)))
    free(AMPLE)
    with pytest.raises(tf.errors.InvalidArgumentError, match=r"test_draws\.py"):
        membridge.guard(step)(batch(0)[0])


def session_with_dropout_in_a_branch():
    with tf.Graph().as_default():
        tf1.set_random_seed(1)
        x, ws = tf1.placeholder(tf.float32, [None, WIDTH]), weights(12)
        hidden = tf.cond(x[0, 0] > -9, lambda: tf.nn.dropout(x, 0.5), lambda: x)
        gradient, session = tf.gradients(chain(hidden, ws), ws[0])[0] / ROWS, tf1.Session()
        session.run(tf1.global_variables_initializer())
    return lambda: session.run(gradient, {x: batch(0)[0]})


def test_a_session_that_was_seen_from_its_start_keeps_the_draws_in_its_branches(free):
    plain, before = session_with_dropout_in_a_branch(), saved()
    with membridge.protect():
        step = session_with_dropout_in_a_branch()
        free(SHORT)
        got = [step()]
        free(AMPLE), got.append(step())
    assert [distance([x], [plain()]) < 1e-5 for x in (*got, step())] == [True] * 3
    assert saved() > before


def test_a_session_that_may_have_drawn_in_a_branch_raises(free):
    step = membridge.guard(session_with_dropout_in_a_branch())
    free(SHORT)
    with pytest.raises(membridge.OutOfMemory, match="may have drawn in the session"):
        step()


def test_the_runtime_tells_whether_a_function_has_its_kernels():
    count = tf.Variable(0)
    concrete = tf.function(lambda: count.assign_add(1)).get_concrete_function()
    function, inputs = concrete.inference_fn, concrete.captured_inputs
    assert not private.may_have_run(function)
    concrete()
    assert private.may_have_run(function)
    assert private.has_kernels(function, inputs)
    tf.random.set_seed(None)
    assert not private.has_kernels(function, inputs)
    assert count == 1
