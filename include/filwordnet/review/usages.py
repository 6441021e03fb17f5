"""A word's sampled usages, counts and examples, after merges, splits and moves."""

from collections.abc import Iterator
from functools import cache
from itertools import chain

from filwordnet.review.senses import Senses
from filwordnet.wordnet.lookup import Row


def place(usage: Row) -> str:
    """The id of a usage, and of an example: where in which sentence it is."""
    return f"{usage['sentence']}:{usage['start']}"


def placed(senses: Senses, built_word: str) -> list[Row]:
    """The sampled usages of one of the machine's headwords.

    Each has the machine's sense as `built`, that after any move as `part`, and that after any
    merge or rejection too as `sense`.
    """
    usages = []
    for row in senses.tables.assignments(built_word):
        part = senses.edits.moves.get(place(row), row["sense"])
        if part and not senses.exists(part):
            part = row["sense"]
        found = {"built": row["sense"], "part": part, "sense": senses.resolve(part)}
        usages.append(row | found | {"id": place(row), "word": built_word})
    return usages


class Usages:
    """The evidence for one entry's senses."""

    def __init__(self, senses: Senses, word: str) -> None:
        self._senses, self._tables, self._edits = senses, senses.tables, senses.edits
        self._word, self.ids = word, senses.of_word(word)
        drawn = {other for sense in self.ids for other in senses.gathered(sense, "draws")}
        built = {row["word"] for sense in self.ids for row in senses.built_parts(sense)}
        self._has_moves, self._built_words = bool(drawn), sorted(built | drawn)

    def sampled(self) -> list[Row]:
        return [
            usage
            for usage in self._all_sampled()
            if usage["sense"] in self.ids or (not usage["sense"] and usage["word"] == self._word)
        ]

    def tallies(self) -> dict[str, Row]:
        """The `counts` and `first_attested` of each sense."""
        resolve = self._senses.resolve
        usages = self._all_sampled() if self._has_moves else []
        if any(usage["sense"] != resolve(usage["built"]) for usage in usages):
            cells, dates = _recounted(usages), [(u["sense"], u["published"]) for u in usages]
        else:
            cells = self._rows("counts")
            dates = [
                (sense, row["first_attested"])
                for sense in self.ids
                for row in self._senses.built_parts(sense)
            ]
        return {
            sense: {
                "counts": _summed([cell for cell in cells if resolve(cell["sense"]) == sense]),
                "first_attested": min((d for s, d in dates if s == sense and d), default=None),
            }
            for sense in self.ids
        }

    def examples(self) -> dict[str, list[Row]]:
        """Each sense's examples with their quotes, people's choices first. Purged ones are gone."""
        found: dict[str, dict[str, Row]] = {sense: {} for sense in self.ids}
        for example in (*self._chosen_examples(), *self._built_examples()):
            key = place(example)
            part = self._edits.moves.get(key, example["sense"])
            if (sense := self._senses.resolve(part)) in found and not self._edits.hidden.get(key):
                example["id"], example["part"] = key, part
                found[sense].setdefault(key, example)
        return {sense: list(examples.values()) for sense, examples in found.items()}

    def _all_sampled(self) -> list[Row]:
        return [usage for word in self._built_words for usage in placed(self._senses, word)]

    def _rows(self, table: str) -> list[Row]:
        return list(chain(*[self._tables.rows(table, word) for word in self._built_words]))

    def _built_examples(self) -> list[Row]:
        quotes = {quote["sentence"]: quote for quote in self._rows("quotes")}
        examples = self._rows("examples")
        return [quotes[row["sentence"]] | row for row in examples if row["sentence"] in quotes]

    def _chosen_examples(self) -> Iterator[Row]:
        if not any(map(self._senses.is_edited, self.ids)):
            return
        # Read anew for each entry, since a purge may have rewritten them.
        read = cache(lambda name: self._tables.release.store.read_table(name).to_pylist())
        for sense in self.ids:
            for example in self._senses.gathered(sense, "examples").values():
                for quote in read(example["quotes"]):
                    if quote["sentence"] == example["sentence"]:
                        yield quote | example | {"sense": sense}


def _summed(cells: list[Row]) -> list[Row]:
    """One count for each source and year. The bounds of merged senses add up, to be safe."""
    sums: dict[tuple[str, bool, int | None], Row] = {}
    for cell in cells:
        key = cell["source"], cell["year"] is None, cell["year"]
        if total := sums.get(key):
            total |= {field: total[field] + cell[field] for field in ("count", "low", "high")}
        else:
            sums[key] = {
                "source": cell["source"],
                "year": cell["year"],
                "count": cell["count"],
                "estimated": cell["estimated"],
                "low": cell["low"],
                "high": cell["high"],
            }
    return [sums[key] for key in sorted(sums)]


def _recounted(usages: list[Row]) -> list[Row]:
    import duckdb
    import pyarrow as pa

    from filwordnet.wordnet.counts import sense_counts
    from filwordnet.wordnet.schema import ASSIGNMENTS

    with duckdb.cursor() as db:
        db.register("assignments", pa.Table.from_pylist(usages, ASSIGNMENTS))
        return sense_counts(db).to_pylist()
