"""Reads a CoNLL-U treebank as the tagger will meet it: by `tokens.spellings` of the text."""

import gzip
from collections.abc import Callable, Iterator
from operator import itemgetter
from pathlib import Path

import conllu

from filwordnet.corpus.tokens import word_spans

TaggedSentence = tuple[list[str], list[str]]


def read_treebank(
    path: Path, tag_of: Callable[[conllu.Token], str] = itemgetter("upos")
) -> list[TaggedSentence]:
    """Each sentence's words and tags. A word with a linker or clitic has its first part's tag."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        # Soft hyphens, which cleaning removes from the corpus too.
        treebank = conllu.parse(file.read().replace("\xad", ""))
    return [
        align(sentence.metadata["text"], list(_written_tokens(sentence, tag_of)))
        for sentence in treebank
    ]


def align(text: str, tokens: list[tuple[str, str]]) -> TaggedSentence:
    """Give each word of the text the tag of the token that holds its first letter."""
    tag_at = ["X"] * len(text)
    end = 0
    for form, tag in tokens:
        if (start := text.find(form, end)) >= 0:
            end = start + len(form)
            tag_at[start:end] = [tag] * len(form)
    spans = word_spans(text)
    return [text[start:end] for start, end in spans], [tag_at[start] for start, _ in spans]


def _written_tokens(
    sentence: conllu.TokenList, tag_of: Callable[[conllu.Token], str]
) -> Iterator[tuple[str, str]]:
    covered = 0
    for position, token in enumerate(sentence):
        if isinstance(token["id"], tuple):
            covered = token["id"][2]
            yield token["form"], tag_of(sentence[position + 1])
        elif token["id"] > covered:
            yield token["form"], tag_of(token)
