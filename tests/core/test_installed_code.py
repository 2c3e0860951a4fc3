"""The user's own package is treated the same wherever it is installed."""

import textwrap

import pytest

from tests.scripts import run_code

FILES = {
    "__init__.py": "",
    "store.py": """
        import numpy as np

        total = np.zeros(3)

        def add(x):
            global total
            total = total + x.sum(0)
    """,
    "train.py": """
        import numpy as np

        from shop import store

        weights, moment, average = np.zeros(3), np.zeros(3), np.zeros(3)
        # The guard would put an ordinary list back before the second run.
        failures = type("Unseen", (list,), {"membridge_holds": ()})([MemoryError()])

        def _helper(x):
            global moment
            moment = moment + x.sum(0)

        class Tracker:
            def update(self, x):
                global average
                average = average + x.sum(0)

        tracker = Tracker()

        def step(x):
            global weights
            weights = weights + x.sum(0)
            _helper(x)
            tracker.update(x)
            store.add(x)
            if failures:
                raise failures.pop()
    """,
}
SCRIPT = """
import functools, json, sys
sys.path.insert(0, sys.argv[1])
import numpy as np, membridge
from shop import store, train

guarded = membridge.guard({function})
guarded(np.ones((5, 3)))
found = (train.weights, train.moment, train.average, store.total)
print(json.dumps([guarded.stats.ooms, *(array[0] for array in found)]))
"""


@pytest.mark.parametrize("folder", ["source", "lib/site-packages"])
@pytest.mark.parametrize(
    "function", ["train.step", "functools.partial(train.step)", "lambda x: train.step(x)"]
)
def test_a_retry_undoes_the_globals_of_the_whole_package(tmp_path, folder, function):
    (package := tmp_path / folder / "shop").mkdir(parents=True)
    for name, text in FILES.items():
        (package / name).write_text(textwrap.dedent(text))
    assert run_code(SCRIPT.format(function=function), package.parent) == [1, 5, 5, 5, 5]


LIBRARY = """
ready, level, calls = False, 0, 0

def work(x, new_level=1):
    global ready, level, calls
    ready, level = True, new_level
    {counting}
"""
ADOPTION = """
import json, sys
sys.path.insert(0, sys.argv[1])
import numpy as np, membridge, tool
from membridge._callers import is_user_file

membridge.guard(lambda x: tool.work(x))(np.ones(3))
print(json.dumps(is_user_file(tool.__file__)))
"""


@pytest.mark.parametrize(("counting", "is_users"), [("", False), ("calls += 1", True)])
def test_a_package_that_counts_is_the_users_but_not_one_with_flags(tmp_path, counting, is_users):
    (folder := tmp_path / "site-packages").mkdir()
    (folder / "tool.py").write_text(LIBRARY.format(counting=counting))
    assert run_code(ADOPTION, folder) is is_users
