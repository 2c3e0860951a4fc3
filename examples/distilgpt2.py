"""An ordinary script, which knows nothing of membridge: it fine-tunes distilgpt2, then generates.

The weights take 328 MB, and training several times that. The text is from Python's own manual.
"""

import tempfile
from pydoc_data.topics import topics

from transformers import AutoModelForCausalLM, AutoTokenizer, Trainer, TrainingArguments

tokenizer = AutoTokenizer.from_pretrained("distilbert/distilgpt2")
model = AutoModelForCausalLM.from_pretrained("distilbert/distilgpt2")

text = " ".join(topics["specialnames"].split())
rows = tokenizer(text, max_length=8 * 32, truncation=True, return_tensors="pt").input_ids
examples = [{"input_ids": row, "labels": row} for row in rows.view(8, 32)]

with tempfile.TemporaryDirectory() as folder:
    arguments = TrainingArguments(
        folder, per_device_train_batch_size=4, max_steps=2, report_to="none", use_cpu=True
    )
    loss = Trainer(model, arguments, train_dataset=examples).train().training_loss

prompt = tokenizer("A class can implement", return_tensors="pt")
reply = tokenizer.decode(model.eval().generate(**prompt, max_new_tokens=4)[0])
print(f"loss {loss:.6f}: {reply}")
