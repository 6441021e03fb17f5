"""Starts, watches and stops Airflow's processes, and those of its services."""

import ctypes
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from filwordnet.errors import FilWordNetError

_GRACE_SECONDS = 6
_PR_SET_PDEATHSIG = 1


def _end_with_parent() -> None:
    """Have Linux stop this process even if we are killed outright."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)


class Processes:
    def __init__(self, logs: Path) -> None:
        self.logs = logs
        self._running: dict[str, subprocess.Popen[bytes]] = {}
        self._launchers: dict[str, Callable[..., subprocess.Popen[Any]]] = {}
        # Remembered while they have a parent: workers outlive a scheduler that is killed.
        self._families: dict[str, set[psutil.Process]] = {}
        self._restarting = False

    def start(
        self,
        name: str,
        command: Sequence[str],
        environment: Mapping[str, str],
        folder: Path | None = None,
        user: str | None = None,
    ) -> None:
        """Start a command in its own session, so that Ctrl-C reaches only us."""
        self._launchers[name] = partial(
            subprocess.Popen,
            command,
            env=environment,
            cwd=folder,
            user=user,
            group=user,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            preexec_fn=_end_with_parent if sys.platform == "linux" else None,
        )
        self._log(name).write_bytes(b"")
        self._launch(name)

    def run(self, name: str, *how: Any) -> None:
        """As `start`, and wait for it to succeed."""
        self.start(name, *how)
        if self._running[name].wait():
            self.check()
        del self._running[name]

    def restart_those_that_end(self) -> None:
        """From now on, as Docker would."""
        self._restarting = True

    def check(self) -> None:
        """Raise if a process has ended, or else restart it."""
        self._note_families()
        for name, process in self._running.items():
            if process.poll() is None:
                continue
            ended, log = f"`{name}` ended with status {process.returncode}.", self._log(name)
            if not self._restarting:
                tail = "\n".join(log.read_text(errors="replace").splitlines()[-15:])
                raise FilWordNetError(f"{ended} The end of {log}:\n{tail}")
            print(f"{ended} Restarting it. See {log}.", file=sys.stderr)
            self.kill(name)
            self._launch(name)

    def wait_until(self, done: Callable[[], object], what: str, seconds: float) -> None:
        """Ask every second, and look after the processes meanwhile."""
        deadline = time.monotonic() + seconds
        while True:
            self.check()
            if done():
                return
            if time.monotonic() > deadline:
                raise FilWordNetError(f"Gave up waiting for {what}. See {self.logs}.")
            time.sleep(1)

    def kill(self, name: str) -> None:
        """With all that it started, and without warning."""
        self._note_families()
        for member in self._families.get(name, ()):
            with suppress(psutil.NoSuchProcess):
                member.kill()

    def stop(self) -> None:
        """Ask the parents to stop, then kill what is left. An interrupted task resumes later."""
        self._note_families()
        deadline = time.monotonic() + _GRACE_SECONDS
        try:
            for process in self._running.values():
                process.terminate()
            for process in self._running.values():
                with suppress(subprocess.TimeoutExpired):
                    process.wait(deadline - time.monotonic())
        finally:  # also on a second Ctrl-C
            for name in list(self._families):
                self.kill(name)

    def members(self) -> set[psutil.Process]:
        """Every live process that was started here, or by one of them."""
        self._note_families()
        return set().union(*self._families.values())

    def addresses(self) -> set[tuple[str, int]]:
        """Where they listen. Once it has run a task, a worker hides from all users but root."""
        found = set()
        for process in self.members():
            with suppress(psutil.NoSuchProcess, psutil.AccessDenied):
                connections = process.net_connections()
                found |= {(*c.laddr,) for c in connections if c.status == psutil.CONN_LISTEN}
        return found

    def _launch(self, name: str) -> None:
        with self._log(name).open("ab") as log:
            self._running[name] = self._launchers[name](stdout=log)

    def _note_families(self) -> None:
        for name, process in self._running.items():
            family = {member for member in self._families.get(name, ()) if member.is_running()}
            if process.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    parent = psutil.Process(process.pid)
                    family.update([parent, *parent.children(recursive=True)])
            self._families[name] = family

    def _log(self, name: str) -> Path:
        return self.logs / f"{name}.log"
