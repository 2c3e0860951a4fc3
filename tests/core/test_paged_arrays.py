"""Arrays that lie in the page file, and the state that outlives compiled calls."""

import sys

import numpy as np
import psutil
import pytest

from membridge._io.tiers import Tiers
from membridge._paging.compiled.parts import PagedArray, copy_part
from membridge._paging.compiled.state import State
from membridge._paging.context import PagingContext, Tally
from membridge._paging.store import Entry

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Pages are mapped on Linux only.")


@pytest.mark.parametrize("shape", [(7, 101, 1009), (70_001, 3, 5), (3, 700_001, 2)])
@pytest.mark.parametrize("axis", [0, 1, 2])
def test_an_array_is_written_and_read_in_parts_along_any_axis(shape, axis):
    array = np.random.default_rng(0).random(shape, "float32")
    paged, start = PagedArray.blank(Tiers(None), shape, array.dtype), 0
    for part in np.array_split(array, min(3, shape[axis]), axis):
        paged.paste(part, axis, start)
        stop = start + part.shape[axis]
        assert np.array_equal(copy_part(paged.lying(), axis, start, stop, paged.drop), part)
        start = stop
    assert np.array_equal(paged.fetch(), array)


def test_an_array_that_lies_in_the_file_is_resident_only_from_a_read_to_a_drop():
    paged = PagedArray.copy_of(Tiers(None), np.ones(40_000_000, "uint8"))
    lying, before = paged.lying(), psutil.Process().memory_info().rss
    assert lying.all()
    assert psutil.Process().memory_info().rss - before > 35_000_000
    paged.drop()
    assert psutil.Process().memory_info().rss - before < 5_000_000
    del paged
    assert lying.all()


class Movable(Entry):
    def evict(self, tiers):
        return self.key != "stuck"


def test_room_is_made_by_offloading_what_has_been_idle_longest():
    state, context = State(), PagingContext("step", Tiers(None), None, None, Tally())
    store, entries = state.store("host"), {}
    for name in ("argument", "stuck", "old", "older than new", "new"):
        store.add(entries.setdefault(name, Movable(store, name, 10)), 10)
        state.used([entries[name]])
    in_use = [entries["argument"]]
    assert state.idle(["host"], in_use) == 40
    assert state.make_room(context, ["host"], lambda: store.resident <= 30, in_use)
    assert [name for name, e in entries.items() if not e.resident] == ["old", "older than new"]
    assert context.tally.offloaded == 20
