"""Reads pairs of sentences that belong together: NewsPH-NLI, translations or paraphrases."""

import logging
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean

from filwordnet import limits
from filwordnet.corpus.clean import clean
from filwordnet.corpus.tokens import spellings
from filwordnet.errors import BadInput
from filwordnet.readers import ReadOptions, names
from filwordnet.readers.dates import is_number
from filwordnet.readers.files import check_size, naming, plain_name
from filwordnet.readers.json_tables import json_table
from filwordnet.readers.reading import Reading
from filwordnet.readers.table import Table, cell_text
from filwordnet.readers.words import word_tables

log = logging.getLogger(__name__)
Pair = tuple[str, str]
_FIRST = {"premise", "s1", "sentence1", "text1", "anchor", "english", "eng", "en"}
_SECOND = {"hypothesis", "s2", "sentence2", "text2", "positive"} | names.FILIPINO
_LABEL = {"label", "labels", "goldlabel", "score", "similarity"}
_POSITIVE = {"entailment", "paraphrase", "positive", "true", "yes"}
_MOST_LABELS = 5
_CLEARLY_MORE = 1.2


def read_pairs(path: Path) -> list[Pair]:
    """The distinct pairs. Of a labelled file, only those that entail."""
    by_label: dict[str, list[Pair]] = defaultdict(list)
    with naming(path), _tables(path) as tables:
        for table in (table for table in tables if table.sample):
            columns = _columns(table)
            for _, record in table.records():
                first, second, label = (
                    limits.check_document(cell_text(record.get(column))) for column in columns
                )
                if (first := clean(first)) and (second := clean(second)):
                    by_label[_label(label)].append((first, second))
        if not by_label:
            raise BadInput("it holds no pair of sentences")
        label = _positive_label(by_label)
    pairs = list(dict.fromkeys(by_label[label]))
    log.info("%s: %s pairs%s.", path, f"{len(pairs):,}", label and f" with the label {label}")
    return pairs


@contextmanager
def _tables(path: Path) -> Iterator[list[Table]]:
    check_size(path, limits.PAIR_FILE_BYTES, "a file of pairs")
    suffix = plain_name(path).suffix.lower()
    if suffix in (".json", ".jsonl", ".ndjson"):
        yield [json_table(Reading(path, ReadOptions()))]
    elif suffix == ".parquet":
        from filwordnet.readers.binary_tables import parquet_table

        with parquet_table(path) as table:
            yield [table]
    else:
        with word_tables(path, lambda cell: names.key(cell) in _FIRST | _SECOND) as tables:
            yield tables


def _columns(table: Table) -> tuple[str, str, str]:
    """The two sentences' columns, by name or else by place; and the label's, or ''."""

    def named(keys: set[str]) -> str:
        return next((name for name in table.sample if names.key(name) in keys), "")

    filled = {name: list(map(cell_text, values)) for name, values in table.sample.items() if values}
    label = named(_LABEL) or next((name for name in filled if _are_labels(filled[name])), "")
    if named(_FIRST) and named(_SECOND):
        return named(_FIRST), named(_SECOND), label
    texts = [n for n, cells in filled.items() if n != label and not all(map(is_number, cells))]
    # Tatoeba's files have no header, and a credit after the two sentences.
    if len(texts) < 2 or (len(texts) > 2 and table.has_header):
        found = ", ".join(f"'{name[:40]}'" for name in list(table.sample)[:30])
        raise BadInput(
            f"it is not clear which two of its columns ({found}) hold the sentences. "
            "Name them 'premise' and 'hypothesis'"
        )
    return texts[0], texts[1], label


def _are_labels(cells: list[str]) -> bool:
    values = set(map(_label, cells))
    is_few = len(values) <= _MOST_LABELS and len(values) < len(cells)
    return is_few and (values <= {"0", "1", "2", "-1"} or bool(values & _POSITIVE))


def _label(cell: str) -> str:
    plain = clean(unicodedata.normalize("NFKC", cell)).lower().strip("*_`").rstrip(".")
    return re.sub(r"(?<=\d)[.,]0+$", "", plain)


def _positive_label(by_label: dict[str, list[Pair]]) -> str:
    """Data sets disagree on whether 0 or 1 entails, so the words that pairs share decide."""
    labels = sorted(filter(None, by_label))
    if known := _POSITIVE.intersection(labels):
        return min(known)
    if not labels:
        return ""
    if len(labels) <= _MOST_LABELS and all(map(is_number, labels)):
        overlap = {label: fmean(map(_overlap, by_label[label][:2_000])) for label in labels}
        best = max(labels, key=overlap.__getitem__)
        if all(overlap[best] > _CLEARLY_MORE * overlap[other] for other in set(labels) - {best}):
            return best
    raise BadInput(
        f"it is not clear which label ({', '.join(label[:20] for label in labels[:8])}) marks the "
        "pairs that belong together. Write it as 'entailment', or keep only those pairs and drop "
        "the column"
    )


def _overlap(pair: Pair) -> float:
    """Short words are in every sentence, and tell nothing."""
    first, second = ({word for word in spellings(text.lower()) if len(word) > 3} for text in pair)
    return len(first & second) / max(len(first | second), 1)
