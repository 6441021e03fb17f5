"""A wordnet of any size, with every table that an entry reads, and review decisions.

    python -m benchmarks.speed.invented DATA SENSES

It prints the word and gloss of 1,000 random senses. A wordnet that DATA has is kept.
"""

import random
from contextlib import suppress
from typing import Any

import duckdb
import pyarrow as pa
import typer

from filwordnet.errors import BadInput
from filwordnet.review import decisions
from filwordnet.review.deciding import decide
from filwordnet.review.publishing import publish_decisions
from filwordnet.storage import Store
from filwordnet.wordnet.entries import Wordnet
from filwordnet.wordnet.release import Release, publish, record_name, require_release, table_name

_DECISIONS = 1_000
_PRINTED = 1_000
_RECORD: dict[str, Any] = {
    "id": "r",
    "parent": None,
    "recipe": "default",
    "encoder": {"model": "none", "weights": ""},
    "segments": [],
    "assignments": [],
    "report": {},
}
_SYLLABLES = [start + vowel for start in ["", *"bdghklmnprstwy", "ng"] for vowel in "aaaiou"]
# `s` has a row a sense, in the order of the words. `o` is another sense, anywhere in the alphabet.
_OTHER = "join s as o on o.n = (7919 * s.n + 1009 * k + 1) % s.size"
_TABLES = {
    "senses": """
        select s.word, s.sense, 'y' || least(s.n, m.n) as synset, 'n' as pos,
               null::text as spelling, [s.word || 'ng', 'nag' || s.word, s.word || 'han'] as forms,
               if(m.n is null, [], [m.word]) as synonyms, 300 as count, 40 as usages,
               0.8e0 as confidence, date '2020-01-01' as first_attested, 'r' as added_in,
               'steady' as trend, s.gloss, 'encoder' as gloss_source, [s.gloss] as english,
               0.7e0 as synset_confidence
        from s left join s as m on m.n = if(s.n % 5 = 0, (s.n + s.size // 2) % s.size, null)
    """,
    "counts": """
        select word, sense, 'source ' || k % 3 as source, 2020 + k as year, 50 as count,
               true as estimated, 40 as low, 60 as high from s, range(6) t(k)
    """,
    "examples": """
        select word, sense, k as rank, 5 * n + k as sentence, 14 as start, 14 + len(word) as stop
        from s, range(5) t(k)
    """,
    "quotes": """
        select word, 5 * n + k as sentence, n + 1 as document, 'source 0' as source,
               date '2021-01-01' as published, 'https://example.org/' || n as url,
               'Nakita ko ang ' || word || ' sa ' || md5(k || word) || md5(word || k) as text
        from s, range(5) t(k)
    """,
    "links": """
        select word, sense, 'en:1' as lexicon, 'en-' || n as synset, 'i' || n as ili,
               [gloss] as lemmas, md5(word) as definition, 0.7e0 as confidence
        from s where n % 5 = 1
    """,
    "relations": f"""
        select s.word, s.sense, 'derivation' as type, o.word as other_word, o.sense as other_sense,
               'morphology' as basis, 0.9e0 as confidence from s cross join range(2) t(k) {_OTHER}
    """,
    "collocates": f"""
        select s.word, s.sense, o.word as collocate, 20 as count, 9.0e0 - k as score,
               'steady' as trend, [{{year: 2021, count: 5, score: 7.0e0}}] as years,
               [{{source: 'source 0', count: 5, score: 7.0e0}}] as sources
        from s cross join range(8) t(k) {_OTHER}
    """,
    "semsets": f"""
        select s.word, s.sense, 'm' || s.n as semset,
               list({{word: o.word, sense: o.sense, relation: 'related'}}) as members
        from s cross join range(10, 14) t(k) {_OTHER} where s.n % 4 = 0 group by all
    """,
    "forms": """
        select distinct unnest([word || 'ng', 'nag' || word, word || 'han']) as form, word,
               0.0e0 as odds from s
    """,
    "centroids": "select word, sense, null::float[] as centroid from s",
    "exposure": "select 'r' as since, 2020 + k as year, 1000000 as words from range(6) t(k)",
    "redirects": "select '' as old, '' as new where false",
}


def _senses(size: int) -> list[dict[str, Any]]:
    """Words of two to five syllables, a fifth of them with two senses."""
    draw = random.Random(size)
    words: set[str] = set()
    while len(words) < size * 5 // 6 + 1:
        words.add("".join(draw.choices(_SYLLABLES, k=draw.randint(2, 5))))
    glosses = ["".join(draw.choices("etaoinshrdlucm", k=7)) for _ in range(size // 4)]
    listed = [w for place, w in enumerate(sorted(words)) for _ in range(1 + (place % 5 == 0))]
    return [
        {"n": n, "size": size, "word": word, "sense": f"{n:016x}", "gloss": draw.choice(glosses)}
        for n, word in enumerate(listed[:size])
    ]


def main(data: str, size: int) -> None:
    store, senses = Store(data), _senses(size)
    if not store.exists(record_name("r")):
        db = duckdb.connect()
        db.from_arrow(pa.Table.from_pylist(senses)).create("s")
        for name, query in _TABLES.items():
            rows = db.sql(f"{query} order by 1, 2").to_arrow_table()
            store.create_table(table_name("r", name), rows)
        store.create_json(record_name("r"), _RECORD)
        publish(release := Release(store, _RECORD))
        _review(Wordnet(release), [row["sense"] for row in senses])
        publish_decisions(store)
    reviewed = Wordnet(require_release(store)).edits.senses
    untouched = [row for row in senses if row["sense"] not in reviewed]
    for row in random.Random(1).sample(untouched, _PRINTED):
        print(row["word"], row["gloss"])


def _review(wordnet: Wordnet, ids: list[str]) -> None:
    draw = random.Random(0)
    while wordnet.position < _DECISIONS:
        sense, other = draw.sample(ids, 2)
        choices: list[decisions.Decision] = [
            decisions.JudgeSense(sense=sense, verdict=draw.choice(["accept", "reject"])),
            decisions.JudgeSynset(sense=sense, verdict="accept"),
            decisions.JudgeSynonym(sense=sense, other=other, verdict="accept"),
            decisions.JudgeRelation(sense=sense, type="hypernym", other=other, verdict="accept"),
            decisions.Define(sense=sense, language="en", text="a thing of some kind"),
        ]
        with suppress(BadInput):
            decide(wordnet, draw.choice(choices), "benchmark", wordnet.version)
        wordnet = wordnet.latest()


if __name__ == "__main__":
    typer.run(main)
