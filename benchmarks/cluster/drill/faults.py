"""The faults. Each strikes while its task is held, and lets the task go on into it."""

import random
import subprocess
import time
from pathlib import Path

from benchmarks.cluster.disk import accepts_a_megabyte, filled, restart_storage
from benchmarks.cluster.drill.trials import Trial
from filwordnet.storage import Store
from localrun.cluster import Cluster, command_environment


class Faults:
    """Those of one round."""

    def __init__(self, cluster: Cluster, store: Store, seed: int) -> None:
        self._cluster, self._store, self._seed = cluster, store, seed
        self._earlier = set(store.entries())
        self.truncated: dict[str, bytes] = {}  # each file as it was
        self.rivals: dict[Path, subprocess.Popen[bytes]] = {}  # by their log

    def strike(self, trial: Trial, held: Path) -> str:
        """Gives what it did."""
        _, worker, writes, _ = held.name.split(".")
        others = {
            "fill the disk": self._fill_disk,
            "truncate a file": self._truncate,
            "trigger a second run": self._trigger,
            "refresh from a shell": self._start_rival,
        }
        if trial.fault in others:
            done = others[trial.fault](trial, held)
        else:
            service = trial.fault.removeprefix("kill ").replace("worker", worker)
            self._cluster.processes.kill(service)
            held.unlink()
            time.sleep(trial.outage)  # the next look at the processes restarts it
            done = f"{service} was down for {trial.outage} s"
        held.unlink(missing_ok=True)
        return f"after {writes} writes on {worker}: {done}"

    def _fill_disk(self, trial: Trial, held: Path) -> str:
        with filled(self._cluster.folder):
            held.unlink()
            time.sleep(trial.outage)
            if accepts_a_megabyte(self._store):
                raise RuntimeError("The full disk took a megabyte.")
        restart_storage(self._cluster, self._store)
        return "the store refused a write, and was given room and restarted"

    def _truncate(self, trial: Trial, held: Path) -> str:
        rng = random.Random(f"{self._seed} {trial.number}")
        written = self._store.entries().keys() - self._earlier - self.truncated.keys()
        name = rng.choice(sorted(name for name in written if name.endswith(".parquet")))
        self.truncated[name] = whole = self._store.read(name)
        self._store.replace(name, whole[: (size := rng.randrange(len(whole)))])
        return f"cut {name} to {size} of {len(whole)} bytes"

    def _trigger(self, trial: Trial, held: Path) -> str:
        return f"triggered {self._cluster.api.trigger('refresh', {'training_minutes': 0})}"

    def _start_rival(self, trial: Trial, held: Path) -> str:
        log = self._cluster.folder / f"logs/rival-{trial.number}.log"
        environment = command_environment(self._cluster.folder)
        with log.open("wb") as output:
            self.rivals[log] = rival = subprocess.Popen(
                ["filwordnet", "refresh"], env=environment, stdout=output, stderr=output
            )
        self._cluster.wait_until(
            lambda: log.stat().st_size or rival.poll() is not None, "the rival to begin", 300
        )
        return "started `filwordnet refresh`"
