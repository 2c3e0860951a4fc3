import dataclasses

import ml_dtypes
import numpy as np
import pytest

import membridge
from membridge import from_numpy, to_numpy
from tests.conformance import IMPORTS
from tests.scripts import run_code


@dataclasses.dataclass
class Batch:
    x: object
    rest: object


@pytest.mark.parametrize(
    "dtype",
    ["bool", "uint8", "int32", "float16", "float32", ">f4", "complex64", ml_dtypes.bfloat16],
)
def test_a_tree_crosses_and_comes_back(framework, dtype):
    array = np.arange(12).reshape(3, 4).astype(dtype)
    arrays = [array.T, array[::-1], array[1, 1], array[:0], np.broadcast_to(array[0], (2, 4))]
    tree = from_numpy(Batch(arrays, {"name": "a", "none": None, "n": 3}), framework)
    for tensor in tree.x:
        assert not isinstance(tensor, np.ndarray | np.generic)
        assert np.dtype(dtype).name in str(tensor.dtype)
    back = to_numpy(tree)
    assert back.rest == {"name": "a", "none": None, "n": 3}
    for found, wanted in zip(back.x, arrays, strict=True):
        assert type(found) is np.ndarray
        np.testing.assert_array_equal(found, wanted.astype(np.dtype(dtype).name), strict=True)


def test_a_host_tensor_is_not_copied_unless_asked(framework):
    tensor = from_numpy(np.ones(1000, np.float32), framework)
    if "cpu" not in str(tensor.device).lower():
        pytest.skip("the default device is not the host")
    assert np.shares_memory(to_numpy(tensor), to_numpy(tensor))
    assert not np.shares_memory(to_numpy(tensor), to_numpy(tensor, copy=True))


def test_an_immutable_tensor_cannot_be_changed_through_numpy(framework):
    if framework == "torch":
        pytest.skip("torch's tensors are mutable")
    buffer = np.ones(1 << 16, np.float32)
    aligned = buffer[-buffer.ctypes.data % 64 // 4 :]
    tensor = from_numpy(aligned, framework)
    aligned[:] = 0
    if (array := to_numpy(tensor)).flags.writeable:
        array[:] = 0
    assert to_numpy(tensor).all()


def test_the_data_functions_take_tensors(framework, tmp_path):
    labels = from_numpy(np.array([2, 0, 1], ml_dtypes.bfloat16), framework)
    for form in (labels, list(labels)):
        rows = membridge.one_hot(form, 3, dtype=labels.dtype)
        np.testing.assert_array_equal(rows, np.eye(3, dtype="bfloat16")[[2, 0, 1]], strict=True)
    assert membridge.pad([labels, labels[:1]])[0].tolist() == [[2, 0, 1], [2, 0, 0]]

    with membridge.Store.create(tmp_path / "s") as writer:
        writer["a"] = [labels, labels]
    assert membridge.Store(tmp_path / "s")["a"].tolist() == [[2, 0, 1]] * 2

    found = list(membridge.rebatch(membridge.batches({"y": labels}, 1), 2))
    assert {type(batch["y"]) for batch in found} == {type(labels)}
    assert [to_numpy(batch["y"]).tolist() for batch in found] == [[2, 0], [1]]


def test_an_unknown_backend_is_named():
    with pytest.raises(membridge.UsageError, match=r"'pytorch'.*torch, tensorflow, jax"):
        from_numpy(np.ones(1), "pytorch")


SHUFFLING = """
import json, random, sys, numpy as np, membridge
own = []
if sys.argv[1] == "torch":
    import torch
    own = [torch.manual_seed]
elif sys.argv[1] == "tensorflow":
    import tensorflow as tf
    own = [tf.random.set_seed]

def epochs(seeder, seed):
    seeder(seed)
    return [next(iter(membridge.batches(range(99), 99, shuffle=True))) for _ in range(2)]

seeders = random.seed, *own, np.random.seed
print(json.dumps([[epochs(seeder, seed) for seed in (0, 0, 1)] for seeder in seeders]))
"""


def test_a_shuffle_with_no_seed_is_new_each_time_and_follows_the_global_seed(backend):
    # In a new process, since a generator stays seeded once any test has seeded it.
    for first, again, other in run_code(SHUFFLING, backend, imports=IMPORTS.get(backend)):
        assert first == again != other
        assert first[0] != first[1]
