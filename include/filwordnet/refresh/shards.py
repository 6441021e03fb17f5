"""Writes the sampled usages twice: by sentence for embedding, and by word for clustering."""

import logging
import math
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

import duckdb
import pyarrow as pa

from filwordnet.corpus.tokens import word_spans
from filwordnet.keys import int_key
from filwordnet.refresh.plan import PASSAGES, Plan, shard_file
from filwordnet.senses.recipe import Recipe
from filwordnet.senses.usage_file import Row
from filwordnet.storage import Store

log = logging.getLogger(__name__)
_SPANS = pa.schema(
    [
        ("usage", pa.int64()),
        ("sentence", pa.int64()),
        ("word", pa.string()),
        ("start", pa.int32()),
        ("stop", pa.int32()),
        ("written", pa.string()),
    ]
)


def write_shards(
    db: duckdb.DuckDBPyConnection, store: Store, plan: Plan, recipe: Recipe | None
) -> int:
    """Shard `sample` and `carried`. Gives the number of shards. No recipe means no passages."""
    db.execute("""
        create table planned as
        -- A word that a reviewer has worked on is read in full.
        select * replace (is_reserve and word not in (select word from restored) as is_reserve),
               true as is_new, false as is_founding
        from sample left join restored using (sentence, word)
        union all by name
        select * exclude (generation, fit, margin, written), 'examine' as attention,
               false as is_reserve
        from carried;

        create table texts as
        select id as sentence, text from sentences where id in (select sentence from planned)
    """)
    [(new, total, sentences)] = db.sql(
        "select count(*) filter (is_new), count(*), count(distinct sentence) from planned"
    ).fetchall()
    log.info(
        "Sampled %s usages and carried %s earlier ones, in %s sentences.",
        *(f"{count:,}" for count in (new, total - new, sentences)),
    )
    shards = max(1, math.ceil(total / plan.settings.usages_per_shard))
    db.from_arrow(_SPANS.empty_table()).create("spans")
    for shard in range(shards):
        rows = db.sql(f"""
            select usage, sentence, document, text, word, first_token, last_token, start, stop,
                   attention, is_reserve
            from planned join texts using (sentence)
            where abs(sentence % {shards}) = {shard} order by sentence, word
        """).to_arrow_table()
        sentences = [_located(*group) for group in groupby(rows.to_pylist(), itemgetter("text"))]
        located = [usage for usages in sentences for usage in usages]
        db.from_arrow(pa.Table.from_pylist(located, _SPANS)).insert_into("spans")
        if not recipe:
            continue
        for name, is_reserve in (("passages", False), ("reserve", True)):
            passages = [row for own in sentences for row in _passages(own, recipe, is_reserve)]
            table = pa.Table.from_pylist(passages, PASSAGES)
            store.create_table(shard_file(plan.id, name, shard), table)
    db.execute(f"""
        create table word_shards as
        select word, (sum(count(*)) over (order by word) - 1) * {shards} // {max(total, 1)} as shard
        from planned group by word
    """)
    for shard in range(shards):
        table = db.sql(f"""
            select spans.*, sense, is_new, is_founding, tag, document, source, published, weight,
                   attention, is_reserve, text
            from planned join spans using (sentence, word) join texts using (sentence)
                 join word_shards using (word)
            where shard = {shard} and coalesce(planned.usage, spans.usage) = spans.usage
            order by word, spans.usage
        """).to_arrow_table()
        store.create_table(shard_file(plan.id, "usages", shard), table)
    return shards


def _located(text: str, rows: Iterable[Row]) -> list[Row]:
    """One sentence's usages in order, each with its span in the text as written."""
    usages, spans = list(rows), word_spans(text)
    for usage in usages:
        if usage["usage"] is None:
            usage["start"] = spans[usage["first_token"]][0]
            usage["stop"] = spans[usage["last_token"]][1]
            usage["usage"] = int_key(usage["sentence"], usage["start"], usage["word"])
        usage["written"] = text[usage["start"] : usage["stop"]]
    return sorted(usages, key=itemgetter("start"))


def _passages(usages: list[Row], recipe: Recipe, is_reserve: bool) -> Iterator[Row]:
    """What the encoder reads for each usage of one sentence, in the first round or the second."""
    usages = [u for u in usages if u["is_reserve"] == is_reserve and u["attention"] != "count"]
    if not usages:
        return
    marked = recipe.mark(usages[0]["text"], [(u["word"], u["start"], u["stop"]) for u in usages])
    for usage, (passage, start, stop) in zip(usages, marked, strict=True):
        yield usage | {"text": passage, "start": start, "stop": stop}
