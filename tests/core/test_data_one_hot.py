import tracemalloc

import ml_dtypes
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from membridge import UsageError, one_hot


@given(
    arrays.arrays(
        np.int64, arrays.array_shapes(min_dims=0, min_side=0), elements=st.integers(0, 6)
    ),
    st.sampled_from(["i1", "u8", ">i4", "f2", "f8", "U2", "S2", object, ml_dtypes.bfloat16]),
)
def test_labels_of_any_shape_and_type_pick_rows_of_the_identity(labels, dtype):
    expected = np.eye(7, dtype=np.float32)[labels]
    np.testing.assert_array_equal(one_hot(labels.astype(dtype), 7), expected, strict=True)


@pytest.mark.parametrize(
    "labels",
    [
        [2, "0", 1.0],
        [b"2", np.int8(0), np.array(1.0)],
        ("002", "0", "1"),
        (n for n in (2, 0, 1)),
        pd.Series([2, 0, 1], index=[9, 8, 7]),
        pd.Series([2, 0, 1], dtype="Int64"),
        pd.Series(["2", "0", "1"], dtype="string"),
        pd.Series([2, 0, 1], dtype="category"),
    ],
)
def test_mixed_lists_and_pandas_columns_are_labels(labels):
    np.testing.assert_array_equal(one_hot(labels, 3), np.eye(3)[[2, 0, 1]])


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (["cat", "élan"], ["élan", "dog", "cat"]),
        (np.array([b"cat", "élan".encode()]), np.array(["élan", "dog", "cat"])),
        (pd.Series(["cat", "eel"], dtype="category"), pd.Index(["eel", "dog", "cat"])),
        ([0, -1], [-1, 5, 0]),
        (["0", "2"], ["2", "1", "0"]),
    ],
)
def test_names_take_their_place_in_the_list_of_classes(labels, classes):
    np.testing.assert_array_equal(one_hot(labels, classes), [[0, 0, 1], [1, 0, 0]])


@pytest.mark.parametrize(
    ("labels", "classes", "message"),
    [
        ([0, -1], 3, "-1 at position 1 is negative"),
        (["0", "-1"], 3, "'-1' at position 1 is negative"),
        ([[0, 1], [3, 0]], 3, r"3 at position \(1, 0\) is out of range"),
        (np.array([2**64 - 1], np.uint64), 3, "18446744073709551615 at position 0 is out of"),
        ([0, 10**30], 3, "at position 1 is out of range"),
        ([0, np.inf], 3, "inf at position 1 is out of range"),
        ([0, 1.5], 3, "1.5 at position 1 is fractional"),
        ([0, np.nan], 3, "nan at position 1 is missing"),
        ([0, None], 3, "None at position 1 is missing"),
        (pd.Series([0, None], dtype="Int64"), 3, "position 1 is missing"),
        (pd.Series(["a", None], dtype="string"), ["a"], "position 1 is missing"),
        (np.ma.array([0, 1], mask=[False, True]), 3, "position 1 is missing"),
        (["1", "cat"], 3, "'cat' at position 1 is not a whole number"),
        (["1", "²"], 3, "'²' at position 1 is not a whole number"),
        (["cat", "Cat"], ["cat", "dog"], "'Cat' at position 1 is unknown.*'cat', 'dog'"),
        ([1], ["cat", "dog"], "1 at position 0 is unknown"),
        ([[0], [1, 2]], 3, "differ in length"),
        ([0], 0, "at least 1"),
        ([0], "abc", "list of names"),
        (["a"], {"a", "b"}, "order"),
        (["a"], ["a", "b", "a"], "'a' twice"),
    ],
)
def test_a_bad_label_is_named_with_its_position(labels, classes, message):
    with pytest.raises(UsageError, match=message):
        one_hot(labels, classes)


@pytest.mark.parametrize(
    ("labels", "classes", "ignore"),
    [
        ([1, -100], 4, -100),
        (["1", "-100"], 4, -100),
        ([1, 0], 4, 0),
        (np.array([1, 255], np.uint8), 4, 255),
        ([1, np.nan], 4, float("nan")),
        (["b", None], list("abcd"), float("nan")),
        (["b", "?"], list("abcd"), "?"),
    ],
)
def test_smoothing_spreads_a_share_and_leaves_an_ignored_row_empty(labels, classes, ignore):
    rows = one_hot(labels, classes, smoothing=0.2, ignore=ignore, dtype=np.float64)
    np.testing.assert_allclose(rows, [[0.05, 0.85, 0.05, 0.05], [0, 0, 0, 0]])


def test_the_dtype_is_honoured_unless_it_cannot_hold_smoothing():
    for dtype in ("bool", "uint8", "bfloat16"):
        np.testing.assert_array_equal(
            one_hot(1, 2, dtype=dtype), np.eye(2, dtype=dtype)[1], strict=True
        )
    with pytest.raises(UsageError, match="int32"):
        one_hot([1], 2, dtype="int32", smoothing=0.1)


def test_fifty_thousand_classes_need_no_table():
    tracemalloc.start()
    try:
        rows = one_hot([49_999, 7], 50_000)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert rows.argmax(axis=1).tolist() == [49_999, 7]
    assert peak < 2 * rows.nbytes


def test_labels_may_be_the_values_of_a_dict():
    assert one_hot({"a": 1, "b": 0}.values(), 2).tolist() == [[0, 1], [1, 0]]
