"""Each page's Python blocks run in order, as one script, in an empty folder. Its links hold."""

import re
import sys

import pytest
from huggingface_hub import hf_hub_download

from tests.scripts import ROOT, run_python
from tests.together.servers import ON_TORCH, suited_to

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


PAGES = {
    page: page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}
SCRIPTS = {
    page.relative_to(ROOT).as_posix(): script
    for page, text in PAGES.items()
    if (script := script_of(text))
}


@pytest.mark.parametrize("page", SCRIPTS)
def test_the_code_on_a_page_runs(page, tmp_path):
    script, folder = tmp_path / "page.py", tmp_path / "empty"
    script.write_text(SCRIPTS[page], encoding="utf-8")
    folder.mkdir()
    run_python(script, cwd=folder, **suited_to(SCRIPTS[page]))


def anchors_of(text):
    headings = re.findall(r"^#+ (.+)$", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page, text in PAGES.items():
        for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", _BLOCK.sub("", text)):
            target = (page.parent / path).resolve() if path else page
            if not target.exists() or (anchor and anchor not in anchors_of(PAGES[target])):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert not broken


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps host memory")
def test_the_readmes_script_dies_alone_and_finishes_with_the_same_result_under_run():
    def run(command):
        program, *arguments = command.split()
        if program == "python":
            return run_python(*arguments, check=False, **ON_TORCH)
        return run_python("-m", program, *arguments, check=False)  # Imports count under its limit.

    try:
        hf_hub_download("distilbert/distilgpt2", "config.json")
    except OSError:
        pytest.skip("distilgpt2 cannot be downloaded")
    plain, short, protected = map(run, re.findall(r"^\$ (.+)$", PAGES[ROOT / "README.md"], re.M))
    assert short.returncode == 1
    assert "ran out of memory" in short.stderr
    assert (plain.returncode, protected.returncode) == (0, 0), protected.stderr
    expected, found = (re.search(r"^loss (\S+): (.+)", x.stdout, re.M) for x in (plain, protected))
    assert (float(found[1]), found[2]) == (pytest.approx(float(expected[1]), 1e-5), expected[2])
    assert "To fit, it paged" in protected.stderr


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
