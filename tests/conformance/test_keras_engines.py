"""Keras on each engine, with no TensorFlow to import unless that is the engine."""

from tests.conformance import IMPORTS
from tests.scripts import run_code

SCRIPT = """
import json, os, sys, warnings
engine, folder, stop = sys.argv[1], sys.argv[2], int(sys.argv[3])
os.environ["KERAS_BACKEND"] = engine
if engine != "tensorflow":
    sys.modules["tensorflow"] = None
import keras, membridge, numpy as np
from keras import layers

warnings.simplefilter("error", membridge.ResumeWarning)
rows = np.random.default_rng(0).normal(size=(5, 7, 3)).astype("float32")

def build():
    keras.utils.set_random_seed(0)
    stack = [keras.Input((3,)), layers.BatchNormalization(), layers.Dropout(0.5), layers.Dense(3)]
    model = keras.Sequential(stack)
    model.compile("adam", "mse", jit_compile=False)
    return {"model": model}

def step(model, x):
    model.train_on_batch(x + keras.ops.convert_to_numpy(keras.random.normal(x.shape)), x)

def values(model):
    return [v.numpy().tolist() for v in (*model.variables, *model.optimizer.variables)]

session = membridge.Session(build, f"{folder}/run", reset_every=2)
for x in session.steps(list(rows)):
    if session.step == stop:
        print("null", flush=True)
        os._exit(0)
    step(session["model"], x)
membridge.save(f"{folder}/one", session["model"])
loaded = membridge.load(f"{folder}/one", build()["model"])
keras.backend.clear_session()
plain = build()["model"]
for x in rows:
    step(plain, x)
print(json.dumps([values(model) for model in (plain, session["model"], loaded)]))
"""


def test_a_model_saves_loads_and_resumes_with_only_its_own_engine(framework, tmp_path):
    run_code(SCRIPT, framework, tmp_path, 4, imports=IMPORTS[framework])
    plain, resumed, loaded = run_code(SCRIPT, framework, tmp_path, 0, imports=IMPORTS[framework])
    assert plain == resumed == loaded
