"""torch's kinds of state."""

import copy
import json

import pytest
import torch
from torch import nn
from torch.utils.data import DataLoader

import membridge
from membridge._checkpoint.errors import Mismatch, StillHeld
from tests.conformance import IMPORTS
from tests.scripts import ROOT, run_python

pytestmark = pytest.mark.filterwarnings("error::membridge._checkpoint.errors.ResumeWarning")


@pytest.fixture
def path(tmp_path):
    torch.manual_seed(0)
    return tmp_path / "state.safetensors"


def assert_same(a, b):
    torch.testing.assert_close(a, b, rtol=0, atol=0)


def two_layers(tied=False):
    model = nn.Sequential(nn.Linear(3, 3), nn.Linear(3, 3))
    if tied:
        model[1].weight = model[0].weight
    return model


def test_tied_weights_are_stored_once_and_stay_tied(path):
    saved, model = two_layers(tied=True), two_layers(tied=True)
    membridge.save(path, saved)
    membridge.load(path, model)
    assert_same(model.state_dict(), saved.state_dict())
    assert model[0].weight is model[1].weight
    assert path.read_bytes().count(saved[0].weight.detach().numpy().tobytes()) == 1
    membridge.save(path, two_layers())
    with pytest.raises(Mismatch, match="tied to"):
        membridge.load(path, model)


def test_compiled_and_plain_modules_load_each_other(path):
    saved, model = two_layers(), two_layers()
    partly = nn.Sequential(torch.compile(saved[0], backend="eager"), saved[1])
    membridge.save(path, torch.compile(partly, backend="eager"))
    membridge.load(path, model)
    assert_same(model.state_dict(), saved.state_dict())


@pytest.mark.parametrize(
    "dtype", [torch.bfloat16, torch.float8_e4m3fn, torch.complex128, torch.bool]
)
def test_tensors_of_any_type_and_layout_come_back(path, dtype):
    tensor = torch.randn(3, 4).relu().to(dtype).t()
    membridge.save(path, [tensor] * 3)
    filled = torch.zeros(3, 4).to(dtype).t()
    expanded = torch.zeros(1).to(dtype).expand(4, 3)
    for loaded in (*membridge.load(path, [filled, None, expanded]), filled):
        assert (loaded.dtype, loaded.tolist()) == (dtype, tensor.tolist())


def test_loading_under_a_pending_backward_is_noticed_by_autograd(path):
    membridge.save(path, model := two_layers())
    loss = model(torch.ones(3)).sum()
    membridge.load(path, model)
    with pytest.raises(RuntimeError, match="inplace"):
        loss.backward()


class Unusual(nn.Module):
    def __init__(self, n):
        super().__init__()
        self.lazy, self.note = nn.LazyLinear(2), {"n": n}
        self.register_buffer("edges", (n * torch.eye(2)).to_sparse())

    def get_extra_state(self):
        return self.note

    def set_extra_state(self, state):
        self.note = state


def test_lazy_layers_extra_state_and_sparse_buffers_load(path):
    saved, model = Unusual(1), Unusual(2)
    expected = saved.lazy(torch.ones(3))
    membridge.save(path, saved)
    membridge.load(path, model)
    assert_same((model.lazy(torch.ones(3)), model.edges), (expected, saved.edges))
    assert model.note == {"n": 1}


def test_schedulers_scalers_and_generators_go_on_alike(path):
    def make():
        model, schedulers = two_layers(), torch.optim.lr_scheduler
        optimizer = torch.optim.AdamW(model.parameters())
        stages = [
            schedulers.LambdaLR(optimizer, lambda n: 1 / (n + 1)),
            schedulers.MultiStepLR(optimizer, [2]),
        ]
        return [
            model,
            optimizer,
            schedulers.SequentialLR(optimizer, stages, [2]),
            schedulers.ReduceLROnPlateau(optimizer, patience=3),
            torch.amp.GradScaler("cpu", growth_interval=2),
            torch.Generator(),
        ]

    def train(model, optimizer, schedule, plateau, scaler, generator):
        for _ in range(3):
            optimizer.zero_grad()
            scaler.scale(model(torch.randn(3, generator=generator)).sum()).backward()
            scaler.step(optimizer)
            scaler.update()
            schedule.step()
            plateau.step(1.0)
        return model.state_dict(), scaler.get_scale(), optimizer.param_groups[0]["lr"]

    train(*(first := make()))
    membridge.save(path, first)
    assert_same(train(*membridge.load(path, make())), train(*first))


