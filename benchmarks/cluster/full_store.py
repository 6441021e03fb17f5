"""Small writes to an object store whose disk is full: those it accepts must outlast a restart.

    python -m benchmarks.cluster.full_store EMPTY_FOLDER

It needs root. The store is new, since only then does a small write need a new block of its index.
"""

import os
from contextlib import suppress
from pathlib import Path

import s3fs
import typer

from benchmarks.cluster.common import require, use_bucket_of
from benchmarks.cluster.disk import filled, restart_storage, small_disk
from filwordnet.errors import FilWordNetError, Unavailable
from filwordnet.storage import Store
from localrun.cluster import running_cluster

_WRITES = 20


def main(work: Path) -> None:
    folder = work.absolute() / "cluster"
    with small_disk(folder), running_cluster(folder, only=["keys", "storage"]) as cluster:
        location = use_bucket_of(cluster)
        s3fs.S3FileSystem().mkdir(location.rpartition("/")[0])
        store, accepted, kept = Store(location), {}, 0
        store.replace("first", os.urandom(200))
        with filled(folder):
            for name in map(str, range(_WRITES)):
                with suppress(Unavailable):
                    store.replace(name, data := os.urandom(200))
                    accepted[name] = data
        restart_storage(cluster, store)
        for name, data in accepted.items():
            with suppress(FilWordNetError, Unavailable):
                kept += store.read(name) == data
        require(kept == len(accepted), f"{len(accepted)} of {_WRITES} were accepted, {kept} kept")


typer.run(main)
