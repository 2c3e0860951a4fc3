"""The private names that the guard relies on. Each test fails when one moves."""

import contextlib
import functools

import tensorflow as tf

from membridge_tensorflow.private import guard as private
from membridge_tensorflow.private import memory, paging


def test_the_types_are_where_they_were():
    assert isinstance(tf.function(lambda: 0), private.Function)
    assert issubclass(private.PerReplica, tf.distribute.DistributedValues)
    assert private.SlicesValue._fields == ("values", "indices", "dense_shape")
    assert issubclass(tf.compat.v1.InteractiveSession, private.BaseSession)
    assert private.patch_replica_threads(lambda: None)
    assert private.CALLBACK_ENTRY[0].__name__ == "FuncRegistry"


def test_every_public_way_to_write_a_variable_is_known():
    kind = type(tf.Variable(0.0))
    names = [name for name in dir(tf.Variable) if name.startswith(("assign", "scatter"))]
    owners = {(next(k for k in kind.__mro__ if name in vars(k)), name) for name in names}
    assert owners <= set(private.VARIABLE_WRITERS)


def test_traces_and_graph_calls_can_be_seen():
    events = []

    def note(event):
        return lambda original, *args, **kwargs: events.append(event) or original(*args, **kwargs)

    with private.patch_tracing(note("trace")), private.patch_graph_calls(note("call")):
        tf.function(lambda: tf.ones(1))()
    assert events == ["trace", "call"]
    assert private.devices_are_initialized()


def test_a_device_tells_the_size_of_its_pool():
    assert paging.pool_size("CPU:0") > 0


def test_a_recording_tape_is_seen():
    with tf.GradientTape():
        assert private.a_tape_is_recording()
    assert not private.a_tape_is_recording()


def test_eager_operations_branches_and_stateless_draws_are_seen():
    seen, x = [], tf.ones([])
    [reads] = private.patch_reads(lambda read, x: seen.append("read") or read(x), False)
    with reads, private.eager_operations(lambda name, *_: seen.append(name)):
        assert x * x
    assert seen == ["Mul", "read"]
    uniform, _, _, _ = private.patch_stateless_draws(lambda _, shape, key, **rest: x * 7)
    with uniform:
        assert tf.random.stateless_uniform([], [1, 2]) == 7


def test_a_host_limit_sees_constants_ops_functions_and_sessions():
    seen, function = [], tf.function(tf.negative).get_concrete_function(tf.constant(1.0))

    def note(name, original, *arguments):
        seen.append(name)
        return original(*arguments)

    session, setup, constant = (functools.partial(note, n) for n in ("session", "setup", "const"))
    patches = memory.patch_runtime(note, session, setup) + memory.patch_constants(constant)
    assert len(patches) == 12
    with contextlib.ExitStack() as stack:
        for patch in patches:
            stack.enter_context(patch)
        function(tf.tanh(tf.constant(1.0)))
        with tf.Graph().as_default():
            tf.compat.v1.Session().run(tf.constant(1))
    assert (seen[:2], seen[3], seen[-1]) == (["const", "Tanh"], "setup", "session")
    assert memory.elements_in([tf.ones(2), [tf.Variable([1.0] * 3)], "name"]) == 5
    assert memory.op_definition("Tanh")
    assert memory.op_definition(seen[2]) is None
