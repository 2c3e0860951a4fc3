"""The private names that the guard relies on. Each test fails when one moves."""

import jax

from membridge_jax.private import guard as private
from membridge_jax.private import memory, paging, reading, recording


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


def test_a_new_fast_path_key_shows_a_call_again_without_tracing_it():
    traces, calls = [], []
    function = jax.jit(lambda x: traces.append(1) or x + 1)
    function(1.0)
    before = paging.fast_path_key.swap_local(object())
    try:
        with paging.patch_calls(lambda call: calls.append(call) or call.run()):
            assert [float(function(x)) for x in (1.0, 2.0)] == [2, 3]
    finally:
        paging.fast_path_key.set_local(before)
    [call] = calls
    assert (traces, call.dispatch().outputs) == ([1], [2])
    assert call.executable() is call.run().executable


def test_a_compiled_program_tells_which_arguments_it_reads_and_where():
    calls, x = [], jax.device_put(1.0, jax.devices()[0])
    with paging.patch_calls(lambda call: calls.append(call) or call.run()):
        jax.jit(lambda unused, x: x + 1)(x, x)
    placement = paging.placement(calls[0].executable(), calls[0])
    assert placement == ({1: x.sharding}, [x.sharding], True, tuple(x.devices()))


def test_refs_become_arguments_and_results():
    ref = jax.new_ref(jax.numpy.zeros(()))
    traced = jax.jit(lambda: jax.ref.set(ref, ..., ref[...] + 1)).trace().jaxpr
    pure = paging.without_refs(traced)
    assert (reading.has_effects(traced), reading.has_effects(pure.jaxpr)) == (True, False)
    assert list(pure.changes) == [0]
    own, one = paging.value_of(ref), jax.numpy.ones(())
    paging.replace(own, jax.device_put(one, own.sharding) if own.committed else one)
    assert paging.value_of(ref) == ref[...] == 1


def test_every_call_and_branch_is_seen_while_slices_are_recorded():
    seen, x = [], jax.numpy.ones(()) + 1
    [reads] = recording.patch_reads(lambda read, x: seen.append("read") or read(x), False)
    with reads, recording.calls(lambda jaxpr, _, run: seen.append(jaxpr.eqns[-1]) or run()):
        assert x + x + x
    assert (len(seen), seen[-1]) == (3, "read")


def test_a_program_can_be_recalled_from_the_fast_path_and_kept_off_it():
    sizes, x = [], jax.numpy.ones(5)

    def run(original, runner, *arguments):
        sizes.append(memory.executable_of(runner).get_compiled_memory_stats().output_size_in_bytes)
        return original(runner, *arguments)

    double = jax.jit(lambda x: 2 * x)
    compiled = double.lower(x).compile()
    double(x), compiled(x)
    runs, offers, _ = memory.patch_runtime(run, lambda *_: None, print)
    with runs, offers:
        memory.recall_from_fast_path()
        double(x), compiled(x), double(x), compiled(x)
    assert sizes == [20] * 4
