"""Finds the fixed phrases, and the words that people type with a space in them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from filwordnet.config import word_list
from filwordnet.lexicon.counts import Pair, Uses
from filwordnet.lexicon.table import Reading

MIN_DOCUMENTS = 15
MIN_SOURCES = 2
MIN_DICE = 0.02


class PhraseFinder:
    def __init__(self, uses: Uses, plain: Mapping[str, str], not_parts: Collection[str]) -> None:
        """`plain` gives a form's modern spelling without a linker, by which `uses` counts."""
        self._uses = uses
        self._plain = plain
        self._not_parts = not_parts

    def links(self, pairs: Iterable[Pair]) -> dict[str, Reading]:
        variants: dict[tuple[str, str], list[Pair]] = defaultdict(list)
        for pair in pairs:
            variants[pair.first, self._plain.get(pair.second, pair.second)].append(pair)
        links = {}
        for (first, second), group in variants.items():
            # The commonest variant comes first, and decides for all.
            if reading := self._reading(group[0]._replace(second=second)):
                links[f"{first} {second}"] = reading
                links |= {f"{first} {pair.second}": reading for pair in group}
        return links

    def _reading(self, pair: Pair) -> Reading | None:
        first, second = pair.first, pair.second
        hyphenated, solid = (self._plain.get(w, w) for w in (f"{first}-{second}", first + second))
        if first in word_list("fragments"):
            word = max(hyphenated, solid, key=lambda word: self._uses[word].tokens)
            return Reading(word, "spelling") if self._uses[word].tokens else None
        if 2 * pair.capitalised > pair.tokens or min(len(first), len(second)) < 3:
            return None
        use = self._uses[hyphenated]
        if use.tokens >= max(pair.tokens / 4, 1 if first == second else 3) and not use.is_name:
            return Reading(hyphenated, "phrase")
        return Reading(f"{first} {second}", "phrase") if self._is_fixed(pair) else None

    def _is_fixed(self, pair: Pair) -> bool:
        """Words that are freely combined have a linker or a marker between them."""
        parts = (pair.first, pair.second)
        return (
            pair.documents >= MIN_DOCUMENTS
            and pair.sources >= MIN_SOURCES
            and 2 * pair.casual < pair.tokens
            and pair.first not in self._plain
            and pair.first != pair.second
            and all(map(self._can_be_part, parts))
            and 2 * pair.tokens >= MIN_DICE * sum(self._uses[part].tokens for part in parts)
        )

    def _can_be_part(self, word: str) -> bool:
        """A word that seldom ends a phrase (bilang, kada) governs whatever follows it."""
        use = self._uses[word]
        is_free = 4 * use.before_closer >= use.tokens
        return word.isalpha() and word not in self._not_parts and not use.is_name and is_free
