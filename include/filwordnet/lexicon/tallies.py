"""Counts, in one bundle of sentences, what the rules for forms need to know."""

import re
from collections.abc import Collection

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from filwordnet.config import word_list
from filwordnet.corpus.bundles import filipino, forms_of, shapes_of
from filwordnet.corpus.digests import Digest
from filwordnet.corpus.tokens import closed_class
from filwordnet.corpus.words import Words
from filwordnet.keys import hex_key
from filwordnet.lexicon.finding import neighbours
from filwordnet.lexicon.table import EDGE, NUMBER

Marks = NDArray[np.bool_]

# A linker joins its word to the next, which is therefore never one of these.
_CLOSERS = """ng nang na ay at o ni nina kay ko mo ka niya nya nito nila namin natin ninyo nyo kong
mong niyang nilang lang lng naman nman din rin pa po ba nga pala daw kasi yung ung"""
CLOSERS = (EDGE, *_CLOSERS.split())
_NOUN_MARKERS = "mga manga isang ng sa bawat"
_OLD_WORDS = "cung cun aco acong cong caniya caniyang canyang aquing cayo canilang uala ualang caya"
_CASUAL_WORDS = "yung ung lng lang nman nmn naman sya nya po kasi kc yan yun sana talaga ok"
_FILIPINO_CUES = "ang ng sa na mga si ni ay ko mo ka lang pa po naman niya ani yung"
# Unlike "and" or "so", these seldom stand beside a Filipino word.
_ENGLISH_CUES = """the of this that these is are was were has have been with from your our their his
her its in on by not will would can very"""
_HOST = re.compile(r"(?<![^\W\d_])((?:[^\W\d_]|~)+)(?:['’][yt]|,[iyt])(?![^\W\d_]|-)")
_LONGEST_FORM = 40
_COLUMNS = ("document", "source", "domain", "language", "forms", "shapes")


def uses_digest() -> Digest:
    version = hex_key(1, *sorted(word_list("english-function-words")))
    return Digest("derived/counts/uses", version, _COLUMNS, _uses)


def pairs_digest() -> Digest:
    version = hex_key(1, sorted(closed_class()), sorted(word_list("fragments")))
    return Digest("derived/counts/pairs", version, _COLUMNS, _pairs)


def clitics_digest() -> Digest:
    return Digest("derived/counts/clitics", "1", ["text"], _clitics)


def _uses(sentences: pa.Table) -> pa.Table:
    """A form's tokens in any language, and then the fields of `counts.Use`."""
    forms, shapes = forms_of(sentences), shapes_of(sentences)
    before, after = neighbours(forms)
    old, casual = _styles(sentences, forms)
    is_filipino = pc.equal(sentences["language"], "fil").to_numpy()
    is_english = ~is_filipino & ~_has(forms, _FILIPINO_CUES.split())
    is_english &= _has(forms, word_list("english-function-words"))
    own, plain = np.repeat(is_filipino, forms.lengths), shapes != b"C"
    closed, cues = _among(forms, CLOSERS)[after], _among(forms, _ENGLISH_CUES.split())
    as_noun = _among(forms, _NOUN_MARKERS.split())[before] & ~_among(forms, ["na"])[after]
    as_noun &= closed | ~forms.where(lambda form: form.endswith("ng"))
    among_english = np.repeat(is_english, forms.lengths) | cues[before] | cues[after]
    kinds = {
        "total": slice(None),
        "tokens": own,
        "old": own & np.repeat(old, forms.lengths),
        "casual": own & np.repeat(casual, forms.lengths),
        "capitalised": own & ~plain,
        "lower_case": own & (shapes == b"l"),
        "before_closer": own & closed,
        "as_noun": own & as_noun,
        "anywhere": plain,
        "among_english": plain & among_english,
    }
    counts = {
        name: np.bincount(forms.numbers[marks], minlength=len(forms.distinct))
        for name, marks in kinds.items()
    }
    is_word = np.array(
        [form >= "a" and len(form) <= _LONGEST_FORM for form in forms.distinct], bool
    )
    return pa.table({"form": pa.array(forms.distinct, pa.string())} | counts).filter(is_word)


