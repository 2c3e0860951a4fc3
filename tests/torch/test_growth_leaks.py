import collections
import sys
import warnings
import weakref

import pytest
import torch
from torch import nn

import membridge
from membridge._growth import census
from membridge._growth.holders import find_holder
from membridge._growth.monitor import StepMonitor
from tests.watching import finding_of, findings_of, source_at


class Training:
    def __init__(self, optimizer=torch.optim.SGD):
        torch.manual_seed(0)
        self.model = nn.Sequential(nn.Linear(8, 16), nn.Tanh(), nn.Linear(16, 4))
        self.optimizer = optimizer(self.model.parameters(), lr=0.01)

    def step(self, rows=32):
        self.optimizer.zero_grad()
        loss = self.model(torch.randn(rows, 8)).square().mean()
        loss.backward()
        self.optimizer.step()
        return loss


def test_a_summed_loss_is_found_though_it_is_one_tensor():
    def loop(steps):
        training, total = Training(), 0
        for _ in steps:
            loss = training.step()
            total += loss

    finding = finding_of(loop)
    assert (finding.kind, finding.holder) == ("leak", "total")
    assert source_at(finding.location) == "total += loss"
    assert "item()" in finding.fix


def test_outputs_in_a_list_are_weighed_with_their_graphs():
    def loop(steps):
        model, history = Training().model, []
        for _ in steps:
            history.append(model(torch.randn(1000, 8)))

    finding = finding_of(loop)
    assert finding.holder == "history"
    assert f"holds {finding.step} tensors with their graphs" in str(finding)
    # The input and the hidden layer are saved for backward, and the output is kept.
    assert finding.bytes_per_step == pytest.approx(1000 * (8 + 16 + 4) * 4, rel=0.1)
    assert finding.steps_left > 0


def test_outputs_in_a_dict_are_found():
    def loop(steps):
        training, logs = Training(), {"floats": [], "by_step": {}}
        for step in steps:
            loss = training.step()
            logs["floats"].append(loss.item())
            logs["by_step"][f"step {step}"] = {"loss": loss}

    finding = finding_of(loop)
    assert finding.holder == "logs['by_step']"
    assert source_at(finding.location).startswith('logs["by_step"][')


def test_outputs_that_a_hook_keeps_on_a_submodule_are_found():
    def loop(steps):
        training = Training()
        training.model[1].seen = []
        training.model[1].register_forward_hook(lambda layer, _, out: layer.seen.append(out))
        for _ in steps:
            training.step()

    assert finding_of(loop).holder == "training.model[1].seen"


@pytest.mark.parametrize("kind", [nn.GRU, nn.LSTM])
def test_a_recurrent_state_is_blamed_and_not_the_loss_that_reaches_it(kind):
    def loop(steps):
        network, head, hidden = kind(4, 8), nn.Linear(8, 1), None
        for _ in steps:
            out, hidden = network(torch.randn(2, 3, 4), hidden)
            loss = head(out).mean()
            assert loss.requires_grad

    finding = finding_of(loop)
    assert finding.holder == "hidden"
    assert source_at(finding.location).startswith("out, hidden = network(")
    assert "detach" in finding.fix


class Appending:
    __slots__ = ("predictions",)

    def __init__(self):
        self.predictions = []

    def update(self, batch):
        self.predictions.append(batch.detach())


class Concatenating:
    def __init__(self):
        self.predictions = torch.empty(0, 4)

    def update(self, batch):
        self.predictions = torch.cat([self.predictions, batch.detach()])


@pytest.mark.parametrize("kind", [Appending, Concatenating])
def test_a_metric_that_stores_every_prediction_is_found(kind):
    def loop(steps):
        model, metric = Training().model, kind()
        for _ in steps:
            metric.update(model(torch.randn(64, 8)))

    finding = finding_of(loop)
    assert finding.holder == "metric.predictions"
    assert finding.bytes_per_step == pytest.approx(64 * 4 * 4, rel=0.25)


def test_a_torchmetrics_metric_is_found():
    torchmetrics = pytest.importorskip("torchmetrics")

    def loop(steps):
        auroc = torchmetrics.AUROC(task="binary")
        for _ in steps:
            auroc.update(torch.rand(256), torch.randint(2, (256,)))

    finding = finding_of(loop)
    assert (finding.holder, ".reset()" in finding.fix) == ("auroc", True)


def warm_up(steps):
    training, cache = Training(), []
    for step in steps:
        training.step(rows=min(4 + step, 64))
        if step < 40:
            cache.append(torch.zeros(20_000))


def adam(steps):
    training = Training(torch.optim.Adam)
    for _ in steps:
        training.step()


def list_that_fills(steps):
    training, replay = Training(), []
    for _ in steps:
        replay.append(training.step().detach().repeat(1000))
        del replay[:-128]


