"""The one reader of entries: a release's tables, with people's decisions laid over them."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache
from operator import itemgetter
from typing import Any, Self

from filwordnet.export.credits import attribution_for
from filwordnet.lexicon.table import form_of
from filwordnet.review.edits import Edits
from filwordnet.review.log import Record, read_log
from filwordnet.review.relations import Relations
from filwordnet.review.senses import Senses
from filwordnet.review.synsets import Synsets
from filwordnet.review.usages import Usages
from filwordnet.sources.policy import quote_checker
from filwordnet.wordnet.lookup import CACHED_WORDS, Tables
from filwordnet.wordnet.release import Release

Row = dict[str, Any]
REVIEW = "review"  # the source of whatever a person wrote
LABELS = ("register", "region", "field")
_SCORE = itemgetter("score")
_HISTORY_FIELDS = ("number", "by", "at", "summary", "words", "decision", "created")


def headwords(release: Release) -> list[str]:
    """The words that the machine gave senses, before any review."""
    return list(dict.fromkeys(release.table("senses", ["word"])["word"].to_pylist()))


def history_row(record: Record, *, is_undone: bool) -> Row:
    return {field: record[field] for field in _HISTORY_FIELDS} | {"undone": is_undone}


class Wordnet:
    """A release with the decisions that it includes. Threads may share one."""

    def __init__(
        self, release: Release, log: Sequence[Record] | None = None, earlier: Self | None = None
    ) -> None:
        if log is None:
            log = read_log(release.store, until=release.review_position)
        self.release, self.position = release, len(log)
        self.version = f"{release.tables_id}-{self.position}"
        self.tables: Tables = earlier.tables if earlier else Tables(release)
        redirects = self.tables.redirects if log else {}
        self.edits: Edits = Edits(log, redirects, earlier.edits if earlier else None)
        self.senses = Senses(self.tables, self.edits)
        self.synsets = Synsets(self.senses)
        self.relations = Relations(self.senses, self.synsets)
        self.resolve = self.senses.resolve
        self._is_quotable = quote_checker()
        self._attribution = cache(attribution_for)

    def latest(self) -> "Wordnet":
        """The same release with every decision made so far, and without newly purged text."""
        self.tables.notice_purge()
        log = read_log(self.release.store, self.edits.records)
        return self if len(log) == self.position else Wordnet(self.release, log, self)

    def headwords(self) -> list[str]:
        touched = self.reviewed_words()
        words = {word for word in touched if self.senses.of_word(word)}
        return sorted(words.union(set(self.tables.words.values()) - touched))

    def reviewed_words(self) -> set[str]:
        """The headwords of the senses that decisions name, as built and as corrected."""
        built = (self.senses.built(sense) for sense in self.edits.senses)
        return {row["word"] for row in built if row}.union(self.edits.filed_under)

    def candidates(self, typed: str) -> list[str]:
        """The headwords that a typed form may belong to, likeliest first."""
        form = form_of(typed)
        readings = sorted(self.tables.rows("forms", form), key=lambda row: -row["odds"])
        words = [row["word"] for row in readings] or [form]
        if form in words or form in self.edits.filed_under:
            words.insert(0, form)
        senses = (self.resolve(sense) for word in words for sense in self.tables.senses(word))
        return list(dict.fromkeys([*words, *map(self.senses.word, filter(None, senses))]))

    def look_up(self, typed: str, *, public: bool = False) -> list[Row]:
        """The entries of a word in any of its forms. An ambiguous form such as sayang has two."""
        return [e for word in self.candidates(typed) if (e := self.entry(word, public=public))]

    def entries(self, *, public: bool = True, part: tuple[int, int] = (0, 1)) -> Iterator[Row]:
        """In order. `part=(0, 4)` gives the first quarter."""
        every, (number, parts) = self.headwords(), part
        start, stop = (len(every) * edge // parts for edge in (number, number + 1))
        if len(every) <= CACHED_WORDS:
            # Relations lead all over the alphabet, and one word at a time is the slow way there.
            for word in self.tables.scan(every):
                self.tables.senses(word)
        words = self.tables.scan(every[start:stop])
        return (e for word in words if (e := self.entry(word, public=public)))

    def entry(self, word: str, *, public: bool = False) -> Row | None:
        """A public entry lacks the examples whose source may not be quoted."""
        usages = Usages(self.senses, word)
        if not usages.ids:
            return None
        tallies, examples = usages.tallies(), usages.examples()
        senses = [self._sense(sense, word, tallies[sense]) for sense in usages.ids]
        for sense in senses:
            sense["examples"] = [
                self._example(example)
                for example in examples[sense["id"]]
                if not public or self._is_quotable(example["source"])
            ]
        built = [row for sense in usages.ids for row in self.senses.built_parts(sense)]
        return {
            "word": word,
            "forms": sorted({f for row in built for f in (row["word"], *row["forms"])} - {word}),
            "senses": sorted(senses, key=lambda sense: (-sense["count"], sense["id"])),
        }

    def sense(self, sense: str) -> Row:
        """A live sense, as its entry has it."""
        entry = self.entry(self.senses.word(sense))
        return {row["id"]: row for row in (entry["senses"] if entry else [])}[sense]

    def usages(self, word: str) -> list[Row]:
        """The assignments of an entry's sampled usages, each with an `id`."""
        return Usages(self.senses, word).sampled()

    def synset(self, sense: str) -> list[Row]:
        members = (
            {"word": self.senses.word(m), "sense": m} for m in self.synsets.of(sense).members
        )
        return sorted(members, key=lambda member: member["word"])

    def locate(self, key: str) -> tuple[str, str] | None:
        """The headword and sense to which the id of a sense or synset leads, even a retired one."""
        sense = self.resolve(self.tables.redirects.get(key, key)) or self.resolve(
            self.synsets.leads.get(key) or self.tables.synsets.get(key)
        )
        return (self.senses.word(sense), sense) if sense else None

    def redirects(self) -> dict[str, str]:
        """Where each retired id of a sense or synset leads."""
        built = self.tables.redirects
        senses = {old: self.resolve(built.get(old, old)) for old in (*built, *self.edits.senses)}
        moved = {old: new for old, new in senses.items() if new and new != old}
        return moved | self.synsets.retired()

    def history(self, word: str | None = None) -> list[Row]:
        """The decisions, or those about one headword, latest first."""
        return [
            history_row(record, is_undone=record["number"] in self.edits.undone)
            for record in reversed(self.edits.records)
            if word is None or word in record["words"]
        ]

    def explain_absence(self, typed: str) -> str:
        """Why a word has no entry, and which entries are spelled like it."""
        from rapidfuzz import process
        from rapidfuzz.distance import DamerauLevenshtein

        word = self.candidates(typed)[0]
        reason = "it is absent from this release's Filipino text, or in one document only"
        for row in self.tables.rows("vocabulary", word):
            reason = (
                f"it is {row['skipped'] or 'without a cluster large enough for a sense'} "
                f"(sentences: {row['sentences']:,}; documents: {row['documents']:,})"
            )
        if self.tables.senses(word):
            reason = "its senses were rejected in review"
        scorer = DamerauLevenshtein.normalized_similarity
        near = process.extract(word, self.headwords(), scorer=scorer, score_cutoff=0.6)
        suggestion = f" Near words: {', '.join(match[0] for match in near)}." if near else ""
        return f"'{typed}' has no entry: {reason}.{suggestion}"

    def _sense(self, sense: str, word: str, tally: Row) -> Row:
        edit, origin = self.edits.of(sense), self.senses.origin(sense)
        synset, relations = self.synsets.of(sense), self.relations.of(sense)
        review, forebear = self.synsets.review(synset), self.synsets.forebear(synset) or {}
        members, words = [], []
        if len(synset.members) > 1:
            members = [member for member in self.synset(sense) if member["sense"] != sense]
            words = list(dict.fromkeys(m["word"] for m in members if m["word"] != word))
        accented = origin.get("spelling") if origin["word"] == word else None
        labels, bases = self.senses.gathered(sense, "labels"), self.synsets.bases(sense)
        return {
            "id": sense,
            "synset_id": synset.id,
            "pos": self.senses.pos(sense),
            "spelling": edit.get("spelling") or accented or word,
            "gloss": edit.get("gloss") or origin.get("gloss"),
            "gloss_source": REVIEW if edit.get("gloss") else origin.get("gloss_source"),
            "english": list(origin.get("english") or []),
            "definitions": self._definitions(sense, bases),
            "base": _base(bases[0]) if bases else None,
            "labels": {name: labels.get(name) or None for name in LABELS},
            "confidence": origin.get("confidence"),
            "reviewed": edit.get("vouched", False),
            "synonyms": words,
            "variants": [other for other in words if other in (origin.get("variants") or [])],
            "synset_members": members,
            "synset_confidence": forebear.get("synset_confidence") if members else None,
            "synset_reviewed": review.get("accepted", False),
            "synset_grade": review.get("grade"),
            "link": self.synsets.link(synset),
            "relations": relations,
            "collocates": self._collocates(sense),
            "semset": self._semset(sense, relations),
            "first_attested": _iso(tally["first_attested"]),
            "added_in": origin["added_in"],
            "trend": origin.get("trend", "not yet measured"),
            "count": sum([cell["count"] for cell in tally["counts"]]),
            "counts": tally["counts"],
        }

    def _definitions(self, sense: str, bases: list[Row]) -> list[Row]:
        written = self.senses.gathered(sense, "definitions")
        if not (written or bases):
            return []
        found = [(text, language, REVIEW) for language, text in written.items()]
        found += [(base["definition"], "fil", base["source"]) for base in bases]
        return [
            {"text": text, "language": language, "source": source}
            for text, language, source in found
            if text
        ]

    def _collocates(self, sense: str) -> list[Row]:
        found: dict[str, Row] = {}
        for row in sorted(self.senses.rows("collocates", sense), key=_SCORE, reverse=True):
            if (word := row["collocate"]) not in found:
                found[word] = {
                    "word": word,
                    "score": row["score"],
                    "count": row["count"],
                    "trend": row["trend"],
                    "years": row["years"],
                    "sources": row["sources"],
                }
        return list(found.values())

    def _semset(self, sense: str, relations: list[Row]) -> Row | None:
        if not (rows := self.senses.rows("semsets", sense)):
            return None
        labels = {relation["sense"]: relation["type"] for relation in relations}
        labels |= dict.fromkeys(self.synsets.of(sense).members, "synonym")
        labels |= {self.resolve(k): v for k, v in self.senses.gathered(sense, "semset").items()}
        members = {}
        for member in rows[0]["members"]:
            self.tables.senses(member["word"])
            if (other := self.resolve(member["sense"])) and other != sense:
                relation = labels.get(other, member["relation"])
                word = self.senses.word(other)
                members[other] = {"word": word, "sense": other, "relation": relation}
        return {"id": rows[0]["semset"], "members": list(members.values())} if members else None

    def _example(self, example: Row) -> Row:
        source, url = example["source"], example.get("url")
        return {
            "id": example["id"],
            "text": example["text"],
            "start": example["start"],
            "end": example["stop"],
            "source": source,
            "published": _iso(example["published"]),
            "document": str(example["document"]) if example["document"] else None,
            "url": url,
            "attribution": self._attribution(source)(url),
        }


def _base(row: Row) -> Row:
    return {"synset": row["base_synset"]} | {k: row[k] for k in ("source", "role", "confidence")}


def _iso(day: date | None) -> str | None:
    return day.isoformat() if day else None
