"""An operator that does not fit gives the whole operator's results, strides and random state."""

import sys

import pytest
import torch
import torch.nn.functional as F
from torch import nn

import membridge
from tests.conformance import IMPORTS
from tests.scripts import run_code
from tests.torch.budgets import room_for


def r(*shape):
    return torch.randn(*shape, requires_grad=True)


def labels(count, *shape):
    drawn = torch.randint(count, shape)
    return drawn.masked_fill(torch.rand(shape) < 0.2, -100)


def last(x):
    return x.detach().contiguous(memory_format=torch.channels_last).requires_grad_()


def changed(x):
    y = x * 1
    y[:, 5:200].mul_(2).add_(x[:, 7:202])
    y[3:].copy_(x[:-3].flip(0))
    return y.T.sigmoid_()


def updated(kind, **options):
    def update(x):
        weights = [nn.Parameter(x.detach().clone()), nn.Parameter(x.detach().T.clone())]
        optimizer = kind(weights, lr=0.1, **options)
        for _ in range(2):
            for weight in weights:
                weight.grad = weight.detach().sin()
            optimizer.step()
        return weights[0] + weights[1].T

    return update


M = (211, 307)
IMAGES = (5, 12, 31, 29)
# These give the same bits.
EXACT = {
    "pointwise": lambda: (lambda x, y, z: (x * y + z).relu() / 3, r(*M), r(307).data, r(211, 1)),
    "transposed": lambda: (lambda x, y: x.T * y.T - 1, r(*M), r(*M)),
    "promoted": lambda: (lambda x, y: torch.where(x > 0, x, y.double()), r(*M), r(*M)),
    "in_place": lambda: (lambda x: (x * 1)[3:, 7:].mul_(2).neg_().T, r(*M)),
    "converted": lambda: (lambda x: x.T.to(torch.bfloat16).contiguous().float(), r(*M)),
    "softmax": lambda: (lambda x: x.softmax(1) + x.log_softmax(-1), r(*M)),
    "cross_entropy": lambda: (F.cross_entropy, r(*M), labels(307, 211)),
    "summed_loss": lambda: (lambda *x: F.nll_loss(*x, reduction="sum"), r(*M), labels(307, 211)),
    "weighted_loss": lambda: (F.cross_entropy, r(*M), labels(307, 211), torch.rand(307)),
    "embedding": lambda: (lambda t, i: F.embedding(i, t, 5), r(*M), torch.randint(211, (7, 61))),
    "few_rows": lambda: (lambda t, i: F.embedding(i, t), r(*M), torch.randint(211, (2, 3))),
    "cat": lambda: (lambda x, y: torch.cat([x, y.double()], 1), r(*M), r(211, 97)),
    "cat_images": lambda: (lambda x: torch.cat([x, x], 1), last(r(*IMAGES))),
    "stack": lambda: (lambda x, y: torch.stack([x, y], -1), r(*M), r(*M)),
    "pad": lambda: (lambda x: F.pad(x, (2, -3, -1, 4), value=7), r(*M)),
    "pad_images": lambda: (lambda x: F.pad(x, (2, 1)), last(r(*IMAGES))),
    "views": lambda: (lambda x: x[1, 3:-1:2] * 2, r(2, *M)),
    "gather": lambda: (lambda x, i: x.gather(1, i), r(*M), torch.randint(307, (211, 101))),
    "index_select": lambda: (lambda x, i: x.index_select(1, i), r(*M), torch.randperm(307)),
    "indexed": lambda: (lambda x, i: x[i], r(*M), torch.randperm(211)),
    "triangle": lambda: (lambda x: x.tril(3), r(3, *M)),
    "sorted": lambda: (lambda x: x.sort(1)[0] * x.topk(5)[0].amax(), r(*M)),
    "dropout": lambda: (lambda x: F.dropout(x, 0.3) + F.dropout(x.T, 0.3).T, r(*M)),
    "factories": lambda: (lambda x: torch.ones(M) * torch.full(M, 3) + x.new_zeros(M) + x, r(*M)),
    "draws": lambda: (lambda x: torch.randn(M) * torch.rand_like(x) + x, r(*M)),
    "initialization": lambda: (
        lambda x: nn.Linear(*M).weight * nn.Embedding(307, 211).weight,
        r(1),
    ),
    "pooling": lambda: (lambda x: F.max_pool2d(x, 2) + F.avg_pool2d(x, 2), r(*IMAGES)),
    "upsampling": lambda: (lambda x: F.interpolate(x, scale_factor=2), r(*IMAGES)),
    "masked": lambda: (lambda x: x[x > -1] * x.masked_select(x > -1), r(*M)),
    "squared_error": lambda: (F.mse_loss, r(*M), r(*M)),
    "no_rule": lambda: (lambda x: x.repeat(2, 1).renorm(2, 0, 1.0), r(*M)),
}
# A kernel may take another path through a tile, or treat its last few elements apart.
CLOSE = {
    "overlapping": lambda: (changed, r(*M)),
    "linear": lambda: (F.linear, r(3, 67, 211), r(307, 211), r(307)),
    "batched": lambda: (lambda x, y: x @ y.mT, r(3, 101, 61), r(3, 103, 61)),
    "vector": lambda: (lambda x, y: torch.mv(x * 2, y), r(*M), r(307)),
    "distances": lambda: (torch.cdist, r(211, 31), r(307, 31)),
    "reductions": lambda: (lambda x: x.sum(0) + x.var(0) + x.logsumexp(1).mean(), r(*M)),
    "layer_norm": lambda: (lambda x, *w: F.layer_norm(x, [307], *w), r(*M), r(307), r(307)),
    "group_norm": lambda: (lambda x, *w: F.group_norm(x, 4, *w), r(*IMAGES), r(12), r(12)),
    "batch_norm": lambda: (
        lambda x: (norm := nn.BatchNorm2d(12))(x) + norm.eval()(x),
        r(*IMAGES),
    ),
    "frozen_batch_norm": lambda: (nn.BatchNorm1d(3).eval(), r(10_007, 3)),
    "convolution": lambda: (lambda *x: F.conv2d(*x, 2, 1), r(*IMAGES), r(7, 12, 3, 3), r(7)),
    "one_image": lambda: (lambda *x: F.conv2d(*x, 2, 3, 2), r(1, 3, 211, 53), r(5, 3, 3, 3), r(5)),
    "grouped": lambda: (lambda *x: F.conv2d(*x, groups=4), last(r(*IMAGES)), r(8, 3, 3, 3), r(8)),
    "transposed_convolution": lambda: (F.conv_transpose2d, r(*IMAGES), r(12, 7, 3, 3), r(7)),
    "attention": lambda: (F.scaled_dot_product_attention, *(r(2, 3, 211, 16) for _ in "qkv")),
    "masked_attention": lambda: (
        lambda x, mask: F.scaled_dot_product_attention(x, x, x, mask, 0.1),
        r(2, 3, 101, 16),
        torch.rand(101, 101) < 0.9,
    ),
    "adamw": lambda: (updated(torch.optim.AdamW), r(*M)),
    "fused_adam": lambda: (updated(torch.optim.Adam, fused=True, amsgrad=True), r(*M)),
    "foreach_sgd": lambda: (updated(torch.optim.SGD, foreach=True, momentum=0.9), r(*M)),
}


