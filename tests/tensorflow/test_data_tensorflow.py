import numpy as np
import pytest
import tensorflow as tf

import membridge


def test_a_store_feeds_tf_data_with_a_new_order_in_each_epoch(tmp_path):
    with membridge.Store.create(tmp_path / "s") as writer:
        for n in range(1, 21):
            writer[str(n)] = np.full((n, 2), n, np.float32)
    stream = membridge.batches(membridge.Store(tmp_path / "s"), 4, seed=0)
    signature = (tf.TensorSpec([None, None, 2]), tf.TensorSpec([None, None], tf.bool))
    dataset = tf.data.Dataset.from_generator(
        lambda: map(membridge.pad, stream), output_signature=signature
    )
    first, second = ([int(n) for x, _ in dataset for n in x[:, 0, 0]] for _ in range(2))
    assert first != second
    assert sorted(first) == sorted(second) == list(range(1, 21))


def test_variables_are_copied_and_ragged_tensors_become_lists():
    variable = tf.Variable([1.0, 2.0])
    tree = membridge.to_numpy([variable, tf.ragged.constant([[1, 2], [3]]), tf.constant(["a"])])
    variable.assign_add([1.0, 1.0])
    np.testing.assert_equal(tree, [[1, 2], [[1, 2], [3]], [b"a"]])
    assert membridge.pad(tf.ragged.constant([[1, 2], [3]]))[0].tolist() == [[1, 2], [3, 0]]
    assert membridge.one_hot(tf.constant(["b"]), ["a", "b"]).tolist() == [[0, 1]]
    with pytest.raises(membridge.UsageError, match="to_dense"):
        membridge.to_numpy(tf.sparse.from_dense([1, 0]))


def test_nothing_is_added_to_a_graph():
    labels = tf.constant([0, 1])
    with tf.Graph().as_default() as graph:
        placeholder = tf.compat.v1.placeholder(tf.int32, [2])
        before = graph.version
        assert membridge.one_hot(labels, 2).tolist() == [[1, 0], [0, 1]]
        with pytest.raises(membridge.UsageError, match="no value yet"):
            membridge.one_hot(placeholder, 2)
        with pytest.raises(membridge.UsageError, match="feed_dict"):
            membridge.from_numpy(np.ones(2), "tensorflow")
        assert graph.version == before
