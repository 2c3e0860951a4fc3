import collections
import gzip
import io
import os
import pickle
import sys

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import membridge
from membridge import Store
from membridge._cli import main
from membridge._pack import SourceError, memo, pack
from tests.packing import assert_packs_to, assert_survives_damage, found_in
from tests.scripts import run_code, run_python

PROTOCOLS = [2, 3, 4, 5]
dtypes = st.sampled_from(["?", "u1", "<i2", ">i4", "i8", "f2", "f4", ">f8", "c8", "U3"])
shapes = arrays.array_shapes(min_dims=0, max_dims=3, min_side=0, max_side=4)


@st.composite
def values(draw):
    array = draw(arrays.arrays(dtypes, shapes))
    array = array.transpose(draw(st.permutations(range(array.ndim))))
    if not array.ndim or not array.size:
        return array
    frames = [array[i, ...] for i in range(len(array))]
    nested = [[frames[0], frame] for frame in frames]
    return draw(st.sampled_from([array, array[::-2], frames, tuple(frames), nested]))


@settings(max_examples=250)
@given(st.dictionaries(st.text(), values(), max_size=4), st.sampled_from(PROTOCOLS))
def test_the_reader_agrees_with_pickle_loads(tmp_path_factory, contents, protocol):
    path = tmp_path_factory.getbasetemp() / "any.pkl"
    path.write_bytes(pickle.dumps(contents, protocol))
    expected, found = pickle.loads(path.read_bytes()), found_in(path)
    assert list(found) == list(expected)
    for name, array in found.items():
        wanted = np.asarray(expected[name])
        assert (array.shape, array.dtype.str[1:]) == (wanted.shape, wanted.dtype.str[1:])
        np.testing.assert_array_equal(array, wanted)


def clips():
    rng = np.random.default_rng(0)
    return {name: list(rng.random((n, 3), np.float32)) for name, n in [("z", 3), ("a/b", 1)]}


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_what_people_keep_in_such_a_pickle_is_packed(tmp_path, protocol):
    frame, brain = np.ones(3, np.float32), np.array([1.5, 2], ml_dtypes.bfloat16)
    contents = collections.defaultdict(list, clips())
    contents |= {np.str_("é"): [frame, frame], 7: brain, b"raw": np.int16(4), "empty": []}
    expected = clips() | {"é": [frame, frame], "7": brain, "raw": np.int16(4)}
    expected["empty"] = np.zeros((0, 3), np.float32)
    assert_packs_to(tmp_path, pickle.dumps(contents, protocol), expected)
    mixed = collections.OrderedDict(a=[frame, np.full(3, 0.1)])
    assert_packs_to(tmp_path, pickle.dumps(mixed, protocol), {"a": np.stack(mixed["a"])})


def test_pickles_of_numpy_1_and_of_python_2_are_packed(tmp_path):
    numpy_1 = pickle.dumps(clips(), 3).replace(b"numpy._core.", b"numpy.core.")
    assert_packs_to(tmp_path, numpy_1, clips())
    python_2 = (
        b"\x80\x02}q\x00U\x01vq\x01cnumpy.core.multiarray\n_reconstruct\ncnumpy\nndarray\n"
        b"K\x00\x85U\x01b\x87R(K\x01\x8a\x01\x02\x85cnumpy\ndtype\nU\x02u1K\x00K\x01\x87R"
        b"(K\x03U\x01|NNNJ\xff\xff\xff\xffJ\xff\xff\xff\xffK\x00tb\x89U\x02\xff\x07tbs."
    )
    assert_packs_to(tmp_path, python_2, {"v": np.array([255, 7], np.uint8)})


@pytest.mark.parametrize("protocol", [2, 5])
def test_arrays_larger_than_a_chunk_keep_their_order(tmp_path, protocol):
    array = np.random.default_rng(0).random((700, 1001))
    contents = {"c": array, "fortran": array.T}
    assert_packs_to(tmp_path, pickle.dumps(contents, protocol), contents)


