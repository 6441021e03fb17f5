import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from filwordnet.cli import app
from filwordnet.storage import Store

SAMPLE = Path(__file__).parents[2] / "include" / "sample"


class Lab:
    """Runs commands on one data directory, in this process, so that the encoder loads once."""

    def __init__(self, location):
        self.store = Store(location)

    def __call__(self, *arguments):
        arguments = [*map(str, arguments), "--data", self.store.location]
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    def lines(self, *arguments):
        return [json.loads(line) for line in self(*arguments).splitlines()]

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json"))

    def entries(self, folder):
        self("export", "--format", "jsonl", "--out", folder / "out.jsonl")
        lines = (folder / "out.jsonl").read_text("utf-8").splitlines()
        return {entry["word"]: entry for entry in map(json.loads, lines)}


@pytest.fixture(scope="session")
def sample():
    return SAMPLE


@pytest.fixture(scope="session")
def built_sample(tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("sample"))
    for period in ("first", "second"):
        lab("import", SAMPLE / period)
        lab("refresh")
    return lab.store.location


@pytest.fixture
def lab(built_sample, tmp_path):
    """A copy of the sample's two releases, built with the real encoder."""
    return Lab(shutil.copytree(built_sample, tmp_path / "data"))


@pytest.fixture
def open_lab():
    return Lab


@pytest.fixture
def config(tmp_path, monkeypatch):
    (tmp_path / "config").mkdir()
    monkeypatch.setenv("FILWORDNET_CONFIG", str(tmp_path / "config"))
    return tmp_path / "config"
