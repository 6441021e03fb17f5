"""Finds a word's rows in the tables that the machine built, without reading them all."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import pyarrow as pa

from filwordnet.wordnet.release import CORE_TABLES, Release, table_name
from filwordnet.wordnet.sorted_table import SortedTable

Row = dict[str, Any]
CACHED_WORDS = 20_000
_WORDS_AHEAD = 50


def mapping(table: pa.Table, key: str, value: str) -> dict[str, Any]:
    return dict(zip(table[key].to_pylist(), table[value].to_pylist(), strict=True))


class _Ahead(NamedTuple):
    words: frozenset[str]
    tables: dict[str, dict[str, list[Row]]]  # by name, and then by word


class Tables:
    """One release. A table that it lacks has no rows."""

    def __init__(self, release: Release) -> None:
        self.release = release
        self._open: dict[str, SortedTable | None] = {}
        self._quotes_stamp = release.store.stamp(self._name("quotes"))
        self._words_seen: dict[str, str] = {}
        self.senses = lru_cache(CACHED_WORDS)(self._senses)
        self._recent_rows = lru_cache(1_000)(self.rows)
        self._ahead = _Ahead(frozenset(), {})

    def rows(self, table: str, key: str) -> list[Row]:
        words, tables = self._ahead
        if key not in words or table == "forms":
            return self._between(table, key, key)
        if (by_word := tables.get(table)) is None:
            rows = self._between(table, min(words), max(words))
            by_word = tables[table] = {w: list(own) for w, own in groupby(rows, itemgetter("word"))}
        return by_word.get(key, [])

    def scan(self, words: Sequence[str]) -> Iterator[str]:
        """Gives these sorted words back, and meanwhile reads the rows of many at a time."""
        for start in range(0, len(words), _WORDS_AHEAD):
            batch = words[start : start + _WORDS_AHEAD]
            self._ahead = _Ahead(frozenset(batch), {})
            yield from batch

    def of_sense(self, table: str, sense: Row) -> list[Row]:
        word, key = sense["word"], sense["sense"]
        rows = (self.rows if word in self._ahead.words else self._recent_rows)(table, word)
        return [row for row in rows if row["sense"] == key] if rows else []

    def sense(self, sense: str, likely_word: str | None = None) -> Row | None:
        """Its row in `senses`. With the right word, the whole table need not be indexed."""
        if likely_word and sense not in self._words_seen:
            self.senses(likely_word)
        word = self._words_seen.get(sense) or self.words.get(sense)
        return self.senses(word)[sense] if word else None

    def synset(self, sense: Row) -> list[str]:
        """The senses of this one's synset, itself among them."""
        if not (sense["synonyms"] or sense.get("variants") or len(self.senses(sense["word"])) > 1):
            return [sense["sense"]]
        words = dict.fromkeys([sense["word"], *sense["synonyms"], *(sense.get("variants") or [])])
        rows = (row for word in words for row in self.senses(word).values())
        return [row["sense"] for row in rows if row["synset"] == sense["synset"]]

    def assignments(self, word: str) -> list[Row]:
        """The row that holds for each sampled usage of a word."""
        senses = self.senses(word)
        rows = self._assignments([word])
        expected = sum(sense["usages"] for sense in senses.values())
        if sum(row["sense"] in senses for row in rows) < expected:
            # A sense that moved here left its rows under its old headword, which is now a form.
            rows = self._assignments([word, *next(iter(senses.values()))["forms"]])
        return [
            row
            for row in rows
            if row["sense"] in senses or (row["sense"] is None and row["word"] == word)
        ]

    def notice_purge(self) -> None:
        name = self._name("quotes")
        if (stamp := self.release.store.stamp(name)) != self._quotes_stamp:
            self._open.pop(name, None)
            self._ahead = _Ahead(frozenset(), {})
            self._quotes_stamp = stamp

    @cached_property
    def words(self) -> dict[str, str]:
        """The headword of each sense."""
        return mapping(self.release.table("senses", ["sense", "word"]), "sense", "word")

    @cached_property
    def synsets(self) -> dict[str, str]:
        """A sense of each synset."""
        return mapping(self.release.table("senses", ["synset", "sense"]), "synset", "sense")

    @cached_property
    def redirects(self) -> dict[str, str]:
        return mapping(self.release.table("redirects"), "old", "new")

    def _name(self, table: str) -> str:
        return table_name(self.release.tables_id, table)

    def _between(self, table: str, first: str, last: str) -> list[Row]:
        name = self._name(table)
        if name not in self._open and table not in CORE_TABLES and not self.release.has(table):
            self._open[name] = None
        return self._rows(name, first, last)

    def _rows(self, name: str, first: str, last: str) -> list[Row]:
        try:
            table = self._open[name]
        except KeyError:
            store, column = self.release.store, "form" if name == self._name("forms") else "word"
            table = self._open[name] = SortedTable(store, name, column)
        return table.between(first, last) if table else []

    def _senses(self, word: str) -> dict[str, Row]:
        rows = {row["sense"]: row for row in self.rows("senses", word)}
        self._words_seen.update(dict.fromkeys(rows, word))
        return rows

    def _assignments(self, words: list[str]) -> list[Row]:
        files = self.release.record["assignments"]
        rows = (row for name in files for word in words for row in self._rows(name, word, word))
        latest = {row["usage"]: row for row in sorted(rows, key=lambda row: row["generation"])}
        return list(latest.values())
