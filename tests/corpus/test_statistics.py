import pytest

from filwordnet.corpus import query
from filwordnet.corpus.document import Document
from filwordnet.corpus.documents import add_documents
from filwordnet.corpus.prepare import prepare
from filwordnet.corpus.statistics import corpus_table, words_by_month
from filwordnet.purge import purge


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache"


def add(store, source, text):
    add_documents(store, [Document(text, source, "news")], "import")
    prepare(store)


def words(store):
    total = corpus_table(store)[-1]["words"]
    assert total == sum(row["words"] for row in words_by_month(store))
    return total


def test_the_counts_follow_new_text_and_a_purge_and_are_otherwise_kept(any_store, monkeypatch):
    assert words(any_store) == 0
    add(any_store, "una", "Malakas ang ulan sa bayan.")
    assert words(any_store) == 5
    add(any_store, "ikalawa", "Pumasok ang mga bata sa paaralan.")
    assert words(any_store) == 11
    purge(any_store, source="una")
    assert words(any_store) == 6
    monkeypatch.setattr(query, "sentence_database", None)
    assert words(any_store) == 6


def test_a_cache_that_cannot_be_written_only_costs_time(any_store, cache):
    cache.write_text("a file, where the folder would be")
    add(any_store, "una", "Malakas ang ulan sa bayan.")
    assert words(any_store) == 5
