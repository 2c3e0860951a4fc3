import errno
import json
import os
import pickle
import signal
import struct
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
import safetensors.numpy
import xxhash
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import membridge
from membridge import Store, UsageError
from membridge._io import atomic
from tests.scripts import run_code, run_python

VERSION_1 = Path(__file__).parent.parent / "fixtures" / "store-v1" / "sample.store"
SAMPLE = {
    "clip": np.arange(1500, dtype=np.float32).reshape(500, 3),
    "../ünï/\0": np.array([1, -2, 3], np.int16),
    "": np.array(True),
    "none": np.zeros((0, 3), np.float64),
    "brain": np.array([1.5, -2], ml_dtypes.bfloat16),
    "words": np.array(["a", "bc"]),
}
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits and files")


def write(path, contents):
    with Store.create(path) as writer:
        for name, array in contents.items():
            writer[name] = array
    return path


def assert_holds(store, contents):
    assert list(store) == list(contents)
    for name, array in contents.items():
        np.testing.assert_array_equal(
            store[name], array.astype(array.dtype.newbyteorder("=")), strict=True
        )


any_array = arrays.arrays(
    arrays.scalar_dtypes() | arrays.unicode_string_dtypes(),
    arrays.array_shapes(min_dims=0, min_side=0),
)


@settings(max_examples=50)
@given(st.dictionaries(st.text(st.characters(exclude_categories=())), any_array.map(np.transpose)))
def test_any_name_and_array_come_back(tmp_path_factory, contents):
    folder = tmp_path_factory.mktemp("store")
    store = Store(write(folder / "s", contents))
    assert_holds(store, contents)
    assert store.lengths.tolist() == [len(np.atleast_1d(a)) for a in contents.values()]
    assert [store.shape(name) for name in store] == [a.shape for a in contents.values()]
    assert os.listdir(folder) == ["s"]


def test_a_large_strided_array_is_written_in_pieces(tmp_path):
    contents = {"a": np.arange(3_000_003, dtype=">f8").reshape(-1, 3).T}
    assert_holds(Store(write(tmp_path / "s", contents)), contents)


def test_version_1_is_still_read_and_written_byte_for_byte(tmp_path):
    assert_holds(Store(VERSION_1), SAMPLE)
    assert write(tmp_path / "s", SAMPLE).read_bytes() == VERSION_1.read_bytes()


def test_safetensors_and_the_documented_format_are_enough_to_read_it():
    t = safetensors.numpy.load_file(VERSION_1)
    assert t["names"][: t["name_ends"][0]].tobytes() == b"clip"
    assert json.loads(t["dtype_names"].tobytes())[t["dtypes"][0]] == "<f4"
    assert t["shapes"][: t["shape_ends"][0]].tolist() == [500, 3]
    data = t["data"][t["offsets"][0] :][:6000].tobytes()
    assert data == SAMPLE["clip"].tobytes()
    assert t["checksums"][0] == xxhash.xxh3_64_intdigest(data)


def as_documented(contents, **changes):
    """A store's bytes, written from docs/store.md alone. `changes` replace tensors of the index."""
    arrays = list(contents.values())
    blocks = [a.tobytes() + bytes(-a.nbytes % 64) for a in arrays]
    names = [name.encode() for name in contents]
    kinds = [a.dtype.name if a.dtype.kind == "V" else a.dtype.str for a in arrays]
    distinct = list(dict.fromkeys(kinds))
    index = {
        "offsets": np.cumsum([0, *map(len, blocks)])[:-1],
        "shapes": [n for a in arrays for n in a.shape],
        "shape_ends": np.cumsum([a.ndim for a in arrays]),
        "name_ends": np.cumsum([len(name) for name in names]),
        "dtypes": [distinct.index(kind) for kind in kinds],
        "checksums": [xxhash.xxh3_64_intdigest(a.tobytes()) for a in arrays],
        "names": b"".join(names),
        "dtype_names": json.dumps(distinct).encode(),
    }
    body, entries = b"", ""
    for name, items in {"data": b"".join(blocks), **index, **changes}.items():
        kind = "U8" if isinstance(items, bytes) else "U64" if name == "checksums" else "I64"
        code = {"U8": "B", "U64": "Q", "I64": "q"}[kind]
        start, body = len(body), body + struct.pack(f"<{len(items)}{code}", *items)
        entries += f',"{name}":{{"dtype":"{kind}","shape":[{len(items)}],'
        entries += f'"data_offsets":[{start},{len(body)}]}}'
    checksum = xxhash.xxh3_64_intdigest(body[sum(map(len, blocks)) :])
    metadata = f'"format":"membridge.store","version":"1","index_checksum":"{checksum}"'
    header = f'{{"__metadata__":{{{metadata}}}{entries}}}'
    return struct.pack("<Q", 4088) + header.encode().ljust(4088) + body


