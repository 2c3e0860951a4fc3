import collections
import io
import itertools
import weakref

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import membridge
from membridge import Store, UsageError, batches, pad, rebatch

lengths = st.lists(st.integers(0, 40), min_size=1, max_size=40)


def sequences_of(lengths, width=3):
    return [np.full((n, width), i + 1, np.float32) for i, n in enumerate(lengths)]


def order(stream):
    return [int(row) for batch in stream for row in batch]


@given(lengths, st.sampled_from(["left", "right"]), st.sampled_from([None, "pow2", [64, 8, 20]]))
def test_pad_keeps_every_frame_and_masks_the_rest(lengths, side, buckets):
    sequences = sequences_of(lengths)
    array, mask = pad(sequences, side=side, buckets=buckets, value=-1)
    allowed = [1, 2, 4, 8, 16, 32, 64] if buckets == "pow2" else buckets
    length = min(n for n in allowed or range(41) if n >= max(lengths))
    for row, real, sequence in zip(array, mask, sequences, strict=True):
        widths = (0, length - len(sequence))[:: 1 if side == "right" else -1]
        expected = np.pad(sequence, [widths, (0, 0)], constant_values=-1)
        np.testing.assert_array_equal(row, expected, strict=True)
        np.testing.assert_array_equal(real, expected[:, 0] != -1, strict=True)


def test_an_empty_list_does_not_turn_tokens_into_floats():
    array, mask = pad([[], [5, 6]])
    assert array.dtype.kind == "i"
    assert (array.tolist(), mask.tolist()) == ([[0, 0], [5, 6]], [[False, False], [True, True]])


@pytest.mark.parametrize(
    ("sequences", "options", "message"),
    [
        ([[1], [1, 2, 3]], {"buckets": [2]}, "Sequence 1 has length 3.*largest bucket is 2"),
        ([np.ones((2, 3)), np.ones((2, 1))], {}, r"Sequence 1 has shape \(2, 1\)"),
        ([np.ones(2, np.uint8)], {"value": -100}, "uint8 cannot hold.*-100"),
        ([[1], [300]], {"dtype": "uint8"}, "uint8 cannot hold sequence 1's value 300"),
        ([[1]], {"value": np.nan}, "cannot hold"),
        ([np.ones(2, np.float16)], {"value": -1e9}, "float16 cannot hold"),
        ([[1]], {"buckets": 4}, "list of lengths"),
        ([1, 2], {}, "sequence 0"),
        ([], {}, "no sequences"),
    ],
)
def test_pad_refuses_what_it_would_have_to_cut_or_change(sequences, options, message):
    with pytest.raises(UsageError, match=message):
        pad(sequences, **options)


