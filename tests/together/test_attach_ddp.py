import os
import socket

from tests.scripts import run_python


def test_lightning_and_transformers_on_two_ranks_recover_skip_and_raise_together(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    run_python(
        *("-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1"),
        *(f"--master-port={port}", "-m", "tests.together.attach_ranks", tmp_path),
        env={**os.environ, "GLOO_SOCKET_IFNAME": socket.if_indextoname(1)},
        timeout=280,
    )
