import numpy as np

from tests.conformance import guard_jobs


class Job(guard_jobs.BaseJob):
    def build(self):
        self.first, self.second = guard_jobs.initial_weights(self.dtype)
        self.generator = np.random.default_rng(0)

    def tensors(self, batch):
        return batch

    def function(self, x, y):
        rows = len(x)
        self.rows_seen.append(rows)
        hidden = np.tanh(x @ self.first)
        self.generator.random()
        np.empty(self.bytes_wanted(rows, "forward"), np.uint8)
        logits = hidden @ self.second
        self.after_forward(rows)
        targets = (y[:, None] == np.arange(guard_jobs.CLASSES)).astype(self.dtype)
        error = (logits - targets) * targets.sum(1, keepdims=True)
        if self.loss == "contrastive":
            error = error - error.mean(0)
        count = {"sum": 1, "masked": targets.sum()}.get(self.loss, rows)
        np.empty(self.bytes_wanted(rows, "backward"), np.uint8)
        with np.errstate(all="ignore"):
            gradients = [
                x.T @ (error @ self.second.T * (1 - hidden**2)) / count,
                hidden.T @ error / count,
            ]
            loss = (error**2).sum() / count / 2
        self.after_backward(rows)
        return {"loss": loss, "logits": logits, "gradients": gradients}

    def apply(self, outputs):
        self.first -= guard_jobs.LEARNING_RATE * outputs["gradients"][0]
        self.second -= guard_jobs.LEARNING_RATE * outputs["gradients"][1]

    update_by_hand = apply

    def weights(self):
        return [self.first.copy(), self.second.copy()]

    def side_state(self):
        return [np.array(float(self.generator.bit_generator.state["state"]["state"]))]
