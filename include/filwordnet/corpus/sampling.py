"""Samples usages from the indexed occurrences, with weights that give back the true counts.

A sentence's id is a hash of its words, so it serves as the random number: a sample depends on the
text alone, and not on the order of files or the number of threads.
"""

from dataclasses import dataclass

import duckdb

from filwordnet.corpus.tokens import passage_steps

# A known word is sampled from new text only; a new word from its whole history.
_CANDIDATES = """
    select sentence, word, first_token, last_token, tag, document, source, published, words,
           attention, is_known, year(published) as year
    from occurrences join origins using (sentence) join targets using (word)
    where is_new or not is_known
"""
_COLUMNS = "sentence, word, first_token, last_token, tag, document, source, published, attention"
# Usages that are read to share out the new sentences of a resting word with several senses.
_TO_TAG = 6


@dataclass(frozen=True)
class PerSource:
    """The papers' sampling: at random, up to `most` usages from each source."""

    most: int

    def sample(self, db: duckdb.DuckDBPyConnection) -> None:
        db.execute(f"""
            create table sample as
            select {_COLUMNS}, false as is_reserve,
                   greatest(count(*) over stratum / {self.most}, 1) as weight
            from ({_CANDIDATES})
            window stratum as (partition by word, source)
            qualify row_number() over (stratum order by sentence) <= {self.most}
        """)


@dataclass(frozen=True)
class Budgeted:
    """Sampling across sources and years that spends few tokens.

    Each word is owed the same number of usages, from `least` to `most`: as many as `budget` allows
    in all. Passages that serve many words go first. A word then takes more usages, up to `most`,
    from passages that were chosen for others, since those are encoded anyway.

    A new word's passages past the `first` are a reserve, for use if its senses are not settled.

    That is for the words whose `attention` is 'examine'. Those to 'tag' are owed only a few, and
    the usages of those to 'count' are never encoded.
    """

    least: int
    most: int
    budget: int
    per_document: int
    passage_words: int
    first: int

    def sample(self, db: duckdb.DuckDBPyConnection) -> None:
        stride, margin = passage_steps(self.passage_words)
        db.execute(f"""
            create table eligible as
            select *, count(*) over (partition by word, source, year) as stratum_size,
                   count(*) over (partition by word) as word_size,
                   greatest(least((first_token - {margin}) // {stride} * {stride},
                                  words - {self.passage_words}), 0) as passage
            from (
                from ({_CANDIDATES})
                qualify row_number() over (partition by word, document order by sentence)
                        <= {self.per_document}
            )
        """)
        owed = f"if(attention = 'examine', {self._owed(db)}, {min(_TO_TAG, self.least)})"
        # The fourth power favours useful passages strongly, yet leaves every one a chance.
        db.execute(f"""
            create table priorities as
            select sentence, passage,
                   sum(least(1000, 1000 * {owed} // word_size) + 1) as worth,
                   least(any_value(words), {self.passage_words}) + 4 as cost,
                   (sentence / 2^64 + 0.5) * (cost / worth)^4 as priority
            from eligible where attention != 'count' group by sentence, passage
        """)
        read = "(from eligible where attention != 'count')"
        ranked = f"{read} join priorities using (sentence, passage)"
        taken = f"""(
            from {read} join (
                select sentence, passage,
                       bool_and(not is_known and turn > {self.first} and place > 1) as is_reserve
                from ({_spread(ranked, "priority", owed)}) group by all
            ) using (sentence, passage)
            union all select *, false from eligible where attention = 'count'
        )"""
        most = f"if(attention = 'examine', {self.most}, {self.least})"
        # A known word is read in one round, so it takes nothing from the reserve.
        usages = _spread(f"(from {taken} where not (is_known and is_reserve))", "is_reserve", most)
        db.execute(f"""
            create table sample as
            select {_COLUMNS}, is_reserve,
                   stratum_size / count(*) over (partition by word, source, year) as weight
            from ({usages})
        """)

    def _owed(self, db: duckdb.DuckDBPyConnection) -> int:
        sizes = db.sql(
            "select count(*) as size from eligible where attention = 'examine' group by word"
        ).fetchnumpy()["size"]
        affordable = (
            quota
            for quota in range(self.most, self.least, -1)
            if sizes.clip(max=quota).sum() <= self.budget
        )
        return next(affordable, self.least)


def _spread(rows: str, order: str, limit: str) -> str:
    """SQL for `limit` rows a word, from each source and year by the square root of its size.

    Each of those gives at least one row, even past the limit, or its count would be lost.
    """
    return f"""
        select *, row_number() over (
            partition by word order by (place - 1) / sqrt(stratum_size), sentence
        ) as turn
        from (
            select *, row_number() over (partition by word, source, year order by {order}, sentence)
                      as place
            from {rows}
            qualify place <= {limit}
        )
        qualify place = 1 or turn <= {limit}
    """
