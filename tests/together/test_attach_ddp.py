import os
import socket
from unittest import mock

import membridge
from tests.scripts import LOOPBACK, ROOT, run_python
from tests.together.attach_lightning_models import Classifier, loader, make_trainer
from tests.together.attach_torch_models import assert_same_weights
from tests.together.servers import ON_TORCH


def test_lightning_and_transformers_on_two_ranks_recover_skip_and_raise_together(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    run_python(
        *("-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1"),
        *(f"--master-port={port}", "--start-method=fork", "--run-path"),
        *(ROOT / "tests/together/attach_ranks.py", tmp_path),
        timeout=280,
        **ON_TORCH,
    )


def test_the_processes_of_ddp_spawn_are_guarded(tmp_path):
    make_trainer().fit(plain := Classifier(), loader())
    # Both ranks see every batch, so their mean is the gradient of one process.
    settings = {"strategy": "ddp_spawn", "devices": 2, "use_distributed_sampler": False}
    with mock.patch.dict(os.environ, MASTER_ADDR="127.0.0.1", **LOOPBACK):
        trainer = make_trainer(default_root_dir=tmp_path, **settings)
        membridge.attach(trainer)
        trainer.fit(model := Classifier(5, "backward"), loader())

    assert_same_weights(model, plain)
    assert trainer.callback_metrics["membridge_split"] == 4