def test_optimizer_state_keeps_a_type_that_its_parameter_does_not_have(path):
    weight = nn.Parameter(torch.ones(3, dtype=torch.bfloat16))
    saved, optimizer = torch.optim.SGD([weight]), torch.optim.SGD([weight])
    saved.state[weight]["moment"] = torch.randn(3)
    membridge.save(path, saved)
    membridge.load(path, optimizer)
    assert_same(optimizer.state[weight], saved.state[weight])


def test_an_optimizer_of_other_parameters_is_refused_before_the_model_changes(path):
    saved, model = two_layers(), two_layers()
    membridge.save(path, [saved, torch.optim.Adam([saved[0].weight])])
    before = copy.deepcopy(model.state_dict())
    for optimizer in (
        torch.optim.Adam([model[0].bias]),
        torch.optim.Adam(model.parameters()),
        torch.optim.SGD([model[0].weight]),
    ):
        with pytest.raises(Mismatch, match=r"state\[1\]"):
            membridge.load(path, [model, optimizer])
    assert_same(model.state_dict(), before)


def test_tensors_without_plain_values_are_named(path):
    for tensor in (torch.ones(2, device="meta"), torch.eye(2).to_sparse()):
        with pytest.raises(membridge.UsageError, match="odd"):
            membridge.save(path, {"odd": tensor})


def test_a_reset_keeps_what_no_state_dict_has(tmp_path):
    from torchmetrics import MeanMetric

    def build():
        model = nn.Sequential(nn.Embedding(5, 3, sparse=True), nn.Dropout(), nn.Linear(3, 1))
        model.register_buffer("calls", torch.zeros(()), persistent=False)
        return {"model": model, "metric": MeanMetric()}

    def gradients():
        return [copy.deepcopy(p.grad) for p in session["model"].parameters()]

    with membridge.Session(build, tmp_path) as session:
        session["model"][2].bias.requires_grad_(False)
        loss = session["model"](torch.tensor([1, 1, 4])).sum()
        loss.backward()
        session["model"][1].eval()
        session["model"].calls += 1
        session["metric"].update(3.0)
        before = gradients()
        session.reset()  # The graph of `loss` has the old parameters, which does no harm.
        assert_same(gradients(), before)
        assert [layer.training for layer in session["model"]] == [True, False, True]
        assert not session["model"][2].bias.requires_grad
        assert (session["model"].calls, session["metric"].compute()) == (1, 3)
        assert session["metric"].update_count == 1


def test_an_optimizer_made_outside_build_stops_a_reset(tmp_path):
    with membridge.Session(lambda: {"model": two_layers()}, tmp_path) as session:
        outsider = torch.optim.SGD(session["model"].parameters())
        with pytest.raises(StillHeld, match="outsider"):
            session.reset()
        del outsider


def test_a_reset_drops_what_dynamo_compiled(tmp_path):
    compiles = []
    double = torch.compile(lambda x: 2 * x, backend=lambda graph, _: compiles.append(1) or graph)
    with membridge.Session(dict, tmp_path, reset_every=2) as session:
        for _ in session.steps(range(3)):
            double(torch.ones(2))
    assert len(compiles) == 2


@pytest.mark.parametrize("own_generator", [False, True])
def test_a_shuffling_data_loader_resumes_in_mid_epoch(tmp_path, own_generator):
    def run(folder, stop=None):
        torch.manual_seed(0)
        generator = torch.Generator().manual_seed(1) if own_generator else None
        loader = DataLoader(range(20), 5, shuffle=True, generator=generator)
        with membridge.Session(lambda: {"seen": []}, tmp_path / folder, save_every=6) as session:
            for batch in session.steps(loader, epochs=3):
                session["seen"].append(batch + torch.rand(1))
                if session.step == stop:
                    break
            return session["seen"]

    run("stopped", stop=7)
    assert_same(run("stopped"), run("whole"))


class Augmented:
    def __len__(self):
        return 4

    def __getitem__(self, index):
        return index + torch.rand(()) * (index > 0)


def test_persistent_workers_resume_exactly_or_are_refused(tmp_path):
    def run(folder, epochs):
        torch.manual_seed(0)
        loader = DataLoader(Augmented(), num_workers=1, persistent_workers=True)
        with membridge.Session(lambda: {"seen": []}, tmp_path / folder) as session:
            for batch in session.steps(loader, epochs):
                session["seen"].append(batch.item())
            return session["seen"]

    run("stopped", 1)
    assert run("stopped", 2) == run("whole", 2)
    with pytest.raises(membridge.UsageError, match="persistent_workers=False"):
        run("stopped", 3)


