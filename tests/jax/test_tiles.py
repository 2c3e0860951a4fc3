"""Each axis rule, against the whole primitive: any tiles of it must give the same results."""

import functools
import math

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax

from membridge.backend import Reduction
from membridge_jax.reader import axes, equations, tiles
from membridge_jax.reader.keys import Keys
from membridge_jax.reader.opening import read

KEY = jax.random.key(3)
IMAGES = ("NHWC", "HWIO", "NHWC")


def gradient(function):
    return jax.grad(lambda x: (function(x) ** 2).sum())


def convolved(x, **options):
    kernel = x[:2, :2, : 1 if options else None]
    return lax.conv_general_dilated(x, kernel, (1, 2), "SAME", None, None, IMAGES, **options)


def pooled(x, start=-np.inf, how=lax.max):
    return lax.reduce_window(x, start, how, (1, 2, 1, 1), (1, 2, 1, 1), "SAME")


def indices(x, length=4):
    return jnp.argmax(x, -1) % length


def recurrent(x):
    def cell(state, pair):
        mask = jax.random.bernoulli(jax.random.fold_in(KEY, state[1]), 0.8, state[0].shape)
        new = jnp.tanh(state[0] @ x[0, 0] + pair) * mask
        return (new, state[1] + 1), new.max()

    (state, _), peaks = lax.scan(cell, (x[0, :, 0], 0), x[:3, :, 1], reverse=True)
    return state.sum() + peaks


def positive_definite(x):
    return x @ x.mT + jnp.eye(4)


# Each takes an array of shape (6, 6, 4, 4), so that a rule with two axes mixed up still runs.
CASES = {
    "elementwise": lambda x: jnp.where(x > x[:1], jnp.clip(x, 0, 1), x / (2 + x[..., :1] ** 2)) - 1,
    "types": lambda x: (
        x.view("uint8"),
        x.astype("bfloat16"),
        lax.bitcast_convert_type(x, "uint8"),
    ),
    "reshapes": lambda x: (x.reshape(36, 16), x.reshape(4, 9, 1, 2, 8), x[:, :1].squeeze(1)),
    "reordered": lambda x: (lax.reshape(x, (24, 24), (2, 0, 1, 3)), x.transpose(1, 2, 0, 3)),
    "broadcasts": lambda x: jnp.broadcast_to(x[:, None, :1], (6, 6, 6, 4, 4)),
    "iota": lambda x: lax.broadcasted_iota("float32", (6, 6), 1),
    "reductions": lambda x: (x.sum((0, 2)), x.max(1), x.min((1, 3)), x.prod(3), x.argmin(1)),
    "logic": lambda x: ((x > 2).any((0, 2)), (x > -2).all(1), jnp.bitwise_or.reduce(indices(x))),
    "products": lambda x: (jnp.einsum("abcd,baed->ceb", x, x), (x > 1) @ (x > 0)),
    "attention": gradient(lambda x: jax.nn.dot_product_attention(x, x, x, is_causal=True)),
    "convolution": gradient(convolved),
    "depthwise": gradient(functools.partial(convolved, feature_group_count=4)),
    "pooling": gradient(lambda x: pooled(x) + pooled(x, 0.0, lax.add) - pooled(x, np.inf, lax.min)),
    "pooling forward mode": lambda x: jax.jvp(pooled, (x,), (x + 1,)),
    "scans": lambda x: [f(x, axis=1) for f in (lax.cumsum, lax.cumprod, lax.cummax, lax.cummin)],
    "orders": lambda x: (jnp.argsort(x, 1), lax.top_k(x, 2), x[:, ::-1], lax.cumlogsumexp(x, 0)),
    "joins": lambda x: (jnp.concatenate([x, -x], 1), jnp.split(x, 2, 2), jnp.tile(x, (2, 1, 1))),
    "stacks": lambda x: jnp.stack(jnp.unstack(x, axis=1)[:2], 2),
    "slices": lambda x: (
        x[:, 1:, ::2],
        lax.pad(x, 1.0, [(0, 0, 0), (1, -1, 0), (0, 0, 1), (0, 0, 0)]),
    ),
    "windows": gradient(lambda x: lax.dynamic_slice(x, [indices(x).max()] * 4, (6, 2, 4, 3))),
    "embedding": gradient(lambda x: x[:, :, 0][indices(x[0], 6)]),
    "labels": gradient(lambda x: jnp.take_along_axis(x, indices(x)[..., None], -1)),
    "scatters": lambda x: [
        getattr(x[0, :, 0].at[indices(x[1, :, 0])], how)(x[2, :, 0])
        for how in ("add", "subtract", "multiply", "max", "min")
    ],
    "overwrites": lambda x: jax.vmap(lambda row, at: row.at[at].set(0.0))(x, indices(x[:, 0, 0])),
    "spectra": lambda x: jnp.fft.irfft(jnp.fft.fft2(x).real),
    "matrices": lambda x: lax.linalg.triangular_solve(jnp.linalg.cholesky(positive_definite(x)), x),
    "factors": lambda x: [
        f(x) for f in (lax.linalg.lu, jnp.linalg.qr, jnp.linalg.eigh, jnp.linalg.svd)
    ],
    "draws": lambda x: [jax.random.bits(KEY, (6, 6, 3), kind) for kind in ("uint8", "uint32")],
    "keys": lambda x: jax.vmap(
        lambda n: jax.random.bits(jax.random.split(jax.random.PRNGKey(n))[1], (6,))
    )(jnp.arange(6)),
    "other generators": lambda x: (
        ~jax.vmap(lambda key: jax.random.bits(key, (6,)))(
            jax.random.split(jax.random.key(0, impl="rbg"), 6)
        )
    ),
    "loops": gradient(recurrent),
}
X = np.random.default_rng(0).normal(size=(6, 6, 4, 4)).astype("float32")


