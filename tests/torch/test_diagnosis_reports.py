"""Public reports of PyTorch running out of memory, rebuilt small. A comment names its report."""

import pytest

from tests.bug_reports import Death, check_diagnosed, check_quiet, verdicts

START = """
import gc, torch, membridge
from torch import nn
membridge.limit(headroom="200MB")
def network(width, depth):
    return nn.Sequential(*[nn.Sequential(nn.Linear(width, width), nn.Tanh()) for _ in range(depth)])
"""


def script(source, *rest):
    return Death(START + source, *rest)


DEATHS = {
    # hszhao/semseg#60
    "validation_with_gradients": script(
        """
model = network(64, 16)
def validate():
    model.eval()
    return model(torch.randn(80_021, 64)).mean().item()
for epoch in range(2):
    model.train()
    model(torch.randn(7, 64)).sum().backward()
    validate()
""",
        "def validate",
        "@torch.no_grad()\ndef validate",
        "batch",
        ("80,021 rows", "torch.no_grad()", "what autograd saved"),
    ),
    # karpathy/nanoGPT#236
    "checkpoint_kept_after_a_resume": script(
        """
model = network(1024, 18)
checkpoint = {"model": {name: x.clone() for name, x in model.state_dict().items()}, "step": 5}
state = checkpoint["model"]
model.load_state_dict(state)
for step in range(2):
    model(torch.randn(7, 1024)).sum().backward()
""",
        "for step",
        "checkpoint = state = None\nfor step",
        "leak",
        ("`checkpoint = state = None`", "!rows"),
    ),
    # deepset-ai/FARM#219
    "earlier_folds_await_the_collector": script(
        """
class Fold:
    def __init__(self):
        self.model, self.callbacks = network(2048, 4), [self.score]
    def score(self):
        with torch.no_grad():
            return self.model(torch.randn(7, 2048)).sum().item()
gc.collect()
gc.set_threshold(100_000)
for fold in range(5):
    Fold().score()
""",
        "Fold().score()",
        "Fold().score(); gc.collect()",
        "leak",
        ("gc.collect()",),
    ),
    # pytorch/pytorch#9439
    "optimizer_state": script(
        """
model = network(1024, 15)
optimizer = torch.optim.Adam(model.parameters(), foreach=False)
for step in range(2):
    model(torch.randn(7, 1024)).sum().backward()
    optimizer.step()
""",
        "optim.Adam",
        "optim.SGD",
        "model",
        ("in the optimizer", "such as SGD", "!rows"),
    ),
    # tensorflow/nmt#56, with the cure of huggingface/trl#5575
    "logits": script(
        """
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed, self.head = nn.Embedding(32_003, 16), nn.Linear(16, 32_003)
    def loss(self, hidden, tokens):
        logits = self.head(hidden)
        return nn.functional.cross_entropy(logits, tokens, reduction="sum")
    def forward(self, tokens):
        hidden, tokens = self.embed(tokens)[0], tokens[0]
        return self.loss(hidden, tokens)
from torch.utils.checkpoint import checkpoint
Net()(torch.randint(32_003, (1, 907))).backward()
""",
        "self.loss(hidden, tokens)",
        "sum(checkpoint(self.loss, *x, use_reentrant=True)"
        " for x in zip(hidden.split(99), tokens.split(99)))",
        "example",
        ("`logits` (907, 32003)", "a chunk of tokens", "!Freeze"),
    ),
    # pyg-team/pytorch_geometric#459
    "whole_graph": script(
        """
class Net(nn.Linear):
    def forward(self, x, edges):
        return torch.zeros_like(x).index_add(0, edges[1], super().forward(x)[edges[0]])
nodes, edges = torch.randn(5003, 64), torch.randint(5003, (2, 1_000_003))
Net(64, 64)(nodes, edges).sum().backward()
""",
        "1_000_003",
        "50_021",
        "example",
        ("no batch to cut", "!rows"),
    ),
    # huggingface/transformers#28289
    "generation": script(
        """
from transformers import GPT2Config, GPT2LMHeadModel
torch.manual_seed(0)
config = GPT2Config(n_layer=1, n_embd=256, n_head=2, vocab_size=50, initializer_range=1.0)
model, ids = GPT2LMHeadModel(config).eval(), torch.randint(10, 50, (211, 101))
model.generation_config.update(max_new_tokens=3, pad_token_id=0, eos_token_id=list(range(25)))
assert len(model.generate(ids)) == 211
""",
        "model.generate(ids)",
        "[row for part in ids.split(53) for row in model.generate(part)]",
        "batch",
        ("211 rows", "for row in model.generate(part)]", "!no_grad", "!split="),
    ),
    "too_many_rows": script(
        """
model = network(64, 24)
for x in torch.randn(100_003, 64).split(100_003):
    model(x).sum().backward()
""",
        "split(100_003)",
        "split(9_000)",
        "batch",
        ("100,003 rows", "if its other layers are like", "Use a batch of", "!no_grad"),
    ),
    "adapter_around_frozen_layers": script(
        """
class Adapted(nn.Module):
    def __init__(self):
        super().__init__()
        self.adapter, self.base = nn.Linear(64, 64), network(64, 24).requires_grad_(False)
    def forward(self, *args, **kwargs):
        return self.base(self.adapter(*args, **kwargs))
model = Adapted()
for x in torch.randn(100_003, 64).split(100_003):
    model(input=x).sum().backward()
""",
        "split(100_003)",
        "split(9_000)",
        "batch",
        ("100,003 rows", "!Freeze"),
    ),
    "building": script(
        "model = network(1024, 60)",
        "60",
        "30",
        "model",
        ("while a model was built", "!activations", "!Freeze"),
    ),
    "mapping_a_checkpoint": script(
        """
import tempfile
with tempfile.NamedTemporaryFile() as checkpoint:
    checkpoint.truncate(300_000_000)
    torch.UntypedStorage.from_file(checkpoint.name, shared=False, nbytes=300_000_000)
""",
        "shared=False",
        "shared=True",
        "model",
        ("asking for 300 MB",),
    ),
}


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    imports = ["torch._dynamo", "transformers.models.gpt2.modeling_gpt2"]
    return verdicts(DEATHS, tmp_path_factory.mktemp("deaths"), imports, ["--no-protect"])


@pytest.mark.parametrize("name", DEATHS)
def test_the_cause_is_named_and_the_cure_works(reports, name):
    check_diagnosed(DEATHS[name], reports[name])
    check_quiet(reports[f"{name}_cured"])
