"""Writes a corpus of any size, of distinct sentences, as files for `filwordnet import`.

python -m benchmarks.speed.large_corpus SHARED FOLDER --words 100000000

It goes through the real documents as often as needed. Each time, the first half of every sentence
gets the second half of another, of the same source and language. So sources, documents and words
are mixed as in the real corpus, but the vocabulary does not grow with the size.
"""

import argparse
import gzip
import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import date, timedelta
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

_SEED = 0
_SENTENCE_END = re.compile(r"([.?!]) (?=[A-Z])")
_WORD = re.compile(r"[^\W_]+(?:[-'’~][^\W_]+)*")
_TAGALOG = frozenset({"ang", "ng", "sa", "na", "mga", "ay", "ko", "po", "yung", "lang", "hindi"})
# Shorter halves are too often alike.
_LEAST_WORDS = 6
_DATED_DOMAINS = ("news", "social")
_FIRST_DAY, _DAYS = date(2015, 1, 1), 3_652


class Half(NamedTuple):
    text: str
    words: int


class Opening(NamedTuple):
    half: Half
    endings: list[Half]
    place: int  # of its own ending


class Original(NamedTuple):
    record: dict[str, Any]
    paragraphs: list[list[Opening]]


def corpus_files(shared: Path) -> list[Path]:
    return sorted((shared / "data" / "corpus").glob("*/*.jsonl.gz"))


def write_corpus(shared: Path, folder: Path, words: int) -> None:
    """A JSON Lines file for each source. A smaller corpus is the start of a larger one."""
    originals = [original for path in corpus_files(shared) for original in _originals(path)]
    if not originals:
        raise FileNotFoundError(f"{shared} has no data/corpus/DOMAIN/SOURCE.jsonl.gz")
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        files = {
            source: stack.enter_context((folder / f"{source}.jsonl").open("w", encoding="utf-8"))
            for source in {original.record["source"] for original in originals}
        }
        for record, length in _spliced(originals):
            files[record["source"]].write(json.dumps(record, ensure_ascii=False) + "\n")
            if (words := words - length) <= 0:
                break


def _originals(path: Path) -> Iterator[Original]:
    endings: dict[bool, list[Half]] = defaultdict(list)
    seen: set[int] = set()

    def openings(paragraph: str) -> Iterator[Opening]:
        for sentence in _SENTENCE_END.sub("\\1\n", paragraph).split("\n"):
            if len(pieces := sentence.split()) < _LEAST_WORDS:
                continue
            middle = len(pieces) // 2
            texts = " ".join(pieces[:middle]), " ".join(pieces[middle:])
            first, second = (_WORD.findall(text.lower()) for text in texts)
            # With no opening twice, and no ending twice for one opening, no sentence repeats.
            if (key := hash((*first,))) not in seen:
                seen.add(key)
                alike = endings[_TAGALOG.isdisjoint(first + second)]
                alike.append(Half(texts[1], len(second)))
                yield Opening(Half(texts[0], len(first)), alike, len(alike) - 1)

    with gzip.open(path) as lines:
        for record in map(json.loads, lines):
            paragraphs = [list(openings(line)) for line in record.pop("text").splitlines()]
            if any(paragraphs):
                yield Original(record, list(filter(None, paragraphs)))


def _spliced(originals: list[Original]) -> Iterator[tuple[dict[str, Any], int]]:
    """Records without end, each with its number of words."""
    chance = random.Random(_SEED)
    for turn in count(1):
        for record, paragraphs in chance.sample(originals, len(originals)):
            lines, words = [], 0
            for paragraph in paragraphs:
                halves: list[str] = []
                for opening, endings, place in paragraph:
                    ending = endings[(place + turn) % len(endings)]
                    halves += opening.text, ending.text
                    words += opening.words + ending.words
                    # Within a paragraph, an ending without a stop would join two sentences.
                    if ending.text[-1].isalnum() and len(paragraph) > 1:
                        halves[-1] += "."
                lines.append(" ".join(halves))
            day = _FIRST_DAY + timedelta(chance.randrange(_DAYS))
            made = {
                "id": f"{record['id']}-{turn}",
                "source": record["source"],
                "domain": record["domain"],
                "published": str(day) if record["domain"] in _DATED_DOMAINS else None,
                "text": "\n".join(lines),
            }
            yield made, words


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--words", type=int, default=100_000_000)
    arguments = parser.parse_args()
    write_corpus(arguments.shared, arguments.folder, arguments.words)


if __name__ == "__main__":
    main()
