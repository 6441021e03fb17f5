import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from filwordnet.errors import Conflict, Damaged, FilWordNetError, Missing
from filwordnet.storage import Store, json_bytes, parquet_bytes
from filwordnet.storage.bucket import Bucket


def test_an_object_is_written_once(any_store):
    assert any_store.create("a/b.txt", b"first")
    assert not any_store.create("a/b.txt", b"second")
    assert Store(any_store.location).read("a/b.txt") == b"first"


def test_a_large_object_is_written_once(any_store):
    data = bytes(110 * 2**20)  # past the size at which S3 clients upload in parts
    assert any_store.create("large", data)
    assert not any_store.create("large", data + b"x")
    assert len(any_store.read("large")) == len(data)


def test_names_lists_one_folder_only(any_store):
    for name in ("a/2/y", "a/1", "ab/3"):
        any_store.create(name, b"")
    assert any_store.names("a") == ["a/1", "a/2/y"]
    assert any_store.names("missing") == []
    any_store.delete("a/1")
    assert any_store.names("a") == ["a/2/y"]


def test_tables_are_read_whole_by_column_and_as_a_dataset(any_store):
    table = pa.table({"word": ["niño", "punô"], "count": [1, 2]})
    any_store.create_table("t/1.parquet", table)
    any_store.create_table("t/2.parquet", table)
    assert any_store.read_table("t/1.parquet") == table
    assert any_store.read_table("t/1.parquet", ["count"]) == table.select(["count"])
    assert any_store.dataset(any_store.names("t"), table.schema).count_rows() == 4


def test_a_damaged_table_is_named(any_store):
    any_store.create("t/1.parquet", b"PAR1 cut short")
    with pytest.raises(FilWordNetError, match=r"t/1\.parquet is damaged"):
        any_store.read_table("t/1.parquet")


def test_a_stale_pointer_move_is_refused(any_store):
    other = Store(any_store.location)
    assert other.pointer("p") == (0, None)
    any_store.move_pointer("p", "mine", from_version=0)
    with pytest.raises(Conflict):
        other.move_pointer("p", "theirs", from_version=0)
    assert other.pointer("p") == (1, "mine")


def test_of_simultaneous_movers_exactly_one_wins(tmp_path):
    def wins(value):
        try:
            Store(tmp_path).move_pointer("p", value, from_version=0)
        except Conflict:
            return False
        return True

    with ThreadPoolExecutor(8) as pool:
        outcomes = list(pool.map(wins, range(8)))
    assert sum(outcomes) == 1
    assert Store(tmp_path).pointer("p") == (1, outcomes.index(True))


@given(st.lists(st.tuples(st.integers(0, 3), st.text(max_size=5)), max_size=8))
def test_a_pointer_keeps_exactly_the_moves_that_succeeded(tmp_path_factory, moves):
    store, accepted = Store(tmp_path_factory.mktemp("data")), []
    for staleness, value in moves:
        version = max(len(accepted) - staleness, 0)
        if version == len(accepted):
            store.move_pointer("p", value, from_version=version)
            accepted.append(value)
        else:
            with pytest.raises(Conflict):
                store.move_pointer("p", value, from_version=version)
    assert store.pointer_history("p") == accepted


def test_a_newer_format_is_refused(any_store):
    any_store.create("x", b"")
    any_store.replace("format.json", b'{"version": 99}')
    with pytest.raises(FilWordNetError, match="format 99"):
        Store(any_store.location)


def test_reading_creates_nothing(tmp_path):
    assert Store(tmp_path / "typo").pointer("release") == (0, None)
    assert not (tmp_path / "typo").exists()


@given(st.data())
def test_no_change_to_a_sealed_file_goes_unnoticed(tmp_path_factory, data):
    store = Store(tmp_path_factory.getbasetemp() / "seals")
    value = {"word": data.draw(st.lists(st.text(max_size=8), max_size=5))}
    for whole, read in [
        (parquet_bytes(pa.table(value)), lambda: store.read_table("file").to_pydict()),
        (json_bytes(value), lambda: store.read_json("file")),
    ]:
        store.replace("file", whole)
        assert read() == value
        place = data.draw(st.integers(0, len(whole) - 1))
        changed = bytearray(whole)
        changed[place] ^= data.draw(st.integers(1, 255))
        for harmed in (whole[:place], bytes(changed)):
            store.replace("file", harmed)
            # Only harm to the seal of a JSON file, which is white space, can leave its value.
            with suppress(Damaged):
                assert read() == value and harmed.startswith(whole[:-33]) and b"PAR1" not in whole


def test_other_programs_read_sealed_files(tmp_path):
    store, table = Store(tmp_path), pa.table({"word": ["niño", "punô"]})
    store.create_table("a.parquet", table)
    store.create_json("a.json", {"word": "niño"})
    assert pq.read_table(tmp_path / "a.parquet") == table
    assert duckdb.read_parquet(store.address("a.parquet")).fetchall() == [("niño",), ("punô",)]
    assert json.loads((tmp_path / "a.json").read_bytes()) == {"word": "niño"}


def test_a_lost_or_cut_table_is_named(any_store):
    any_store.create_table("a.parquet", pa.table({"word": ["a", "b"]}))
    any_store.create("b.parquet", any_store.read("a.parquet")[:-9])
    with pytest.raises(Damaged, match=r"b\.parquet"):
        any_store.read_table("b.parquet")
    with pytest.raises(Missing, match=r"c\.parquet"):
        any_store.read_table("c.parquet")


def test_a_write_whose_answer_was_lost_still_wins(bucket, monkeypatch):
    put = Bucket._put_new
    monkeypatch.setattr(Bucket, "_put_new", lambda *same: (put(*same), put(*same)))
    Store(bucket).move_pointer("p", "same", from_version=0)
    with pytest.raises(Conflict):
        Store(bucket).move_pointer("p", "same", from_version=0)


def test_a_store_that_ignores_conditions_is_refused(bucket, monkeypatch):
    monkeypatch.setattr(
        Bucket, "_put_new", lambda self, path, data, _: self.write(path, data, replace=True)
    )
    with pytest.raises(FilWordNetError, match="ignores conditional writes"):
        Store(bucket).create("a", b"")
