"""A data directory with a past, written as tables, so that these tests need no encoder."""

import json
import os
import shutil
import time
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
from typer.testing import CliRunner

from filwordnet.cli import app
from filwordnet.corpus.document import Document
from filwordnet.corpus.documents import add_documents
from filwordnet.corpus.prepare import prepare, read_segments
from filwordnet.encoder.identity import EncoderSpec, weights_id
from filwordnet.encoder.shelf import CARD, shelve
from filwordnet.encoder.vectors import VectorStore
from filwordnet.keys import int_key
from filwordnet.purge import purge
from filwordnet.refresh.publish import publish_refresh, write_exports
from filwordnet.review.log import read_log
from filwordnet.storage import json_bytes
from filwordnet.wordnet.release import record_name
from filwordnet.wordnet.schema import ASSIGNMENTS
from tests.export.conftest import SmallLab
from tests.wordnet.conftest import config  # noqa: F401


class CareLab(SmallLab):
    def run(self, *arguments):
        arguments = [*map(str, arguments), "--data", self.store.location]
        return CliRunner().invoke(app, arguments, catch_exceptions=False)

    def damaged(self):
        result = self.run("verify", "--json")
        found = [fault["file"] for fault in json.loads(result.stdout)["damaged"]]
        assert result.exit_code == (3 if found else 0)
        return found

    def path(self, pattern):
        return min(Path(self.store.location).glob(pattern))

    def files(self):
        return {name: self.store.read(name) for name in self.store.entries()}

    def collect(self, name):
        text = f"Natutulog ang aso sa ilalim ng puno ng {name} tuwing hapon."
        add_documents(self.store, [Document(text, "balita", "news", name)], name)
        prepare(self.store)

    def encoder(self, folder, weights):
        folder.mkdir()
        (folder / "model.safetensors").write_bytes(weights)
        (folder / CARD).write_text("A card.")
        shelve(self.store, name := weights_id(str(folder)), folder)
        return name

    def build(self, name, trained=None):
        """A draft with new text, and a usage that has a vector."""
        record = self.draft(name).record
        self.collect(name)
        encoder = record["encoder"] | {"trained": trained}
        usage = {"word": "aso", "sense": "aso1", "usage": int_key(name), "document": 1}
        table = pa.Table.from_pylist([usage], ASSIGNMENTS)
        self.store.create_table(own := f"releases/{name}/assignments/0000.parquet", table)
        VectorStore(self.store, EncoderSpec(**encoder).key).add(table, np.ones((1, 2)))
        parent = record["parent"] and self.store.read_json(record_name(record["parent"]))
        record |= {
            "encoder": encoder,
            "review_position": len(read_log(self.store)),
            "assignments": [*(parent["assignments"] if parent else []), own],
            "segments": [segment.id for segment in read_segments(self.store) if segment.sentences],
        }
        self.store.replace(record_name(name), json_bytes(record))

    def refresh(self, name, trained=None):
        self.build(name, trained)
        publish_refresh(self.store, name)

    def let_days_pass(self, days):
        for path in Path(self.store.location).rglob("*"):
            then = min(path.stat().st_mtime, time.time()) - days * 86_400
            os.utime(path, (then, then))


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "filwordnet"


@pytest.fixture(scope="session")
def past(tmp_path_factory):
    root = tmp_path_factory.mktemp("past")
    lab = CareLab(root / "data")
    lab.refresh("first")
    lab("edition", "freeze", "1")
    lab.review(
        {"kind": "define", "sense": "aso1", "language": "fil", "text": "Hayop na tumatahol."},
        {"kind": "add_example", "sense": "aso1", "text": "Natutulog ang aso sa labas."},
    )
    purge(lab.store, document_ids=["first"])
    lab.refresh("second", lab.encoder(root / "encoder", b"weights"))
    write_exports(lab.store)
    return lab.store.location


@pytest.fixture
def lab(past, tmp_path):
    """Two refreshes, and between them an edition, two decisions, a purge and a new encoder."""
    return CareLab(shutil.copytree(past, tmp_path / "data"))