@given(st.integers(0, 50), st.integers(1, 20), st.booleans(), st.booleans())
def test_batches_hold_each_example_once_with_its_parts_together(count, size, shuffle, drop_last):
    ids = np.arange(count)
    data = {"x": ids * 2.0, "more": (ids, [str(i) for i in ids]), "absent": None}
    stream = batches(data, size, shuffle=shuffle, drop_last=drop_last)
    expected = [size] * (count // size) + [count % size] * bool(count % size and not drop_last)
    assert len(stream) == len(expected)
    found = list(stream)
    assert [len(batch["x"]) for batch in found] == expected
    for batch in found:
        assert (batch["x"] / 2).tolist() == batch["more"][0].tolist() == order([batch["more"][1]])
    seen = order(batch["more"][0] for batch in found)
    assert len(set(seen)) == len(seen)
    assert shuffle or seen == list(range(len(seen)))


def test_the_order_depends_only_on_the_seed_and_the_epoch():
    stream = batches(np.arange(12), [2, 5], seed=3)
    next(iter(stream))
    epochs = [list(stream) for _ in range(3)]
    assert [len(epoch[0]) for epoch in epochs] == [2, 5, 5]
    assert len({tuple(order(epoch)) for epoch in epochs}) == 3

    resumed = batches(np.arange(12), lambda epoch: 2**epoch, shuffle=True, seed=3)
    for epoch in (2, 0, 0):
        resumed.set_epoch(epoch)
        assert len(resumed) == 12 // 2**epoch
        assert order(resumed) == order(epochs[epoch])
    assert order(batches(np.arange(12), 2, seed=4)) != order(epochs[0])
    # A run that resumes under another numpy must see the same order.
    assert order(epochs[0]) == [0, 4, 9, 7, 1, 10, 5, 6, 11, 3, 8, 2]


@given(lengths, st.integers(192, 900), st.sampled_from([None, 3]), st.sampled_from([None, "pow2"]))
def test_no_padded_batch_is_over_the_budget(lengths, budget, size, buckets):
    data = (sequences_of(lengths), np.arange(len(lengths)))
    found = list(batches(data, size, max_elements=budget, buckets=buckets, seed=0))
    assert sorted(order(ids for _, ids in found)) == list(range(len(lengths)))
    for sequences, ids in found:
        assert [len(s) for s in sequences] == [lengths[i] for i in ids]
        assert pad(sequences, buckets=buckets)[0].size <= budget
        assert 0 < len(ids) <= (size or len(lengths))


def test_the_budget_covers_every_column():
    rng = np.random.default_rng(0)
    source, target = ([[1] * n for n in rng.integers(1, 30, 200)] for _ in range(2))
    data = (source, pd.Series(target), np.ones((200, 10)))
    for a, b, images in batches(data, max_elements=300, seed=0):
        assert pad(a)[0].size + pad(b)[0].size + images.size <= 300


def test_grouping_wastes_little_and_mixes_differently_in_each_epoch():
    data = (sequences_of(range(100, 600), width=1), np.arange(500))
    stream = batches(data, max_elements=4000, seed=0)
    first, second = list(stream), list(stream)
    masks = [pad(sequences)[1] for sequences, _ in first]
    assert sum(m.sum() for m in masks) > 0.9 * sum(m.size for m in masks) > 0.8 * 4000 * len(masks)
    assert [m.shape[1] for m in masks[:10]] != sorted(m.shape[1] for m in masks[:10])
    groups = [{frozenset(ids.tolist()) for _, ids in epoch} for epoch in (first, second)]
    assert len(groups[0] & groups[1]) < 5


def test_buckets_give_one_shape_each():
    options = {"max_elements": 256, "buckets": [8, 32], "drop_last": True, "seed": 0}
    stream = batches(sequences_of(list(range(1, 33)) * 5, width=1), **options)
    assert {pad(batch, buckets=[8, 32])[0].shape for batch in stream} == {(32, 8, 1), (8, 32, 1)}


def test_stores_are_paired_by_name_and_read_only_when_a_batch_is_due(tmp_path, monkeypatch):
    for file, names in (("x", range(30)), ("y", reversed(range(30)))):
        with Store.create(tmp_path / file) as writer:
            for n in names:
                writer[f"clip {n}"] = np.full(n + 1, n)
    x, y = Store(tmp_path / "x"), Store(tmp_path / "y")
    reads, read = [], Store.__getitem__
    monkeypatch.setattr(Store, "__getitem__", lambda *a: reads.append(a) or read(*a))
    stream = batches((x, y, list(x)), max_elements=100, seed=1)
    count = 0
    for clips, targets, names in stream:
        count += 2 * len(names)
        assert len(reads) == count
        assert [f"clip {c[0]}" for c in clips] == [f"clip {t[0]}" for t in targets] == names
    assert count == 60
    with pytest.raises(UsageError, match=r"data\['clip 29'\] alone has 30 elements"):
        batches(x, max_elements=29)


def test_labels_may_be_a_dict_from_a_stores_names(tmp_path):
    with Store.create(tmp_path / "s") as writer:
        writer["b"], writer["a"] = [2], [1]
    store = Store(tmp_path / "s")
    np.testing.assert_equal(list(batches((store, {"a": 1, "b": 2}), 2)), [([[2], [1]], [2, 1])])
    with pytest.raises(UsageError, match=r"data\[1\] lacks 1 .* 'b'"):
        batches((store, {"a": 1}), 2)


def test_pandas_rows_are_taken_by_position():
    table = pd.DataFrame({"a": [10, 11, 12]}, index=[2, 0, 1])
    for rows, column, ids in batches((table, table["a"], np.arange(3)), 2, seed=0):
        assert rows["a"].tolist() == column.tolist() == (ids + 10).tolist()


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        ({"x": np.ones(3), "y": [1, 2]}, {"size": 2}, r"data\['y'\] has 2 examples"),
        ([np.ones((9, 3)), np.ones(9)], {"size": 2}, r"tuple or dict"),
        ([([1, 2], 0)], {"max_elements": 9}, "several parts"),
        (pd.DataFrame({"a": [[1, 2]]}), {"max_elements": 9}, "pass its columns"),
        (iter([1]), {"size": 2}, "rebatch"),
        (np.ones(3), {"size": 0}, "at least 1"),
        (np.ones(3), {"size": lambda epoch: 2.5}, r"size\(0\)"),
        (np.ones(3), {}, "needs a size"),
        ([[1]], {"max_elements": 9, "drop_last": True}, "needs buckets"),
        ([[1], [1, 2, 3]], {"size": 1, "buckets": [2]}, r"data\[1\] has length 3"),
    ],
)
def test_batches_refuses_bad_arguments_at_once(data, options, message):
    with pytest.raises(UsageError, match=message):
        batches(data, **options)


