"""Which senses there are after review, and under which headwords."""

from collections.abc import Container
from functools import lru_cache
from typing import Any

from filwordnet.review.edits import Edits
from filwordnet.wordnet.lookup import CACHED_WORDS, Row, Tables

NEW_MEMBER = "new member"


class Senses:
    def __init__(self, tables: Tables, edits: Edits) -> None:
        self.tables, self.edits = tables, edits
        self.built = lru_cache(CACHED_WORDS)(self._built)
        self.resolve = lru_cache(CACHED_WORDS)(self._resolve)
        self.built_parts = lru_cache(CACHED_WORDS)(self._built_parts)
        self.word = lru_cache(CACHED_WORDS)(self._word)

    def of_word(self, word: str) -> list[str]:
        senses = dict.fromkeys([*self.tables.senses(word), *self.edits.filed_under.get(word, [])])
        return [sense for sense in senses if self.is_live(sense) and self.word(sense) == word]

    def _built(self, sense: str) -> Row | None:
        """The machine's row for it."""
        return self.tables.sense(sense, self.edits.of(sense).get("seen", {}).get("word"))

    def exists(self, sense: str) -> bool:
        """After a rollback, a decision may name a sense that the release lacks."""
        added = self.edits.of(sense).get("added")
        if added and (not added["from"] or self.exists(added["from"])):
            return True
        return self.built(sense) is not None

    def _resolve(self, sense: str | None) -> str | None:
        """The sense that stands for this one: itself, or the one that it was merged into."""
        if sense and not self.is_edited(sense):
            return sense if self.built(sense) else None
        chain: list[str] = []
        while sense and sense not in chain:
            chain.append(sense)
            sense = self.edits.of(sense).get("into")
        last = next((link for link in reversed(chain) if self.exists(link)), None)
        return None if last is None or self.edits.of(last).get("rejected") else last

    def is_live(self, sense: str) -> bool:
        return self.resolve(sense) == sense

    def is_edited(self, sense: str) -> bool:
        return sense in self.edits.senses or sense in self.edits.absorbed

    def parts(self, sense: str) -> list[str]:
        """The sense, and then all that were merged into it."""
        if sense not in self.edits.absorbed:
            return [sense]
        parts = [sense]
        for part in parts:
            parts += [other for other in self.edits.absorbed.get(part, []) if other not in parts]
        return parts

    def _built_parts(self, sense: str) -> list[Row]:
        return [row for part in self.parts(sense) if (row := self.built(part))]

    def rows(self, table: str, sense: str) -> list[Row]:
        """What one of the machine's tables has for its parts."""
        rows: list[Row] = []
        for part in self.built_parts(sense):
            rows += self.tables.of_sense(table, part)
        return rows

    def is_new_member(self, sense: str) -> bool:
        """Whether it is in a synset of the base that does not have its word."""
        return {row["role"] for row in self.rows("base_senses", sense)} == {NEW_MEMBER}

    def is_apart(self, sense: str, others: Container[str | None]) -> bool:
        """Whether it was rejected as a synonym of one of these."""
        rejected = (key for key, holds in self.gathered(sense, "apart").items() if holds)
        return any(self.resolve(key) in others for key in rejected)

    def gathered(self, sense: str, field: str) -> dict[str, Any]:
        """One field of its parts' edits, such as `labels`. Its own values prevail."""
        if not self.is_edited(sense):
            return {}
        fields = (self.edits.of(part).get(field, {}) for part in reversed(self.parts(sense)))
        return {key: value for values in fields for key, value in values.items()}

    def origin(self, sense: str) -> Row:
        """The machine's row, or else the word, pos and release with which a person added it."""
        return self.built(sense) or self.edits.of(sense)["added"]

    def _word(self, sense: str) -> str:
        return self.edits.of(sense).get("word") or self.origin(sense)["word"]

    def pos(self, sense: str) -> str:
        return self.edits.of(sense).get("pos") or self.uncorrected_pos(sense)

    def uncorrected_pos(self, sense: str) -> str:
        edit = self.edits.of(sense)
        return (edit.get("synset") or edit.get("added") or self.origin(sense))["pos"]
