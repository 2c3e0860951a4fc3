"""An example checks its own claim, and exits non-zero if that fails."""

import pytest

from tests.scripts import ROOT, run_python

# These are plain scripts for `membridge run`, and test_docs.py runs the first as the README does.
LEFT_OUT = {"distilgpt2.py", "train.py"}
EXAMPLES = sorted({path.name for path in ROOT.glob("examples/*.py")} - LEFT_OUT)


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_shows_what_it_claims(example, tmp_path):
    run_python(ROOT / "examples" / example, cwd=tmp_path)