Pair = collections.namedtuple("Pair", "ids names")


@given(st.lists(st.integers(0, 9), max_size=12), st.integers(1, 12), st.booleans())
def test_rebatch_regroups_in_order_even_from_a_reused_buffer(sizes, size, drop_last):
    def source():
        buffer = np.empty(9, int)
        for start, end in itertools.pairwise(np.cumsum([0, *sizes])):
            ids = buffer[: end - start]
            ids[:] = range(start, end)
            yield [Pair(ids, tuple(map(str, ids))), {"ragged": [np.ones(i) for i in ids]}, None]

    found = list(rebatch(source(), size, drop_last=drop_last))
    total = sum(sizes) - (sum(sizes) % size if drop_last else 0)
    expected = [list(range(total))[start : start + size] for start in range(0, total, size)]
    assert [pair.ids.tolist() for pair, _, _ in found] == expected
    assert [order([pair.names]) for pair, _, _ in found] == expected
    assert [list(map(len, rest["ragged"])) for _, rest, _ in found] == expected


def test_rebatch_holds_few_batches_of_an_endless_stream():
    alive = weakref.WeakValueDictionary()

    def source():
        for n in itertools.count():
            alive[n] = batch = np.full(3, n)
            yield batch

    for _ in itertools.islice(rebatch(source(), 20), 50):
        assert len(alive) <= 2


def test_rebatch_follows_epochs_and_knows_a_list_of_examples_from_fields():
    clips = sequences_of([4] * 12)
    direct, regrouped = batches(clips, 6, seed=0), rebatch(batches(clips, 4, seed=0), [1, 6])
    for stream in (direct, regrouped):
        stream.set_epoch(1)
    np.testing.assert_array_equal(list(regrouped), list(direct))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ([(np.ones(2), np.ones(3))], r"batch\[1\] has 3"),
        ([np.ones((2, 5)), np.ones((2, 6))], "pad afterwards"),
        ([np.ones(2, "f4"), np.full(2, 2**24 + 1)], "float32, in which 16777217 would become"),
        ([np.ones(2), np.array(["a", "b"])], "text"),
        ([[[1, 2], [3, 4]]], "fields or examples"),
        ([[np.ones((2, 3)), np.ones((2, 4))]], "fields or examples"),
        ([{"a": np.ones(2)}, {"b": np.ones(2)}], "Batch 1 differs"),
        ([{"a": np.ones(2), "count": 2}], r"batch\['count'\].*no rows"),
    ],
)
def test_rebatch_names_batches_that_do_not_fit_together(source, message):
    with pytest.raises(UsageError, match=message):
        list(rebatch(source, 4))


def test_a_loop_that_stops_early_gets_a_new_order_next_time():
    whole = batches(np.arange(12), [2, 3], seed=3)
    epochs = [list(whole) for _ in range(3)]
    for steps in (2, 4):
        stream = batches(np.arange(12), [2, 3], seed=3)
        for epoch in epochs:
            assert len(stream) == len(epoch)
            assert order(itertools.islice(stream, steps)) == order(epoch[:steps])


def test_a_pass_that_is_still_held_does_not_disturb_the_next():
    whole, stream = (batches(np.arange(12), 2, seed=3) for _ in range(2))
    epochs = [order(whole) for _ in range(3)]
    held = iter(stream)
    next(held), next(held)
    assert order(stream) == epochs[1]
    del held
    held = iter(stream)
    next(held), next(held)
    stream.set_epoch(2)
    del held
    assert order(stream) == epochs[2]


