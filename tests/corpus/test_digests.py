import pyarrow as pa
import pytest

from filwordnet.corpus.digests import Digest
from filwordnet.corpus.document import Document
from filwordnet.corpus.documents import add_documents
from filwordnet.corpus.occurrences import index_occurrences
from filwordnet.corpus.prepare import prepare, read_segments, sentence_parts
from filwordnet.corpus.query import database
from filwordnet.lexicon import Lexicon
from filwordnet.lexicon.counts import Counts
from filwordnet.purge import purge
from filwordnet.storage import Store


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


@pytest.fixture
def small_bundles(monkeypatch):
    monkeypatch.setattr("filwordnet.corpus.bundles._BUNDLE_BYTES", 1)


def add(store, text, document=None):
    add_documents(store, [Document(text, "radyo", "news", id=document or text)], "import")
    prepare(store)
    return sentence_parts(read_segments(store))


def test_only_new_text_is_counted(store, small_bundles):
    seen = []

    def count(sentences):
        seen.extend(sentences["text"].to_pylist())
        return pa.table({"sentences": [len(sentences)]})

    digest = Digest("derived/counts/test", "1", ["text"], count)
    texts = [f"Nakita niya ang ilog doon noong {number}." for number in range(3)]
    for text in texts:
        total = digest.dataset(store, add(store, text), "Counting").to_table()
    assert seen == texts
    assert total["sentences"].to_pylist() == [1, 1, 1]


def test_daily_files_share_one_digest(store):
    for day in range(4):
        parts = add(store, f"Nakita niya ang ilog doon noong {day}.")
        with database() as db:
            assert Counts(db, store, parts).uses()["ilog"].tokens == day + 1
    assert len(store.names("derived/counts")) == 1


def test_a_purge_takes_a_documents_words_from_the_counts(store, small_bundles):
    add(store, "Nakita niya ang ilog doon.")
    parts = add(store, "Nakita niya ang lihim doon.", "secret")
    with database() as db:
        counts = Counts(db, store, parts)
        assert "lihim" in counts.uses()
        purge(store, document_ids=["secret"])
        [kept] = store.names("derived/counts")
        assert "lihim" not in store.read_table(kept)["form"].to_pylist()
        assert "lihim" not in counts.uses()


def test_the_versions_of_a_document_count_as_one_document(store, small_bundles):
    for version in range(3):
        parts = add(store, f"Nakita niya ang ilog doon noong {version}.", "page")
    with database() as db:
        index_occurrences(db, store, parts[:1], parts[1:], Lexicon(), published={"ilog"})
        counted = "select sentences, documents from word_counts where word = 'ilog'"
        assert db.sql(counted).fetchall() == [(3, 1)]
        indexed = "select count(*) from occurrences where word in ('ilog', 'nakita') group by word"
        assert sorted(db.sql(indexed).fetchall()) == [(2,), (3,)]
