"""The private names that the guard relies on. Each test fails when one moves."""

import jax

from membridge_jax.private import guard as private


def test_the_start_of_a_compile_is_announced():
    events = []
    with private.patch_announcements(lambda _, event, *args, **kwargs: events.append(event)):
        jax.jit(lambda x: x + 1)(1.0)
    assert "/jax/core/compile/backend_compile_duration" in events
    assert private.backends_are_initialized()


def test_an_output_is_traced_to_the_function_that_computed_it():
    def double(x):
        return x + x

    traced = jax.jit(lambda x: (jax.jit(double)(x), 1.0, x)).trace(1.0)
    origins = list(private.origins(traced))
    assert any(file == __file__ and name.endswith("double") for file, name in origins)
