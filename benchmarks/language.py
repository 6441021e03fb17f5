"""The share of each language of SIB-200 that is taken for Filipino.

python -m benchmarks.language sib200.jsonl
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path

from filwordnet.corpus.language import identify_texts

Sentences = dict[str, list[str]]


def sib_sentences(path: Path) -> Sentences:
    texts = defaultdict(list)
    for row in map(json.loads, path.read_text("utf-8").splitlines()):
        texts[row["lang"].removesuffix("_Latn")].append(row["text"])
    return texts


def sib_halves(path: Path) -> tuple[Sentences, Sentences]:
    """By language: the half to fit and tune on, and the half to report."""
    texts = sib_sentences(path)
    half = len(texts["tgl"]) // 2
    return {k: v[:half] for k, v in texts.items()}, {k: v[half:] for k, v in texts.items()}


def admitted(texts: list[str], words: int | None = None) -> float:
    languages = identify_texts(" ".join(text.split()[:words]) for text in texts)
    return languages.count("fil") / len(texts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sib200", type=Path)
    _, held_out = sib_halves(parser.parse_args().sib200)
    print("language  sentences  whole  first six words")
    for language, texts in held_out.items():
        print(f"{language:8} {len(texts):10} {admitted(texts):6.1%} {admitted(texts, 6):6.1%}")


if __name__ == "__main__":
    main()