def _pairs(sentences: pa.Table) -> pa.Table:
    """Neighbouring words of the Filipino sentences, by source."""
    is_casual = _styles(sentences, forms_of(sentences))[1]
    sentences = filipino(sentences.append_column("casual", [is_casual]))
    forms, capitals = forms_of(sentences), shapes_of(sentences) == b"C"
    is_word = np.array([*(form >= "a" for form in forms.distinct), False])
    may_open = is_word & ~_among(forms, closed_class() - word_list("fragments"))
    may_close, after = is_word & ~_among(forms, closed_class()), neighbours(forms)[1]
    places = np.flatnonzero(may_open[forms.numbers] & may_close[after])
    rows = np.repeat(np.arange(len(forms)), forms.lengths)[places]
    columns = {name: sentences[name].take(rows) for name in ("source", "document", "casual")}
    columns |= {"first": forms.numbers[places], "second": after[places]}
    columns["capitalised"] = capitals[places] | capitals[places + 1]
    sums = pa.table(columns).group_by(["first", "second", "source"], use_threads=False)
    counted = sums.aggregate(
        [
            ([], "count_all"),
            ("document", "count_distinct"),
            ("casual", "sum"),
            ("capitalised", "sum"),
        ]
    ).rename_columns(["first", "second", "source", "tokens", "documents", "casual", "capitalised"])
    return _spelt(counted, forms.distinct, 2)


def _clitics(sentences: pa.Table) -> pa.Table:
    """The words that have 'y or 't attached, or the old ",i," or ",t,"."""
    texts = sentences["text"].filter(pc.match_substring_regex(sentences["text"], r"['’,][iyt]\b"))
    hosts = pa.array([host for text in texts.to_pylist() for host in _HOST.findall(text)], "string")
    return pa.Table.from_struct_array(hosts.value_counts()).rename_columns(["host", "tokens"])


def contexts_in(sentences: pa.Table, wanted: Collection[str]) -> pa.Table:
    """How often each of these forms has each previous and next word."""
    forms = forms_of(filipino(sentences))
    places = np.flatnonzero(_among(forms, wanted)[forms.numbers])
    before, after = (side[places] for side in neighbours(forms))
    triples = pa.table({"form": forms.numbers[places], "previous": before, "next": after})
    counted = triples.group_by(triples.column_names, use_threads=False)
    names = [*(NUMBER if "0" <= form < ":" else form for form in forms.distinct), EDGE]
    return _spelt(counted.aggregate([([], "count_all")]), names, 3)


def _styles(sentences: pa.Table, forms: Words) -> tuple[Marks, Marks]:
    """Whether each sentence's document has the old spelling, and whether it is unedited."""
    documents = np.unique(sentences["document"].to_numpy(), return_inverse=True)[1]

    def share(marks: Marks) -> NDArray[np.floating]:
        return (np.bincount(documents, marks) / np.bincount(documents))[documents]

    old = share(_has(forms, _OLD_WORDS.split())) >= 0.05
    is_social = pc.equal(sentences["domain"], "social").to_numpy()
    return old, ~old & (share(is_social | _has(forms, _CASUAL_WORDS.split())) >= 0.5)


def _among(forms: Words, words: Collection[str]) -> Marks:
    """For each number that `neighbours` gives."""
    return np.fromiter(map(set(words).__contains__, [*forms.distinct, EDGE]), bool)


def _has(forms: Words, words: Collection[str]) -> Marks:
    return forms.counts(_among(forms, words)[forms.numbers]) > 0


def _spelt(table: pa.Table, names: list[str], columns: int) -> pa.Table:
    """With the words in place of the numbers in its first columns."""
    words = pa.array(names, pa.string())
    for place, name in enumerate(table.column_names[:columns]):
        table = table.set_column(place, name, words.take(table[name]))
    return table
