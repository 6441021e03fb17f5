"""Picks a sense's examples as a dictionary would: whole, short, typical, varied and discreet."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from filwordnet.config import word_list
from filwordnet.corpus.tokens import fold, spellings, with_linkers
from filwordnet.sources.policy import policy_for

Usage = dict[str, Any]
_FIRST_EXAMPLES = 5
_LATER_EXAMPLES = 2
MOST_EXAMPLES = 12
_SHORTLIST = 25
_IDEAL_WORDS = range(6, 19)
_WHOLE = re.compile(r"[A-ZÑÁÉÍÓÚ].*[.?!]")
_UNTIDY = re.compile(r"XX_|[\[\]()_=*~|/\d\"“”]|\.\.|[?!]{2}|\w[.,]\w|[A-Z]{4}")
# A personal marker, what may be a full name, or a handle.
_PERSON = re.compile(
    r"\b(?i:si|ni|kay|sina|nina|kina) +\w| [A-ZÑ]\w+\.? (?:[A-Z]\. |de(?:la|l| la)? )?[A-ZÑ]\w"
    r"|XX_(?:USERNAME|EMAIL)"
)
_TELEPHONE = re.compile(r"(?:\d[ -]?){9}|\b\d{3}-\d{4}\b")


class ExamplePicker:
    def __init__(self, *, obscene: bool) -> None:
        self._barred = frozenset() if obscene else with_linkers(word_list("obscenities"))
        self._is_quotable = cache(lambda source: policy_for(source).quote)

    def pick(self, usages: Sequence[Usage], *, for_new_sense: bool) -> list[Usage]:
        """The best of one sense's usages, which have `text`, `fit` and `margin`.

        Obscene sentences are never picked. One that may name a person serves only where a new
        sense would have no example at all.
        """
        printable = (usage for usage in usages if not _TELEPHONE.search(usage["text"]))
        shortlist = sorted(printable, key=self._quick_score, reverse=True)[:_SHORTLIST]
        candidates = []
        for usage in shortlist:
            words = spellings(usage["text"])
            forms = set(map(fold, words))
            if (
                not (forms - {fold(usage["written"])}) & self._barred
                or usage["word"] in self._barred
            ):
                capitals = sum(word[0].isupper() for word in words[1:])
                candidates.append([self._quick_score(usage) - 0.1 * capitals, forms, usage])
        discreet = [c for c in candidates if not _PERSON.search(c[2]["text"])]
        count = _FIRST_EXAMPLES if for_new_sense else _LATER_EXAMPLES
        candidates, count = (discreet, count) if discreet else (candidates, int(for_new_sense))
        picked: list[Usage] = []
        while candidates and len(picked) < count:
            candidates.sort(key=lambda candidate: candidate[0])
            _, forms, usage = candidates.pop()
            picked.append(usage)
            for other in candidates:
                other[0] -= 2 * len(forms & other[1]) / len(forms | other[1])
                other[0] -= 0.15 * (other[2]["source"] == usage["source"])
                other[0] -= 0.5 * (other[2]["document"] == usage["document"])
        return picked

    def _quick_score(self, usage: Usage) -> float:
        text = usage["text"]
        length = text.count(" ") + 1
        return (
            usage["fit"]
            + 1.5 * min(usage["margin"], 0.6)
            - 0.03 * max(length - _IDEAL_WORDS.stop, 3 * (_IDEAL_WORDS.start - length), 0)
            - 0.3 * (not _WHOLE.fullmatch(text))
            - 0.15 * min(len(_UNTIDY.findall(text)), 4)
            - 0.2 * (usage["written"].lower() != usage["word"])
            - 1.0 * bool(_PERSON.search(text))
            - 2.0 * (not self._is_quotable(usage["source"]))
        )
