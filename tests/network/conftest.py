import json
from datetime import date

import pyarrow as pa
import pytest
from typer.testing import CliRunner

from filwordnet.cli import app
from filwordnet.corpus.prepare import Segment
from filwordnet.corpus.schema import SENTENCES
from filwordnet.corpus.sentences import shapes
from filwordnet.corpus.words import Words
from filwordnet.keys import int_key


def add_sentences(store, sentences):
    """Adds (text, source, year) rows as a segment of Filipino sentences, each its own document."""
    rows = [
        {
            "id": int_key(number, text),
            "document": int_key(text),
            "source": source,
            "published": year and date(year, 6, 1),
            "language": "fil",
            "text": text,
            "forms": text.lower().split(),
            "shapes": shapes(Words.of_lists([text.split()]))[0].as_py(),
            "tags": ["NOUN"] * len(text.split()),
        }
        for number, (text, source, year) in enumerate(sentences)
    ]
    version, _ = store.pointer("corpus")
    name = f"sentences/{version}/0.parquet"
    store.create_table(name, pa.Table.from_pylist(rows, SENTENCES))
    segment = Segment(id=str(version), manifests=[], parts=[name], sentences=len(rows), dropped={})
    store.move_pointer("corpus", segment.model_dump(), from_version=version)


@pytest.fixture(scope="session")
def add():
    return add_sentences


@pytest.fixture(scope="session")
def run():
    def run(store, *arguments):
        arguments = ["--data", store.location, *map(str, arguments)]
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("FILWORDNET_HOME", store.location)
            result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


@pytest.fixture
def jsonl(tmp_path):
    def jsonl(name, rows):
        (tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return tmp_path / name

    return jsonl
