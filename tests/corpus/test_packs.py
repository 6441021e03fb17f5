from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filwordnet.corpus import packs
from filwordnet.corpus.document import Document
from filwordnet.corpus.documents import add_documents
from filwordnet.corpus.prepare import prepare, read_segments, sentence_parts
from filwordnet.purge import purge
from filwordnet.storage import Store


@pytest.fixture(autouse=True, scope="module")
def small_packs():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(packs, "_FILES", 2)
        yield


def sentence(number):
    return f"Umulan nang {number} araw sa bayan."


def add(store, id, number):
    manifest = add_documents(store, [Document(sentence(number), "radyo", "news", id)], "import")
    prepare(store)
    return manifest.documents


def stored(store):
    parts = sentence_parts(read_segments(store))
    return sorted(text for name in parts for text in store.read_table(name)["text"].to_pylist())


def test_packed_files_are_not_opened_again(any_store, monkeypatch):
    for number in range(7):
        add(any_store, str(number), number)
    opened, open_table = [], any_store.open_table
    monkeypatch.setattr(any_store, "open_table", lambda n: opened.append(n) or open_table(n))
    assert add(any_store, "again", 0) == 1
    assert sum(name.startswith("sentences/") for name in opened) == 1
    assert sum(name.startswith("documents/") for name in opened) == 2
    assert stored(any_store) == list(map(sentence, range(7)))


ids = st.sampled_from("abcdef")
steps = st.tuples(st.just("add"), ids, st.integers(0, 4)) | st.tuples(
    st.sampled_from(["purge", "damage"]), ids, st.none()
)


@settings(max_examples=25)
@given(st.lists(steps, max_size=10))
def test_packs_change_no_result_through_purges_and_damage(tmp_path_factory, later):
    store = Store(tmp_path_factory.mktemp("data"))
    owners, versions, purged = {}, set(), set()
    for action, id, number in [*(("add", id, n) for n, id in enumerate("abc")), *later]:
        if action == "add":
            is_new = id not in purged and (id, number) not in versions
            assert add(store, id, number) == is_new
            if is_new:
                versions.add((id, number))
                owners.setdefault(number, id)
        elif action == "damage":
            for name in store.names(packs.FOLDER):
                Path(store.address(name)).write_bytes(b"PAR1")
        elif purge(store, document_ids=[id]).documents:
            purged.add(id)
            owners = {number: owner for number, owner in owners.items() if owner != id}
    assert stored(store) == sorted(map(sentence, owners))
