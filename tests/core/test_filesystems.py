"""The page file on file systems that lie in memory, or do not set space aside."""

import os
import shutil
import subprocess
import sys
import tempfile
import types

import psutil
import pytest

from membridge._io import filesystems
from membridge._io.pagefile import PageFile, SpillError
from membridge._io.tiers import Tiers
from membridge._memory import host

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.fixture
def mounts(monkeypatch, tmp_path):
    """The folder for temporary files is in memory. Returns the list of mounts."""
    listed = [types.SimpleNamespace(mountpoint=str(tmp_path), fstype="tmpfs")]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: listed)
    monkeypatch.setattr(tempfile, "gettempdir", lambda: str(tmp_path))
    return listed


def test_a_default_folder_in_memory_is_avoided(mounts, tmp_path):
    assert filesystems.default_folder() != str(tmp_path)
    mounts.append(types.SimpleNamespace(mountpoint=str(tmp_path), fstype="ext4"))
    assert filesystems.default_folder() == str(tmp_path)


def test_a_folder_in_memory_does_not_fill_the_host(mounts, monkeypatch, tmp_path):
    monkeypatch.setattr(host, "available", lambda: 10**6)
    with pytest.raises(SpillError, match="in memory, and the host has none left"):
        Tiers(tmp_path).write(memoryview(b"x"))


def test_an_overlay_is_judged_by_what_lies_beneath_it(monkeypatch, tmp_path):
    if filesystems.is_in_memory(str(tmp_path)) or not filesystems.is_in_memory("/dev/shm"):
        pytest.skip("needs one folder on a disk and one in memory")
    overlay = types.SimpleNamespace(mountpoint="/", fstype="overlay")
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: [overlay])
    assert filesystems.is_in_memory("/dev/shm/a folder to come")
    assert not filesystems.is_in_memory(str(tmp_path))


def test_no_more_is_handed_out_than_is_free_on_a_disk_that_sets_nothing_aside(
    monkeypatch, tmp_path
):
    monkeypatch.setattr(os, "posix_fallocate", lambda file, at, size: os.ftruncate(file, at + size))
    monkeypatch.setattr(PageFile, "free_space", lambda self: 5 << 20)
    file = PageFile(str(tmp_path))
    file.take(3 << 20)
    with pytest.raises(SpillError, match="No space left"):
        file.take(3 << 20)
    assert file.take(1 << 20) == [(3 << 20, 1 << 20)]


REWRITES_ON_A_FULL_DISK = """
import contextlib, mmap, os, sys
from membridge._io.pagefile import PageFile

file, size = PageFile(sys.argv[1]), 16 << 20
file.take(size)
tensor = mmap.mmap(file.fileno(), size)
tensor[:] = b"a" * size
tensor.flush()
with open(sys.argv[1] + "/neighbour", "wb", 0) as neighbour, contextlib.suppress(OSError):
    while True:
        neighbour.write(bytes(1 << 18))
tensor[:] = b"b" * size
tensor.flush()
print(os.pread(file.fileno(), size, 0).count(b"b"))
"""


def test_a_mapped_tensor_can_be_written_after_a_neighbour_has_filled_btrfs(tmp_path):
    image, folder = tmp_path / "image", tmp_path / "disk"
    if os.getuid() or not shutil.which("mkfs.btrfs"):
        pytest.skip("needs root and btrfs-progs")
    folder.mkdir(), image.touch(), os.truncate(image, 128 << 20)
    subprocess.run(["mkfs.btrfs", image], check=True, capture_output=True)
    script = 'mount -o loop "$0" "$1" && echo mounted && "$2" -c "$3" "$1"'
    command = ["unshare", "--mount", "sh", "-c", script, image, folder, sys.executable]
    done = subprocess.run([*command, REWRITES_ON_A_FULL_DISK], capture_output=True, text=True)
    if not done.stdout:
        pytest.skip(f"cannot mount btrfs: {done.stderr}")
    assert done.stdout.split() == ["mounted", str(16 << 20)], done.stderr
