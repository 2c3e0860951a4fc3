import json
import signal
import subprocess
import sys
import textwrap
from html.parser import HTMLParser

import pytest

from tests.scripts import run_python

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


@pytest.fixture
def run(tmp_path):
    def run(source, *arguments, options=()):
        (tmp_path / "train.py").write_text(textwrap.dedent(source))
        command = ["-m", "membridge", "run", *options, "train.py", *arguments]
        return run_python(*command, cwd=tmp_path, check=False)

    return run


@pytest.mark.parametrize("options", [(), ("--restarts", "1", "--report", "r.json")])
def test_the_script_sees_what_python_would_show_it(run, tmp_path, options):
    (tmp_path / "sibling.py").write_text("VALUE = 5")
    source = """
        import atexit, pickle, sys, sibling
        class Model: pass
        atexit.register(lambda: print(type(pickle.loads(pickle.dumps(Model())))))
        print(__name__, __file__, __spec__, sys.argv, sys.path[0], sibling.VALUE)
        sys.exit(7)
    """
    arguments = ["--", "--limit", "3", "-h", "two words"]
    done = run(source, *arguments, options=options)
    plain = run_python("train.py", *arguments, cwd=tmp_path, check=False)
    assert (done.returncode, done.stdout) == (7, plain.stdout)
    assert done.stderr.count("Nothing grew steadily") == 1


def test_a_script_in_another_folder_imports_its_siblings(tmp_path):
    (tmp_path / "sibling.py").write_text("print('imported')")
    (tmp_path / "train.py").write_text("import sibling")
    assert run_python("-m", "membridge", "run", tmp_path / "train.py").stdout == "imported\n"


@pytest.mark.parametrize("source", ["1 / 0", "raise SystemExit('no data')", "def (:"])
def test_a_failure_reads_as_it_does_without_membridge(run, tmp_path, source):
    done = run(source)
    plain = run_python("train.py", cwd=tmp_path, check=False)
    assert done.returncode == plain.returncode == 1
    assert done.stderr.startswith(plain.stderr)
    assert "membridge: train.py ran for" in done.stderr


@posix
@pytest.mark.parametrize(
    ("name", "prelude", "code"),
    [
        ("SIGTERM", "", -15),
        ("SIGINT", "signal.signal(2, signal.default_int_handler)", -2),
        ("SIGTERM", "signal.signal(15, lambda *_: sys.exit(3))", 3),
        ("SIGTERM", "old = signal.signal(15, lambda *a: (old(*a), sys.exit(4)))", 4),
    ],
)
def test_signals_reach_the_script_and_the_summary_still_comes(tmp_path, name, prelude, code):
    script = tmp_path / "train.py"
    script.write_text(
        f"import signal, sys, time\n{prelude}\nprint('ready', flush=True)\n"
        "while True: time.sleep(0.05)"
    )
    command = [sys.executable, "-m", "membridge", "run", script]
    with subprocess.Popen(command, stdout=-1, stderr=-1, text=True) as process:
        process.stdout.readline()
        process.send_signal(getattr(signal, name))
        _, errors = process.communicate(timeout=120)
    assert process.returncode == code
    assert "ran for" in errors


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps host memory")
def test_the_limit_turns_a_large_allocation_into_an_error(run):
    done = run("bytearray(10**6); print('fits'); bytearray(10**9)", options=["--limit", "500MB"])
    assert (done.returncode, done.stdout) == (1, "fits\n")
    assert "MemoryError" in done.stderr


@pytest.mark.parametrize(
    "options",
    [
        ("--limit", "lots"),
        ("--report", "r.txt"),
        ("--report", "no/r.json"),
        ("missing.py",),
        ("--spill", "train.py"),
    ],
)
def test_a_bad_command_fails_before_the_script_runs(run, options):
    done = run("print('ran')", options=options)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("membridge: ")
    assert "Traceback" not in done.stderr


def test_with_no_framework_the_clock_gives_the_steps(run, tmp_path):
    source = """
        import os, time, numpy as np
        os.mkdir("elsewhere"); os.chdir("elsewhere")
        frames = []
        for _ in range(1200):
            frames.append(np.ones(1000))
            time.sleep(0.004)
    """
    done = run(source, options=["--report", "r.json"])
    report = json.loads((tmp_path / "r.json").read_text())
    assert (report["unit"], report["exit_code"]) == ("tick", 0)
    assert [finding["holder"] for finding in report["findings"]] == ["frames"]
    assert report["findings"][0]["message"] in done.stderr


