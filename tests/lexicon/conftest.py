import itertools

import pytest

from filwordnet.corpus.document import Document
from filwordnet.corpus.documents import add_documents
from filwordnet.corpus.prepare import prepare, read_segments, sentence_parts
from filwordnet.lexicon.learn import learn_lexicon
from filwordnet.storage import Store


@pytest.fixture
def learn(tmp_path, monkeypatch):
    """Learns from texts, a document each, with a table of forms that is empty unless given."""
    numbers = itertools.count()

    def run(texts, table="form,word\n", domain="news", previous=None, published=()):
        folder = tmp_path / str(next(numbers))
        folder.mkdir()
        if table is not None:
            (folder / "forms.csv").write_text(table, encoding="utf-8")
        monkeypatch.setenv("FILWORDNET_CONFIG", str(folder))
        store = Store(folder / "data")
        documents = (
            Document(text=text, source=f"source-{number % 2}", domain=domain)
            for number, text in enumerate(texts)
        )
        add_documents(store, documents, "test")
        prepare(store)
        return learn_lexicon(store, sentence_parts(read_segments(store)), previous, published)

    return run
