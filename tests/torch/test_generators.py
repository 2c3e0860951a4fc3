"""Choosing and rewinding a GPU's generator, against stand-ins that follow CUDA's source."""

import torch

from membridge_torch import generators


class CudaGenerator:
    device = torch.device("cuda:0")

    def __init__(self, shared):
        self.shared, self.reseeds_recurrent_dropout = shared, False

    def graphsafe_get_state(self):
        return CudaGenerator(self.shared)

    def get_state(self):
        return list(self.shared)

    def set_state(self, state):
        self.shared[:], self.reseeds_recurrent_dropout = state, True


def test_a_rewind_does_not_reseed_the_dropout_of_recurrent_layers():
    generator = CudaGenerator([7, 0])
    rewind = generators.save(generator)
    generator.shared[1] += 4
    rewind()
    assert (generator.get_state(), generator.reseeds_recurrent_dropout) == ([7, 0], False)


def test_the_first_card_is_not_taken_for_the_current_one(monkeypatch):
    monkeypatch.setattr(torch.cuda, "default_generators", ("first", "second"))
    monkeypatch.setattr(torch.cuda, "current_device", lambda: 1)
    found = [generators.default_of(torch.device(name)) for name in ("cuda:0", "cuda", "meta")]
    assert found == ["first", "second", None]
