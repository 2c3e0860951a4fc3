import keras
import tensorflow as tf

from tests.conformance import guard_jobs


def allocate(size):
    tf.zeros([size], tf.uint8) if size else None


def fail_in_backward(x, size):
    @tf.custom_gradient
    def identity(x):
        return x, lambda gradient: (allocate(size), gradient)[1]

    return identity(x)


class Job(guard_jobs.BaseJob):
    def build(self):
        dtype, layers = self.dtype, keras.layers
        first, second = (
            layers.Dense(w.shape[1], kernel_initializer=keras.initializers.Constant(0), dtype=dtype)
            for w in guard_jobs.initial_weights(dtype)
        )
        norm = [layers.BatchNormalization(dtype=dtype)] if self.norm else []
        rest = [
            layers.Activation("tanh", dtype=dtype),
            layers.Dropout(self.dropout, seed=1, dtype=dtype),
        ]
        self.body = keras.Sequential(
            [keras.Input([guard_jobs.FEATURES], dtype=dtype), first, *norm, *rest]
        )
        self.head = second
        second.build([None, guard_jobs.HIDDEN])
        for layer, w in zip((first, second), guard_jobs.initial_weights(dtype), strict=True):
            layer.kernel.assign(w)
        self.trained = self.body.trainable_variables + second.trainable_variables
        self.accuracy = keras.metrics.SparseCategoricalAccuracy()
        self.generator = tf.random.Generator.from_seed(0)
        self.optimizer = keras.optimizers.SGD(guard_jobs.LEARNING_RATE, momentum=0.9)

    def tensors(self, batch):
        return tuple(map(tf.constant, batch))

    def function(self, x, y):
        rows = len(x)
        self.rows_seen.append(rows)
        self.generator.normal([1])
        with tf.GradientTape() as tape:
            hidden = self.body(x, training=True)
            hidden = fail_in_backward(hidden, self.bytes_wanted(rows, "backward"))
            logits = self.head(hidden)
            self.accuracy.update_state(y, logits)
            allocate(self.bytes_wanted(rows, "forward"))
            targets = tf.one_hot(y, guard_jobs.CLASSES, dtype=logits.dtype)
            losses = -tf.reduce_sum(targets * tf.nn.log_softmax(logits), 1)
            loss = {
                "mean": lambda: tf.reduce_mean(losses),
                "sum": lambda: tf.reduce_sum(losses),
                "masked": lambda: tf.reduce_sum(losses) / tf.reduce_sum(targets),
                "contrastive": lambda: tf.reduce_mean(
                    tf.reduce_logsumexp(logits @ tf.transpose(logits), 1)
                ),
            }[self.loss]()
        self.after_forward(rows)
        gradients = tape.gradient(loss, self.trained)
        self.after_backward(rows)
        return {"loss": loss, "logits": logits, "gradients": gradients}

    def apply(self, outputs):
        self.optimizer.apply_gradients(zip(outputs["gradients"], self.trained, strict=True))

    def update_by_hand(self, outputs):
        for variable, gradient in zip(self.trained, outputs["gradients"], strict=True):
            variable.assign_sub(guard_jobs.LEARNING_RATE * gradient)

    def weights(self):
        return [variable.numpy() for variable in self.trained]

    def side_state(self):
        variables = [*self.body.non_trainable_variables, *self.accuracy.variables]
        return [variable.numpy() for variable in [*variables, self.generator.state]]
