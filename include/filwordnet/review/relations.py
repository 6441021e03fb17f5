"""The relations after review. Each has its reverse, and no hierarchy has a cycle."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import itemgetter

from filwordnet.review.senses import Senses
from filwordnet.review.synsets import Synset, Synsets
from filwordnet.wordnet.lookup import CACHED_WORDS, Row

_DOWNWARD = {
    "hypernym": "hyponym",
    "holo_part": "mero_part",
    "holo_member": "mero_member",
    "holo_substance": "mero_substance",
}
_UPWARD = {down: up for up, down in _DOWNWARD.items()}
# These hold between synsets. Any other holds between two senses, and is its own reverse.
HIERARCHIES = _DOWNWARD | _UPWARD
_ORDER = itemgetter("type", "word", "sense")


class Relations:
    def __init__(self, senses: Senses, synsets: Synsets) -> None:
        self._senses, self._synsets = senses, synsets
        self._tables, self._edits = senses.tables, senses.edits
        self._edges = lru_cache(CACHED_WORDS)(self._synset_edges)
        self._above = lru_cache(CACHED_WORDS)(self._ancestors)

    def of(self, sense: str) -> list[Row]:
        synset = self._synsets.of(sense)
        found = self._sense_edges(sense)
        for (kind, target), evidence in self._edges(synset).items():
            # Where a refresh has closed a cycle through a person's relation, the machine yields.
            if not self._edits.has_relations or not self.is_circular(
                synset, kind, target, only_reviewed=evidence["reviewed"]
            ):
                found |= {(kind, member): evidence for member in target.members}
        rows = [
            {
                "type": kind,
                "word": self._senses.word(other),
                "sense": other,
                "synset_id": self._synsets.of(other).id,
                **evidence,
            }
            for (kind, other), evidence in found.items()
        ]
        return sorted(rows, key=_ORDER)

    def is_circular(
        self, synset: Synset, kind: str, target: Synset, *, only_reviewed: bool = False
    ) -> bool:
        if kind in _UPWARD:
            synset, kind, target = target, _UPWARD[kind], synset
        return synset in self._above(target, kind, only_reviewed)

    def _ancestors(self, synset: Synset, upward: str, only_reviewed: bool) -> set[Synset]:
        found, waiting = {synset}, [synset]
        while waiting:
            for (kind, target), evidence in self._edges(waiting.pop()).items():
                counts = kind == upward and (evidence["reviewed"] or not only_reviewed)
                if counts and target not in found:
                    found.add(target)
                    waiting.append(target)
        return found

    def _synset_edges(self, synset: Synset) -> dict[tuple[str, Synset], Row]:
        synsets, edges = self._synsets, {}
        forebear = synsets.forebear(synset)
        for row, other in self._built([forebear] if forebear else [], between_synsets=True):
            target = synsets.heir(other)
            theirs = target and synsets.forebear(target)
            is_theirs = theirs and theirs["synset"] == other["synset"]
            if target and is_theirs and self._stands(row, synset, target):
                edges[row["type"], target] = _evidence(row)
        for kind, sense, holds in self._judged(synset.members, between_synsets=True):
            _judge(edges, (kind, synsets.of(sense)), holds)
        return {key: evidence for key, evidence in edges.items() if key[1] != synset}

    def _sense_edges(self, sense: str) -> dict[tuple[str, str], Row]:
        synsets, edges = self._synsets, {}
        for row, other in self._built(self._senses.built_parts(sense), between_synsets=False):
            target = self._senses.resolve(other["sense"])
            if target and self._stands(row, synsets.of(sense), synsets.of(target)):
                edges[row["type"], target] = _evidence(row)
        for kind, target, holds in self._judged([sense], between_synsets=False):
            _judge(edges, (kind, target), holds)
        return {key: evidence for key, evidence in edges.items() if key[1] != sense}

    def _built(self, senses: list[Row], *, between_synsets: bool) -> Iterator[tuple[Row, Row]]:
        """The machine's relations of these senses, each with the sense at its other end."""
        for sense in senses:
            for row in self._tables.of_sense("relations", sense):
                if (row["type"] in HIERARCHIES) == between_synsets:
                    yield row, self._tables.senses(row["other_word"])[row["other_sense"]]

    def _judged(
        self, senses: Sequence[str], *, between_synsets: bool
    ) -> list[tuple[str, str, bool]]:
        """People's verdicts, rejections last, so that they prevail at both ends alike."""
        if not any(map(self._senses.is_edited, senses)):
            return []
        verdicts = [
            (kind, target, holds)
            for sense in senses
            for part in self._senses.parts(sense)
            for kind, others in self._edits.of(part).get("relations", {}).items()
            if (kind in HIERARCHIES) == between_synsets
            for other, holds in others.items()
            if holds is not None and (target := self._senses.resolve(other))
        ]
        return sorted(verdicts, key=lambda verdict: not verdict[2])

    def _stands(self, row: Row, *ends: Synset) -> bool:
        return row["basis"] != "princeton" or all(map(self._synsets.keeps_built_link, ends))


def _evidence(row: Row) -> Row:
    return {"basis": row["basis"], "confidence": row["confidence"], "reviewed": False}


def _judge(edges: dict, key: tuple, holds: bool) -> None:
    if holds:
        edges[key] = {"basis": "review", "confidence": None, "reviewed": True}
    else:
        edges.pop(key, None)
