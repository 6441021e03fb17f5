"""Recognises the English words of Taglish, by their spelling and the company that they keep."""

import math
import re
from collections import Counter
from collections.abc import Iterable

from filwordnet.corpus.tokens import function_words
from filwordnet.lexicon.counts import Use, Uses

# Letters, clusters and endings that modern Filipino spelling does not have.
_FOREIGN = re.compile(
    r"^wr|^s[klmnpt]|[cfjqvxz]|[tspw]h|ee|ea|ou|oa|ie|([b-dfhj-np-tv-z])\1|[^aeiou]y$"
    r"|[^aeiouwyn][^aeiou]$|n[^aeioug]$|'"
)
_PREFIX_LIST = """mag nag pag ma na i in ini ni um pa ka ipa mai nai maka naka nakaka napaka pinaka
pina paki pang taga magpa nagpa magka nagka pagka pagkaka makapag nakapag"""
_PREFIXES = frozenset(_PREFIX_LIST.split())
_HYPHENATED_LOAN = re.compile(rf"(?!in-)(?:{'|'.join(sorted(_PREFIXES))}|[mnp]ag..)-")
_INFIX = re.compile(r"([^aeiou]{1,2})(?:in|um)")

# The share of a word's tokens that are among English, if it is English and if it is Filipino.
_SHARE_IF_ENGLISH = 0.1
_SHARE_IF_FILIPINO = 0.005
# Tokens are not independent evidence: one page may hold them all.
_MOST_EVIDENCE = 30
_MOST_EDITED = 200
_FOREIGN_ODDS = 2.0
_SURE_ODDS = 3.0
_TRAINING_WORDS = 30_000


def english_words(uses: Uses) -> set[str]:
    """The surest words of each language teach a model of spelling, which decides the rest."""
    odds = {
        form: _odds(form, use)
        for form, use in uses.items()
        if use.anywhere
        and form not in function_words()
        and not _HYPHENATED_LOAN.match(form)
        and 2 * use.old <= use.tokens
    }
    sure = [f for f, x in odds.items() if abs(x) >= _SURE_ODDS]
    sure = sure[:_TRAINING_WORDS]
    weights = _trigram_weights(
        (form for form in sure if odds[form] > 0), (form for form in sure if odds[form] < 0)
    )
    english = {
        form
        for form, x in odds.items()
        if x + sum([weights.get(trigram, 0) for trigram in _trigrams(form)]) / 2 > 0
    }
    english |= {form for form in odds if "-" in form and english.issuperset(form.split("-"))}
    return {form for form in english if not _is_affixed(form, uses, english)}


def _is_affixed(form: str, uses: Uses, english: set[str]) -> bool:
    """Nagdeliver, tinry and gobyernong are Filipino; inside is not, for English text has it."""
    use = uses[form]
    bases = (form[:-2], form[:-1]) if form.endswith("ng") and len(form) > 5 else ()
    if any(base not in english and uses[base].tokens > use.tokens for base in bases):
        return True
    if use.among_english > _SHARE_IF_ENGLISH / 2 * use.anywhere:
        return False
    stems = [form[end:] for end in range(1, 9) if form[:end] in _PREFIXES]
    if infix := _INFIX.match(form):
        stems.append(infix[1] + form[infix.end() :])
    return any(
        len(stem) > 2 and stem in english and 3 * uses[stem].anywhere > use.anywhere
        for stem in stems
    )


def _odds(form: str, use: Use) -> float:
    share = use.among_english / use.anywhere
    company = share * math.log(_SHARE_IF_ENGLISH / _SHARE_IF_FILIPINO) + (1 - share) * math.log(
        (1 - _SHARE_IF_ENGLISH) / (1 - _SHARE_IF_FILIPINO)
    )
    spelling = _FOREIGN_ODDS if _FOREIGN.search(form) else -_FOREIGN_ODDS
    # Presidente looks English, but edited text has it often and never among English.
    most = _MOST_EVIDENCE + (min(use.tokens - use.casual, _MOST_EDITED) if company < 0 else 0)
    return spelling + company * min(use.anywhere, most)


def _trigram_weights(english: Iterable[str], filipino: Iterable[str]) -> dict[str, float]:
    """Log odds of English for each three letters. They stay near zero on little evidence."""
    first, second = (
        Counter(trigram for word in words for trigram in _trigrams(word))
        for words in (english, filipino)
    )
    if not first or not second:
        return {}
    base = first.total() / (first.total() + second.total())
    return {
        trigram: math.log((first[trigram] / base + 3) / (second[trigram] / (1 - base) + 3))
        for trigram in first.keys() | second.keys()
    }


def _trigrams(word: str) -> list[str]:
    padded = f" {word} "
    return [padded[index : index + 3] for index in range(len(word))]
