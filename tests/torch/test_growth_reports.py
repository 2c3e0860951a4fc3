"""`membridge run` on small rebuilds of public bug reports. Each comment names the report."""

import pytest

from tests.bug_reports import Report, check_named, check_quiet, verdicts

START = """
import functools, itertools, torch
from torch import nn
from torch.utils.data import DataLoader
torch.manual_seed(0)
model = nn.Sequential(nn.Linear(16, 64), nn.Tanh(), nn.Linear(64, 1))
optimizer = torch.optim.SGD(model.parameters(), 0.01)
def learn(loss=None):
    optimizer.zero_grad()
    (model(torch.randn(4, 16)).mean() if loss is None else loss).backward()
    optimizer.step()
"""


def script(source, *rest):
    return Report(START + source, *rest)


REPORTS = {
    # pytorch/pytorch#23900
    "cycle": script(
        """
loader = DataLoader(range(1000), collate_fn=lambda _: torch.randn(4000, 16))
for _, batch in zip(range(160), itertools.cycle(loader)):
    learn(model(batch[:4]).mean())
""",
        "itertools.cycle(loader)",
        "itertools.chain.from_iterable(itertools.repeat(loader))",
        ("itertools.cycle", "yield from"),
    ),
    # pytorch/pytorch#20275
    "running_mean": script(
        """
class Centre(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("centre", torch.zeros(64))
    def forward(self, x):
        self.centre = 0.9 * self.centre + 0.1 * x.mean(0)
        return x - x.mean(0)
model.insert(1, Centre())
for _ in range(60):
    learn()
""",
        "0.1 * x.mean(0)",
        "0.1 * x.mean(0).detach()",
        ("`model[1].centre`", "detach"),
    ),
    # pytorch/pytorch#10348
    "caught_errors": script(
        """
def attempt():
    scores = model(torch.randn(200, 16))
    raise ValueError("bad batch")
failures = []
for step in range(300):
    try:
        attempt() if step % 40 == 20 else learn()
    except ValueError as error:
        failures.append(error)
""",
        "failures.append(error)",
        "failures.append(str(error))",
        ("`failures`", "traceback", "str(error)"),
    ),
    # pytorch/pytorch#32037
    "convolution_shapes": script(
        """
filters = nn.Sequential(*(nn.Conv1d(16, 16, size) for size in (3, 5, 7)))
for step in range(100):
    audio = torch.randn(2, 16, 100 + step * 37 % 101)
    learn(model(filters(audio).mean(2)).mean())
""",
        "100 + step * 37 % 101",
        "100 + 50 * (step % 3)",
        ("`audio`", "oneDNN", "membridge.pad"),
    ),
    # Clay-foundation/model#158
    "figures": script(
        """
import matplotlib
matplotlib.use("agg")
from matplotlib import pyplot
for step in range(280):
    learn()
    if step % 20 == 0:
        figure = pyplot.figure()
        figure.figimage(torch.rand(700, 700))
""",
        "pyplot.figure()",
        "pyplot.figure(1, clear=True)",
        ("matplotlib", "Figure", "plt.close"),
    ),
    # meta-pytorch/opacus#176
    "hook_in_evaluation": script(
        """
saved = []
model[0].register_forward_hook(lambda layer, inputs, output: saved.append(output.detach()))
for _ in range(20):
    learn()
    saved.clear()
model.eval()
with torch.no_grad():
    for _ in range(60):
        model(torch.randn(4000, 16))
""",
        "saved.append(output.detach())",
        "saved.append(output.detach()) if layer.training else None",
        ("`saved`", "a batch"),
    ),
    "helper_for_each_image": script(
        """
class Heatmap:
    def __init__(self, layer):
        self.maps = []
        self.handle = layer.register_forward_hook(self.keep)
    def keep(self, layer, inputs, output):
        self.maps.append(output.detach())
for _ in range(160):
    helper = Heatmap(model[1])
    learn(model(torch.randn(256, 16)).mean())
    del helper
""",
        "del helper",
        "helper.handle.remove()",
        ("`model[1]` has", "`Heatmap.maps`", "`remove()`"),
        "register_forward_hook",
    ),
    "metric_behind_a_trainer": script(
        """
import types
class Recall:
    def __init__(self):
        self.reset()
    def reset(self):
        self.scores, self.labels = [], []
    def update(self, scores):
        self.scores.append(scores), self.labels.append(scores > 0)
    def compute(self):
        return len(self.scores)
class Task:
    def __init__(self):
        self.recall = Recall()
    def step(self):
        self.recall.update(torch.randn(9000))
        self.recall.compute()
trainer = types.SimpleNamespace(_loop=types.SimpleNamespace(task=Task()))
for _ in range(160):
    learn(), trainer._loop.task.step()
""",
        "self.recall.compute()",
        "self.recall.compute(), self.recall.reset()",
        ("`Task(...).recall`", "`.reset()`"),
        "self.recall.update",
    ),
    "garbage_between_collections": script(
        """
import gc
class Episode:
    def __init__(self):
        self.frames, self.on_end = torch.ones(1_000_000), lambda: self
gc.set_threshold(100_000)
for step in range(120):
    learn(), Episode()
    step % 60 or gc.collect()
""",
        "lambda: self",
        "lambda: None",
        ("waited for the garbage collector", "gc.collect()"),
        "",
    ),
    # IntelLabs/coach#277
    "transitions": script(
        """
class Transition:
    def __init__(self, state):
        self.state, self.notes = state.tolist(), {"reward": float(state[0])}
episodes = []
for _ in range(60):
    episodes.extend(Transition(state) for state in torch.randn(20, 16))
    learn()
""",
        "episodes.extend(Transition(state) for state in torch.randn(20, 16))",
        "episodes.append({'reward': float(torch.randn(())), 'length': 20})",
        ("`episodes`", "`Transition` objects"),
    ),
    # pytorch/pytorch#7343
    "second_order": script(
        """
for _ in range(40):
    model(torch.randn(4, 16)).square().mean().backward(create_graph=True)
    optimizer.step()
    for weight in model.parameters():
        weight.grad.data.zero_()
""",
        "weight.grad.data.zero_()",
        "weight.grad = None",
        ("create_graph", ".grad`", "zero_grad"),
        "create_graph=True",
    ),
    # meta-pytorch/torchtune#904
    "cached_models": script(
        """
@functools.lru_cache
def size_of(network):
    return sum(weight.numel() for weight in network.parameters())
for fold in range(8):
    size_of(nn.Linear(1000, 1000))
    for _ in range(20):
        learn()
""",
        "@functools.lru_cache",
        "@functools.lru_cache(maxsize=1)",
        ("lru_cache", "models", "size_of.cache_clear()"),
    ),
    # pytorch/pytorch#20433
    "copied_by_workers": script(
        """
import numpy
class Names(torch.utils.data.Dataset):
    def __init__(self):
        self.names = list(f"{index:03000d}" for index in range(40_000))
    def __len__(self):
        return len(self.names)
    def __getitem__(self, index):
        return len(self.names[index])
for _ in DataLoader(Names(), 250, shuffle=True, num_workers=1, multiprocessing_context="fork"):
    learn()
""",
        'list(f"{index:03000d}" for index in range(40_000))',
        "numpy.ones((40_000, 3000), 'uint8')",
        ("worker", "copying", "numpy"),
    ),
    # pytorch/pytorch#82218
    "failed_backward": script(
        """
def refuse(gradient):
    torch.empty(1 << 50)
for step in range(6):
    try:
        if step > 2 and loss is not None:
            raise MemoryError
        hidden = model[:2](torch.randn(100_000 if step == 2 else 4, 16))
        loss = model[2](hidden).mean()
        hidden = hidden.register_hook(refuse) if step == 2 else None
        learn(loss)
        loss = None
    except (RuntimeError, MemoryError):
        pass
""",
        "        pass",
        "        loss = None",
        ("`loss`", "ran out of memory", "loss = None"),
        "loss = ",
    ),
}


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    imports = ["torch", "torch._dynamo", "matplotlib.pyplot"]
    return verdicts(REPORTS, tmp_path_factory.mktemp("reports"), imports)


@pytest.mark.parametrize("name", REPORTS)
def test_the_cause_and_the_line_are_named(found, name):
    check_named(REPORTS[name], found[name])


@pytest.mark.parametrize("name", REPORTS)
def test_the_healthy_twin_is_quiet(found, name):
    check_quiet(found[f"{name}_cured"])
