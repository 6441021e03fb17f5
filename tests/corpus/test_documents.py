from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filwordnet.corpus import documents as documents_module
from filwordnet.corpus.document import Document
from filwordnet.corpus.documents import add_documents, read_manifests
from filwordnet.corpus.prepare import prepare, read_segments, sentence_parts
from filwordnet.corpus.statistics import corpus_table
from filwordnet.storage import Store

RAIN = "Malakas ang ulan sa bayan kagabi."
RIVER = "Tumaas ang tubig sa ilog."
SCHOOL = "Walang pasok ang mga bata ngayon."


def post(text, id=None, source="radyo", **fields):
    return Document(text, source, "news", id, **fields)


def stored(store, column="text"):
    parts = sentence_parts(read_segments(store))
    return [value for name in parts for value in store.read_table(name)[column].to_pylist()]


def test_a_rerun_adds_and_updates_and_never_removes(any_store):
    add_documents(any_store, [post(RAIN, "1"), post(SCHOOL, "2")], "2026-01-01")
    prepare(any_store)
    again = add_documents(any_store, [post(RAIN, "1"), post(f"{RAIN} {RIVER}", "1")], "2026-01-01")
    assert (again.documents, again.dropped) == (1, {"already stored": 1})
    assert prepare(any_store).dropped == {"duplicates": 1}
    assert stored(any_store) == [RAIN, SCHOOL, RIVER]
    assert corpus_table(any_store)[-1]["documents"] == 2


def test_the_same_documents_again_change_nothing(any_store):
    add_documents(any_store, [post(RAIN)], "import")
    prepare(any_store)
    before = any_store.names("manifests"), read_segments(any_store)
    assert add_documents(any_store, [post(RAIN)], "import").documents == 0
    assert prepare(any_store) is None
    assert (any_store.names("manifests"), read_segments(any_store)) == before


def test_a_stream_that_fails_leaves_nothing_visible(any_store, monkeypatch):
    monkeypatch.setattr(documents_module, "_PART_DOCUMENTS", 1)
    monkeypatch.setattr(documents_module, "on_every_core", map)

    def broken():
        yield post(RAIN)
        raise ConnectionError

    with pytest.raises(ConnectionError):
        add_documents(any_store, broken(), "import")
    assert any_store.names("documents") and not read_manifests(any_store)
    assert add_documents(any_store, [post(RAIN)], "import").documents == 1


def test_languages_are_marked_and_drops_are_counted(tmp_path):
    store = Store(tmp_path)
    taglish, english = "Super late na yung delivery ko.", "The river rose during the night."
    cebuano = "Dili kini ang iyang balay ug wala siya didto."
    text = "\n".join([taglish, english, "Oo.", cebuano, taglish.upper()])
    assert add_documents(store, [post(text), post(" \n")], "import").dropped == {"empty": 1}
    assert prepare(store).dropped == {"under 3 words": 1, "in another language": 1, "duplicates": 1}
    assert stored(store) == [taglish, english]
    assert stored(store, "language") == ["fil", "en"]


def test_a_date_is_kept_and_never_invented(tmp_path):
    store = Store(tmp_path)
    add_documents(store, [post(RAIN, published=date(2019, 5, 1)), post(RIVER)], "2026-01-01")
    prepare(store)
    assert stored(store, "published") == [date(2019, 5, 1), None]


def test_a_source_name_cannot_leave_the_data_directory(tmp_path):
    store = Store(tmp_path / "a" / "data")
    add_documents(store, [post(RAIN, source="../../'; x")], "import")
    prepare(store)
    assert [path.name for path in (tmp_path / "a").iterdir()] == ["data"]
    assert stored(store, "source") == ["../../'; x"]


posts = st.builds(
    post,
    st.lists(st.sampled_from([RAIN, RIVER, SCHOOL]), min_size=1, max_size=3).map(" ".join),
    st.sampled_from([None, "1", "2"]),
    st.sampled_from(["radyo", "diyaryo"]),
)


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.lists(posts, max_size=3), st.sampled_from("ab"), st.booleans()), max_size=4
    )
)
def test_a_sentence_counts_once_however_it_arrives(tmp_path_factory, writes):
    store = Store(tmp_path_factory.mktemp("data"))
    for documents, interval, prepare_now in writes:
        add_documents(store, documents, interval)
        if prepare_now:
            prepare(store)
    prepare(store)
    everything = " ".join(document.text for documents, _, _ in writes for document in documents)
    assert sorted(stored(store)) == sorted(s for s in (RAIN, RIVER, SCHOOL) if s in everything)
