"""Starts, watches and stops Airflow's processes."""

import ctypes
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from filwordnet.errors import FilWordNetError

_GRACE_SECONDS = 6
_PR_SET_PDEATHSIG = 1


def _end_with_parent() -> None:
    """Have Linux stop this process even if we are killed outright."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)


class Processes:
    def __init__(self, environment: dict[str, str], logs: Path) -> None:
        self._environment = environment
        self._logs = logs
        self._running: dict[str, subprocess.Popen[bytes]] = {}
        # Remembered while they have a parent: workers outlive a scheduler that is killed.
        self._family: set[psutil.Process] = set()

    def start(self, command: str, *arguments: str) -> None:
        """Start `airflow COMMAND`, in its own session, so that Ctrl-C reaches only us."""
        with self._log(command).open("wb") as log:
            self._running[command] = subprocess.Popen(
                [sys.executable, "-m", "airflow", command, *arguments],
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                preexec_fn=_end_with_parent if sys.platform == "linux" else None,
            )

    def run(self, command: str, *arguments: str) -> None:
        self.start(command, *arguments)
        if self._running[command].wait():
            self.check()
        del self._running[command]

    def check(self) -> None:
        """Raise if a process has ended."""
        self._note_family()
        for command, process in self._running.items():
            if process.poll() is not None:
                log = self._log(command)
                tail = "\n".join(log.read_text(errors="replace").splitlines()[-15:])
                raise FilWordNetError(
                    f"`airflow {command}` ended with status {process.returncode}. "
                    f"The end of {log}:\n{tail}"
                )

    def stop(self) -> None:
        """Ask the parents to stop, then kill what is left. An interrupted task resumes later."""
        self._note_family()
        deadline = time.monotonic() + _GRACE_SECONDS
        try:
            for process in self._running.values():
                process.terminate()
            for process in self._running.values():
                with suppress(subprocess.TimeoutExpired):
                    process.wait(deadline - time.monotonic())
        finally:  # also on a second Ctrl-C
            for member in self.members():
                with suppress(psutil.NoSuchProcess):
                    member.kill()

    def members(self) -> set[psutil.Process]:
        """Every live process that was started here, or by one of them."""
        self._note_family()
        return self._family

    def _note_family(self) -> None:
        self._family = {member for member in self._family if member.is_running()}
        for process in self._running.values():
            if process.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    parent = psutil.Process(process.pid)
                    self._family.update([parent, *parent.children(recursive=True)])

    def _log(self, command: str) -> Path:
        return self._logs / f"{command}.log"
