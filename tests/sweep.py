"""`python -m tests.sweep ENGINE` runs a Keras script under many limits, and fails if one aborts.

Each run is `membridge run --limit` with default settings, oneDNN on, and 1 to 16 kernel threads. It
must finish with the plain run's loss, or raise with a diagnosis. Runs are forked after the imports.
"""

import argparse
import gc
import json
import math
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

SCRIPT = """
import json, sys, keras, numpy as np
from keras import layers
from membridge._memory import process

keras.utils.set_random_seed(0)
draw = np.random.default_rng(0)
x, y = draw.normal(size=(254, 32, 32, 3)).astype("float32"), draw.integers(10, size=254)
# Random numbers come from numpy, since XLA takes longer to compile a draw than the whole step.
drawn = {"kernel_initializer": lambda shape, dtype: draw.normal(0, 0.1, shape).astype(dtype)}
model = keras.Sequential([keras.Input((32, 32, 3))])
for _ in range(2):
    model.add(layers.Conv2D(16, 3, padding="same", **drawn))
    model.add(layers.BatchNormalization())
    model.add(layers.ReLU())
model.add(layers.GlobalAveragePooling2D())
model.add(layers.Dense(10, **drawn))
model.compile("sgd", keras.losses.SparseCategoricalCrossentropy(from_logits=True))


def forget_the_compilers_peak(epoch, logs):
    with open("/proc/self/clear_refs", "w") as file:
        file.write("5")


callbacks = [keras.callbacks.LambdaCallback(on_epoch_begin=forget_the_compilers_peak)]
losses = model.fit(x, y, 127, epochs=2, verbose=0, callbacks=callbacks).history["loss"]
with open(sys.argv[1], "w") as file:
    json.dump({"loss": losses[-1], "peak": process.peak() - process.footprint().files}, file)
"""
THREADS = ("TF_NUM_INTRAOP_THREADS", "TF_NUM_INTEROP_THREADS", "PJRT_NPROC")


def run(folder, size, threads):
    from membridge._cli import main

    result, report, log = (folder / name for name in ("result.json", "report.json", "log"))
    for path in result, report:
        path.unlink(missing_ok=True)
    if not (child := os.fork()):
        code = 2
        try:
            os.environ.update(dict.fromkeys(THREADS, str(threads)))
            os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 2)
            options = ["--limit", str(size)] if size else ["--no-protect"]
            code = main(["run", *options, f"--report={report}", f"{folder}/train.py", str(result)])
        finally:
            os._exit(code)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if code == 0:
        return {"outcome": "finished", **json.loads(result.read_text())}
    if code == 1 and report.exists() and (death := json.loads(report.read_text())["out_of_memory"]):
        return {"outcome": "diagnosed", "cause": death["cause"]}
    return {"outcome": f"exit {code}", "log": log.read_text()[-1500:]}


def sweep(engine, count, least, most):
    os.environ.pop("TF_ENABLE_ONEDNN_OPTS", None)
    os.environ.update(KERAS_BACKEND=engine)
    import keras

    import membridge

    # Seeding Keras would import the other frameworks, which would take most of the limit.
    for other in {"torch", "tensorflow"} - {*sys.modules}:
        sys.modules[other] = None
    assert keras.backend.backend() == engine
    gc.freeze()  # Collections and the search for leaks then pass over the imports.
    start, runs = membridge.usage().host.used, []
    with tempfile.TemporaryDirectory() as name:
        (Path(name) / "train.py").write_text(SCRIPT)
        plain = run(Path(name), None, 2)
        print(f"plain: {(plain['peak'] - start) // 10**6} MB above the imports", flush=True)
        for index in range(count):
            spare = int(1e6 * (least + (most - least) * index / max(1, count - 1)))
            found = run(Path(name), start + spare, threads := (2, 16, 1, 4)[index % 4])
            if found["outcome"] == "finished":
                found["over"] = found.pop("peak") - start - spare
                if not math.isclose(found.pop("loss"), plain["loss"], rel_tol=1e-4):
                    found["outcome"] = "another loss"
            print(f"{spare // 10**6} MB, {threads} threads: {found}", flush=True)
            runs.append(found)
    outcomes = Counter(found["outcome"] for found in runs)
    return {"outcomes": outcomes, "over": max(found.get("over", 0) for found in runs)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", choices=("torch", "tensorflow", "jax"))
    parser.add_argument("--limits", type=int, default=100)
    parser.add_argument("--least", type=int, default=10, help="MB above the imports")
    parser.add_argument("--most", type=int, default=307, help="MB above the imports")
    options = parser.parse_args()
    summary = sweep(options.engine, options.limits, options.least, options.most)
    print(json.dumps(summary))
    sys.exit(not set(summary["outcomes"]) <= {"finished", "diagnosed"})
