"""The allocator's settings last for the process, so these run in one of their own."""

import pytest

from membridge._memory import process
from tests.scripts import run_code


@pytest.mark.skipif(process.glibc() is None, reason="Only glibc's allocator is tuned.")
def test_a_loop_over_tiles_reuses_its_buffers_and_gives_them_back():
    code = """
        import resource, psutil
        from membridge._memory import heap

        def pages_touched():
            before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
            for _ in range(50):
                b"1" * 1_500_000
            return resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before

        heap.tighten()
        resident = psutil.Process().memory_info().rss
        with heap.reusing_scratch(8_000_000, [9_000_000]):
            reusing = pages_touched()
        kept = psutil.Process().memory_info().rss - resident
        with heap.reusing_scratch(8_000_000, [1_000_000] * 9):
            many_results = pages_touched()
        print([reusing, kept, many_results, pages_touched()])
    """
    reusing, kept, many_results, afterwards = run_code(code)
    assert 10 * reusing < min(many_results, afterwards)
    assert kept < 1_000_000
