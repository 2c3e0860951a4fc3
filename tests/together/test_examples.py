"""An example checks its own claim, and exits non-zero if that fails."""

import pytest

from tests.scripts import ROOT, run_python
from tests.together.servers import suited_to

# These are plain scripts for `membridge run`, and test_docs.py runs the first as the README does.
LEFT_OUT = {"distilgpt2.py", "train.py"}
EXAMPLES = sorted({path.name for path in ROOT.glob("examples/*.py")} - LEFT_OUT)


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_shows_what_it_claims(example, tmp_path):
    script = ROOT / "examples" / example
    run_python(script, cwd=tmp_path, **suited_to(script.read_text()))
