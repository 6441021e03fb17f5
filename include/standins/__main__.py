"""Serves every stand-in until stopped. `FOLDER/env.sh` appears once they all listen."""

import shlex
import signal
import sys
from pathlib import Path

import typer

from standins.launch import serve_all


def main(folder: Path) -> None:
    script = folder / "env.sh"
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with serve_all(folder) as environment:
        draft = script.with_suffix(".tmp")
        draft.write_text("".join(f"export {k}={shlex.quote(v)}\n" for k, v in environment.items()))
        draft.replace(script)
        try:
            print(f"The stand-ins are listening. To use them: . {script}", file=sys.stderr)
            signal.pause()
        finally:
            script.unlink(missing_ok=True)


typer.run(main)
