"""Measures whether forms are filed under the right entry. docs/words.md has the figures.

python benchmarks/entries.py DATA_DIRECTORY [--taglish taglish-words.csv] [--merges SEED]
python benchmarks/entries.py DATA_DIRECTORY --draw SEED
"""

import argparse
import csv
import random
import time
from collections import Counter
from pathlib import Path

from filwordnet.corpus.prepare import read_segments, sentence_parts
from filwordnet.corpus.query import sentence_database
from filwordnet.corpus.tokens import closed_class, fold
from filwordnet.lexicon import Lexicon
from filwordnet.lexicon.learn import learn_lexicon
from filwordnet.storage import Store

LABELS = Path(__file__).with_name("labels")
TOKENS_PER_DOMAIN = 75


def draw(store: Store, parts: list[str], seed: int) -> None:
    """Print random word tokens of Filipino sentences, in context and with no entry, to label."""
    with sentence_database(store, sentences=parts) as db:
        rows = db.sql(f"""
            select id, position, forms from (
                select domain, id, position from (
                    select domain, id, unnest(forms) as form, unnest(range(len(forms))) as position
                    from sentences where language = 'fil'
                ) where form >= 'a' and hash(id, position, {seed}) % 100 = 0
                qualify row_number() over (partition by domain order by hash(id, position, {seed}))
                    <= {TOKENS_PER_DOMAIN}
            ) drawn join sentences using (id) order by drawn.domain, id, position
        """).fetchall()
    for sentence, at, forms in rows:
        context = [*forms[max(at - 3, 0) : at], f"[{forms[at]}]", *forms[at + 1 : at + 4]]
        print(sentence, at, " ".join(context), sep="\t")


def score_tokens(store: Store, parts: list[str], lexicon: Lexicon, path: Path) -> None:
    with path.open(encoding="utf-8") as file:
        labels = list(csv.DictReader(file))
    with sentence_database(store, sentences=parts) as db:
        ids = ", ".join(str(int(label["sentence"])) for label in labels)
        sentences = dict(db.sql(f"select id, forms from sentences where id in ({ids})").fetchall())
    closed = closed_class()
    for name, table in [("every form its own entry", Lexicon()), ("learnt", lexicon)]:
        results, misses = [], []
        for label in labels:
            at, right = int(label["position"]), label["entry"]
            usages = table.usages(sentences[int(label["sentence"])])
            entry = next(entry for entry, first, last in usages if first <= at <= last)
            results.append((entry == right, right not in closed))
            misses += [f"{entry} for {right}"] * (entry != right)
        content = [is_right for is_right, is_content in results if is_content]
        print(
            f"{path.name}, {name}: {1 - len(misses) / len(labels):.1%} of {len(labels)} tokens; "
            f"{sum(content) / len(content):.1%} of {len(content)} content words"
        )
    print("  missed:", "; ".join(misses))


def score_english(lexicon: Lexicon, vocabulary: set[str], path: Path) -> None:
    """On the odd-numbered sentences, names apart. The even ones served to set the rule."""
    with path.open(encoding="utf-8") as file:
        words = [
            (fold(row["word"]), row["label"] == "ENG")
            for row in csv.DictReader(file)
            if int(float(row["sentence_id"])) % 2 and row["label"] != "OTH" and not row["is_ne"]
        ]
    seen = [(form, is_english) for form, is_english in words if form in vocabulary]
    for name, sample in [
        ("tokens", words),
        ("tokens that the corpus has", seen),
        ("their types", set(seen)),
    ]:
        counts = Counter(
            (is_english, any(map(lexicon.is_english, lexicon.entries(form))))
            for form, is_english in sample
        )
        hits = counts[True, True]
        print(
            f"English, {len(sample):,} {name}: "
            f"precision {hits / (hits + counts[False, True]):.1%}, "
            f"recall {hits / (hits + counts[True, False]):.1%}"
        )


def count_entries(store: Store, parts: list[str], lexicon: Lexicon) -> set[str]:
    """Print how many forms and entries have 20 sentences, and return every form."""
    forms: Counter[str] = Counter()
    entries: Counter[str] = Counter()
    vocabulary = set()
    seconds = 0.0
    for part in parts:
        table = store.read_table(part, ["language", "forms"]).to_pydict()
        for language, sentence in zip(table["language"], table["forms"], strict=True):
            vocabulary.update(sentence)
            if language == "fil":
                start = time.process_time()
                usages = lexicon.usages(sentence)
                seconds += time.process_time() - start
                forms.update(set(sentence))
                entries.update({entry for entry, _, _ in usages})
    frequent = [entry for entry, count in entries.items() if count >= 20]
    print(
        f"With 20 sentences: {sum(count >= 20 for count in forms.values()):,} forms; "
        f"{len(frequent):,} entries, {sum(map(lexicon.is_english, frequent)):,} of them English. "
        f"Finding the usages took {seconds:.1f} s of processor time."
    )
    return vocabulary


def print_merges(lexicon: Lexicon, seed: int) -> None:
    """100 random forms of each kind with their entries, to read."""
    for kind in ("linker", "spelling", "aspect", "phrase"):
        merges = [
            f"{form}>{'|'.join(reading.word for reading in readings)}"
            for form, readings in sorted(lexicon.readings.items())
            if any(reading.kind == kind for reading in readings)
        ]
        sample = random.Random(seed).sample(merges, min(100, len(merges)))
        print(f"{kind}, of {len(merges):,}:", ", ".join(sample))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--draw", type=int, metavar="SEED")
    parser.add_argument("--merges", type=int, metavar="SEED")
    parser.add_argument("--taglish", type=Path)
    arguments = parser.parse_args()
    store = Store(arguments.data)
    parts = sentence_parts(read_segments(store))
    if arguments.draw is not None:
        draw(store, parts, arguments.draw)
        return
    clock, processor = time.perf_counter(), time.process_time()
    lexicon = learn_lexicon(store, parts)
    print(
        f"Learnt {len(lexicon.readings):,} forms in {time.perf_counter() - clock:.0f} s "
        f"({time.process_time() - processor:.0f} s of processor time)."
    )
    for path in sorted(LABELS.glob("entries-*.csv")):
        score_tokens(store, parts, lexicon, path)
    if arguments.merges is not None:
        print_merges(lexicon, arguments.merges)
    vocabulary = count_entries(store, parts, lexicon)
    if arguments.taglish:
        score_english(lexicon, vocabulary, arguments.taglish)


if __name__ == "__main__":
    main()
