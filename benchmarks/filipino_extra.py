"""Writes the second Filipino sense set as JSON Lines, from its labels and an imported corpus.

The labels are model-labelled, in one pass; no native speaker has checked them. Usages were drawn at
random, evenly from the corpus's domains, and names and unclear usages left out. A label holds a
sentence id and the position of a word in that sentence, from 0, and none of the corpus's text.
"""

import argparse
import csv
import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from filwordnet.corpus.prepare import read_segments, sentence_parts
from filwordnet.corpus.query import sentence_database
from filwordnet.corpus.tokens import fold, word_spans
from filwordnet.storage import Store

LABELS = Path(__file__).parent / "labels" / "filipino-extra.tsv"


def labelled_usages(store: Store, labels: list[dict[str, str]]) -> Iterator[dict[str, str | int]]:
    """A usage for each label whose sentence is in the corpus."""
    with sentence_database(store, sentences=sentence_parts(read_segments(store))) as db:
        rows = db.execute(
            "select id, text, domain from sentences where id in (select unnest(?))",
            [[int(label["sentence_id"]) for label in labels]],
        ).fetchall()
    sentences = {str(sentence_id): (text, domain) for sentence_id, text, domain in rows}
    numbers: Counter[str] = Counter()
    for label in labels:
        lemma = label["lemma"]
        usage_id = f"{lemma}.{numbers[lemma]}"
        numbers[lemma] += 1
        if label["sentence_id"] not in sentences:
            continue
        text, domain = sentences[label["sentence_id"]]
        start, end = word_spans(text)[int(label["position"])]
        if fold(text[start:end]) != lemma:
            sys.exit(f"{usage_id} points at '{text[start:end]}': words are now split differently.")
        yield {
            "id": usage_id,
            "lemma": lemma,
            "sentence": text,
            "start": start,
            "end": end,
            "sense": label["sense"],
            "gloss": label["gloss"],
            "domain": domain,
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", help="a data directory that holds the imported corpus")
    parser.add_argument("output", type=Path, help="the JSON Lines file to write")
    arguments = parser.parse_args()
    with LABELS.open(encoding="utf-8", newline="") as file:
        labels = list(csv.DictReader(file, delimiter="\t"))
    usages = list(labelled_usages(Store(arguments.home), labels))
    if not usages:
        sys.exit(f"{arguments.home} holds none of the labelled sentences. Import the corpus first.")
    lines = (json.dumps(usage, ensure_ascii=False) + "\n" for usage in usages)
    arguments.output.write_text("".join(lines), encoding="utf-8")
    print(
        f"Wrote {len(usages):,} usages. "
        f"Skipped {len(labels) - len(usages):,} whose sentence is not in the corpus.",
        file=sys.stderr,
    )


if __name__ == "__main__":
    main()
