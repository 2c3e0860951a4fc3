"""The verdict is on the whole curve."""

import collections
import functools
import logging
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import membridge
from membridge._growth import changes, curves, trends
from membridge._growth.finding_log import FindingLog, Suspicion, Trail
from tests.scripts import reports_of
from tests.watching import findings_of, source_at

COUNTED = [1, 3, 10, 47, 88, 132, 198, 297, 446, 669, 1000]


def curve(figure, steps=COUNTED):
    return [(step, figure(step)) for step in steps]


@given(st.integers(1, 200))
def test_a_staircase_is_found_whatever_the_length_of_its_stairs(length):
    assert curves.staircase(curve(lambda step: step // length), trends.AT_THE_END)


@given(st.integers(1, 500))
def test_what_has_filled_by_half_way_is_no_staircase(capacity):
    assert not curves.staircase(curve(lambda step: min(step, capacity)), trends.AT_THE_END)


@given(st.integers(0, 2**32), st.integers(1, 100))
def test_the_floor_of_noisy_readings_has_the_slope_of_the_line_beneath(seed, slope):
    spikes = np.random.default_rng(seed).choice([0, 10**6], 1000)
    readings = curve(lambda step: slope * step + spikes[step], range(1000))
    assert trends.pace(curves.climb(readings)) == pytest.approx(slope, rel=0.1)
    assert (
        curves.climb(curve(lambda step: slope * min(step, 400) + spikes[step], range(1000))) == []
    )


def outcome(loop, steps):
    """The holders that stand and those withdrawn, and the number of warnings."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        loop(watched := membridge.watch(range(steps)))
    return [f.holder for f in watched.findings], [f.holder for f in watched.withdrawn], len(caught)


def test_a_buffer_that_fills_late_is_withdrawn(caplog):
    def loop(steps):
        replay = []
        for _ in steps:
            replay.append(np.ones(1000))
            del replay[:-400]

    with caplog.at_level(logging.WARNING, "membridge"):
        assert outcome(loop, 1000) == ([], ["replay"], 1)
    assert "Withdrawn, since it levelled off at 3.28 MB" in caplog.text


def test_a_list_that_each_long_epoch_empties_is_withdrawn_and_not_reported_again():
    def loop(steps):
        outputs = []
        for step in steps:
            outputs = [] if step % 500 == 0 else outputs
            outputs.append(np.ones(1000))

    assert outcome(loop, 5000) == ([], ["outputs"], 1)


def test_growth_that_resumes_is_reported_again():
    def loop(steps):
        kept = []
        for step in steps:
            if not 200 < step < 600:
                kept.append(np.ones(1000))

    assert outcome(loop, 2000) == (["kept"], ["kept"], 2)


def test_a_leak_is_not_withdrawn_while_another_loop_runs():
    log = FindingLog()
    finding = membridge._growth.Finding("leak", "it grows", "stop", 1)
    log.advance("training", 100)
    log.enter([Suspicion("key", finding, Trail(lambda: 100, 1, 24, str))])
    log.advance("sampling", 1000)
    assert log.review() == []
    log.advance("training", 24)
    assert [news.finding for news, _ in log.review()] == [finding]


@pytest.mark.parametrize(("rows", "holders"), [(300, []), (10_000, ["decoded"])])
def test_a_cache_is_given_time_to_fill(rows, holders):
    def loop(steps):
        decoded = {}
        for step in steps:
            if step % rows not in decoded:
                decoded[step % rows] = np.ones(1000)

    assert outcome(loop, 900) == (holders, [], len(holders))


@pytest.mark.parametrize("epoch", [30, 100, 400])
def test_what_grows_once_an_epoch_is_found(epoch):
    def loop(steps):
        snapshots = []
        for step in steps:
            if step % epoch == 0:
                snapshots.append(np.ones(100_000))

    (finding,) = findings_of(loop, steps=8 * epoch)
    assert finding.holder == "snapshots"
    assert finding.bytes_per_step == pytest.approx(800_000 / epoch, rel=0.5)


def test_growth_that_could_never_matter_is_silent():
    def loop(steps):
        log, per_class = [], []
        for step in steps:
            log.append({"step": step, "loss": step / 3, "note": f"step {step}"})
            if step % 100 == 0:
                per_class.append(np.ones(10))
            np.sort(np.arange(20_000))

    assert findings_of(loop, steps=2000) == []


def texts(steps):
    log = ""
    for step in steps:
        log += f"{step:9000}"


def records(steps):
    seen = {}
    for step in steps:
        seen.update({(step, row): f"{step:80}" for row in range(50)})


def views(steps):
    firsts = []
    for _ in steps:
        firsts.append(np.ones((500, 8))[0])


def results(steps):
    @functools.cache
    def table(step):
        return np.ones(1000)

    for step in steps:
        table(step)


@pytest.mark.parametrize(
    ("loop", "line", "words"),
    [
        (texts, "log +=", "characters"),
        (records, "seen.update", "`str` objects"),
        (views, "firsts.append", "store a copy"),
        (results, "@functools.cache", "`maxsize`"),
    ],
)
def test_each_kind_of_holder_has_its_own_words(loop, line, words):
    (finding,) = findings_of(loop)
    assert source_at(finding.location).startswith(line)
    assert words in str(finding)


def test_a_function_cache_with_a_small_bound_is_silent():
    def loop(steps):
        table = functools.lru_cache(maxsize=500)(lambda step: np.ones(1000))
        collections.deque(map(table, steps), maxlen=0)

    assert findings_of(loop) == []


@pytest.mark.parametrize(
    ("old", "new", "cure"),
    [
        (changes.array("int8", [2]), changes.array("float32", [2]), "cast it"),
        (
            changes.value(lambda: 0),
            changes.value(test_a_function_cache_with_a_small_bound_is_silent),
            "once",
        ),
    ],
)
def test_a_recompile_that_padding_would_not_cure_gets_its_own_cure_first(old, new, cure):
    short, long = changes.array("int8", [1]), changes.array("int8", [2])
    change = changes.compare([{"x": short, "y": old}], {"x": long, "y": new}, {"shape": "pad"})
    assert change.text.startswith(f"`y` changed from {old.text} to {new.text}")
    assert cure in change.fix


BY_THE_CLOCK = {
    "leak": "kept = []",
    "bounded": "kept = collections.deque(maxlen=10**6)",
    "level": "kept = collections.deque(maxlen=300)",
}


@pytest.mark.skipif(not hasattr(__import__("os"), "fork"), reason="forks")
def test_the_summary_accounts_for_what_the_chart_shows(tmp_path):
    loop = "\nfor _ in range(1000): kept.append(numpy.ones(10_000)); time.sleep(0.003)"
    scripts = {k: f"import collections, numpy, time\n{v}{loop}" for k, v in BY_THE_CLOCK.items()}
    leak, bounded, level = reports_of(scripts, tmp_path, ["numpy"]).values()
    assert "B a second" in leak["findings"][0]["message"]
    assert "step" not in leak["findings"][0]["message"]
    assert (bounded["findings"], level["findings"]) == ([], [])
    assert "`kept` has a bound" in bounded["output"]
    assert "and was nearly level after" in level["output"]
