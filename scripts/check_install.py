"""Installs the library from a wheel and from a git URL, and uses each outside the checkout.

    python -m scripts.check_install

Both come from the last commit, go into new environments without Airflow, and take the versions of
requirements.txt. Each then imports part of the sample, refreshes, shows a word and serves its page.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from shutil import copy

import httpx
from uv import find_uv_bin

_PROJECT = Path(__file__).resolve().parents[1]
_WORD = "puno"
_WITHOUT_AIRFLOW = """
import filwordnet, importlib.util, sys
assert filwordnet.__file__.startswith(sys.prefix), filwordnet.__file__
assert not importlib.util.find_spec("airflow")
"""


def run(folder: Path, *command: str | Path) -> str:
    print("$", *command, flush=True)
    return subprocess.check_output(command, cwd=folder, text=True)


def check(requirement: str, checkout: Path, folder: Path) -> None:
    folder.mkdir()
    uv, python, program = find_uv_bin(), folder / "env/bin/python", folder / "env/bin/filwordnet"
    run(folder, uv, "venv", "--quiet", "--python", sys.executable, "env")
    pins = checkout / "requirements.txt"
    run(folder, uv, "pip", "install", "--quiet", "--python", python, "-c", pins, requirement)
    run(folder, python, "-c", _WITHOUT_AIRFLOW)
    (folder / "words.txt").write_text(f"{_WORD}\nbahay\n")
    english = copy(checkout / "tests/english-wordnet.xml", folder)
    os.environ["FILWORDNET_ENGLISH_WORDNET"] = str(english)
    texts = [copy(file, folder) for file in checkout.glob("include/sample/first/*.jsonl")]
    run(folder, program, "import", *texts)
    run(folder, program, "refresh", "--words", "words.txt")
    assert f"1. {_WORD}" in run(folder, program, "show", _WORD)
    check_pages(program, folder)


def check_pages(program: Path, folder: Path) -> None:
    command = [str(program), "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().strip()
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                assert _WORD in client.get(f"/word/{_WORD}").raise_for_status().text
                for path in ("static/style.css", "corpus", "changes", f"word/{_WORD}/usages"):
                    client.get(path).raise_for_status()
        finally:
            server.terminate()


def main() -> None:
    # The check must not reach a lab's data or settings, nor find the checkout.
    for name in [name for name in os.environ if name.startswith(("FILWORDNET_", "PYTHONPATH"))]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as scratch:
        folder, checkout = Path(scratch), Path(scratch, "checkout")
        run(folder, "git", "clone", "--quiet", _PROJECT, checkout)
        run(folder, find_uv_bin(), "build", "--quiet", "--wheel", "--out-dir", "dist", checkout)
        check(str(next(folder.glob("dist/*.whl"))), checkout, folder / "from-wheel")
        check(f"git+{checkout.as_uri()}", checkout, folder / "from-git")
    print("The wheel and the git URL both work, without Airflow.")


if __name__ == "__main__":
    main()
