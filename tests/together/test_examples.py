"""An example checks its own claim, and exits non-zero if that fails."""

import pytest

from tests.scripts import ROOT, run_python

NEEDS_A_DOWNLOAD = {"finetune_distilgpt2.py"}
EXAMPLES = sorted({path.name for path in ROOT.glob("examples/*.py")} - NEEDS_A_DOWNLOAD)


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_shows_what_it_claims(example, tmp_path):
    run_python(ROOT / "examples" / example, cwd=tmp_path)
