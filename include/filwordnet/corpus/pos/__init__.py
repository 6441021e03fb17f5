"""Universal Dependencies parts of speech for Filipino and English words."""

from collections.abc import Sequence
from functools import cache

from filwordnet.corpus.pos.model import Tagger, weights_file


def tag_words(sentences: Sequence[Sequence[str]], languages: Sequence[str]) -> list[list[str]]:
    """A UPOS tag for each word of `tokens.spellings`. A language is "fil" or "en".

    Give thousands of sentences at a time: the work is done once for each distinct word.
    """
    tags: list[list[str]] = [[] for _ in zip(sentences, languages, strict=True)]
    for language in set(languages):
        rows = [row for row, other in enumerate(languages) if other == language]
        tagged = _tagger(language).tag([sentences[row] for row in rows])
        for row, row_tags in zip(rows, tagged, strict=True):
            tags[row] = row_tags
    return tags


@cache
def _tagger(language: str) -> Tagger:
    return Tagger.load(language, weights_file(language))
