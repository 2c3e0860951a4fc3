"""TensorFlow's and Keras's kinds of state."""

import keras
import numpy as np
import pytest
import tensorflow as tf

import membridge
from membridge._checkpoint import errors
from membridge._checkpoint.errors import Mismatch, ResumeWarning, StillHeld
from tests.scripts import ROOT

v1 = tf.compat.v1
pytestmark = pytest.mark.filterwarnings("error::membridge._checkpoint.errors.ResumeWarning")

X = np.random.default_rng(0).normal(size=(5, 3)).astype("float32")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "state.safetensors"


@pytest.fixture(autouse=True)
def fresh_globals(monkeypatch):
    monkeypatch.setattr(errors, "_warned", set())
    yield
    keras.backend.clear_session(free_memory=False)
    tf.random.set_seed(None)


def test_a_compiled_model_brings_its_optimizer_and_its_dropout_seeds(path):
    def make():
        layers = [keras.Input((3,)), keras.layers.Dropout(0.5), keras.layers.Dense(3)]
        model = keras.Sequential(layers)
        model.compile(keras.optimizers.LossScaleOptimizer(keras.optimizers.Adam(), 4.0), "mse")
        return model

    saved, model = make(), make()
    saved.train_on_batch(X, X)
    saved.optimizer.learning_rate = 0.5
    membridge.save(path, saved)
    membridge.load(path, model)
    for each in (saved, model):
        each.train_on_batch(X, X)
    np.testing.assert_equal(model.get_weights(), saved.get_weights())


def test_what_was_made_under_a_strategy_is_built_under_it(path):
    strategy = tf.distribute.MirroredStrategy(["CPU:0"])
    with strategy.scope():
        saved, state = (
            [keras.Sequential([keras.layers.Dense(2)]), keras.optimizers.Adam()] for _ in "ab"
        )
        saved[0].build((None, 3))
        saved[1].build(saved[0].trainable_weights)
    membridge.save(path, saved)
    model, optimizer = membridge.load(path, state)
    np.testing.assert_equal(model.get_weights(), saved[0].get_weights())
    for variable in (model.weights[0], optimizer.variables[-1]):
        assert variable.value.distribute_strategy is strategy


def test_a_model_of_another_size_is_refused(path):
    def make(units):
        return keras.Sequential([keras.Input((3,)), keras.layers.Dense(units)])

    membridge.save(path, make(2))
    with pytest.raises(Mismatch, match=r"float32\[3, 2\] in the checkpoint, float32\[3, 4\] here"):
        membridge.load(path, make(4))


class Mixed(tf.Module):
    def __init__(self, n):
        self.scales = {"a": [tf.Variable(n, dtype=tf.bfloat16)]}
        self.inner = tf.Module()
        self.inner.noise = tf.random.Generator.from_seed(n)
        self.inner.parent = self
        self.layer = keras.layers.Dense(2)
        self.layer.shift = tf.Variable(float(n))
        self.metric = keras.metrics.Sum()

    def __call__(self):
        out = self.layer(X) + self.layer.shift + self.inner.noise.normal([2])
        return self.metric(out * tf.cast(self.scales["a"][0], "float32")).numpy()


def test_a_module_brings_everything_in_it(path):
    (saved := Mixed(1))()
    membridge.save(path, [saved, tf.constant([1, 2]), tf.train.Checkpoint(v=tf.Variable(3))])
    like = [Mixed(2), tf.zeros(2, "int32"), tf.train.Checkpoint(v=tf.Variable(0))]
    module, tensor, tracked = membridge.load(path, like)
    assert (module(), tensor.numpy().tolist(), tracked.v) == (saved(), [1, 2], 3)


@pytest.mark.parametrize("dtype", [tf.float32, tf.bfloat16, tf.int8, tf.bool, tf.complex128])
def test_a_large_variable_loads_without_changing_its_earlier_value(path, dtype):
    saved = tf.cast(np.random.default_rng(0).integers(0, 99, (1100, 1000)), dtype)
    variable = tf.Variable(tf.zeros_like(saved))
    earlier = variable.read_value()
    membridge.save(path, saved)
    membridge.load(path, variable)
    assert np.array_equal(variable.numpy(), saved.numpy())
    assert not earlier.numpy().any()


def test_text_and_iterators_are_named(path):
    for value in (tf.Variable("text"), iter(tf.data.Dataset.range(2))):
        with pytest.raises(membridge.UsageError, match="odd"):
            membridge.save(path, {"odd": value})


