"""Ranks each sense's collocates by logDice, and follows them across years and sources."""

from collections.abc import Iterable

import duckdb
import numpy as np
import pyarrow as pa

from filwordnet.network.contexts import NONE
from filwordnet.network.edges import WINDOW, window_pairs
from filwordnet.network.schema import COLLOCATES

_MOST = 10
# A word that goes with two senses alike tells neither from the other.
_LEAST_SHARE = 0.7
_LEAST_LIFT = 1.5  # times what chance would give
_LEAST_DATED = 10


def rank_collocates(db: duckdb.DuckDBPyConnection, parts: Iterable[pa.Table]) -> None:
    """Create `ranked` from tokens with a `sense` and a `count`, given `words` and `senses`.

    A pair's count is discounted by the share of one document, so that of one alone scores nothing.
    """
    db.execute("""
        create table pairs (sense integer, word integer, source varchar, year integer,
                            count bigint, documents bigint);
        create table tokens (sense integer, word integer, source varchar, year integer,
                             count bigint);
        create macro log_dice(shared, a, b) as round(14 + log2(least(2 * shared / (a + b), 1)), 2)
    """)
    for tokens in parts:
        _count(db, tokens)
    db.execute(f"""
        create table ranked as
        with totals as (
            select sense, word, sum(count) as count, sum(documents) as documents
            from pairs group by all
        ), shares as (
            select totals.*, owner, count / sum(count) over (partition by owner, word) as share
            from totals join senses on sense = number
        ), scored as (
            select sense, word, shares.count,
                   log_dice(shares.count * (1 - 1 / documents), a.count, b.count) as score
            from shares
            join (select sense, sum(count) as count from tokens group by all) as a using (sense)
            join (select word, sum(count) as count from tokens group by all) as b using (word)
            where documents > greatest(log10(a.count), 1) and share >= {_LEAST_SHARE}
              and shares.count * (1 - 1 / documents) >= {_LEAST_LIFT} * {2 * WINDOW} * a.count
                  * b.count / (select sum(count) from tokens)
              and word in (select number from words where may_show)
        )
        select *, row_number() over (partition by sense order by score desc, word) as rank
        from scored qualify rank <= {_MOST}
    """)


def _count(db: duckdb.DuckDBPyConnection, tokens: pa.Table) -> None:
    """A capital within a sentence may be a name's, so such a token is nobody's collocate."""
    words, senses = tokens["word"].to_numpy(), tokens["sense"].to_numpy()
    first, second = window_pairs(tokens["sentence"].to_numpy())
    centre, other = np.append(first, second), np.append(second, first)
    is_plain = (words != NONE) & ~tokens["capitalised"].to_numpy()
    counts = (senses[centre] != NONE) & is_plain[other] & (words[centre] != words[other])
    pairs = tokens.select(["sense", "source", "year", "document"]).take(centre[counts])
    db.from_arrow(pairs.append_column("word", pa.array(words[other[counts]]))).aggregate(
        "sense, word, source, year, count(*), count(distinct document)"
    ).insert_into("pairs")
    db.from_arrow(tokens).aggregate("sense, word, source, year, sum(count)").insert_into("tokens")


def collocate_table(db: duckdb.DuckDBPyConnection) -> pa.Table:
    """From `ranked`. A trend compares a pair's years with its sense's, within a source."""
    db.execute("""
        create table shown as
        select sense, word, source, year, sum(count) as count
        from pairs semi join ranked using (sense, word) group by all
    """)
    table = db.sql(f"""
        with spans as (
            select sense, source, sum(count * year) / sum(count) as middle,
                   sum(count * (year - 2000)^2) / sum(count) - (middle - 2000)^2 as variance
            from tokens where year is not null group by all having count(distinct year) > 1
        ), trends as (
            select sense, word, sum(count * (year - middle)) / sqrt(sum(count * variance)) as z
            from shown join spans using (sense, source) where year is not null
            group by all having sum(count) >= {_LEAST_DATED}
        )
        select owner as word, id as sense, name as collocate, count, score,
               case when z >= 3 then 'rising' when z <= -3 then 'falling'
                    when z is not null then 'steady' end as trend,
               coalesce(years, []) as years, sources
        from ranked join ({_slices("source")}) using (sense, word)
             left join ({_slices("year")}) using (sense, word) left join trends using (sense, word)
             join senses on ranked.sense = senses.number join words on ranked.word = words.number
        order by owner, id, rank
    """).to_arrow_table()
    return table.cast(COLLOCATES)


def _slices(by: str) -> str:
    """SQL for each shown pair's count and logDice in each year or each source."""

    def sums(table: str, keys: str, name: str) -> str:
        return f"(select {keys}, {by}, sum(count) as {name} from {table} group by all)"

    return f"""
        select sense, word, list({{'{by}': {by}, 'count': shared, 'score': log_dice(shared, a, b)}}
                                 order by {by}) as {by}s
        from {sums("shown", "sense, word", "shared")}
        join {sums("tokens", "sense", "a")} using (sense, {by})
        join {sums("tokens", "word", "b")} using (word, {by})
        group by sense, word
    """
