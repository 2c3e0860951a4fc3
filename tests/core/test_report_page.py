"""The report's chart of one step, and its page in a browser."""

import html
import json
import os
import re
import shutil
import subprocess
import sys
import time

import pytest

from membridge._cli import page
from membridge._cli.profile import StepProfile
from tests.scripts import run_python

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads the page map")

# It writes what the browser has laid out into the page, which Chromium then prints.
PROBE = """<script>
const box = element => element.getBoundingClientRect();
const chart = document.querySelector("svg"), texts = [...chart.querySelectorAll("text")];
const outside = (a, b) => a.left < b.left - 1 || a.right > b.right + 1 || a.bottom > b.bottom + 1;
const meet = (a, b) =>
  a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
document.title = JSON.stringify({
  scrolls: document.documentElement.scrollWidth > innerWidth,
  width: box(chart).width,
  labels: texts.map(text => text.textContent),
  clipped: texts.filter(text => outside(box(text), box(chart))).length,
  overlaps: texts.filter(a => texts.some(b => a != b && meet(box(a), box(b)))).length,
  heading: document.querySelector("h1").innerText,
  fetched: performance.getEntriesByType("resource").length,
});
</script>"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
@pytest.mark.parametrize("width", [500, 1300])
def test_the_page_is_readable_in_a_browser(tmp_path, width):
    name = "<img src=x>.py"
    (tmp_path / name).write_text("")
    run_python("-m", "membridge", "run", "--report=r.json", name, cwd=tmp_path)
    kinds = ["weights", "gradients", "optimizer state", "activations", "other"]
    samples = [
        {"seconds": n / 9, "paged": n * 1e8, "offloaded": n * 1e7, "recomputed": 0, "tiled": 0}
        | dict.fromkeys(kinds, 1e8 + n * 1e7)
        for n in range(10)
    ]
    result = json.loads((tmp_path / "r.json").read_text())
    result["step_memory"] = {"steps": [2, 2], "pool": "host", "budget": 1e9, "samples": samples}
    (path := tmp_path / "r.html").write_text(page.render(result) + PROBE)
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += f" disable-component-update disable-sync dump-dom window-size={width},900"
    flags += " no-sandbox" * (os.geteuid() == 0)
    command = [
        "chromium",
        *(f"--{x}" for x in flags.split()),
        f"--user-data-dir={tmp_path}/profile",
    ]
    shown = subprocess.run([*command, path.as_uri()], capture_output=True, text=True, timeout=240)
    seen = json.loads(html.unescape(re.search("<title>(.*?)</title>", shown.stdout)[1]))
    assert {*kinds, "budget: 1 GB", "activations paged"} <= set(seen.pop("labels"))
    assert seen.pop("width") > 400
    assert seen == {
        "scrolls": False,
        "clipped": 0,
        "overlaps": 0,
        "heading": f"'{name}'",
        "fetched": 0,
    }


def test_the_first_update_begins_the_count_again_and_the_chart_with_it():
    profile = StepProfile()
    for number in (1, 1, 2):  # A backward pass is counted before its optimizer is seen.
        profile.at_step(number)
        while len(profile._samples) < 9 and profile._is_on.is_set():
            time.sleep(0.01)
    assert profile.best["steps"] == [2, 2]
    profile.stop()