def test_a_reset_keeps_settings_generators_and_frozen_layers_and_clears_the_rest(tmp_path):
    def build():
        return {"model": keras.Sequential([keras.Input((3,)), keras.layers.Dense(2)])}

    def draw():
        generator = tf.random.get_global_generator()
        return [float(f(())) for f in (keras.random.normal, generator.normal, tf.random.normal)]

    def begin():
        keras.utils.set_random_seed(0)
        tf.random.get_global_generator().reset_from_seed(0)
        draw()

    begin()
    expected = draw()
    keras.config.set_dtype_policy("mixed_float16")
    with membridge.Session(build, tmp_path) as session:
        session["model"].layers[0].trainable = False
        graph = v1.get_default_graph()
        begin()
        session.reset()
        assert draw() == expected
        assert v1.get_default_graph() is not graph
        assert v1.get_default_graph().seed == graph.seed
        (layer,) = session["model"].layers
        assert (layer.name, layer.compute_dtype, layer.trainable) == ("dense", "float16", False)
    with membridge.Session(build, tmp_path):
        assert draw() == expected


def test_a_function_traced_outside_build_stops_a_reset(tmp_path):
    with membridge.Session(lambda: {"w": tf.Variable(1.0)}, tmp_path) as session:
        outsider = tf.function(lambda: session["w"].assign_add(1.0), autograph=False)
        outsider()
        with pytest.raises(StillHeld, match="outsider"):
            session.reset()


def test_a_traced_step_survives_resets(tmp_path):
    def build():
        model = keras.Sequential([keras.Input((3,)), keras.layers.Dropout(0.5, seed=1)])
        total = tf.Variable(0.0)

        @tf.function
        def step():
            total.assign_add(tf.reduce_sum(model(X, training=True)))

        return {"model": model, "total": total, "step": step}

    plain = build()
    with membridge.Session(build, tmp_path, reset_every=2) as session:
        for _ in session.steps(range(3)):
            session["step"](), plain["step"]()
        assert session["total"] == plain["total"]


def test_seeded_stateful_random_ops_stop_a_reset(tmp_path):
    def build():
        return {"f": tf.function(lambda: tf.random.normal((), seed=1), autograph=False)}

    with membridge.Session(build, tmp_path) as session:
        session["f"]()
        with pytest.raises(membridge.UsageError, match=r"\['f'\] draws from seeded stateful"):
            session.reset()


def test_a_shuffled_dataset_resumes_in_a_later_epoch(tmp_path):
    def run(folder, stop=None):
        data = tf.data.Dataset.range(20).shuffle(20, seed=1).batch(5)
        with membridge.Session(lambda: {"seen": []}, tmp_path / folder, save_every=6) as session:
            for batch in session.steps(data, epochs=3):
                session["seen"].append(batch.numpy().tolist())
                if session.step == stop:
                    break
            return session["seen"]

    run("stopped", stop=7)
    assert run("stopped") == run("whole")


def graph_session(dropout=False):
    with tf.Graph().as_default() as graph:
        weights = [v1.Variable(tf.random.normal([2]), use_resource=kind) for kind in (True, False)]
        _, update = v1.metrics.mean(weights[0])
        if dropout:
            tf.nn.dropout(weights[0], 0.5, seed=1)
        session = v1.Session()
        initialize = [v1.global_variables_initializer(), v1.local_variables_initializer()]
    graph.finalize()
    return session, initialize, weights, update


def test_a_finalized_graph_that_was_never_initialised_loads(path):
    saved, initialize, weights, update = graph_session()
    with pytest.raises(membridge.UsageError, match="Run its initializer"):
        membridge.save(path, saved)
    saved.run(initialize), saved.run(update)
    membridge.save(path, saved)
    session, _, new_weights, new_update = graph_session()
    membridge.load(path, session)
    np.testing.assert_equal(session.run([new_weights, new_update]), saved.run([weights, update]))


def test_random_ops_in_a_graph_get_a_warning(path):
    session, initialize, *_ = graph_session(dropout=True)
    session.run(initialize)
    with pytest.warns(ResumeWarning, match="stateful random ops"):
        membridge.save(path, session)


def test_a_reset_closes_the_session(tmp_path):
    with membridge.Session(lambda: {"tf": v1.Session(graph=tf.Graph())}, tmp_path) as session:
        held = session["tf"]
        with pytest.raises(StillHeld):
            session.reset()
        with pytest.raises(RuntimeError, match="closed Session"):
            held.run([])


def test_a_file_of_version_1_still_loads():
    path = ROOT / "tests/fixtures/checkpoint-v1/tensorflow.safetensors"
    session, _, weights, update = graph_session()
    module, seeds = Mixed(2), keras.random.SeedGenerator(0)
    membridge.load(path, [module, seeds, session])
    assert (module.layer.shift, module.metric.result(), seeds.state[0]) == (1, 5, 7)
    assert module.layer.kernel.numpy().tolist() == [[0.5] * 2] * 3
    assert module.inner.noise.state[0] == 1
    np.testing.assert_equal(session.run([weights, update]), [[[3, 3], [3, 3]], 2])
