"""What must exist before Airflow's services start. It runs at every start."""

import json
import os
from pathlib import Path

import s3fs
from airflow.models.pool import Pool
from airflow.providers.fab.auth_manager.models.db import FABDBManager
from airflow.utils.db import upgradedb
from airflow.utils.session import create_session

from cluster.keys import ADMIN_PASSWORD
from cluster.users import create_roles_and_admin


def set_up(keys: Path, pools: Path) -> None:
    s3 = s3fs.S3FileSystem()
    if not s3.exists(bucket := s3.split_path(os.environ["FILWORDNET_HOME"])[0]):
        s3.mkdir(bucket)
    upgradedb()
    with create_session() as session:
        FABDBManager(session).initdb()
    create_roles_and_admin((keys / ADMIN_PASSWORD).read_text().strip())
    for name, pool in json.loads(pools.read_text()).items():
        if name == "encoder":
            pool["slots"] = _encoding_workers()
        Pool.create_or_update_pool(name, **pool)


def _encoding_workers() -> int:
    return int(os.environ["FILWORDNET_GPU_WORKERS"]) or int(os.environ["FILWORDNET_WORKERS"])
