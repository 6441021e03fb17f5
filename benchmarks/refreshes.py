"""What a second refresh does to a wordnet, on real text and a fixed set of words.

    python -m benchmarks.refreshes CORPUS WORDS SCRATCH halves|social

`halves` builds from a random half of the documents and adds the other half: few words should gain
a sense. `social` builds from every other domain and adds that one.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from filwordnet.corpus.document import Document
from filwordnet.corpus.documents import add_documents
from filwordnet.keys import int_key
from filwordnet.readers import ReadOptions
from filwordnet.readers.formats import read_documents
from filwordnet.readers.reading import Reading
from filwordnet.refresh import refresh
from filwordnet.storage import Store
from filwordnet.wordnet.diff import diff
from filwordnet.wordnet.release import Release, require_release


def documents(corpus: Path, split: str, later: bool) -> Iterator[Document]:
    for path in sorted(corpus.rglob("*.jsonl.gz")):
        for document in read_documents(Reading(path, ReadOptions())):
            if split == "social":
                is_later = document.domain == "social"
            else:
                is_later = bool(int_key(document.source, document.id) % 2)
            if is_later == later:
                yield document


def totals(release: Release) -> Counter[str]:
    senses = release.table("senses", ["sense", "count"]).to_pydict()
    return Counter(dict(zip(senses["sense"], senses["count"], strict=True)))


def main(corpus: str, words: str, scratch: str, split: str) -> None:
    store = Store(scratch)
    for later in (False, True):
        add_documents(store, documents(Path(corpus), split, later), "import")
        print(refresh(store, words), file=sys.stderr)
    new = require_release(store)
    old = new.parent
    assert old
    before, after = totals(old), totals(new)
    gainers = sorted({sense["word"] for sense in diff(old, new)["new_senses"]})
    again = add_documents(store, documents(Path(corpus), split, True), "import")
    figures = {
        "old words": old.record["report"]["words"],
        "old senses": len(before),
        "old senses lost": len(before.keys() - after.keys()),
        "old senses whose count grew": sum(after[sense] > before[sense] for sense in before),
        "old senses whose count fell": sum(after[sense] < before[sense] for sense in before),
        "counts before and after": [before.total(), after.total()],
        "old words that gained a sense": gainers,
        "documents added by the same import again": again.documents,
        "release after that": refresh(store),
    }
    print(json.dumps(figures, indent=1, ensure_ascii=False))


if __name__ == "__main__":
    main(*sys.argv[1:])