@pytest.fixture
def numbered(tmp_path):
    with Store.create(tmp_path / "s") as writer:
        for n in (7, 0, 3):
            writer[str(n)] = [n]
    return Store(tmp_path / "s")


def test_labels_that_carry_a_stores_names_are_paired_by_them(numbered):
    column = pd.Series({"3": 3, "9": 9, "7": 7, "0": 0})
    data = (numbered, column, column.iloc[[0, 2, 3]].to_frame("y"), {0: 0, 3: 3, 7: 7})
    for clips, labels, table, by_integer in batches(data, 2, seed=0):
        assert order(clips) == labels.tolist() == table["y"].tolist() == by_integer


def test_labels_that_cannot_be_paired_with_a_store_say_why(numbered):
    for data, message in [
        ((numbered, pd.Series({"7": 7, "3": 3, "1": 1})), "lacks 1 .* '0'"),
        ((numbered, pd.Series([7, 0, 3, 3], ["7", "0", "3", "3"])), "'3' twice"),
        ((pd.Series({"3": 3, "7": 7, "0": 0}), numbered), "store first"),
        (({"7": 7, "0": 0, "3": 3}, numbered), "store first"),
        ((numbered, {"7.mp4": 7}), "names of the store"),
    ]:
        with pytest.raises(UsageError, match=message):
            batches(data, 2)


def test_a_bucket_that_drop_last_would_never_use_is_refused():
    with pytest.raises(UsageError, match=r"never give 2 examples, such as data\[8\]"):
        batches(sequences_of([2] * 8 + [30, 31]), 4, buckets=[4, 32], drop_last=True, seed=0)


def test_sizes_may_be_whole_floats_or_an_array():
    assert len(batches(np.ones((8, 500)), max_elements=1e3)) == 4
    assert len(batches(np.ones(8), np.array([2, 4]))) == 4


def test_rebatch_does_not_give_empty_epochs_from_a_used_generator():
    stream = rebatch((np.ones(2) for _ in range(3)), 4)
    assert len(list(stream)) == 2
    with pytest.raises(UsageError, match="used up"):
        list(stream)


def test_a_batch_of_examples_is_a_list_to_the_rest_of_membridge():
    batch = next(iter(batches(sequences_of([1, 2, 3]), 3)))
    assert not np.shares_memory(membridge.to_numpy(batch, copy=True)[0], batch[0])
    step = membridge.guard(
        lambda clips: pad(clips)[1].sum(1), split="clips", max_slice=2, merge="concat"
    )
    assert step(batch).tolist() == [1, 2, 3]


def test_rebatch_knows_lists_of_examples_by_their_different_lengths():
    clips = sequences_of([1, 2, 3, 3, 5])
    found = list(rebatch(iter(batches(clips, 2)), 3))
    np.testing.assert_equal(found, [clips[:3], clips[3:]])


@pytest.mark.parametrize("names", ["clip_{}", "shard{}/x", "{}"])
def test_a_store_in_text_order_is_paired_by_key_and_not_by_position(tmp_path, names):
    in_numeric_order = [names.format(n) for n in range(12)]
    with Store.create(tmp_path / "s") as writer:
        for name in sorted(in_numeric_order):
            writer[name] = [in_numeric_order.index(name)]
    store, labels = Store(tmp_path / "s"), np.arange(12)
    for data in [(store, labels), (list(labels), store), {"x": store, "y": pd.Series(labels)}]:
        with pytest.raises(UsageError, match=r"11.* before .*2.*Pair them by key"):
            batches(data, 5)
    by_key = dict(zip(in_numeric_order, labels, strict=True))
    for clips, found, keys in batches((store, by_key, list(store)), 5):
        assert order(clips) == found == [by_key[key] for key in keys]


def test_a_store_in_an_order_of_its_writers_is_paired_by_position(tmp_path):
    with Store.create(tmp_path / "s") as writer:
        for n in (7, 10, 2):
            writer[f"clip_{n}"] = [n]
    ((clips, labels),) = batches((Store(tmp_path / "s"), [7, 10, 2]), 3)
    assert order(clips) == labels


def test_rebatch_joins_csv_chunks_whose_column_turns_to_floats():
    text = "a,b\n1,2\n3,4\n5,6.5\n7,\n9,10\n"
    found = list(rebatch(pd.read_csv(io.StringIO(text), chunksize=2), 5))
    np.testing.assert_array_equal(found, [pd.read_csv(io.StringIO(text))])