@pytest.mark.parametrize(
    ("step", "options", "result", "words"),
    [
        ("x.sum()", "", "unchanged", "its result is unchanged."),
        ("x.mean()", "split='x', max_slice=4", "rounding", "`<lambda>` ran 2 calls in slices that"),
        ("x.std()", "split='x', max_slice=4, inexact='allow'", "changed", "another result"),
    ],
)
def test_the_summary_says_first_whether_guards_changed_the_result(
    run, tmp_path, step, options, result, words
):
    source = f"""
        import membridge, numpy as np
        step = membridge.guard({options})(lambda x: {step})
        step(np.arange(13.0) ** 2), step(np.arange(13.0) ** 2)
    """
    summary = run(source, options=["--report", "r.json"]).stderr.rpartition("train.py ran for")[2]
    assert json.loads((tmp_path / "r.json").read_text())["result"] == result
    assert words in summary
    assert "its result" in summary.splitlines()[0]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps host memory")
def test_the_peak_and_the_forecast_are_those_under_the_limit(run, tmp_path):
    source = """
        import mmap, tempfile, time, numpy as np
        with tempfile.TemporaryFile(dir=".") as file:
            for _ in range(30):
                file.write(b"x" * 10**7)
            library = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        library[::4096]
        frames = []
        for _ in range(600):
            frames.append(np.ones(10_000))
            time.sleep(0.004)
    """
    done = run(source, options=["--limit", "250MB", "--report", "r.json"])
    report = json.loads((tmp_path / "r.json").read_text())
    (finding,) = report["findings"]
    assert 48e6 < report["peak_bytes"] < 250e6
    assert "of a limit of 250 MB" in done.stderr
    assert finding["steps_left"] * finding["bytes_per_step"] < 250e6


def test_the_page_needs_nothing_else_and_keeps_the_users_text_as_text():
    from membridge._cli import page, report
    from membridge._growth import Finding
    from membridge._growth.history import History

    history = History("step")
    for history.steps in range(1, 4):
        history.sample(0)
    history.findings.append(Finding("leak", "`logs['<img src=x>']` holds", "<b>stop", 2))
    tags, texts = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed(page.render(report.result(["<script>.py"], 0, 1.0, history)))
    names = {name for name, _ in tags}
    assert "svg" in names
    assert not names & {"script", "img", "link"}
    links = [v for _, found in tags for k, v in found.items() if k.endswith(("href", "src"))]
    assert all(link.startswith("#") for link in links)
    assert {"logs['<img src=x>']", "'<script>.py'", "Memory in use (MB)"} <= set(texts)


def test_a_script_under_a_debuggers_tracer_keeps_its_local_variables(run):
    # Python copies a traced frame's `f_locals` back into it when the tracer returns.
    done = run("""
        import sys, time
        def tracer(frame, event, argument):
            time.sleep(0.02)
            return tracer
        def main(total):
            for number in range(20):
                total += number
            print(total)
        sys.settrace(tracer)
        main(0)
        sys.settrace(None)
    """)
    assert (done.returncode, done.stdout) == (0, "190\n")


def test_a_script_is_watched_until_its_threads_have_ended(run):
    done = run("""
        import concurrent.futures, sys, threading, time
        def train():
            time.sleep(0.5)
            print("trained", file=sys.stderr)
        idle = concurrent.futures.ThreadPoolExecutor()
        idle.submit(int)
        threading.Thread(target=train).start()
    """)
    assert done.stderr.startswith("trained\nmembridge: train.py ran for")


@posix
def test_the_report_has_the_exit_code_that_a_shell_sees(run, tmp_path):
    done = run("raise SystemExit(-1)", options=["--report", "r.json"])
    assert json.loads((tmp_path / "r.json").read_text())["exit_code"] == done.returncode


def test_a_page_that_cannot_be_drawn_leaves_the_exit_code_alone(run):
    done = run("import sys; sys.modules['matplotlib'] = None", options=["--report", "r.html"])
    assert done.returncode == 0
    assert "Cannot write the report" in done.stderr


def test_the_page_keeps_close_marks_apart_and_a_stray_backtick_as_text():
    from membridge._cli import page, report
    from membridge._growth import Finding
    from membridge._growth.history import History

    history = History("step")
    for history.steps in (1, 400):
        history.sample(0)
    history.findings += [Finding("ops", "it`s.py:6: `f` grew", "stop", step) for step in (141, 147)]
    text = page.render(report.result(["train.py"], 0, 1.0, history))
    assert ">1, 2 <" in text
    assert "it`s.py:6: <code>f</code> grew" in text


def test_the_page_leaves_out_empty_charts_and_shows_what_held_the_peak():
    from membridge._cli import page, report
    from membridge._growth.history import History

    history = History("step")
    history.sample(0)
    assert "<svg" not in page.render(report.result(["train.py"], 0, 1.0, history))
    history.steps = 1
    history.sample(0)
    result = report.result(["train.py"], 0, 1.0, history) | {"saved": {"encoder.0": 3_000_000}}
    text = page.render(result)
    assert ("Memory in use" in text, "compiles so far" in text) == (True, False)
    assert "<td>encoder.0<td>3 MB" in text


def test_the_report_of_a_script_that_died_claims_no_result(run, tmp_path):
    run("1 / 0", options=["--report", "r.json"])
    assert json.loads((tmp_path / "r.json").read_text())["result"] == "failed"
