"""The private names that the guard relies on. Each test fails when one moves."""

import torch

from membridge_torch.private import devices, paging, pointers, recomputing, recording, switching
from membridge_torch.private import guard as private


def test_versions_count_changes_in_place():
    x = torch.ones(2)
    assert [private.version(x), private.version(x.add_(1))] == [0, 1]


def test_a_modules_own_parts_are_read_directly():
    norm = torch.nn.BatchNorm1d(2)
    model = torch.nn.Sequential(norm)
    assert type(model._modules) is dict
    modules, parameters, buffers = private.walk([model, norm])
    assert modules == list(model.modules())
    assert list(map(id, parameters)) == list(map(id, model.parameters()))
    assert buffers == [(norm, name, buffer) for name, buffer in norm.named_buffers()]
    assert private.is_batch_norm(norm)


def test_autograd_nodes_are_counted():
    x, before = torch.ones(2, requires_grad=True), private.nodes_made()
    x.sin().cos()
    assert private.nodes_made() == before + 2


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


def test_the_scalers_and_the_metrics_bookkeeping_is_where_it_was():
    import torchmetrics

    assert {"_per_optimizer_states", "_scale", "_growth_tracker"} <= set(
        vars(torch.amp.GradScaler("cpu"))
    )
    assert len(private.metric_bookkeeping(torchmetrics.MeanMetric())) == 2


def test_a_storages_address_and_holders_can_be_read():
    x = torch.ones(3)
    storage, alias = x.untyped_storage(), paging.alias(x[1:])
    assert not paging.MISSING
    assert paging.address(alias) == paging.address_of(storage) != paging.address(x.clone())
    assert (paging.holders(storage), paging.base_of(x[1:]) is x) == (2, True)
    assert private.version(x.add_(1)) == private.version(alias) == 1
    assert private.plugged_device() == "privateuseone"


def test_a_dispatch_mode_sees_backward_and_can_be_gone_past():
    seen, x = [], torch.ones(1, requires_grad=True)

    def handler(operator, args, kwargs):
        node = paging.current_node()
        seen.append((paging.schema(operator).name, node and node.name()))
        return operator(*args, **kwargs)

    with paging.Mode(handler):
        assert paging.other_modes() == 1
        x.sin().backward()
        with paging.unseen():
            x.tan()
    assert {("aten::sin", None), ("aten::cos", "SinBackward0")} <= set(seen)
    assert "aten::tan" not in dict(seen)
    with torch.autocast("cpu"), paging.no_autocast():
        assert (x[None] @ x[None]).dtype == torch.float32


def test_two_storages_can_exchange_their_memory():
    x, y = torch.zeros(5), torch.ones(7)
    part = x[1:]
    assert pointers.can_swap_memory()
    assert pointers.is_from_the_allocator(x.untyped_storage())
    assert not pointers.is_from_the_allocator(torch.from_numpy(y.clone().numpy()).untyped_storage())
    pointers.swap_memory(x.untyped_storage(), y.untyped_storage())
    assert (part.tolist(), x.untyped_storage().nbytes()) == ([1] * 4, 28)


def test_the_nodes_of_a_graph_show_their_saved_tensors_once():
    x = torch.ones(3, requires_grad=True) * 2
    y = x.sin()
    nodes = list(recomputing.new_nodes([y.grad_fn]))
    ((saved, register),) = recomputing.saved_by(nodes[0])
    assert (len(nodes), saved is x, list(recomputing.new_nodes([y.grad_fn]))) == (3, True, [])
    assert recomputing.sequence_number(nodes[0]) == recomputing.sequence_number(nodes[1]) + 1
    register(lambda x: None, lambda _: torch.zeros(3))
    assert torch.autograd.grad(y.sum(), x)[0].tolist() == [1, 1, 1]


def test_the_settings_that_choose_kernels_can_be_put_back():
    flags = recomputing.kernel_flags()
    torch.backends.mkldnn.enabled = False
    recomputing.set_kernel_flags(flags)
    assert torch.backends.mkldnn.enabled


def test_calls_of_modules_can_be_heard_and_a_mode_outlasts_inference_mode():
    def listen(call):
        heard.append(call.inputs())
        call.when_it_ends(lambda: heard.append("end"))
        return 0.0

    heard, x, seen = [], torch.ones(1), []
    with switching.on_module_calls(listen):
        torch.nn.Identity()(x)
    torch.nn.Identity()(x)
    assert heard == [[x], "end"]
    mode = paging.Mode(lambda operator, args, kwargs: seen.append(operator) or operator(*args))
    with switching.modes_outlasting_inference_mode():
        with torch.inference_mode():
            mode.__enter__()
        x.sin()
        with torch.inference_mode():
            mode.__exit__(None, None, None)
        x.cos()
    assert seen == [torch.ops.aten.sin.default]


def test_every_optimizer_can_be_hooked():
    steps, x = [], torch.ones(1, requires_grad=True)
    with paging.global_step_hook(lambda *_: steps.append(None)):
        torch.optim.SGD([x]).step()
    torch.optim.SGD([x]).step()
    assert len(steps) == 1


def test_a_mode_sees_operators_and_can_be_left_for_a_while():
    seen = []
    with paging.Mode(lambda op, args, kwargs: seen.append(op) or op(*args, **kwargs)) as mode:
        x = torch.ones(2)
        with recording.outside(mode):
            x.neg()
    assert seen == [torch.ops.aten.ones.default]
    assert not recording.is_mapped(x)


def test_the_losses_over_labels_are_looked_up_on_each_call():
    first, second = recording.patch_label_losses(lambda _, *args: args[3:5])
    with first, second:
        for loss in torch.nn.functional.cross_entropy, torch.nn.functional.nll_loss:
            assert loss(torch.ones(1, 2), torch.tensor([0]), ignore_index=7) == (1, 7)


def test_compiled_graphs_are_counted():
    before = recording.graphs_compiled()
    torch.compile(lambda x: x + 1, backend="eager")(torch.ones(1))
    assert recording.graphs_compiled() == before + 1


def test_a_watch_sees_writes_and_raw_addresses_but_not_reads():
    assert devices.is_available()
    x = torch.ones(7)
    storage, address = x.untyped_storage(), x.data_ptr()
    for use, writes in (x.sum, False), (x[1:].neg_, True), (storage.data_ptr, True):
        watch = devices.WriteWatch(storage)
        use()
        assert watch.is_unwritten() != writes
        watch.end(storage)
        assert x.data_ptr() == address


def test_a_watched_storage_takes_borrowed_memory_only_if_it_is_unwritten():
    x, other = torch.ones(7), torch.zeros(7)
    storage, borrowed = x.untyped_storage(), devices.borrowed(other.data_ptr(), 28, x.device)
    watch = devices.WriteWatch(storage)
    x += 1
    assert not watch.swap_if_unwritten(storage, borrowed)
    assert devices.WriteWatch(storage).swap_if_unwritten(storage, borrowed)
    assert (devices.address(storage), x.sum()) == (other.data_ptr(), 0)
    assert torch.empty(0).set_(borrowed).sum() == 14


def test_a_foreach_step_runs_on_the_groups_that_it_is_given():
    (weight := torch.ones(3, requires_grad=True)).grad = torch.ones(3)
    (patch,) = devices.patch_optimizer_groups(lambda *arguments: {})
    with patch:
        torch.optim.SGD([weight], 1, foreach=True).step()
    assert weight.eq(1).all()
