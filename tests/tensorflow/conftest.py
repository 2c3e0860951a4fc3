import pytest


@pytest.fixture
def free(monkeypatch):
    """`free(n)` tells the pager from now on that n bytes are free."""
    import tensorflow as tf

    from membridge.backend import compiled_policy as policy
    from membridge_tensorflow.paging.running import tensors

    def tell(size):
        monkeypatch.setattr(tensors, "free", lambda context, pool: size)

    # The usual reserve is larger than these steps.
    monkeypatch.setattr(policy, "usable", lambda pool, free: free * 3 // 4)
    monkeypatch.setattr(policy, "SMALL", 1 << 16)
    yield tell
    tf.random.set_seed(None)


@pytest.fixture
def compiled(monkeypatch):
    """The definitions of the segments that get compiled."""
    from membridge_tensorflow.paging import functions

    made, define = [], functions._define
    monkeypatch.setattr(functions, "_define", lambda *a: made.append(define(*a)) or made[-1])
    return made