def bounded_deque(steps):
    replay = collections.deque(maxlen=600)
    for _ in steps:
        replay.append((torch.randn(50_000), 1.0))


class Replay:
    def __init__(self, capacity):
        self.capacity, self.items = capacity, []


def buffer_with_a_capacity(steps):
    replay = Replay(capacity=1000)
    for _ in steps:
        replay.items.append(torch.randn(100))
        del replay.items[: -replay.capacity]


def floats(steps):
    training, losses = Training(), []
    for _ in steps:
        losses.append(training.step().item())


def varying_lengths(steps):
    torch.manual_seed(0)
    network = nn.RNNCell(4, 4)
    for step in steps:
        hidden, batch = None, torch.randn(1 + step // 200 + step % 3, 2, 4)
        for row in batch:
            hidden = network(row, hidden)


def evaluation_between_epochs(steps):
    training, predictions, best = Training(), [], []
    for step in steps:
        training.step(rows=7 if step % 50 == 49 else 32)
        predictions.append(training.model(torch.randn(8, 8)).detach())
        if step % 50 == 49:
            best.append(torch.cat(predictions).mean())
            predictions = []


def truncated_backpropagation(steps):
    network, hidden = nn.RNNCell(4, 4), None
    for step in steps:
        hidden = network(torch.randn(2, 4), hidden)
        if step % 35 == 34:
            hidden.sum().backward()
            hidden = hidden.detach()


def one_tensor_many_times(steps):
    mask, masks = torch.ones(100_000), []
    for _ in steps:
        masks.append(mask)


@pytest.mark.parametrize(
    "loop",
    [
        warm_up,
        adam,
        list_that_fills,
        bounded_deque,
        buffer_with_a_capacity,
        floats,
        varying_lengths,
        evaluation_between_epochs,
        truncated_backpropagation,
        one_tensor_many_times,
    ],
)
def test_a_healthy_loop_is_silent(loop):
    assert findings_of(loop, steps=2000) == []


def test_the_watch_keeps_no_tensor_or_graph_alive():
    model = Training().model
    for batch in membridge.watch(torch.randn(2, 8) for _ in range(20)):
        out = model(batch)
        references = [weakref.ref(batch), weakref.ref(out)]
        with StepMonitor("step", watch=True, finalize_after=None):
            pass
        del batch, out
        assert [reference() for reference in references] == [None, None]


def test_weighing_a_graph_does_not_unpack_what_hooks_have_saved():
    unpacked = []

    def loop(steps):
        model, kept = Training().model, []
        with torch.autograd.graph.saved_tensors_hooks(lambda t: [t.detach()], unpacked.append):
            for _ in steps:
                kept.append(model(torch.randn(2, 8)))

    assert finding_of(loop).holder == "kept"
    assert unpacked == []


def test_odd_tensors_do_not_blind_the_watch():
    def loop(steps):
        odd = [torch.eye(3).to_sparse(), torch.empty(3, device="meta"), nn.LazyLinear(2)]
        with warnings.catch_warnings(action="ignore"):
            odd.append(torch.nested.nested_tensor([torch.ones(2), torch.ones(3)]))
        odd.append(torch.nested.nested_tensor([torch.ones(2), torch.ones(3)], layout=torch.jagged))
        kept = []
        for _ in steps:
            kept.append(torch.ones(400))

    assert finding_of(loop).holder == "kept"


def test_the_holder_of_a_parameter_is_named_as_the_user_writes_it():
    old = Training()
    holder = find_holder([old.model[2].weight])
    assert holder.startswith("`old.model[2].weight` in ")


def test_kept_graphs_are_not_put_down_to_a_variable_that_they_were_computed_from():
    def loop(steps):
        model, losses = Training().model, []
        for _ in steps:
            out = model(torch.randn(1000, 8))
            losses.append(out.mean())

    finding = finding_of(loop)
    assert finding.holder == "losses"
    assert "with their graphs" in finding.summary
    assert finding.bytes_per_step == pytest.approx(1000 * (8 + 16) * 4, rel=0.1)


@pytest.mark.parametrize("part", [slice(1), slice(10)])
def test_a_numpy_view_is_weighed_by_the_tensor_that_it_keeps(part):
    def loop(steps):
        kept = []
        for _ in steps:
            kept.append(torch.ones(10_000)[part].numpy())

    assert finding_of(loop).bytes_per_step == pytest.approx(40_000, rel=0.1)


@pytest.mark.filterwarnings("ignore:.*create_graph")
@pytest.mark.parametrize("quiet", [True, False])
def test_gradients_are_read_only_while_training_stands_still(quiet):
    weight = torch.ones(3, requires_grad=True)
    weight.square().sum().backward(create_graph=True)
    measures = census.take(sys._getframe(), None, quiet).measures
    (measure,) = (each for holder, each in measures.items() if holder.path == ("weight",))
    assert ("gradient" in measure.traits) == quiet
    weight.grad = None
