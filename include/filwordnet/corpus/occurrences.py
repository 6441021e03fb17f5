"""Counts every entry of the corpus, and indexes where those occur that may be sampled."""

from collections.abc import Collection, Sequence
from functools import partial

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from filwordnet.corpus.bundles import (
    Bundle,
    bundles_of,
    each_bundle,
    filipino,
    forms_of,
    shapes_of,
)
from filwordnet.corpus.tokens import closed_class
from filwordnet.corpus.words import Words, as_list
from filwordnet.lexicon import Lexicon
from filwordnet.lexicon.finding import Found, find, neighbours
from filwordnet.storage import Store

_MARKERS = (
    dict.fromkeys(("si", "ni", "kay", "sina", "nina", "kina"), "name")
    | dict.fromkeys(("mga", "isang", "bawat"), "count")
    | dict.fromkeys(("ang", "ng", "sa", "yung", "ung"), "noun")
)
_COLUMNS = ["id", "document", "source", "published", "language", "forms", "shapes", "tags"]
# A document's later versions may lie in other bundles. Up to so many are told apart exactly.
_DOCUMENTS_NAMED = 5


def index_occurrences(
    db: duckdb.DuckDBPyConnection,
    store: Store,
    old_parts: Sequence[str],
    new_parts: Sequence[str],
    lexicon: Lexicon,
    published: Collection[str] = (),
    listed: Collection[str] | None = None,
) -> None:
    """Create `origins`, a row for each Filipino sentence, `word_counts` and `occurrences`.

    A word that a sentence repeats counts once, at its first place. A published word's occurrences
    are those of the new text alone.
    """

    def index(bundle: Bundle, is_new: bool) -> dict[str, pa.Table]:
        sentences = filipino(bundle.read(store, _COLUMNS))
        forms = forms_of(sentences)
        found = _once_a_sentence(find(lexicon, forms))
        is_wanted = [
            is_new
            if word in published
            else word not in closed
            if listed is None
            else word in listed
            for word in as_list(found.entries)
        ]
        origins = sentences.select(_COLUMNS[:4]).append_column("words", [forms.lengths])
        return _tallies(sentences, forms, found) | {
            "origins": origins.append_column("is_new", [np.full(len(forms), is_new)]),
            "occurrences": _occurrences(sentences, forms, found, np.array(is_wanted, bool)),
        }

    db.execute("""
        create table origins (sentence bigint, document bigint, source varchar, published date,
                              words integer, is_new boolean);
        create table occurrences (sentence bigint, word varchar, first_token smallint,
                                  last_token smallint, tag varchar);
        create table tallies (word varchar, sentences integer, unnamed integer, capitalised integer,
                              lower_case integer, after_name_marker integer, counted integer,
                              as_noun integer);
        create table named (word varchar, document bigint)
    """)
    closed = closed_class()
    for parts, is_new in ((old_parts, False), (new_parts, True)):
        work = partial(index, is_new=is_new)
        for tables in each_bundle(work, bundles_of(store, parts), "Finding words"):
            for name, table in tables.items():
                db.from_arrow(table).insert_into(name)
    db.execute("""
        create table word_counts as
        select word, sentences, unnamed + documents as documents,
               sums.* exclude (word, sentences, unnamed)
        from (select word, sum(columns(* exclude word))::bigint from tallies group by word) as sums
        join (select word, count(distinct document) as documents from named group by word)
             using (word);
        drop table tallies;
        drop table named
    """)


def _once_a_sentence(found: Found) -> Found:
    _, kept = np.unique(found.rows * len(found.entries) + found.numbers, return_index=True)
    return Found._make([found.entries, *(column[kept] for column in found[1:])])


def _occurrences(sentences: pa.Table, forms: Words, found: Found, wanted: np.ndarray) -> pa.Table:
    numbers, rows, firsts, lasts = (column[wanted[found.numbers]] for column in found[1:])
    return pa.table(
        {
            "sentence": sentences["id"].take(rows),
            "word": found.entries.take(numbers),
            "first_token": firsts - forms.bounds[rows],
            "last_token": lasts - forms.bounds[rows],
            "tag": pc.list_flatten(sentences["tags"]).take(firsts),
        }
    )


def _tallies(sentences: pa.Table, forms: Words, found: Found) -> dict[str, pa.Table]:
    def tally(numbers: np.ndarray) -> np.ndarray:
        return np.bincount(numbers, minlength=len(found.entries))

    shapes, numbers = shapes_of(sentences), found.numbers
    markers = np.array([*(_MARKERS.get(form, "") for form in forms.distinct), ""], "S5")
    markers = markers[neighbours(forms)[0][found.firsts]]
    # In "isang National Artist", it is the last word that is counted. No sentence opens with a C.
    is_counted = (markers == b"count") & (np.roll(shapes, -1)[found.lasts] != b"C")
    documents, of_row = np.unique(sentences["document"].to_numpy(), return_inverse=True)
    pairs = np.sort(numbers.astype(np.intp) * len(documents) + of_row[found.rows])
    words, places = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], max(len(documents), 1))
    sizes = tally(words)
    is_named = np.arange(len(words)) - (sizes.cumsum() - sizes)[words] < _DOCUMENTS_NAMED
    tallies = {
        "word": found.entries,
        "sentences": tally(numbers),
        "unnamed": tally(words[~is_named]),
        "capitalised": tally(numbers[shapes[found.firsts] == b"C"]),
        "lower_case": tally(numbers[shapes[found.firsts] == b"l"]),
        "after_name_marker": tally(numbers[markers == b"name"]),
        "counted": tally(numbers[is_counted]),
        "as_noun": tally(numbers[(markers == b"count") | (markers == b"noun")]),
    }
    named = {"word": found.entries.take(words[is_named]), "document": documents[places[is_named]]}
    return {"tallies": pa.table(tallies).filter(sizes > 0), "named": pa.table(named)}
