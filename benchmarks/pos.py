"""Accuracy of the shipped part-of-speech taggers.

python -m benchmarks.pos sib200.jsonl TREEBANK.conllu...
"""

import argparse
from collections import Counter
from pathlib import Path

from benchmarks.language import sib_sentences
from filwordnet.corpus.pos import tag_words
from filwordnet.corpus.pos.treebank import TaggedSentence, read_treebank
from filwordnet.corpus.tokens import spellings

CONTENT = ("NOUN", "VERB", "ADJ", "ADV")
_ENGLISH_LABELS = Path(__file__).parent / "labels" / "english-pos.tsv"


def labelled_english(sib200: Path) -> list[TaggedSentence]:
    texts = sib_sentences(sib200)["eng"]
    rows = [line.split() for line in _ENGLISH_LABELS.read_text().splitlines()[1:]]
    return [(spellings(texts[int(place)]), tags) for place, *tags in rows]


def report(name: str, sentences: list[TaggedSentence], language: str) -> None:
    tagged = tag_words([words for words, _ in sentences], [language] * len(sentences))
    pairs = Counter(
        pair
        for (_, gold), tags in zip(sentences, tagged, strict=True)
        for pair in zip(gold, tags, strict=True)
    )
    print(name)
    for label, tags in [("content", CONTENT), *((tag, (tag,)) for tag in CONTENT)]:
        words = sum(count for (gold, _), count in pairs.items() if gold in tags)
        given = sum(count for (_, guess), count in pairs.items() if guess in tags)
        right = sum(pairs[tag, tag] for tag in tags)
        print(f"  {label:8} {words:4} words  right {right / words:.1%}", end="")
        print(f"  precision {right / given:.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sib200", type=Path)
    parser.add_argument("treebanks", type=Path, nargs="+")
    arguments = parser.parse_args()
    treebanks = {path.name: read_treebank(path) for path in arguments.treebanks}
    for name, sentences in treebanks.items():
        report(name, sentences, "fil")
    report("The treebanks together", [s for part in treebanks.values() for s in part], "fil")
    report("English, model-labelled", labelled_english(arguments.sib200), "en")


if __name__ == "__main__":
    main()