@pytest.mark.parametrize("contents", [SAMPLE, {}, {"days": np.array([1, 2], "M8[D]")}])
def test_the_documented_format_is_enough_to_write_it(tmp_path, contents):
    assert as_documented(contents) == write(tmp_path / "s", contents).read_bytes()


@pytest.mark.parametrize(
    "changes",
    [
        {"offsets": [0]},
        {"offsets": [0, -64]},
        {"offsets": [0, 128]},
        {"shapes": [2, -1]},
        {"shapes": [2, 99]},
        {"shape_ends": [2, 1]},
        {"name_ends": [1, 3]},
        {"names": b"aa"},
        {"names": b"a\xff"},
        {"dtypes": [0, -1]},
        {"dtype_names": b"{"},
        {"dtype_names": b'["|O"]'},
    ],
    ids=str,
)
@pytest.mark.parametrize("verify", [True, False])
def test_an_index_that_another_writer_got_wrong_is_reported(tmp_path, changes, verify):
    (tmp_path / "s").write_bytes(as_documented({"a": np.ones(2), "b": np.ones(2)}, **changes))
    with pytest.raises(membridge.Error, match="damaged"):
        dict(Store(tmp_path / "s", verify=verify))


def test_a_number_type_of_a_later_ml_dtypes_is_named(tmp_path):
    (tmp_path / "s").write_bytes(as_documented({"a": np.ones(2)}, dtype_names=b'["float3_new"]'))
    with pytest.raises(membridge.Error, match=r"float3_new.*Upgrade ml_dtypes"):
        Store(tmp_path / "s")


def test_a_later_version_needs_only_the_start_of_the_header(tmp_path):
    start = b'{"__metadata__":{"format":"membridge.store","version":"12","more":"' + b"x" * 9000
    (tmp_path / "s").write_bytes(struct.pack("<Q", 10_000) + start)
    with pytest.raises(membridge.Error, match="version 12"):
        Store(tmp_path / "s")


def test_a_name_gives_a_view_and_a_position_gives_a_copy():
    with Store(VERSION_1) as store:
        view = store["clip"]
        assert np.shares_memory(view, store["clip"])
        assert not view.flags.writeable
        store[np.int64(0)][:] = 0
        assert store[-1].tolist() == ["a", "bc"]
        assert "clip" in store
        assert store.get("other") is None
        with pytest.raises(KeyError, match="no array named 'other'"):
            store["other"]
        with pytest.raises(IndexError, match="no position 6"):
            store[6]
    np.testing.assert_array_equal(view, SAMPLE["clip"])
    with pytest.raises(UsageError, match="closed"):
        store["clip"]


def test_a_pickled_store_is_its_path_and_notices_a_replacement(tmp_path):
    pickled = pickle.dumps(Store(write(tmp_path / "s", SAMPLE)))
    assert len(pickled) < 1000
    assert_holds(pickle.loads(pickled), SAMPLE)
    before = Store(tmp_path / "s")
    write(tmp_path / "s", {"new": np.ones(2)})
    assert_holds(before, SAMPLE)
    with pytest.raises(membridge.Error, match="replaced"):
        pickle.loads(pickled)


def test_a_store_cut_anywhere_says_so(tmp_path):
    content = VERSION_1.read_bytes()
    for size in [*range(0, len(content), 97), len(content) - 1]:
        (tmp_path / "s").write_bytes(content[:size])
        with pytest.raises(membridge.Error, match="is cut short"):
            Store(tmp_path / "s")


def test_a_changed_byte_is_reported_unless_it_is_padding(tmp_path):
    content = VERSION_1.read_bytes()
    messages = []
    for at in [*range(0, 800), *range(800, len(content) - 600, 37), *range(-600, 0)]:
        changed = bytearray(content)
        changed[at] ^= 1 << at % 8
        (tmp_path / "s").write_bytes(changed)
        try:
            assert_holds(Store(tmp_path / "s"), SAMPLE)
        except membridge.Error as error:
            messages.append(str(error))
    assert all("damaged" in message or "version" in message for message in messages)
    assert any("the array 'clip'" in message for message in messages)


def test_lengths_need_no_data_and_checking_can_be_turned_off(tmp_path):
    content = bytearray(VERSION_1.read_bytes())
    content[4096:10096] = bytes(6000)
    (tmp_path / "s").write_bytes(content)
    assert Store(tmp_path / "s").lengths.tolist() == [500, 3, 1, 0, 2, 2]
    assert not Store(tmp_path / "s", verify=False)["clip"].any()


def test_other_files_and_later_versions_are_told_apart(tmp_path):
    (tmp_path / "later").write_bytes(VERSION_1.read_bytes().replace(b'n":"1"', b'n":"2"'))
    (tmp_path / "pickle").write_bytes(pickle.dumps({"a": 1}))
    for name, message in [("later", "version 2"), ("pickle", "not a store"), ("no", "No such")]:
        with pytest.raises(membridge.Error, match=message):
            Store(tmp_path / name)
    with pytest.raises(UsageError, match="not replaced"):
        Store.create(tmp_path / "pickle")


