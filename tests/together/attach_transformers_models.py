"""A tiny GPT-2 with masked labels, which runs out of memory from its second update."""

import torch
import transformers

from tests.together.attach_torch_models import squeeze

ROWS, LENGTH, WORDS = 7, 8, 31


def examples(count=6 * ROWS + 3):
    generator = torch.Generator().manual_seed(0)
    tokens = torch.randint(1, WORDS, (count, LENGTH), generator=generator)
    # Some rows have nothing to predict.
    kept = torch.arange(LENGTH) < torch.randint(1, LENGTH + 1, (count, 1), generator=generator)
    labels = tokens.masked_fill(~kept, -100)
    return [{"input_ids": x, "labels": y} for x, y in zip(tokens, labels, strict=True)]


def make_trainer(
    folder,
    room=None,
    where="forward",
    kind=transformers.Trainer,
    model_kind=transformers.GPT2LMHeadModel,
    data=None,
    dropout=0.0,
    extras=None,
    **settings,
):
    torch.manual_seed(0)
    sizes = {"vocab_size": WORDS, "n_positions": LENGTH, "n_embd": 8, "n_layer": 1, "n_head": 2}
    rates = dict.fromkeys(["resid_pdrop", "embd_pdrop", "attn_pdrop"], dropout)
    tokens = dict.fromkeys(["bos_token_id", "eos_token_id", "pad_token_id"], 0)
    model = model_kind(transformers.GPT2Config(**sizes, **rates, **tokens, use_cache=False))
    usual = {"optim": "sgd", "learning_rate": 0.3, "num_train_epochs": 1, "logging_steps": 1}
    quiet = {"save_strategy": "no", "report_to": "none", "disable_tqdm": True, "use_cpu": True}
    rows = {"per_device_train_batch_size": ROWS, "per_device_eval_batch_size": ROWS}
    arguments = transformers.TrainingArguments(folder, **{**usual, **quiet, **rows, **settings})
    data = data or examples()
    trainer = kind(model, arguments, train_dataset=data, eval_dataset=data, **extras or {})
    model.transformer.h[0].mlp.register_forward_hook(
        lambda module, inputs, x: squeeze(x, room if trainer.state.global_step else None, where)
    )
    return trainer


def history(trainer):
    names = ("step", "loss", "grad_norm", "learning_rate", "eval_loss", "eval_right", "train_loss")
    return [entry[name] for entry in trainer.state.log_history for name in names if name in entry]
