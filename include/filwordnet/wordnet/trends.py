"""Whether a sense is rising or falling, from its rate per million words within each source.

Rates are compared only within a source, so a new source or a backfill moves no sense.
"""

import duckdb
import pyarrow as pa

EXPOSURE = pa.schema(
    [
        ("since", pa.string()),  # the release in which a word entered
        ("source", pa.string()),
        ("year", pa.int32()),
        ("words", pa.int64()),  # the dated Filipino text in which such a word was counted
    ]
)
MIN_USAGES = 10
# Three standard errors, since thousands of senses are tested at once.
_SIGNIFICANT = 3
_YEARLY_CHANGE = 0.1


def next_exposure(db: duckdb.DuckDBPyConnection, earlier: pa.Table, release_id: str) -> pa.Table:
    """Add the new text of `origins`.

    It is kept by release because a word that enters after a purge never saw the purged text.
    """
    db.register("earlier_exposure", earlier)
    table = db.sql(
        """
        with dated as (
            select source, year(published) as year, is_new, sum(words) as words
            from origins where published is not null group by all
        )
        select since, source, year, sum(words) as words from (
            from earlier_exposure
            union all select $id, source, year, words from dated
            union all select since, source, year, words
                      from dated, (select distinct since from earlier_exposure) where is_new
            -- Keeps the release in the table even if none of its text is dated.
            union all select $id, null, null, 0
        ) group by all order by all
        """,
        params={"id": release_id},
    ).to_arrow_table()
    return table.cast(EXPOSURE)


def sense_trends(db: duckdb.DuckDBPyConnection, exposure: pa.Table, entered: pa.Table) -> pa.Table:
    """A Poisson test for trend, stratified by source. `entered` has each word's `since`.

    Senses with too little dated text have no row.
    """
    db.register("exposure", exposure)
    db.register("entered", entered)
    return db.sql(f"""
        with sources as (
            select since, source, sum(words * year) / sum(words) as middle,
                   sum(words * (year - 2000)^2) / sum(words) - (middle - 2000)^2 as variance
            from exposure where words > 0 group by since, source having count(*) > 1
        ), tests as (
            select sense, sum(weight * (year(published) - middle)) as shift,
                   shift / sum(weight * variance) as slope,
                   shift / sqrt(sum(weight^2 * variance)) as z
            from assignments join entered using (word) join sources using (since, source)
            where sense is not null and published is not null
            group by sense having count(*) >= {MIN_USAGES}
        )
        select sense,
               case when abs(z) < {_SIGNIFICANT} or abs(slope) < {_YEARLY_CHANGE} then 'steady'
                    when z > 0 then 'rising' else 'falling' end as trend
        from tests
    """).to_arrow_table()
