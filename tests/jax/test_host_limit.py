"""JAX under a host limit and under `ulimit`, each time in a process of its own."""

import sys

import pytest

from tests.scripts import run_code

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps host memory")

NEARLY_FULL = """
    import json, os, resource, time, numpy as np, membridge
    os.environ["PJRT_NPROC"] = "32"
    limit = membridge.limit(headroom="900MB")
    import jax

    def outcome(work):
        try:
            return bool(np.all(np.asarray(work())))
        except Exception as error:
            return membridge.is_oom(error) and "refused"

    def fill_up_to(room):
        return np.ones(membridge.usage().host.free - room, np.uint8)

    # Only a call that comes through Python passes here.
    caps, dispatch = [], jax._src.interpreters.pxla.InputsHandler.__call__
    def spy(*arguments):
        caps.append(resource.getrlimit(resource.RLIMIT_DATA)[0])
        return dispatch(*arguments)
    jax._src.interpreters.pxla.InputsHandler.__call__ = spy

    x, images = jax.numpy.ones((401, 32)), jax.numpy.ones((2, 64, 24, 24))
    product = jax.jit(lambda x: x.T @ x == 401).lower(x).compile()
    convolve = jax.jit(lambda x: jax.lax.conv(x, x[:, :, :5, :5], (1, 1), "VALID") == 1600)
    large = jax.jit(lambda x: jax.numpy.tile(x, (1000, 1)))
    report = {"ample": [outcome(lambda: large(x)), outcome(lambda: convolve(images))]}
    caps.clear(), large(x).block_until_ready(), convolve(images).block_until_ready()
    report["seen while ample"] = len(caps)

    ballast = fill_up_to(1_000_000)
    while not caps:
        convolve(images).block_until_ready(), time.sleep(0.01)
    report["tight"] = [outcome(lambda: product(x)), outcome(lambda: convolve(images))]
    report["lifted"] = min(caps) > resource.getrlimit(resource.RLIMIT_DATA)[0] + 200e6
    report["too large"] = outcome(lambda: large(x))

    del ballast
    while caps:
        caps.clear(), convolve(images).block_until_ready(), time.sleep(0.01)
    report["ample again"] = outcome(lambda: large(x))
    print(json.dumps(report))
"""


def test_programs_leave_the_fast_path_and_the_cap_only_while_room_is_short():
    assert run_code(NEARLY_FULL) == {
        "ample": [True, True],
        "seen while ample": 0,
        "tight": [True, True],
        "lifted": True,
        "too large": "refused",
        "ample again": True,
    }


def test_a_product_under_a_nearly_full_ulimit_is_right_or_refused():
    assert run_code("""
        import json, resource, jax, membridge, numpy as np
        from membridge._memory import process

        def with_room(room, step):
            resource.setrlimit(resource.RLIMIT_DATA, (process.footprint().data + room, -1))
            try:
                return np.unique(step(x)).tolist()
            except MemoryError as error:
                return "matrix kernels" in str(error)
            finally:
                resource.setrlimit(resource.RLIMIT_DATA, (-1, -1))

        x = jax.numpy.ones((300, 300))
        product, add = jax.jit(lambda x: x.T @ x), jax.jit(lambda x: x + 2)
        product.lower(x).compile(), add(x).block_until_ready()
        with membridge.protect():
            report = [with_room(4_500_000, product), with_room(200_000_000, add)]
            report.append(with_room(4_500_000, product))
        print(json.dumps(report))
    """) == [True, [3], [300]]
