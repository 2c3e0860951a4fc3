"""The private names that the guard relies on. Each test fails when one moves."""

import torch

from membridge_torch.private import guard as private


def test_versions_count_changes_in_place():
    x = torch.ones(2)
    assert [private.version(x), private.version(x.add_(1))] == [0, 1]


def test_a_modules_own_parts_are_read_directly():
    norm = torch.nn.BatchNorm1d(2)
    model = torch.nn.Sequential(norm)
    modules, parameters, buffers = [model], {}, []
    assert type(model._modules) is dict
    private.walk(modules, parameters, buffers)
    assert modules == list(model.modules())
    assert list(parameters) == list(map(id, model.parameters()))
    assert buffers == [(norm, name, buffer) for name, buffer in norm.named_buffers()]
    assert private.is_batch_norm(norm)


def test_flattening_copies():
    assert callable(torch._utils._flatten_dense_tensors)
    for tensors in ([torch.ones(2)], [torch.ones(2), torch.ones(1, 1)]):
        private.flatten(tensors).zero_()
        assert tensors[0].all()


def test_a_hidden_function_is_not_compiled():
    graphs = []

    @private.hide_from_dynamo
    def hidden(x):
        return x.sin()

    torch.compile(lambda x: hidden(x), backend=lambda g, _: graphs.append(g) or g)(torch.ones(1))
    torch.compiler.reset()
    assert not graphs


def test_compiles_can_be_given_room():
    import contextlib

    events, function = [], torch.compile(lambda x: x + 1, backend="eager")

    @contextlib.contextmanager
    def room():
        events.append("start")
        yield
        events.append("end")

    with private.around_compiles(room):
        function(torch.ones(1))
    torch.compiler.reset()
    assert events[:2] == ["start", "end"]


def test_an_optimizer_can_be_hooked_under_a_fixed_key():
    optimizer, calls = torch.optim.SGD([torch.ones(1, requires_grad=True)]), []
    remove = private.add_step_hook(optimizer, lambda *_: calls.append(1))
    optimizer.step(), remove(), optimizer.step()
    assert calls == [1]


def test_the_scalers_and_the_metrics_bookkeeping_is_where_it_was():
    import torchmetrics

    assert {"_per_optimizer_states", "_scale", "_growth_tracker"} <= set(
        vars(torch.amp.GradScaler("cpu"))
    )
    assert len(private.metric_bookkeeping(torchmetrics.MeanMetric())) == 2