def plain(array):
    is_key = jax.dtypes.issubdtype(jax.typeof(array).dtype, jax.dtypes.prng_key)
    return jax.random.key_data(array) if is_key else array


def in_tiles(rule, apply, operands, wholes, choice):
    """The results from tiles. Successive choices give even and uneven tiles, in one lane or two."""
    cut = zip([*operands, *wholes], [*rule.inputs, *rule.outputs], strict=True)
    length = math.gcd(rule.parts, *(x.shape[axis] for x, axis in cut if isinstance(axis, int))) or 2
    lanes = 2 if length > 2 and length % 2 == choice % 2 == 0 else 1
    size = max(length // lanes // 2, 1) + (choice % 3 == 0 and length // lanes > 2)
    totals = [
        None if isinstance(f, Reduction) else x[::-1]
        for x, f in zip(wholes, rule.outputs, strict=True)
    ]
    for start in range(0, length // lanes, size):
        tile = tiles.Tile(length, lanes, start, min(size, length // lanes - start), start == 0)
        parts = [
            x if form is None else tile.cut(x, form) if isinstance(form, int) else tile.term(x)
            for x, form in zip(operands, rule.inputs, strict=True)
        ]
        for at, (form, part) in enumerate(zip(rule.outputs, apply(tile, parts), strict=True)):
            if isinstance(form, int):
                totals[at] = tile.paste(totals[at], part, form)
            elif start and form is not Reduction.SAME:
                combine = {"SUM": jnp.add, "MAX": jnp.maximum, "MIN": jnp.minimum}[form.name]
                totals[at] = combine(totals[at], part)
            else:
                totals[at] = part
    return totals


@pytest.mark.parametrize("name", CASES)
def test_tiles_of_an_operator_give_what_it_gives_whole(name):
    graph, rules, labels = read(jax.make_jaxpr(CASES[name])(X)), tiles.Rules(Keys()), []

    def pairs(x):
        known, found, seen = {graph.inputs[0]: x, **graph.constants}, [], set()
        for op in graph.operations:
            operands = [known.get(value, value.literal) for value in op.reads]
            known.update(zip(op.makes, wholes := op.apply(*operands), strict=True))
            for rule, apply in rules.of(op).items():
                if (label := (op.equation and op.equation.primitive.name, rule)) not in seen:
                    seen.add(label)
                    got = in_tiles(rule, apply, operands, wholes, len(seen))
                    found += zip(map(plain, got), map(plain, wholes), strict=True)
                    labels.extend((*label, x.dtype) for x in got)
        return found

    quick = {"xla_backend_optimization_level": 0}
    results = jax.jit(pairs).lower(X).compile(quick)(X)
    for label, (got, expected) in zip(labels, results, strict=True):
        assert (got.shape, got.dtype) == (expected.shape, expected.dtype), label
        got, expected = np.asarray(got, "complex128"), np.asarray(expected, "complex128")
        scale = np.abs(expected).max() * jnp.issubdtype(label[2], jnp.inexact)
        np.testing.assert_allclose(got, expected, 0, 1e-5 * scale, err_msg=str(label))
    assert labels


def test_every_primitive_that_has_a_rule_of_its_own_is_among_the_cases():
    jaxprs = [jax.make_jaxpr(case)(X) for case in CASES.values()]
    tried = {e.primitive.name for j in jaxprs for outer in j.eqns for e in equations.nested(outer)}
    known = {name for name in axes._FINDERS if name not in axes._ELEMENTWISE.split()}
    assert known - tried <= {"stack", "unstack", "tile"}  # Older releases lack these.


def test_a_loop_is_tiled_by_rows_with_its_gradients_added_up():
    def loss(weights, x):
        return lax.scan(lambda h, w: (jnp.tanh(h @ w), None), x, weights)[0].sum()

    equations = jax.make_jaxpr(jax.grad(loss))(X[0], X[1, 0, :3]).eqns
    *_, backward = (e for e in equations if e.primitive.name == "scan")
    assert any(Reduction.SUM in rule.outputs for rule in tiles.Rules(Keys()).of_equation(backward))


@pytest.mark.parametrize("precision", [None, ("highest", "default")])
@pytest.mark.parametrize(("order", "left"), [((0, 2, 3, 1), 0), ((0, 3, 2, 1), 1)])
def test_a_product_is_made_transposed_where_swapping_its_operands_does_that(precision, order, left):
    def transposed(x):
        numbers = ((2,), (3,)), ((1,), (0,))
        return lax.dot_general(x[..., 0], x, numbers, precision).transpose(order)

    graph = read(jax.make_jaxpr(transposed)(X))
    known = {graph.inputs[0]: X}
    for op in graph.operations:
        known.update(zip(op.makes, op.apply(*map(known.get, op.reads)), strict=True))
    np.testing.assert_allclose(known[graph.outputs[0]], transposed(X), atol=1e-5)
    names = [op.equation.primitive.name for op in graph.operations]
    assert (names.count("dot_general"), names.count("transpose")) == (1, left)


@pytest.mark.skipif(jax.default_backend() != "cpu", reason="only a CPU's kernel needs that order")
def test_convolutions_in_tiles_have_their_features_last():
    def kinds(jaxpr):
        return {e.params["dimension_numbers"] for e in jaxpr.eqns if "lhs_dilation" in e.params}

    whole, rules = jax.make_jaxpr(CASES["convolution"])(X), tiles.Rules(Keys())
    found = set()
    for equation in (e for e in whole.eqns if e.primitive.name == equations.CONVOLUTION):
        operands = [jnp.zeros(x.aval.shape) for x in equation.invars]
        for apply in rules.of_equation(equation).values():
            tile = tiles.Tile(1, 1, 0, 1, True)
            found |= kinds(jax.make_jaxpr(functools.partial(apply, tile))(operands))
    assert len(kinds(whole)) == 3
    assert found == {lax.conv_dimension_numbers(X.shape, X.shape, IMAGES)}