def test_a_hook_that_build_does_not_add_stops_a_reset(tmp_path):
    with membridge.Session(lambda: {"model": two_layers()}, tmp_path) as session:
        session["model"].register_forward_hook(lambda module, inputs, output: 2 * output)
        with pytest.raises(membridge.UsageError, match="got <lambda> in `_forward_hooks`"):
            session.reset()


def test_two_ranks_reset_resume_and_fail_together(tmp_path):
    done = run_python("-m", "tests.torch.checkpoint_ranks", tmp_path, imports=IMPORTS["torch"])
    first, second = (json.loads((tmp_path / f"{rank}.json").read_text()) for rank in (0, 1))
    for rank in (first, second):
        assert rank["resumed"] == rank["plain"], done.stderr
        assert rank["stopped"] == [143, 5]
    assert first["plain"]["weights"] == second["plain"]["weights"]
    assert first["plain"]["next_random"] != second["plain"]["next_random"]
    assert (first["writes"] > 0, second["writes"]) == (True, 0)
    assert (first["failure"], second["failure"]) == ("RankFailed", "UsageError")
    membridge.load(tmp_path / "run", {"model": (model := two_layers())})
    assert model[0].weight.tolist() == first["plain"]["weights"]


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_state_and_generators_on_a_gpu_survive_a_reset(tmp_path):
    def build():
        torch.manual_seed(0)
        model = two_layers().cuda()
        return {"model": model, "optimizer": torch.optim.Adam(model.parameters(), fused=True)}

    def train(folder, reset_every):
        with membridge.Session(build, tmp_path / folder, reset_every) as session:
            for _ in session.steps(range(5)):
                session["model"](torch.randn(3, device="cuda")).sum().backward()
                session["optimizer"].step()
            return session["model"].state_dict()

    assert_same(train("reset", 2), train("whole", None))


class Recurrent(nn.Module):
    def __init__(self):
        super().__init__()
        self.cell, self.carry, self.mean = nn.LSTMCell(3, 2), None, torch.zeros(2)
        self.view = self.cell.bias_ih.detach()[:2]

    def forward(self, x):
        self.carry = self.cell(x, self.carry and tuple(each.detach() for each in self.carry))
        self.mean = (self.mean + self.carry[0].detach()) / 2
        return self.carry[0] - self.mean + self.view


def train_with_resets(build, step, folder, reset_every):
    torch.manual_seed(0)
    with membridge.Session(build, folder / str(reset_every), reset_every) as session:
        for n in session.steps(range(5)):
            session["optimizer"].zero_grad()
            step(session, n).square().sum().backward()
            session["optimizer"].step()
        return session["model"].state_dict()


def test_a_reset_keeps_tensors_that_a_module_never_registered(tmp_path):
    def build():
        return {"model": (model := Recurrent()), "optimizer": torch.optim.Adam(model.parameters())}

    def step(session, n):
        return session["model"](torch.randn(3))

    assert_same(*(train_with_resets(build, step, tmp_path, every) for every in (2, None)))


def test_a_group_that_was_added_to_an_optimizer_comes_back(tmp_path):
    def build():
        model = two_layers()
        return {"optimizer": torch.optim.Adam(model[1].parameters()), "model": model}

    def step(session, n):
        if n == 1:
            session["model"].zero_grad()
            group = {"params": session["model"][0].parameters(), "lr": 0.5}
            session["optimizer"].add_param_group(group)
        return session["model"](torch.randn(3))

    assert_same(*(train_with_resets(build, step, tmp_path, every) for every in (2, None)))


def test_moments_find_their_parameters_in_any_order(path):
    saved, model = two_layers(), two_layers()
    first = torch.optim.Adam([saved[0].weight, saved[1].weight])
    second = torch.optim.Adam([model[1].weight, model[0].weight])  # As from a set.
    saved(torch.ones(3)).sum().backward()
    first.step()
    membridge.save(path, [saved, first])
    membridge.load(path, [model, second])
    assert_same(second.state[model[0].weight], first.state[saved[0].weight])


def test_a_parameter_is_not_replaced_by_a_number(path):
    membridge.save(path, {"scale": 2.0})
    with pytest.raises(Mismatch, match="float in the checkpoint, Parameter here"):
        membridge.load(path, {"scale": nn.Parameter(torch.ones(()))})


def test_a_file_of_version_1_still_loads():
    state = [Unusual(2), torch.Generator()]
    model, generator = membridge.load(
        ROOT / "tests/fixtures/checkpoint-v1/torch.safetensors", state
    )
    assert (model.note, model.lazy.weight.tolist()) == ({"n": 1}, [[0.5] * 3] * 2)
    assert_same(model.edges, Unusual(1).edges)
    assert generator.initial_seed() == 7
