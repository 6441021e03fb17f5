"""Small releases with every table, made without an encoder.

Sense `aso1` is the first of the word aso, and each of its usages stands for two sentences.
"""

from collections import Counter
from datetime import date

import pyarrow as pa

from filwordnet.base.extending import BASE_SENSES
from filwordnet.corpus.document import Document
from filwordnet.corpus.documents import add_documents
from filwordnet.corpus.prepare import prepare
from filwordnet.corpus.schema import SENTENCES
from filwordnet.keys import hex_key, int_key
from filwordnet.network.schema import SEMSETS
from filwordnet.review.relations import HIERARCHIES
from filwordnet.wordnet import schema
from filwordnet.wordnet.release import Release, current_release, publish, record_name, table_name

WORDS = ["aso", "bahay", "hayop", "pusa", "tahanan", "tuta"]
SENSES = [f"{word}{number}" for word in WORDS for number in (1, 2, 3)]
_PLACES = ["bukid", "ilog", "palengke", "bundok"]
_TIMES = {"1": "umaga", "2": "hapon", "3": "gabi"}


def sentence(sense, place):
    return f"Nakita ko ang {sense[:-1]} sa may {place} noong isang {_TIMES[sense[-1]]}."


def write_corpus(store):
    documents = [
        Document(
            id=f"{sense}-{place}",
            source="balita" if place < "c" else "kuwento",
            domain="news",
            published=date(2020 + int(sense[-1]), 1, 1 + day),
            text=sentence(sense, place),
        )
        for sense in SENSES
        for day, place in enumerate(_PLACES)
    ]
    add_documents(store, documents, "import")
    prepare(store)


def invent(
    store, synsets=(), links=(), relations=(), suggestions=(), without=(), redirects=(), base=()
):
    """Publish a release. A synset is named after its first sense; `links` lists one sense of each
    linked synset, and `relations` has (sense, type, other). `base` has (sense, role)."""
    parent = current_release(store)
    key = hex_key(store.pointer("release")[0])
    senses = [sense for sense in SENSES if sense not in without]
    synset = {sense: [sense] for sense in senses} | {s: list(g) for g in synsets for s in g}
    corpus = store.dataset(store.names("sentences"), SENTENCES).to_table().to_pylist()
    by_text = {row["text"]: row for row in corpus}
    usages = [
        row
        | {"word": sense[:-1], "sense": sense, "sentence": row["id"], "usage": int_key(row["id"])}
        | {"start": 14, "stop": 13 + len(sense), "written": sense[:-1], "rank": rank}
        | {"generation": 1, "weight": 2.0, "fit": 0.5, "margin": 0.5}
        for sense in senses
        for rank, place in enumerate(_PLACES)
        if (row := by_text.get(sentence(sense, place)))
    ]
    cells = Counter((u["sense"], u["source"], u["published"].year) for u in usages)
    pairs = [
        edge
        for sense, kind, other in relations
        for one in (synset[sense] if kind in HIERARCHIES else [sense])
        for two in (synset[other] if kind in HIERARCHIES else [other])
        for edge in ((one, kind, two), (two, HIERARCHIES.get(kind, kind), one))
    ]
    shown = [usage for usage in usages if usage["rank"] < 2]
    tables = {
        "senses": (None, [_sense(sense, synset[sense], key) for sense in senses]),
        "counts": (None, [_count(*cell, sampled) for cell, sampled in cells.items()]),
        "examples": (schema.EXAMPLES, shown),
        "quotes": (schema.QUOTES, shown),
        "assignments": (schema.ASSIGNMENTS, usages),
        "links": (schema.LINKS, [_link(s, linked) for linked in links for s in synset[linked]]),
        "relations": (
            schema.RELATIONS,
            [_pair(a, b) | {"type": kind, "basis": _basis(kind)} for a, kind, b in set(pairs)],
        ),
        "suggestions": (schema.SUGGESTIONS, [_pair(*pair) for pair in suggestions]),
        "semsets": (SEMSETS, [_semset("aso1", "pusa1"), _semset("pusa1", "aso1")]),
        "centroids": (schema.CENTROIDS, []),
        "base_senses": (BASE_SENSES, [_base(*pair) for pair in base]),
        "vocabulary": (None, [{"word": "ang", "sentences": 9, "documents": 9, "skipped": "x"}]),
    }
    for name, (columns, rows) in tables.items():
        store.create_table(
            table_name(key, name), pa.Table.from_pylist(rows, columns).sort_by("word")
        )
    forms = [{"form": "asong", "word": "aso", "odds": 0.0}]
    store.create_table(table_name(key, "forms"), pa.Table.from_pylist(forms))
    retired = [{"old": old, "new": new} for old, new in redirects]
    store.create_table(
        table_name(key, "redirects"), pa.Table.from_pylist(retired, schema.REDIRECTS)
    )
    record = {
        "id": key,
        "parent": parent and parent.id,
        "assignments": [table_name(key, "assignments")],
        "segments": [],
        "settings": {"obscene_examples": False},
        "report": {},
    }
    store.create_json(record_name(key), record)
    publish(Release(store, record))


def _named(sense):
    return {"word": sense[:-1], "sense": sense}


def _sense(sense, synset, release):
    number = int(sense[-1])
    return _named(sense) | {
        "synset": f"set-{synset[0]}",
        "pos": "n",
        "spelling": None,
        "forms": ["asong"] if sense.startswith("aso") else [],
        "synonyms": sorted(other[:-1] for other in synset if other != sense),
        "synset_confidence": 0.7 if len(synset) > 1 else None,
        "english": ["home"] if sense in ("bahay1", "bahay2") else [sense],
        "count": 8,
        "usages": 4,
        "confidence": 1 - number / 5,
        "first_attested": date(2020 + number, 1, 1),
        "added_in": release if sense == "tuta3" else "first",
        "trend": "rising" if sense == "tuta3" else "steady",
    }


def _count(sense, source, year, sampled):
    sizes = {"count": 2 * sampled, "low": sampled, "high": 3 * sampled}
    return _named(sense) | {"source": source, "year": year, "estimated": True} | sizes


def _link(sense, linked):
    english = {"synset": f"en-{linked}", "ili": f"i-{linked}", "lemmas": [linked]}
    return _named(sense) | english | {"lexicon": "en:1", "definition": "a thing", "confidence": 0.6}


def _base(sense, role):
    return _named(sense) | {"role": role, "definition": "Tirahan.", "source": "Base"}


def _pair(sense, other):
    return _named(sense) | {"other_word": other[:-1], "other_sense": other, "confidence": 0.5}


def _basis(kind):
    return "morphology" if kind == "derivation" else "princeton"


def _semset(sense, other):
    return _named(sense) | {"semset": "pets", "members": [_named(other) | {"relation": "related"}]}
