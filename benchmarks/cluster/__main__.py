"""Starts the cluster on stand-in services, and checks what docs/cluster.md says of it.

    python -m benchmarks.cluster EMPTY_FOLDER

It needs what `make cluster` needs, Chromium and nginx. It stops at the first claim that fails.
"""

import json
import os
import re
from pathlib import Path

import typer

from benchmarks.cluster import pages
from benchmarks.cluster.common import NO_SCHEDULES, finish, require, settings_in, use_bucket_of
from benchmarks.cluster.proxy import start_proxy
from benchmarks.cluster.same_release import compare, on_cluster
from filwordnet.storage import Store
from localrun import LOOPBACK
from localrun.cluster import Cluster, running_cluster
from localrun.instance import free_port
from standins.launch import serve_all
from standins.mail import Mailbox, mailbox


def main(work: Path) -> None:
    work, https = work.absolute(), free_port(0)
    with serve_all(work / "config") as collectors, mailbox() as mail:
        os.environ.update(collectors | settings_in(work / "config", usages_per_shard=400))
        given = NO_SCHEDULES | {"PUBLIC_URL": f"https://{LOOPBACK}:{https}"}
        with running_cluster(work / "cluster", environment=given) as cluster:
            store = Store(use_bucket_of(cluster))
            with start_proxy(cluster, work / "proxy", https) as proxy:
                compare(cluster, store, work)
                _check_mail(cluster, mail)
                _check_ports(cluster)
                pages.visit(proxy, _add_colleagues(cluster), store)


def _add_colleagues(cluster: Cluster) -> dict[str, str]:
    roles = {pages.REVIEWER: "reviewer", pages.READER: "reader"}
    command = ["python", "-m", "cluster", "colleague"]
    said = "".join(on_cluster(cluster, *command, *login) for login in roles.items())
    return dict(re.findall(r"Login: +(\S+) / (\S+)", said))


def _check_mail(cluster: Cluster, mail: Mailbox) -> None:
    """With the Connection and the Variable in the database, as the UI stores them."""
    smtp = json.loads(mail.environment["AIRFLOW_CONN_SMTP_DEFAULT"])
    smtp |= {"connection_id": "smtp_default", "extra": json.dumps(smtp["extra"])}
    cluster.api.request("POST", "connections", smtp)
    recipients = {"key": "notify", "value": mail.environment["AIRFLOW_VAR_NOTIFY"]}
    cluster.api.request("POST", "variables", recipients)
    run_id = cluster.api.trigger("import_files", {"paths": [str(Path(__file__))]})
    require(finish(cluster, "import_files", run_id) == "failed", "a path is not read from disk")
    cluster.wait_until(lambda: mail.messages, "the mail", 120)
    [text] = mail.texts("import_files failed")
    require(run_id in text and __file__ not in text, "a mail names the failed run, not its error")


def _check_ports(cluster: Cluster) -> None:
    addresses = [host for host, _ in cluster.processes.addresses()]
    require(set(addresses) == {LOOPBACK}, f"all {len(addresses)} listening ports are on loopback")


if __name__ == "__main__":
    typer.run(main)
