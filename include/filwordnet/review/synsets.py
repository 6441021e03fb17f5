"""The synsets after review, and their links to the English wordnet.

A synset that a person accepted, graded or added to has fixed members. Any other follows the
machine, less the senses that are fixed elsewhere or that cannot stay.
"""

from collections import Counter
from functools import cached_property, lru_cache
from typing import NamedTuple

from filwordnet.keys import hex_key
from filwordnet.review.senses import NEW_MEMBER, Senses
from filwordnet.wordnet.lookup import CACHED_WORDS, Row

_LINK_FIELDS = ("lexicon", "synset", "ili", "lemmas", "definition", "confidence")


class Synset(NamedTuple):
    id: str
    members: tuple[str, ...]


class Synsets:
    def __init__(self, senses: Senses) -> None:
        self._senses, self._tables, self._edits = senses, senses.tables, senses.edits
        self.of = lru_cache(CACHED_WORDS)(self._of)
        self.forebear = lru_cache(CACHED_WORDS)(self._forebear)

    def review(self, synset: Synset) -> Row:
        """Whether it is `accepted`, and its `grade`."""
        return self._edits.synsets.get(synset.id, {})

    def heir(self, built: Row) -> Synset | None:
        """The synset that carries on the machine's synset of this sense."""
        live = filter(None, map(self._senses.resolve, self._tables.synset(built)))
        if len(heirs := list(map(self.of, live))) == 1:
            return heirs[0]
        votes = Counter(heirs)
        return min(votes, key=lambda s: (s.id != built["synset"], -votes[s], s.id), default=None)

    def link(self, synset: Synset) -> Row | None:
        parts = [part for member in synset.members for part in self._senses.parts(member)]
        for part in parts:
            if accepted := self._edits.link_of.get(part):
                return {field: accepted[field] for field in _LINK_FIELDS} | {"reviewed": True}
        forebear = self.forebear(synset)
        if not forebear or not (link := self._built_link(forebear)):
            return None
        # The machine chose it for another part of speech.
        if forebear["pos"] not in map(self._senses.pos, synset.members):
            return None
        owner = self._edits.links.get(link["synset"])
        if (owner and self._senses.resolve(owner["sense"])) or any(
            link["synset"] in self._edits.of(part).get("unlinked", {}) for part in parts
        ):
            return None
        return {field: link[field] for field in _LINK_FIELDS} | {"reviewed": False}

    def keeps_built_link(self, synset: Synset) -> bool:
        """Relations that came through a link go with it."""
        if not self._edits.senses:
            return True
        built, link = self._built_link(self.forebear(synset)), self.link(synset)
        return bool(built and link and built["synset"] == link["synset"])

    def bases(self, sense: str) -> list[Row]:
        """Its rows of `base_senses`. A new member's holds only while it is in that synset."""
        rows = self._senses.rows("base_senses", sense)
        return [row for row in rows if row["role"] != NEW_MEMBER or self._stays(sense, row)]

    def _stays(self, sense: str, base: Row) -> bool:
        senses, built = self._senses, self._tables.senses(base["word"])[base["sense"]]
        live = filter(None, map(senses.resolve, self._tables.synset(built)))
        if own := {member for member in live if not senses.is_new_member(member)}:
            return not own.isdisjoint(self.of(sense).members)
        return not any(senses.gathered(sense, "apart").values())

    def retired(self) -> dict[str, str]:
        """Where each synset id that is no longer in use leads."""
        edits = self._edits
        parted = (s for s, edit in edits.senses.items() if "added" in edit or "apart" in edit)
        keys = [*self._tables.redirects, *edits.synsets, *map(_alone, parted)]
        ids = {key: self.of(self.leads[key]).id for key in keys if key in self.leads}
        return {old: new for old, new in ids.items() if old != new}

    def touched(self) -> list[str]:
        """The senses that decisions name, and the machine's synonyms of those."""
        built = filter(None, map(self._senses.built, self._edits.senses))
        mates = (mate for row in built for mate in self._tables.synset(row))
        return list(dict.fromkeys([*self._edits.senses, *mates]))

    @cached_property
    def leads(self) -> dict[str, str]:
        """A live sense for each synset id that a refresh retired or a decision touched."""
        senses, tables = self._senses, self._tables
        synsets = tables.synsets
        leads = {old: synsets[new] for old, new in tables.redirects.items() if new in synsets}
        for sense in self._edits.senses:
            leads[_alone(sense)] = sense
            if (built := senses.built(sense)) and (heir := self.heir(built)):
                leads[built["synset"]] = heir.members[0]
        leads |= {key: edit["heir"] for key, edit in self._edits.synsets.items() if "heir" in edit}
        leads |= {self.of(sense).id: sense for sense in self.touched() if senses.is_live(sense)}
        return {key: live for key, sense in leads.items() if (live := senses.resolve(sense))}

    def _of(self, sense: str) -> Synset:
        """The synset of a live sense."""
        if fixed := self._edits.of(sense).get("synset"):
            key, candidates = fixed["id"], self._edits.fixed[fixed["id"]]
        elif built := self._senses.built(sense):
            key = self._unused(built["synset"])
            candidates = [
                s for s in self._tables.synset(built) if "synset" not in self._edits.of(s)
            ]
        else:
            key, candidates = "", []
        members = sorted(filter(self._senses.is_live, candidates))
        # The paper's recipe mixes parts of speech, and stays as it is until it is reviewed.
        if any(member in self._edits.senses for member in members):
            members = self.compatible(members)
        # A person's sense keeps the synset id that it had before the machine took it up.
        is_unchanged = members == [sense] and not fixed and "added" in self._edits.of(sense)
        if sense not in members or is_unchanged:
            return Synset(self._unused(_alone(sense)), (sense,))
        return Synset(key, tuple(sorted(members)))

    def compatible(self, candidates: list[str]) -> list[str]:
        """Those that may share a synset: one part of speech, one sense a word, none kept apart."""
        senses = self._senses

        def claim(sense: str) -> tuple[bool, bool]:
            is_corrected = senses.pos(sense) != senses.uncorrected_pos(sense)
            return is_corrected, "word" in self._edits.of(sense)

        members: list[str] = []
        welcome = (s for s in candidates if not senses.is_apart(s, set(candidates) - {s}))
        for sense in sorted(welcome, key=claim):
            if all(
                senses.pos(sense) == senses.pos(other) and senses.word(sense) != senses.word(other)
                for other in members
            ):
                members.append(sense)
        return members

    def _unused(self, key: str) -> str:
        while key in self._edits.synsets or key in self._edits.fixed:
            key = hex_key("after", key)
        return key

    def _forebear(self, synset: Synset) -> Row | None:
        """A sense of the machine's synset whose link and relations this one has.

        No two synsets have the same, so a link stays unique and the hierarchy gains no cycle.
        """
        rows = {
            row["synset"]: row
            for sense in synset.members
            for row in self._senses.built_parts(sense)
        }
        inherited = [row for row in rows.values() if self.heir(row) == synset]
        if len(inherited) > 1:
            inherited.sort(key=lambda row: (not self._built_link(row), row["synset"] != synset.id))
        return next(iter(inherited), None)

    def _built_link(self, built: Row | None) -> Row | None:
        return next(iter(self._tables.of_sense("links", built)), None) if built else None


def _alone(sense: str) -> str:
    return hex_key("alone", sense)
