"""One import and one refresh under faults, judged against the same work done undisturbed."""

import subprocess
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import httpx

from benchmarks.cluster.common import differences, tables
from benchmarks.cluster.drill.faults import Faults
from benchmarks.cluster.drill.trials import Trial
from benchmarks.cluster.drill.witness import Witness
from filwordnet.corpus.importer import import_files
from filwordnet.errors import FilWordNetError
from filwordnet.readers import ReadOptions
from filwordnet.refresh import refresh
from filwordnet.review.log import DECISIONS
from filwordnet.storage import Store
from filwordnet.wordnet.release import Release, require_release
from localrun.api import run_path
from localrun.cluster import Cluster, command_environment

_RETRIES = 4


class Round:
    def __init__(
        self, cluster: Cluster, store: Store, traps: Path, trials: dict[str, Trial], seed: int
    ) -> None:
        self._cluster, self._store, self._traps, self._trials = cluster, store, traps, trials
        self._faults, self._witness = Faults(cluster, store, seed), Witness(cluster, store)
        self._struck: dict[int, str] = {}
        self._events: list[str] = []
        self._problems: list[str] = []

    def play(self, texts: Path) -> dict[str, Any]:
        """Gives the round's record. A trial whose stage did not run is not in it."""
        witness, before = self._witness, tables(require_release(self._store))
        with tempfile.TemporaryDirectory() as folder:
            _copy(self._store, twin := Store(folder), list(self._store.entries()))
            for stage, trial in self._trials.items():
                (self._traps / stage).write_text(str(trial.writes))
            name = self._on_cluster("python", "-m", "cluster", "upload", str(texts)).stdout.strip()
            with witness.watching():
                self._run("import_files", {"paths": [name]})
                self._run("refresh", {"training_minutes": 0})
                for trap in list(self._traps.iterdir()):
                    trap.unlink()
                self._wait_for_the_others()
                self._look_for_damage()
            built = Release.read(self._store, require_release(self._store).tables_id)
            _copy(self._store, twin, self._store.series(DECISIONS)[: built.review_position])
            import_files(twin, [texts], ReadOptions())
            refresh(twin)
            undisturbed = tables(require_release(twin))
        torn = [seen for seen in witness.readings if seen not in (before, undisturbed)]
        problems = {
            "differs from an undisturbed run": differences(witness.readings[-1], undisturbed),
            "a reader saw neither release": [seen["id"] for seen in torn],
            "acknowledged and lost": witness.lost(),
            "the witness met an error": witness.errors,
            "no decision was acknowledged": not witness.decisions,
        }
        return {
            "trials": self._struck,
            "events": self._events,
            "readings": len(witness.readings),
            "decisions": len(witness.decisions),
            "documents": len(witness.documents),
            "problems": self._problems + [f"{k}: {v}" for k, v in problems.items() if v],
        }

    def _run(self, dag_id: str, params: dict[str, object]) -> None:
        """Retry as the manual says: clear what failed, or start afresh where the log asks."""
        api = self._cluster.api
        run_id = api.trigger(dag_id, params)
        for _ in range(1 + _RETRIES):
            self._cluster.wait_until(partial(self._ended, dag_id, run_id), dag_id, 1800)
            tasks = api.tasks(dag_id, run_id)
            if api.run_state(dag_id, run_id) == "success":
                again = [task["task_id"] for task in tasks if task["try_number"] > 1]
                self._note(f"{dag_id} succeeded. Tasks that ran again: {again}")
                return
            errors = self._errors(dag_id, run_id, tasks)
            self._note(f"{dag_id} failed: {errors}")
            for name in [name for name in self._faults.truncated if name in errors]:
                self._store.replace(name, self._faults.truncated.pop(name))
                self._note(f"A task named {name}, which was then restored.")
            if "Refresh again" in errors:
                run_id = api.trigger(dag_id, params)
            else:
                failed = {"dry_run": False, "only_failed": True, "dag_run_id": run_id}
                api.request("POST", f"dags/{dag_id}/clearTaskInstances", failed)
        self._problems.append(f"{dag_id} failed {1 + _RETRIES} times")

    def _ended(self, dag_id: str, run_id: str) -> bool:
        if held := next(self._traps.glob("*.held"), None):
            trial = self._trials[held.name.partition(".")[0]]
            self._witness.write_now()
            self._struck[trial.number] = done = self._faults.strike(trial, held)
            print(f"Trial {trial.number}, {trial.fault} in {trial.stage}, {done}", flush=True)
            return False
        with suppress(FilWordNetError, httpx.HTTPError):  # Postgres may be down
            return self._cluster.api.run_state(dag_id, run_id) in ("success", "failed")
        return False

    def _errors(self, dag_id: str, run_id: str, tasks: list[Any]) -> str:
        errors = []
        for task in (task for task in tasks if task["state"] == "failed"):
            path = f"{run_path(dag_id, run_id)}/taskInstances/{task['task_id']}/logs"
            log = self._cluster.api.request(
                "GET", f"{path}/{task['try_number']}", map_index=task["map_index"]
            )
            raised = [line["error_detail"][0] for line in log["content"] if "error_detail" in line]
            errors.append(f"{task['task_id']}: {raised[0]['exc_value'] if raised else 'no log'}")
        return " ".join(errors)

    def _wait_for_the_others(self) -> None:
        def idle() -> bool:
            rivals = self._faults.rivals.values()
            return not self._cluster.api.active_runs() and all(r.poll() is not None for r in rivals)

        self._cluster.wait_until(idle, "the other refreshes", 1800)
        for log, rival in self._faults.rivals.items():
            last = log.read_text().splitlines()[-1]
            self._note(f"`filwordnet refresh` ended with status {rival.returncode}: {last}")

    def _look_for_damage(self) -> None:
        for name, whole in self._faults.truncated.items():
            if not self._store.exists(name) or self._store.read(name) == whole:
                self._note(f"No task needed {name}, and the damaged file is gone.")
                continue
            if name in self._on_cluster("filwordnet", "verify").stdout:
                self._note(f"No task needed {name}. `verify` named it, and it was restored.")
            else:
                self._problems.append(f"nothing named {name}")
            self._store.replace(name, whole)
        if (verified := self._on_cluster("filwordnet", "verify")).returncode:
            self._problems.append(f"`verify` says: {verified.stdout}")

    def _on_cluster(self, *command: str) -> subprocess.CompletedProcess[str]:
        environment = command_environment(self._cluster.folder)
        return subprocess.run(
            command, env=environment, stdout=subprocess.PIPE, text=True, check=False
        )

    def _note(self, event: str) -> None:
        self._events.append(event)
        print(event, flush=True)


def _copy(source: Store, target: Store, names: list[str]) -> None:
    for name in names:
        target.replace(name, source.read(name))
