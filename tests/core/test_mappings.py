"""Host memory keeps its bytes and its address while they wait in the page file."""

import ctypes
import errno
import gc
import mmap
import os
import sys

import numpy as np
import pytest

from membridge._io import mappings
from membridge._io.mappings import Mapping
from membridge._io.pagefile import SpillError
from membridge._io.tiers import Tiers
from membridge._memory import process

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux maps over memory")


def numbers(count=1_300_021):
    array = np.arange(count)
    return array, Mapping(array.ctypes.data, array.nbytes, array)


def resident_pages(mapping):
    first, count = (x // mmap.PAGESIZE for x in (mapping.address, mapping.end - mapping.address))
    entries = np.frombuffer(process.read("pagemap", 8 * count, 8 * first), np.uint64)
    return int((entries >> np.uint64(63)).sum())


def test_paged_memory_is_not_resident_and_can_be_read_and_written(tmp_path):
    array, mapping = numbers()
    assert resident_pages(mapping) > 2000
    assert mapping.page_out(Tiers(tmp_path))
    assert resident_pages(mapping) == 0
    array[::1009] *= -1
    mapping.drop()
    assert resident_pages(mapping) == 0
    assert mapping.bring_back()
    places = np.arange(len(array))
    assert np.array_equal(array, np.where(places % 1009, places, -places))


def test_the_space_of_a_freed_mapping_is_used_again(tmp_path):
    tiers, sizes = Tiers(tmp_path), []
    for _ in range(5):
        array, mapping = numbers()
        mapping.page_out(tiers)
        sizes.append(os.fstat(tiers.file_for_mappings(huge=True).fileno()).st_size)
        del array, mapping
        gc.collect()
    assert 0 < sizes[-1] < 2 * sizes[0]


@pytest.mark.filterwarnings("ignore:.*fork.*")
def test_a_forked_child_and_its_parent_keep_their_own_bytes(tmp_path):
    (array, mapping), tiers, (parent_has_written, tell) = numbers(), Tiers(tmp_path), os.pipe()
    mapping.page_out(tiers)
    if not (child := os.fork()):
        os.read(parent_has_written, 1)
        is_intact = np.array_equal(array, np.arange(len(array)))
        array[:] = -1
        os._exit(not is_intact)
    array += 7
    mapping.page_out(tiers)
    os.write(tell, b"!")
    assert os.waitpid(child, 0)[1] == 0
    assert np.array_equal(array, np.arange(len(array)) + 7)


def test_a_write_that_is_cut_short_is_an_error_and_loses_nothing(tmp_path, monkeypatch):
    array, mapping = numbers()
    library = mappings.libc(holding_gil=True)
    monkeypatch.setattr(library, "pwrite", lambda *_: ctypes.set_errno(0) or 1)
    with pytest.raises(SpillError, match=os.strerror(errno.ENOSPC)):
        mapping.page_out(Tiers(tmp_path))
    assert np.array_equal(array, np.arange(len(array)))
