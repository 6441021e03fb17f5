"""The table of forms and their entries, and its use on a sentence."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

import pyarrow as pa

from filwordnet.corpus.tokens import fold, spellings

EDGE = ""  # stands for the neighbour that a sentence's first and last words lack
NUMBER = "0"  # stands for any neighbour that starts with a digit

SCHEMA = pa.schema(
    [
        ("form", pa.string()),  # folded; the words of a phrase have a space between them
        ("word", pa.string()),
        ("kind", pa.string()),  # linker, spelling, aspect, phrase, listed, or word
        ("english", pa.bool_()),
        ("odds", pa.float64()),
        ("after", pa.map_(pa.string(), pa.float64())),
        ("before", pa.map_(pa.string(), pa.float64())),
    ]
)


@dataclass(frozen=True, slots=True)
class Reading:
    """An entry that a form may belong to. Of several, the one with the highest log odds wins."""

    word: str
    kind: str
    odds: float = 0.0
    after: Mapping[str, float] = field(default_factory=dict)  # added, by the previous word
    before: Mapping[str, float] = field(default_factory=dict)  # added, by the next word

    def odds_between(self, previous: str, following: str) -> float:
        return self.odds + self.after.get(previous, 0) + self.before.get(following, 0)


class Lexicon:
    """Forms that the table lacks are entries of their own."""

    def __init__(
        self, readings: Mapping[str, Sequence[Reading]] | None = None, english: Iterable[str] = ()
    ) -> None:
        self.readings = {
            form: sorted(options, key=lambda reading: (-reading.odds, reading.word))
            for form, options in (readings or {}).items()
        }
        self.english = frozenset(english)
        self.certain = {
            form: options[0].word for form, options in self.readings.items() if len(options) == 1
        }
        lengths: dict[str, dict[str, set[int]]] = {}
        for form in self.certain:
            if " " in form:
                first, second, *rest = form.split()
                lengths.setdefault(first, {}).setdefault(second, set()).add(2 + len(rest))
        self.phrase_lengths = lengths
        self.longest_phrase = max(
            (max(sizes) for seconds in lengths.values() for sizes in seconds.values()), default=0
        )
        self.doubtful = self.readings.keys() - self.certain.keys()

    def usages(self, forms: Sequence[str]) -> list[tuple[str, int, int]]:
        """The entry, first index and last index of each word or phrase of a folded sentence."""
        found = []
        last = -1
        for index, form in enumerate(forms):
            if index <= last:
                continue
            if form in self.phrase_lengths and (phrase := self.phrase_at(forms, index)):
                entry, last = phrase
                found.append((entry, index, last))
            elif form in self.readings:
                found.append((self.certain.get(form) or self.choose(forms, index), index, index))
            else:
                found.append((form, index, index))
        return found

    def phrase_at(self, forms: Sequence[str], index: int) -> tuple[str, int] | None:
        """The longest phrase that starts here, and its last index."""
        second = forms[index + 1] if index + 1 < len(forms) else EDGE
        if lengths := self.phrase_lengths[forms[index]].get(second):
            for length in sorted(lengths, reverse=True):
                words = forms[index : index + length]
                if entry := self.certain.get(" ".join(words)):
                    return entry, index + len(words) - 1
        return None

    def choose(self, forms: Sequence[str], index: int) -> str:
        previous, following = _neighbour(forms, index - 1), _neighbour(forms, index + 1)
        options = self.readings[forms[index]]
        return max(options, key=lambda reading: reading.odds_between(previous, following)).word

    def entries(self, text: str) -> list[str]:
        """The entries that a typed form or phrase may belong to, likeliest first."""
        form = form_of(text)
        if form in self.readings:
            return [reading.word for reading in self.readings[form]]
        return [form] if form else []

    def headword(self, text: str) -> str:
        """The entry that is spelled so if there is one, or else the likeliest one."""
        form, entries = form_of(text), self.entries(text)
        return form if form in entries or not entries else entries[0]

    def is_english(self, entry: str) -> bool:
        return entry in self.english

    def to_table(self) -> pa.Table:
        """A row for each reading, sorted by form. A form's rows are all that its look-up needs."""
        readings = {word: [Reading(word, "word")] for word in self.english} | self.readings
        rows = [
            {
                "form": form,
                "word": reading.word,
                "kind": reading.kind,
                "english": reading.word in self.english,
                "odds": reading.odds,
                "after": sorted(reading.after.items()),
                "before": sorted(reading.before.items()),
            }
            for form in sorted(readings)
            for reading in readings[form]
        ]
        return pa.Table.from_pylist(rows, SCHEMA)

    @classmethod
    def from_table(cls, table: pa.Table) -> Self:
        readings: dict[str, list[Reading]] = {}
        english = set()
        for form, word, kind, is_english, odds, after, before in zip(
            *(table[name].to_pylist() for name in SCHEMA.names), strict=True
        ):
            readings.setdefault(form, []).append(
                Reading(word, kind, odds, dict(after), dict(before))
            )
            if is_english:
                english.add(word)
        return cls(readings, english)


def form_of(text: str) -> str:
    """Typed text as the `form` column has it."""
    return " ".join(map(fold, spellings(unicodedata.normalize("NFKC", text))))


def _neighbour(forms: Sequence[str], index: int) -> str:
    if not 0 <= index < len(forms):
        return EDGE
    return NUMBER if "0" <= forms[index] < ":" else forms[index]
