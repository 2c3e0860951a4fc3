"""Host data is kept as it is, or refused with the value that would have changed."""

import functools
import gzip
import io
import mmap
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import membridge
from membridge import Store, UsageError, one_hot, pad, rebatch
from membridge._cli import main

BIG = 2**60 + 1


def test_columns_are_matched_by_name_across_outgoing_batches():
    frames = [
        pd.DataFrame({"age": [1, 2], "pay": [10, 20]}),
        pd.DataFrame({"pay": [30], "age": [3]}),
    ]
    for size in (1, 2, 3):
        rows = np.concatenate([batch["x"] for batch in rebatch([{"x": f} for f in frames], size)])
        assert rows.tolist() == [[1, 10], [2, 20], [3, 30]]


def test_pad_and_a_store_match_columns_by_name(tmp_path):
    frames = [
        pd.DataFrame({"age": [1, 2], "pay": [10, 20]}),
        pd.DataFrame({"pay": [30], "age": [3]}),
    ]
    assert pad(frames)[0].tolist() == [[[1, 10], [2, 20]], [[3, 30], [0, 0]]]
    with pytest.raises(UsageError, match=r"Sequence 1 has the columns \['tax', 'age'\]"):
        pad([frames[0], frames[1].rename(columns={"pay": "tax"})])
    with Store.create(tmp_path / "s") as writer:
        writer["first"], writer["second"] = frames
    assert Store(tmp_path / "s")["second"].tolist() == [[3, 30]]


def test_the_fields_of_record_arrays_are_matched_by_name():
    first = np.array([(1, 10.0)], [("age", "i4"), ("pay", "f8")])
    second = np.array([(20.0, 2)], [("pay", "f8"), ("age", "i4")])
    (batch,) = rebatch([first, second], 2)
    assert batch.tolist() == [(1, 10.0), (2, 20.0)]


@pytest.mark.parametrize(
    "second",
    [
        pd.DataFrame({"age": [2], "tax": [5]}),
        pd.DataFrame([[1, 2]], columns=["age", "age"]),
        np.ones((1, 2), int),
    ],
)
def test_other_columns_are_refused(second):
    with pytest.raises(UsageError, match=r"batch 1 has .* the columns \['age', 'pay'\]"):
        list(rebatch([pd.DataFrame({"age": [1], "pay": [10]}), second], 1))


@given(
    st.lists(st.integers(-(2**63), 2**63 - 1) | st.integers(-3000, 3000), min_size=1, max_size=4),
    st.sampled_from(["float16", "bfloat16", "float32", "float64", "complex64", "int8", "int4"]),
)
def test_pad_keeps_an_integer_or_names_it(integers, dtype):
    try:
        outcome = [int(x.real) for x in pad([integers], dtype=dtype)[0][0].astype(complex)]
    except UsageError as error:
        outcome = integers if any(str(x) in str(error) for x in integers) else error
    assert outcome == integers


@pytest.mark.parametrize(
    ("sequences", "options", "value"),
    [
        ([[2049]], {"dtype": "float16"}, "2049 would become 2048"),
        ([[2049, 0.5]], {"dtype": "float16"}, "2049"),
        ([[0.5]], {"dtype": "bfloat16", "value": 257}, "257"),
        ([[BIG], [0.5]], {}, BIG),
        ([[BIG, 0.5]], {}, BIG),
        ([np.array([BIG], "u8"), np.array([-1])], {}, BIG),
        ([[1 + 2j]], {"dtype": "float32"}, r"1\+2j"),
    ],
)
def test_pad_names_what_it_would_round(sequences, options, value):
    with pytest.raises(UsageError, match=str(value)):
        pad(sequences, **options)


def test_pad_takes_floats_and_integers_that_fit():
    array, _ = pad([[0.1], [2048, 4096]], dtype="float16")
    assert array.tolist() == [[np.float16(0.1), 0], [2048, 4096]]


@pytest.mark.parametrize(
    "value",
    [
        pd.DataFrame({"id": [BIG], "x": [0.5]}),
        pd.Series([BIG, None], dtype="Int64"),
        [BIG, 0.5],
        [(np.int64(BIG), 0.5)],
        [np.array([BIG]), np.array([0.5])],
    ],
)
def test_a_store_refuses_to_round_an_id_and_goes_on(tmp_path, value):
    with Store.create(tmp_path / "store") as writer:
        with pytest.raises(UsageError, match=f"'a'.*{BIG}"):
            writer["a"] = value
        writer["a"] = [2**60, 0.5]
    assert Store(tmp_path / "store")["a"].tolist() == [2**60, 0.5]


def test_rebatch_and_pack_refuse_to_round_an_id(tmp_path, capsys):
    with pytest.raises(UsageError, match=str(BIG)):
        list(rebatch([pd.DataFrame({"id": [BIG], "x": [0.5]})], 1))
    (tmp_path / "a").write_bytes(pickle.dumps({"a": [np.array([BIG]), np.array([0.5])]}))
    assert main(["pack", str(tmp_path / "a"), str(tmp_path / "store")]) == 1
    assert str(BIG) in capsys.readouterr().err


def saved(save, *arrays, **options):
    save(file := io.BytesIO(), *arrays, **options)
    return file.getvalue()


