"""Memory that membridge itself moves or occupies is not the user's leak."""

import pytest

from membridge._memory import process
from tests.scripts import run_code

pytestmark = pytest.mark.skipif(not process.is_linux(), reason="reads Linux's figures")

RETURNING = """
import json, mmap, sys, membridge
from membridge._paging.store import Entry, TensorStore
SIZE, store, blocks = 1 << 20, TensorStore("host"), []
entries = [Entry(store, number, SIZE) for number in range(97)]
for entry in entries:
    store.add(entry, resident=0 if sys.argv[1] == "away" else SIZE)
for entry in (steps := membridge.watch(entries)):
    blocks.append(mmap.mmap(-1, SIZE, mmap.MAP_PRIVATE))  # No census sees this memory.
    blocks[-1].write(bytes(SIZE))
    store.set_resident(entry, SIZE)
print(json.dumps([finding.kind for finding in steps.findings]))
"""


@pytest.mark.parametrize(("start", "kinds"), [("away", []), ("resident", ["unexplained"])])
def test_tensors_that_come_back_from_the_slower_tier_are_no_leak(start, kinds):
    assert run_code(RETURNING, start) == kinds  # What other tests free would hide the rise.


HOLES = """
import json, membridge
from membridge._growth import gauge
from membridge._memory import heap
heap.tune(capped=True), heap.tune(capped=False)  # Blocks of a megabyte now come from the heap.
blocks = [bytearray(1 << 20) for _ in range(61)]
del blocks[1::2]
before = gauge.read()["heap"]
with membridge.limit(headroom="50MB"):
    print(json.dumps(gauge.read()["heap"] - before))
"""


@pytest.mark.skipif(not hasattr(process.glibc(), "mallinfo2"), reason="needs glibc's heap figures")
def test_the_holes_that_a_limit_plugs_are_no_growth_of_the_heap():
    assert abs(run_code(HOLES)) < 3e6
