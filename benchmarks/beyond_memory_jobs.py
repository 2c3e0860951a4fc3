"""The PyTorch jobs of `beyond_memory.py`, each with what an expert would do by hand.

A job is a function of `way` and `small`. It builds its model, and returns a function that takes the
steps, calling `tick()` after each, and the tensors that it trains. With `small`, it is a miniature
that only loads the same code.
"""

import tempfile

import torch
import torch.nn.functional as F
import transformers
from torch import nn
from torch.utils.checkpoint import checkpoint

PLAIN = "plain"
CHECKPOINTING, ACCUMULATION = "gradient checkpointing", "accumulation"
CHUNKED, FUSED, DISK = "chunked loss", "step in backward", "accelerate's disk offload"
_ROWS, _TOKENS, _CHUNK = 4, 256, 64


def _language_model(name, small, **options):
    kind = transformers.AutoModelForCausalLM
    # Accumulation would draw other dropout masks, and so be no exact peer.
    options |= dict.fromkeys(("attn_pdrop", "embd_pdrop", "resid_pdrop"), 0.0)
    if not small:
        return kind.from_pretrained(name, **options)
    sizes = {"n_layer": 1, "n_embd": 48, "vocab_size": 50257}
    return kind.from_config(transformers.AutoConfig.from_pretrained(name, **sizes))


def _text(rows, tokens):
    return torch.randint(50_000, (rows, tokens), generator=torch.Generator().manual_seed(0))


class _ChunkedLossTrainer(transformers.Trainer):
    def compute_loss(self, model, inputs, num_items_in_batch=None, **_):
        tokens = inputs["input_ids"]
        hidden = model.transformer(tokens, use_cache=False)[0][:, :-1].flatten(0, 1)

        def loss(rows, labels):
            return F.cross_entropy(model.lm_head(rows), labels, reduction="sum")

        chunks = zip(hidden.split(_CHUNK), tokens[:, 1:].flatten().split(_CHUNK), strict=True)
        return sum(checkpoint(loss, *x, use_reentrant=False) for x in chunks) / num_items_in_batch


def fine_tune(way, small):
    """distilgpt2 under the Trainer with AdamW, 1,024 tokens a step, and a checkpoint at the end."""
    model = _language_model("distilbert/distilgpt2", small)
    rows = 1 if ACCUMULATION in way else _ROWS

    def train(steps, tick):
        class Ticking(transformers.TrainerCallback):
            def on_step_end(self, *_, **__):
                tick()

        examples = [
            {"input_ids": x, "labels": x} for x in _text(_ROWS * steps, 8 if small else _TOKENS)
        ]
        with tempfile.TemporaryDirectory() as folder:
            arguments = transformers.TrainingArguments(
                folder,
                per_device_train_batch_size=rows,
                gradient_accumulation_steps=_ROWS // rows,
                gradient_checkpointing=CHECKPOINTING in way,
                max_steps=steps,
                save_steps=steps,
                report_to="none",
                disable_tqdm=True,
                use_cpu=True,
            )
            kind = _ChunkedLossTrainer if CHUNKED in way else transformers.Trainer
            kind(model, arguments, train_dataset=examples, callbacks=[Ticking()]).train()

    return train, [*model.parameters()]


def _loop(parameters, loss_of, way, **options):
    """SGD, whose step may go into the backward pass, so that no gradient is kept."""
    parameters = [x for x in parameters if x.requires_grad]
    optimizer = torch.optim.SGD(parameters, 1e-3, **options)
    if FUSED in way:
        own = {x: torch.optim.SGD([x], 1e-3, **options) for x in parameters}
        for x in parameters:
            x.register_post_accumulate_grad_hook(lambda x: (own[x].step(), own[x].zero_grad())[0])

    def train(steps, tick):
        for _ in range(steps):
            loss_of().backward()
            optimizer.step()
            optimizer.zero_grad()
            tick()

    return train, parameters


def lora(way, small):
    """LoRA on GPT-2, whose weights take 498 MB, with 512 tokens a step."""
    import peft

    model = _language_model("openai-community/gpt2", small)
    if CHECKPOINTING in way:
        model.gradient_checkpointing_enable({"use_reentrant": False})
    config = peft.LoraConfig(target_modules=["c_attn"], fan_in_fan_out=True)
    model, x = peft.get_peft_model(model, config).train(), _text(2, 8 if small else _TOKENS)
    return _loop(model.parameters(), lambda: model(x, labels=x, use_cache=False).loss, way)


def dense(way, small):
    """One layer of 268 MB on 512 rows, with momentum."""
    layer = nn.Linear(*[64 if small else 8192] * 2)
    x = torch.randn(512, layer.in_features)
    return _loop(layer.parameters(), lambda: layer(x).square().mean(), way, momentum=0.9)


def blocks(way, small):
    """Twelve transformer blocks, with 38 MB of weights and about 600 MB of activations."""
    layers = [nn.TransformerEncoderLayer(256, 4, 1024, 0.0, batch_first=True) for _ in range(12)]
    x = torch.randn(1 if small else 29, 127, 256)

    def loss_of():
        h = x
        for index, layer in enumerate(layers):
            is_recomputed = CHECKPOINTING in way and index < 4
            h = checkpoint(layer, h, use_reentrant=False) if is_recomputed else layer(h)
        return h[:, 0, 0].square().mean()

    return _loop(nn.ModuleList(layers).parameters(), loss_of, way)


def generation(way, small):
    """GPT-2 continues a prompt by eight tokens."""
    folder = tempfile.TemporaryDirectory()
    offload = {"device_map": "auto", "max_memory": {"cpu": "200MB"}, "offload_folder": folder.name}
    model = _language_model("openai-community/gpt2", small, **(offload if DISK in way else {}))
    reply = torch.zeros(1, 32 + 8)

    def generate(steps, tick):
        for _ in range(steps):
            lengths = {"min_new_tokens": 8, "max_new_tokens": 8}
            reply.copy_(model.generate(_text(1, 32), do_sample=False, pad_token_id=0, **lengths))
            tick()
        folder.cleanup()

    return generate, [reply]


def small_operators(way, small):
    """An LSTM cell of width 48 on 150 frames, twenty times."""
    cell, frames = nn.LSTMCell(48, 48), torch.randn(150, 16, 48)

    def loss_of():
        state = None
        for frame in frames:
            state = cell(frame, state)
        return state[0].sum()

    train, parameters = _loop(cell.parameters(), loss_of, way)
    return (lambda steps, tick: [(train(20, int), tick()) for _ in range(steps)]), parameters


ALL_BY_HAND = ", ".join((CHECKPOINTING, ACCUMULATION, CHUNKED))
JOBS = {
    fine_tune: ((180,), (CHECKPOINTING, ACCUMULATION, ALL_BY_HAND)),
    lora: ((124,), (CHECKPOINTING,)),
    dense: ((134,), (FUSED,)),
    blocks: ((110,), (CHECKPOINTING,)),
    generation: ((124,), (DISK,)),
    small_operators: ((None,), ()),
}
"""For each job: the megabytes that membridge is given, where None is ample, and the peers."""