def test_a_folder_gives_all_that_can_be_read_and_lists_the_rest(tmp_path, capsys):
    files = {
        "a.npy": saved(np.save, [0]),
        "a.NPY": saved(np.save, [1]),
        "b.NPY": saved(np.lib.format.write_array, np.array([2]), version=(3, 0)),
        "c.Npz": saved(np.savez_compressed, z=[3], y=[4]),
        "d.pkl": pickle.dumps({"k": np.array([5])}),
        "e": saved(np.save, [6]),
        "notes.txt": b"text",
        "README": b"text",
        ".hidden.npy": saved(np.save, [7]),
    }
    (folder := tmp_path / "source").mkdir()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    assert main(["pack", str(folder), str(tmp_path / "store")]) == 0
    packed = [(name, array.item()) for name, array in Store(tmp_path / "store").items()]
    assert packed == list(zip(["a", "a.NPY", "b", "c/z", "c/y", "d/k", "e"], range(7), strict=True))
    out, err = capsys.readouterr()
    assert "left out 3" in out
    listed = [line.split("'")[1] for line in err.splitlines()]
    assert listed == [".hidden.npy", "README", "notes.txt"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("s1.npz", saved(np.savez, x=[1])[:-30]),
        ("s1.npz", b""),
        ("s1.pt", bytes(100)),
        ("s1.shard", bytes(100)),
        ("s1", pickle.dumps({"x": np.ones(9)})[:-30]),
        ("s1.pkl", pickle.dumps({"x": np.ones(9), "label": "walk"})),
        ("s1.pkl.gz", gzip.compress(pickle.dumps({"x": np.ones(9)}), mtime=0)),
    ],
    ids=range(7),
)
def test_a_data_file_that_cannot_be_read_leaves_the_old_store(tmp_path, capsys, name, content):
    (folder := tmp_path / "source").mkdir()
    (folder / "s0.shard").write_bytes(saved(np.savez, x=[0]))
    (folder / name).write_bytes(saved(np.savez, x=[1]))
    assert main(command := ["pack", str(folder), str(tmp_path / "store")]) == 0
    (folder / name).write_bytes(content)
    assert main(command) == 1
    assert f"at {name!r}" in capsys.readouterr().err
    assert len(Store(tmp_path / "store")) == 2


@pytest.mark.parametrize("form", [str, str.encode])
def test_labels_may_be_lines_of_a_file(form):
    numbers = [form(x) for x in (" 0", "7\n", "7\r\n", "\t-1 ")]
    assert one_hot(numbers, 8, ignore=-1).tolist() == [*np.eye(8)[[0, 7, 7]].tolist(), [0] * 8]
    names = [form(x) for x in (" cat", "sea lion\r\n", "?\n")]
    assert one_hot(names, ["sea lion\n", "cat"], ignore="?").tolist() == [[0, 1], [1, 0], [0, 0]]


def test_spaces_count_where_they_tell_classes_apart():
    assert one_hot([" a", "a"], ["a", " a"]).tolist() == [[0, 1], [1, 0]]
    for label, classes in [("a\n", ["a", " a"]), ("\n", [" ", "a"])]:
        with pytest.raises(UsageError, match="unknown"):
            one_hot([label], classes)


def nested(levels, wrap=lambda inner: {"a": inner}):
    return functools.reduce(lambda inner, _: wrap(inner), range(levels), np.ones(3))


USES = {
    "save": lambda tree, path: (membridge.save(path, tree), membridge.load(path, tree)),
    "to_numpy": lambda tree, path: membridge.to_numpy(tree, copy=True),
    "argument": lambda tree, path: membridge.guard(lambda x: 1.0)(tree),
    "batch": lambda tree, path: membridge.guard(lambda x: 1.0, split="x", max_slice=2)(tree),
    "output": lambda tree, path: membridge.guard(lambda x: tree, split="x", max_slice=2)(
        np.ones(5)
    ),
}


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_a_tree_may_be_100_deep(use, tmp_path):
    use(nested(100), tmp_path / "file")
    for levels in (101, 5000):
        with pytest.raises(UsageError, match=r"too deeply.* 100 levels"):
            use(nested(levels), tmp_path / "file")
    (cycle := {"a": []})["a"].append(cycle)
    with pytest.raises(UsageError, match=r"contains itself, at \w+\['a'\]\[0\]"):
        use(cycle, tmp_path / "file")


def test_a_guard_explains_a_deep_batch_on_any_call():
    step = membridge.guard(lambda x: 1.0, split="x")
    for _ in range(3):
        step(np.ones(3))
    with pytest.raises(UsageError, match="too deeply"):
        step(nested(5000, lambda inner: (inner,)))


@pytest.mark.parametrize("can_map", [True, False])
def test_a_large_checkpoint_is_loaded_and_checked_with_or_without_a_mapping(
    tmp_path, monkeypatch, can_map
):
    def refuse(*args, **kwargs):
        raise OSError("This file system cannot map files.")

    arrays = [np.random.default_rng(0).integers(0, 255, n, "u1") for n in (17_000_003, 600_001)]
    membridge.save(path := tmp_path / "file", arrays)
    if not can_map:
        monkeypatch.setattr(mmap, "mmap", refuse)
    assert all(map(np.array_equal, membridge.load(path, None), arrays))
    with path.open("r+b") as file:
        file.seek(16_999_000)
        file.write(b"\xff")
    with pytest.raises(ValueError, match="checksum"):
        membridge.load(path, None)
