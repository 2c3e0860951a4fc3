"""Public reports of Keras running out of memory, rebuilt small. A comment names its report."""

import pytest

from tests.bug_reports import Death, check_diagnosed, check_quiet, verdicts

START = """
import keras, numpy as np, tensorflow as tf, membridge
from keras import layers
def compiled(shape, *stack):
    model = keras.Sequential([keras.Input(shape), *stack])
    model.compile("sgd", "mse")
    return model
compiled((3,), layers.Dense(1)).fit(np.ones((2, 3)), np.ones(2), verbose=0)
membridge.limit(headroom="300MB")
"""


def script(source, *rest):
    return Death(START + source, *rest)


DEATHS = {
    # tensorflow/tensorflow#35264
    "resizing_the_data_set": script(
        """
images = np.ones((3001, 28, 28, 1), "float32")
batch = tf.image.resize(images, (224, 224))[:7]
""",
        "images, (224, 224))[:7]",
        "images[:7], (224, 224))",
        "data",
        ("a batch at a time", "!rows"),
    ),
    # keras-team/keras#7167
    "one_hot_labels": script(
        """
masks = np.ones((401, 128, 128), "uint8")
for part in [masks]:
    keras.utils.to_categorical(part, 16)
""",
        "[masks]",
        "membridge.batches(masks, 7)",
        "data",
        ("membridge.batches", "!rows"),
    ),
    # keras-team/keras#246
    "test_set_in_one_batch": script(
        """
model = compiled((32, 32, 1), layers.Conv2D(64, 3), layers.GlobalMaxPool2D())
images = np.ones((2003, 32, 32, 1), "float32")
model.predict(images, batch_size=2003, verbose=0)
""",
        "batch_size=2003",
        "batch_size=401",
        "batch",
        ("2,003 rows",),
    ),
    # tensorflow/models#2301
    "dense_after_flatten": script(
        """
model = compiled((10, 10, 1024), layers.Flatten(), layers.Dense(1024))
""",
        "layers.Flatten()",
        "layers.GlobalAvgPool2D()",
        "model",
        ("while a model was built", "!rows"),
    ),
    "array_copied_by_fit": script(
        """
model = compiled((2048,), layers.Dense(1))
features, labels = np.ones((24_001, 2048), "float32"), np.ones(24_001, "float32")
model.fit(features, labels, batch_size=256, verbose=0)
""",
        "features, labels, batch_size=256",
        "iter(membridge.batches((features, labels), 256)), steps_per_epoch=9",
        "data",
        ("`features` (24001, 2048)", "!rows"),
    ),
}


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deaths")
    return verdicts(DEATHS, folder, ["tensorflow", "keras"], ["--no-protect"])


@pytest.mark.parametrize("name", DEATHS)
def test_the_cause_is_named_and_the_cure_works(reports, name):
    check_diagnosed(DEATHS[name], reports[name])
    check_quiet(reports[f"{name}_cured"])