def outcome(build, mode):
    torch.manual_seed(0)
    function, *operands = build()
    with mode():
        result = function(*operands)
        if result.requires_grad:
            result.backward(torch.linspace(-1, 1, result.numel()).view(result.shape).to(result))
    gradients = [x.grad for x in operands if x.grad is not None]
    return [result.detach(), *gradients, torch.get_rng_state()]


@pytest.mark.parametrize("mode", [torch.enable_grad, torch.inference_mode], ids=["train", "infer"])
@pytest.mark.parametrize("name", EXACT | CLOSE)
def test_an_operator_in_tiles_gives_what_it_does_whole(name, mode):
    build = (EXACT | CLOSE)[name]
    expected = outcome(build, mode)
    with room_for(60_000), membridge.protect() as protection:
        found = outcome(build, mode)
    assert protection.offloaded if name in ("no_rule", "indexed") else protection.tiled
    for x, y in zip(found, expected, strict=True):
        slack = 0 if name in EXACT or not y.is_floating_point() else 3e-5 * y.abs().max().item()
        torch.testing.assert_close(x, y, rtol=0, atol=slack, check_stride=True)


def test_operands_that_partly_overlap_still_raise_or_run_whole():
    x = torch.arange(100_003.0)
    with room_for(60_000), membridge.protect(), pytest.raises(RuntimeError, match="single memory"):
        x[1:].add_(x[:-1])
    assert torch.equal(x, torch.arange(100_003.0))


def test_a_wrong_label_is_still_an_error():
    with room_for(60_000), membridge.protect(), pytest.raises(IndexError, match="out of"):
        F.cross_entropy(torch.randn(*M), torch.full([211], 307))


WITH_NO_RULE = """
    import json, torch, membridge
    torch.manual_seed(0)
    x = torch.randn(2003, 4001)
    work = {
        "median": lambda: x.median(),
        "nonzero": lambda: (x > -2).nonzero(),
        "mask": lambda: x[x > -2],
        "count": lambda: (x > 0).sum(),
        "arange": lambda: torch.arange(x.numel()),
        "shuffle": lambda: torch.nn.functional.pixel_shuffle(x[3:].view(1, 4, 500, -1), 2),
        "allclose": lambda: torch.tensor(torch.allclose(x, x * 1)),
    }
    expected, report = {name: each() for name, each in work.items()}, {}
    torch.empty(3, device="meta").cumsum(0)  # The meta kernels are imported before the limit.
    for name, each in work.items():
        with membridge.limit(headroom="24MB"):
            try:
                each()
            except RuntimeError as error:
                report[name] = [membridge.is_oom(error)]
            with membridge.protect():
                found = each()
        report[name].append(torch.equal(found, expected[name]))
        del found
    print(json.dumps(report))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps host memory")
def test_a_kernel_with_no_rule_makes_its_own_tensors_in_the_slower_tier():
    report = run_code(WITH_NO_RULE, imports=IMPORTS["torch"])
    assert report == {key: [True, True] for key in report}