@pytest.mark.parametrize("protocol", [2, 4])
def test_a_frame_that_comes_again_much_later_is_found(tmp_path, monkeypatch, protocol):
    monkeypatch.setattr(memo, "GENERATION", 40)
    frames = list(np.arange(2400.0).reshape(-1, 2))
    contents = {"first": frames, "again": frames[100:103]}
    assert_packs_to(tmp_path, pickle.dumps(contents, protocol), contents)


class Runs:
    def __init__(self, path):
        self.path = str(path)

    def __reduce__(self):
        return os.mkdir, (self.path,)


def refusal(tmp_path, content):
    (tmp_path / "source").write_bytes(content)
    with pytest.raises(membridge.Error) as caught:
        pack(tmp_path / "source", tmp_path / "store")
    assert os.listdir(tmp_path) == ["source"]
    return str(caught.value)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_pickled_code_is_refused_by_name_and_never_run(tmp_path, protocol):
    message = refusal(tmp_path, pickle.dumps(clips() | {"x": Runs(tmp_path / "ran")}, protocol))
    assert f"at 'x', found an object made by '{os.name}.mkdir'" in message


def nested(depth, width=1):
    value = np.ones(1)
    for _ in range(depth):
        value = [value] * width
    return value


def cycle():
    value = []
    value.append(value)
    return value


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (
            [np.ones(3), np.ones(3), np.ones(4)],
            "at 'x', frame 2 has shape (4,) and frame 0 has (3,)",
        ),
        ([[0.5, 1.5]], "at 'x', found a float in a list"),
        ("text", "at 'x', found a str"),
        (None, "at 'x', found None"),
        ({"a": np.ones(1)}, "at 'x', found a dict"),
        ({1, 2}, "at 'x', found a set"),
        ((np.ones(2), 1), "at 'x', found an int in a tuple"),
        (np.array([None]), "at 'x', found an array of dtype 'object'"),
        (np.ma.array([1]), "numpy.ma.core._mareconstruct"),
        (cycle(), "contains itself"),
        (nested(40), "at most 32 axes"),
        (nested(150, 2), "limit of 100 levels"),
        (nested(5, 2000), "free. Make room"),
        (nested(8, 2000), "limit of 2**63 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_anything_else_is_refused_with_its_place(tmp_path, value, message):
    assert message in refusal(tmp_path, pickle.dumps(clips() | {"x": value, "y": np.ones(1)}, 4))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (pickle.dumps([np.ones(2)]), "a list in place of a dict"),
        (pickle.dumps([np.ones(2), np.ones(3)]), "needs a dict"),
        (pickle.dumps(clips(), 0), "protocol 2 to 5"),
        (pickle.dumps(clips()) * 2, "follow the first pickle"),
        (pickle.dumps(clips(), 5, buffer_callback=lambda buffer: None), "out of band"),
        (pickle.dumps({1: np.ones(1), "1": np.ones(1)}), "two keys"),
        (pickle.dumps({(1, 2): np.ones(1)}), "a tuple as a key"),
        (pickle.dumps({"n" * 1_000_001: np.ones(1)}), "limit of 1,000,000 bytes"),
        (pickle.dumps({"a": (None,) * 500_001}), "limit of 500,000"),
        (gzip.compress(pickle.dumps(clips())), "gzip"),
        (b"\x80\x04}\x8e" + (2**62).to_bytes(8, "little") + b".", "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_source_that_cannot_be_packed_says_why(tmp_path, content, message):
    assert message in refusal(tmp_path, content)


def npz(save, **contents):
    save(file := io.BytesIO(), **contents)
    return file.getvalue()


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_cut_and_mutated_pickles_raise_only_our_error(tmp_path, protocol):
    contents = clips() | {np.str_("f"): np.ones((2, 3, 2), "i2").transpose(1, 0, 2)}
    assert_survives_damage(tmp_path, pickle.dumps(contents, protocol))


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_an_npz_is_packed_in_order_and_damage_to_it_is_found(tmp_path, save):
    big = np.arange(700_000.0).reshape(700, -1)
    contents = {"z": big.T, "a/b": big.astype(">i4"), "text": np.array(["a"]), "one": np.array(1)}
    assert_packs_to(tmp_path, npz(save, **contents), contents | {"a/b": big.astype("i4")})
    assert_survives_damage(tmp_path, npz(save, a=np.arange(6).reshape(2, 3).T, b=np.ones(2)))


def test_an_npz_with_objects_or_a_changed_number_is_refused(tmp_path):
    message = refusal(tmp_path, npz(np.savez, a=np.array([Runs(tmp_path / "ran")])))
    assert "at 'a', found an array of dtype 'object'" in message
    content = bytearray(npz(np.savez, a=np.ones(100_000)))
    content[400_000] ^= 1
    assert "CRC" in refusal(tmp_path, content)
    content = bytearray(npz(np.savez, a=np.ones(1), b=np.ones(1)))
    content[content.index(b"PK\x01\x02") + 32] = 99  # A comment that swallows the next member.
    assert "directory" in refusal(tmp_path, content)


def test_a_folder_is_packed_in_the_order_of_its_names(tmp_path):
    (folder := tmp_path / "features" / "sub").mkdir(parents=True)
    contents = {"b": np.ones((2, 3)).T, "b.1": np.arange(3), "sub/a": np.zeros(0)}
    for name in reversed(contents):
        np.save(folder.parent / f"{name}.npy", contents[name])
    (folder / "notes.txt").write_text("not an array")
    (folder / "._a.npy").write_text("macOS metadata")
    pack(folder.parent, tmp_path / "store")
    np.testing.assert_equal(list(Store(tmp_path / "store").items()), list(contents.items()))

    os.truncate(folder.parent / "b.npy", 130)
    with pytest.raises(SourceError, match="at 'b', it is cut short"):
        pack(folder.parent, tmp_path / "store")
    assert len(Store(tmp_path / "store")) == 3


def test_the_command_shows_progress_and_reports_what_it_packed(tmp_path):
    (tmp_path / "clips.pkl").write_bytes(pickle.dumps(clips()))
    arguments = ["-m", "membridge", "pack", tmp_path / "clips.pkl", tmp_path / "[red]s"]
    done = run_python(*arguments, env=os.environ | {"FORCE_COLOR": "1", "TERM": "xterm"})
    assert "Packed 2 arrays" in done.stdout
    assert "Packing" in done.stderr
    assert list(Store(tmp_path / "[red]s")) == ["z", "a/b"]


def test_the_command_never_writes_over_a_source(tmp_path, capsys):
    source, store = str(tmp_path / "clips.pkl"), str(tmp_path / "s")
    (tmp_path / "clips.pkl").write_bytes(content := pickle.dumps(clips()))
    assert main(["pack", source, store]) == 0
    for arguments, message in [
        ([store, source], "not replaced"),
        ([source, source], "both the source and the store"),
        ([source + "x", store], "No such file"),
    ]:
        assert main(["pack", *arguments]) == 1
        assert message in capsys.readouterr().err
    assert (tmp_path / "clips.pkl").read_bytes() == content


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a data limit")
def test_a_source_larger_than_the_memory_limit_is_packed_and_trained_on(tmp_path):
    contents = {f"clip {n}": list(np.full((n + 200, 256), n, np.float32)) for n in range(150)}
    contents["long"] = np.ones((80_000, 256), np.float32).T
    with (tmp_path / "big.pkl").open("wb") as file:
        pickle.dump(contents, file, 5)
    code = """
        import sys, membridge
        from membridge._pack import pack
        with membridge.limit(headroom="50MB"):
            pack(sys.argv[1], sys.argv[2])
            stream = membridge.batches(membridge.Store(sys.argv[2]), 4, seed=0)
            print(sum(float(clip.sum(dtype="f8")) for batch in stream for clip in batch))
    """
    expected = 256 * (80_000 + sum(n * (n + 200) for n in range(150)))
    assert run_code(code, tmp_path / "big.pkl", tmp_path / "s") == expected
    for path in tmp_path.iterdir():
        path.unlink()
