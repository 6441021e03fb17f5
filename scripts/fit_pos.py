"""Fits the part-of-speech weights that ship in the package. See docs/language.md.

python -m scripts.fit_pos fil tl_newscrawl-ud-dev.conllu.gz tl_newscrawl-ud-test.conllu.gz
python -m scripts.fit_pos en wordnet-3.0.xml.gz tatoeba-eng-tgl.tsv

English needs spaCy and its en_core_web_sm, which tag the sentences that the weights learn from.
"""

import argparse
import gzip
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import conllu
import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.svm import LinearSVC

from filwordnet.corpus.pos.features import EDGE, TRAITS
from filwordnet.corpus.pos.model import OFFSETS, PAIRS, REACH, readable_case, weights_file
from filwordnet.corpus.pos.treebank import TaggedSentence, align, read_treebank
from filwordnet.corpus.words import Words

_ADJECTIVE = re.compile(r"(?:ma|napaka|pinaka)(?!y$|yroo|tapos|a?ari|ging|natili|liban)")
_NO_WORD_TAGS = {"PUNCT", "SYM", "X"}
# News has more names and fewer adjectives than other text.
_TAG_WEIGHTS = {"fil": {"ADJ": 2, "PROPN": 0.4}, "en": None}
_LEAST_WEIGHT = 3  # of 127: smaller ones are dropped, to keep the files small

# A column is a feature at an offset, or two kinds at a pair of offsets.
Column = tuple[int, str] | tuple[int, str, str]


def dictionary_tag(token: conllu.Token) -> str:
    """NewsCrawl counts maganda and its like as verbs without aspect; dictionaries do not."""
    stative = token["upos"] == "VERB" and "Aspect" not in (token["feats"] or {})
    return "ADJ" if stative and _ADJECTIVE.match(token["form"].lower()) else token["upos"]


def filipino_sentences(*treebanks: Path) -> list[TaggedSentence]:
    return [sentence for path in treebanks for sentence in read_treebank(path, dictionary_tag)]


def english_texts(wordnet: Path, tatoeba: Path) -> list[str]:
    """WordNet's examples and Tatoeba's English sentences, of four words or more."""
    with gzip.open(wordnet) as xml:
        examples = [e.text for _, e in ElementTree.iterparse(xml) if e.tag == "Example" and e.text]
    # Most examples start in lower case, and most real sentences do not.
    examples[::2] = [text[0].upper() + text[1:] for text in examples[::2]]
    texts = examples + [line.split("\t")[0] for line in tatoeba.read_text("utf-8").splitlines()]
    return [text for text in dict.fromkeys(texts) if text.count(" ") >= 3]


def english_sentences(wordnet: Path, tatoeba: Path) -> list[TaggedSentence]:
    import spacy

    teacher = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
    return [
        align(doc.text, [(token.text, token.pos_) for token in doc])
        for doc in teacher.pipe(english_texts(wordnet, tatoeba))
    ]


def fit(language: str, sentences: Sequence[TaggedSentence]) -> dict[str, np.ndarray]:
    """The arrays that make a `Tagger`."""
    rows, tags = zip(*_examples(language, sentences), strict=True)
    vectorizer = CountVectorizer(analyzer=list, dtype=np.float64)
    model = LinearSVC(
        C=0.1,
        class_weight=_TAG_WEIGHTS[language],
        dual=True,
        fit_intercept=False,
        tol=0.1,
        random_state=0,
    ).fit(vectorizer.fit_transform(rows), tags)
    rounded = np.rint(model.coef_.T * (127 / np.abs(model.coef_).max()))
    rounded[np.abs(rounded) < _LEAST_WEIGHT] = 0
    columns = {name: rounded[i] for name, i in vectorizer.vocabulary_.items() if rounded[i].any()}
    return _arrays(columns, model.classes_)


def _examples(
    language: str, sentences: Sequence[TaggedSentence]
) -> Iterator[tuple[list[Column], str]]:
    traits = cache(TRAITS[language])
    readable = readable_case(Words.of_lists([words for words, _ in sentences])).lists()
    for words, (_, tags) in zip(readable.to_pylist(), sentences, strict=True):
        padded = [*[EDGE] * REACH, *map(traits, words), *[EDGE] * REACH]
        for at, tag in enumerate(tags, REACH):
            row: list[Column] = [(0, feature) for feature in padded[at].own]
            for slot, offset in enumerate(OFFSETS):
                row += [(slot, feature) for feature in padded[at + offset].shared]
            for slot, (left, right) in enumerate(PAIRS):
                row.append((slot, padded[at + left].kind, padded[at + right].kind))
            if tag not in _NO_WORD_TAGS:
                yield row, tag


def _arrays(columns: dict[Column, np.ndarray], tags: np.ndarray) -> dict[str, np.ndarray]:
    features = _numbered({column[1] for column in columns if len(column) == 2})
    kinds = _numbered({kind for column in columns if len(column) == 3 for kind in column[1:]})
    weights = np.zeros((len(features), len(OFFSETS), len(tags)), np.int8)
    pair_weights = np.zeros((len(PAIRS), len(kinds), len(kinds), len(tags)), np.int8)
    for column, values in columns.items():
        if len(column) == 2:
            weights[features[column[1]], column[0]] = values
        else:
            pair_weights[column[0], kinds[column[1]], kinds[column[2]]] = values
    return {
        "tags": tags,
        "features": np.array(list(features)),
        "kinds": np.array(list(kinds)),
        "weights": weights,
        "pair_weights": pair_weights,
    }


def _numbered(names: set[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(["", *sorted(names)])}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=TRAITS)
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()
    read = filipino_sentences if arguments.language == "fil" else english_sentences
    sentences = read(*arguments.files)
    arrays = fit(arguments.language, sentences)
    np.savez_compressed(weights_file(arguments.language), allow_pickle=False, **arrays)


if __name__ == "__main__":
    main()
