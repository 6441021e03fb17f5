"""A small file system under the cluster's object store, so that filling it touches nothing else."""

import errno
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filwordnet.errors import Unavailable
from filwordnet.storage import Store
from localrun.cluster import Cluster

_VOLUME = "volumes/storage"


@contextmanager
def small_disk(cluster_folder: Path) -> Iterator[None]:
    (disk := cluster_folder / _VOLUME).mkdir(parents=True)
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=512m", "drill", disk], check=True)
    try:
        yield
    finally:
        subprocess.run(["umount", "--lazy", disk], check=True)


@contextmanager
def filled(cluster_folder: Path) -> Iterator[None]:
    ballast = cluster_folder / _VOLUME / "ballast"
    if not ballast.parent.is_mount():
        raise RuntimeError(f"{ballast.parent} is not a disk of its own.")
    try:
        with ballast.open("wb", buffering=0) as file:
            try:
                while file.write(bytes(2**20)):
                    pass
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise
        yield
    finally:
        ballast.unlink()


def accepts_a_megabyte(store: Store) -> bool:
    with suppress(Unavailable):
        Store(f"{store.location}-probe").replace("probe", os.urandom(2**20))
        return True
    return False


def restart_storage(cluster: Cluster, store: Store) -> None:
    """What the store held only in memory is gone after this."""
    cluster.processes.kill("storage")
    cluster.wait_until(lambda: accepts_a_megabyte(store), "the object store", 300)
