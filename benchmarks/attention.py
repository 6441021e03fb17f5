"""How often a refresh examines a word that has gained a sense.

    python -m benchmarks.attention DATA

DATA has a release and newer text, and is left as it is. Forty known words each get a planted sense:
new sentences of another word, with theirs in its place. Nothing is encoded.
"""

import argparse
import random
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from filwordnet.corpus.document import Document
from filwordnet.corpus.documents import add_documents
from filwordnet.corpus.prepare import prepare, read_segments
from filwordnet.refresh import plan_refresh
from filwordnet.refresh.plan import shard_file
from filwordnet.storage import Store
from filwordnet.wordnet.release import require_release

_WORDS, _SIZES = 20, (10, 30)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    with tempfile.TemporaryDirectory() as folder:
        store = Store(shutil.copytree(parser.parse_args().data, Path(folder, "data")))
        known = sorted(set(require_release(store).table("senses")["word"].to_pylist()))
        words = iter(random.Random(0).sample(known, len(known)))
        planted = {next(words): size for size in _SIZES for _ in range(_WORDS)}
        add_documents(store, list(_planted(store, planted, words)), "planted")
        prepare(store)
        plan = plan_refresh(store)
        assert plan
        examined = {
            row["word"]
            for shard in range(plan.sense_shards)
            for row in store.read_table(shard_file(plan.id, "usages", shard)).to_pylist()
            if row["attention"] == "examine"
        }
    print(f"Examined: {len(examined.intersection(known)):,} of {len(known):,} known words.")
    for size in _SIZES:
        found = sum(planted.get(word) == size for word in examined)
        print(f"With a new sense of {size} sentences: {found} of {_WORDS}.")


def _planted(store: Store, sizes: dict[str, int], donors: Iterator[str]) -> Iterator[Document]:
    sentences = defaultdict(list)
    for part in read_segments(store)[-1].parts:
        for row in store.read_table(part, ["text", "source", "domain"]).to_pylist():
            for word in set(row["text"].split()):
                sentences[word].append(row)
    for word, size in sizes.items():
        donor = next(donor for donor in donors if len(sentences[donor]) >= size)
        for row in random.Random(0).sample(sentences[donor], size):
            text = " ".join(word if each == donor else each for each in row["text"].split())
            yield Document(text, row["source"], row["domain"])


if __name__ == "__main__":
    main()