def test_a_refused_array_does_not_spoil_the_rest(tmp_path):
    with Store.create(tmp_path / "new" / "s") as writer:
        writer["a"] = [np.ones(2), np.ones(2)]
        for name, value, message in [
            ("a", np.ones(1), "already has 'a'"),
            (3, np.ones(1), "strings"),
            ("b", [np.ones(2), np.ones(3)], "'b'.*one shape"),
            ("b", {"x": 1}, "dtype object"),
            ("b", np.ma.array([1, 2], mask=[0, 1]), "mask"),
        ]:
            with pytest.raises(UsageError, match=message):
                writer[name] = value
    assert_holds(Store(tmp_path / "new" / "s"), {"a": np.ones((2, 2))})


@pytest.mark.parametrize("nameless", [True, False])
def test_a_block_that_raises_leaves_the_old_store_and_nothing_else(tmp_path, monkeypatch, nameless):
    if not nameless:
        monkeypatch.setattr(atomic, "_open_nameless", lambda folder: None)
    write(tmp_path / "s", SAMPLE)
    with pytest.raises(UsageError):
        write(tmp_path / "s", {"a": np.ones(3), "b": None})
    assert_holds(Store(tmp_path / "s"), SAMPLE)
    assert os.listdir(tmp_path) == ["s"]


@linux_only
@pytest.mark.parametrize("nameless", [True, False])
def test_a_killed_writer_leaves_the_old_store_and_nothing_that_opens(tmp_path, nameless):
    write(tmp_path / "s", SAMPLE)
    code = f"""if True:
        import os, sys, numpy, membridge
        if not {nameless}:
            del os.O_TMPFILE
        with membridge.Store.create(sys.argv[1]) as writer:
            writer["a"] = numpy.ones(500_000)
            os.kill(os.getpid(), 9)
    """
    assert run_python("-c", code, tmp_path / "s", check=False).returncode == -signal.SIGKILL
    assert_holds(Store(tmp_path / "s"), SAMPLE)
    for leftover in set(tmp_path.iterdir()) - {tmp_path / "s"}:
        with pytest.raises(membridge.Error, match="unfinished"):
            Store(leftover)


@linux_only
def test_a_failed_write_is_never_published_even_if_the_error_is_caught(tmp_path):
    write(tmp_path / "s", SAMPLE)
    code = """
        import json, resource, sys, numpy, membridge
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
        seen = []
        try:
            with membridge.Store.create(sys.argv[1]) as writer:
                try:
                    writer["a"] = numpy.ones(500_000)
                except OSError as error:
                    seen += [error.errno, isinstance(error, membridge.Error)]
        except membridge.Error as error:
            seen.append("given up" in str(error))
        print(json.dumps(seen))
    """
    assert run_code(code, tmp_path / "s") == [errno.EFBIG, True, True]
    assert_holds(Store(tmp_path / "s"), SAMPLE)
    assert os.listdir(tmp_path) == ["s"]


def test_threads_may_share_a_writer(tmp_path):
    contents = {str(n): np.full(150_000 + n, n) for n in range(24)}
    with Store.create(tmp_path / "s") as writer, ThreadPoolExecutor(4) as pool:
        list(pool.map(writer.__setitem__, contents, contents.values()))
    np.testing.assert_equal(dict(Store(tmp_path / "s")), contents)


@linux_only
@pytest.mark.parametrize("nameless", [True, False])
def test_a_forked_process_cannot_write_and_leaves_the_store_whole(tmp_path, nameless):
    code = f"""
        import os, sys, numpy, membridge
        if not {nameless}:
            del os.O_TMPFILE
        with membridge.Store.create(sys.argv[1]) as writer:
            writer["a"] = numpy.ones(3)
            if not os.fork():
                try:
                    writer["b"] = numpy.ones(3)
                except membridge.UsageError:
                    sys.exit(7)
                os._exit(0)
            print(os.waitstatus_to_exitcode(os.wait()[1]))
    """
    assert run_code(code, tmp_path / "s") == 7
    assert_holds(Store(tmp_path / "s"), {"a": np.ones(3)})


def test_a_writer_that_is_never_closed_keeps_its_arrays_beside_the_old_store(tmp_path):
    writer = Store.create(write(tmp_path / "s", SAMPLE))
    writer["a"] = np.ones(3)
    with pytest.warns(UserWarning, match=r"never closed.*s\.unfinished"):
        del writer
    assert_holds(Store(tmp_path / "s"), SAMPLE)
    assert_holds(Store(tmp_path / "s.unfinished"), {"a": np.ones(3)})


@linux_only
def test_a_private_store_stays_private_when_it_is_replaced(tmp_path):
    write(tmp_path / "s", SAMPLE).chmod(0o600)
    assert write(tmp_path / "s", {}).stat().st_mode & 0o777 == 0o600
