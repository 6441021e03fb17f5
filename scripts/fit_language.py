"""Fits the letter weights that help to identify languages. See docs/language.md.

python -m scripts.fit_language REFERENCE_FOLDER BOOKS.jsonl.gz...
"""

import argparse
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from benchmarks.language import sib_halves
from filwordnet.corpus.letters import LANGUAGES, WEIGHTS_FILE, letter_groups
from filwordnet.corpus.tokens import fold, spellings
from scripts.fit_pos import english_texts, filipino_sentences

_WORDS_A_LANGUAGE = 20_000
_WEIGHT_A_LANGUAGE = 15_000
_UNIT = 0.04


def word_shares(texts: Iterable[str]) -> Counter[str]:
    """Each word's share of the text. Names belong to no language, so capitals are left out."""
    counts = Counter(fold(word) for text in texts for word in spellings(text) if word[0].islower())
    return _shares(counts)


def _shares(counts: Counter[str]) -> Counter[str]:
    total = counts.total()
    return Counter({word: count / total for word, count in counts.items()})


def further_shares(reference: Path, books: list[Path]) -> dict[str, Counter[str]]:
    """Tagalog and English from outside SIB-200. Each kind of text weighs the same."""
    tatoeba = reference / "pairs/tatoeba-eng-tgl.tsv"
    news = filipino_sentences(*sorted(reference.glob("ud/tl_newscrawl-*")))
    tagalog = [
        [" ".join(words) for words, _ in news],
        [line.split("\t")[1] for line in tatoeba.read_text("utf-8").splitlines()],
        *(pd.read_json(path, lines=True)["text"] for path in books),
    ]
    english = english_texts(reference / "princeton-wordnet-3.0.xml.gz", tatoeba)
    return {"tgl": sum(map(word_shares, tagalog), Counter[str]()), "eng": word_shares(english)}


def fit(sib: dict[str, list[str]], further: dict[str, Counter[str]]) -> dict[str, np.ndarray]:
    words, labels, weights = [], [], []
    shares = {
        language: _shares(word_shares(sib[language]) + further.get(language, Counter()))
        for language in LANGUAGES
    }
    for label, language in enumerate(LANGUAGES):
        frequent = {
            word: share
            for word, share in shares[language].most_common(_WORDS_A_LANGUAGE)
            if share >= shares["eng"][word]  # or else it is borrowed English
        }
        words += list(frequent)
        labels += [label] * len(frequent)
        # Damped, as the rare words teach what unseen words look like.
        damped = np.array(list(frequent.values())) ** 0.7
        weights += list(damped / damped.sum())
    vectorizer = CountVectorizer(analyzer=list)
    model = LogisticRegression(fit_intercept=False, tol=2e-4, max_iter=150).fit(
        vectorizer.fit_transform(letter_groups(words).to_pylist()),
        labels,
        np.array(weights) * _WEIGHT_A_LANGUAGE,
    )
    rounded = np.rint(model.coef_.T / _UNIT).clip(-127, 127).astype(np.int8)
    used = rounded.any(axis=1)
    groups = vectorizer.get_feature_names_out()[used].astype(str)
    return {"groups": groups, "weights": rounded[used], "unit": np.array(_UNIT)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference", type=Path)
    parser.add_argument("books", type=Path, nargs="+")
    arguments = parser.parse_args()
    tuning, _ = sib_halves(arguments.reference / "langid/sib200.jsonl")
    further = further_shares(arguments.reference, arguments.books)
    np.savez_compressed(WEIGHTS_FILE, allow_pickle=False, **fit(tuning, further))


if __name__ == "__main__":
    main()
