"""Each page's Python blocks run in order, as one script, in an empty folder."""

import re

import pytest

from tests.scripts import ROOT, run_python

_BLOCK = re.compile(
    r"^(?P<sketch> *<!-- not run -->\s*\n)?(?P<indent> *)```python\n(?P<code>.*?)^ *```$",
    re.MULTILINE | re.DOTALL,
)


def script_of(text):
    """The code to run, each line at its number in the page, so a traceback points to the page."""
    lines = []
    for block in _BLOCK.finditer(text):
        if not block["sketch"]:
            lines += [""] * (text.count("\n", 0, block.start("code")) - len(lines))
            lines += [line.removeprefix(block["indent"]) for line in block["code"].splitlines()]
    return "\n".join(lines)


SCRIPTS = {
    page.relative_to(ROOT).as_posix(): script
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
    if (script := script_of(page.read_text(encoding="utf-8")))
}


@pytest.mark.parametrize("page", SCRIPTS)
def test_the_code_on_a_page_runs(page, tmp_path):
    script, folder = tmp_path / "page.py", tmp_path / "empty"
    script.write_text(SCRIPTS[page], encoding="utf-8")
    folder.mkdir()
    run_python(script, cwd=folder)


def test_blocks_keep_their_line_numbers_and_sketches_are_left_out():
    page = [
        *("```python", "first", "```"),
        *("<!-- not run -->", "```python", "sketch", "```"),
        *("```sh", "shell", "```"),
        *("- item", "  ```python", "  if second:", "      third", "  ```"),
    ]
    numbered = enumerate(script_of("\n".join(page)).splitlines(), 1)
    assert {n: line for n, line in numbered if line} == {
        2: "first",
        13: "if second:",
        14: "    third",
    }
