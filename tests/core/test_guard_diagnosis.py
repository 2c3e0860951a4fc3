"""The diagnosis finds the rows, the line and the holders, and blames no row without cause."""

import numpy as np
import pytest

import membridge
from membridge._diagnosis import flow
from membridge._estimate.batch import Batch


def run_out(*arguments):
    np.empty(1 << 42, np.uint8)


def diagnosis(function, *arguments, **options):
    with pytest.raises(membridge.OutOfMemory) as caught:
        membridge.guard(function, **options)(*arguments)
    return caught.value.cause, str(caught.value)


def zeros(*shapes):
    return tuple(map(np.zeros, shapes))


@pytest.mark.parametrize(
    ("function", "arguments", "rows", "split"),
    [
        (lambda x, y: run_out(), zeros((37, 5), 37), 37, '("x", "y")'),
        (lambda params, x: run_out(), zeros((50, 5), (37, 5)), 37, '"x"'),
        (lambda ids, mask, places: run_out(), zeros((37, 9), (37, 9), 9), 37, '("ids", "mask")'),
        (lambda params, x: run_out(), zeros((2, 5, 9), (2, 37, 5)), 37, '{"x": 1}'),
        (lambda images: run_out(), ([np.zeros((3, 9 + i, 9)) for i in range(13)],), 13, '"images"'),
        (
            lambda data, targets, hidden: run_out(),
            (*zeros((35, 61, 4), 35 * 61), zeros((2, 61, 4), (2, 61, 4))),
            61,
            '{"data": 1, "hidden": 1}',
        ),
    ],
    ids=["plain", "weights", "positions", "devices", "images", "time and layers"],
)
def test_the_rows_are_told_from_other_axes(function, arguments, rows, split):
    cause, message = diagnosis(function, *arguments)
    assert cause == "batch"
    assert f"\n{rows} rows at once" in message
    assert f"split={split})" in message


def test_an_estimate_finds_the_same_rows():
    images = [np.zeros((3, 9 + i, 9)) for i in range(13)]
    batch = Batch((images, np.zeros(13)))
    resized, labels = batch.resized(15, lambda leaf, shape: shape)
    assert (batch.rows, labels, resized[12:]) == (13, (15,), [(3, 21, 9), (3, 9, 9), (3, 10, 9)])


def test_a_row_is_blamed_only_if_the_allocation_shrank_with_the_slices():
    x = np.ones((61, 3))
    assert diagnosis(lambda x: np.empty(len(x) << 42, np.uint8), x, split="x")[0] == "example"
    clips = [np.ones(2)] * 30 + [np.ones(999)] + [np.ones(2)] * 30
    one_long = lambda x: max(map(len, x)) > 2 and run_out()  # noqa: E731
    assert diagnosis(lambda x: float(one_long(x)), clips, split="x")[0] == "example"
    cause, message = diagnosis(lambda x: run_out(), x, split="x")
    assert (cause, "did not shrink" in message) == ("batch", True)


def test_a_step_that_fetches_its_own_batch_is_told_of_split():
    cause, message = diagnosis(lambda: run_out())
    assert (cause, "name it in split=" in message) == ("example", True)


def test_the_line_and_what_each_module_held_are_given():
    class Attention:
        def __call__(self, x):
            scores = np.ones((len(x), 5000))
            run_out(scores)

    params = {"dense": {"w": np.ones((500, 100)), "b": np.ones(100)}, "head": {"w": np.ones(7)}}
    _, message = diagnosis(lambda params, x: Attention()(x), params, np.ones((37, 3)))
    assert f"test_guard_diagnosis.py:{run_out.__code__.co_firstlineno + 1}, asking for" in message
    assert "activations: `Attention.__call__: scores` (37, 5000) 1.48 MB" in message
    assert "weights: `params['dense']['w']` (500, 100) 400 kB" in message


@pytest.mark.parametrize(
    "links", [np.zeros((2, 90), int), np.zeros((37, 37))], ids=["list", "matrix"]
)
def test_the_nodes_of_a_graph_are_no_rows(links):
    cause, message = diagnosis(lambda x, links: run_out(), np.ones((37, 5)), links)
    assert (cause, "rows" in message, "split=" in message) == ("example", False, False)


@pytest.mark.parametrize(
    ("source", "is_read"),
    [
        ("fail()\nprint(x)", True),
        ("print(x)\nfail()", False),
        ("fail(x)", True),
        ("for _ in y:\n  print(x)\n  fail()", True),
        ("for _ in y:\n  x = fail()\n  print(x)\nprint(x)", False),
        ("fail()\nif y:\n  x = 1\nprint(x)", True),
        ("while y:\n  x = 1\n  print(x)\n  fail()", False),
    ],
)
def test_a_variable_is_left_over_only_if_no_path_reads_it_again(source, is_read):
    line = source[: source.index("fail")].count("\n") + 1
    assert flow.may_read(compile(source, "train.py", "exec"), line, ["x"]) == is_read


def test_max_slice_is_not_advised_where_slices_were_refused():
    def centred(x):
        run_out() if len(x) > 9 else None
        return float(((x - x.mean(0)) ** 2).mean())

    with pytest.raises(membridge.InexactSplit) as caught:
        membridge.guard(centred, split="x")(np.arange(37.0)[:, None])
    assert "Use a batch of" in str(caught.value)
    assert "max_slice" not in str(caught.value)
