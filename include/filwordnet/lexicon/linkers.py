"""Takes the linker off a form: batang is bata, buwang is buwan, but bilang is a word."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from filwordnet.config import word_list
from filwordnet.corpus.tokens import function_words
from filwordnet.lexicon.counts import Uses
from filwordnet.lexicon.table import Reading
from filwordnet.lexicon.tallies import CLOSERS

Contexts = Counter[tuple[str, str]]

# About half of any word's tokens come before a closer, and next to none of a linked form's.
_USUAL_CLOSER_SHARE = 0.5
_STRAY_CLOSER_SHARE = 0.08
# A linker comes before these only where it opens a clause (sinabing ang…).
_RARELY_AFTER_LINKER = ("ang", "sa", "si", "sina", "kung", "pero", "talaga", "ako", "ito")
_SMOOTHING = 10
_ROUNDS = 5


def linker_options(form: str, uses: Uses, spelt: Mapping[str, str]) -> list[str]:
    """The words that a form in -ng may be, itself among them. Empty if it is only itself."""
    use = uses[form]
    if not form.endswith("ng") or len(form) < 4 or form[-3] not in "aeiou" or not use.tokens:
        return []
    bases = {
        word: max(uses[word].tokens, word in function_words() or word in word_list("numbers"))
        for base in (form[:-2], form[:-1])
        if len(word := spelt.get(base, base)) > 2 or word in function_words()
        if word[-1] in "aeioun"
        if uses[word].is_name <= use.is_name or uses[word].lower_case > use.tokens / 10
    }
    most = max(bases.values(), default=0)
    closers = use.before_closer / use.tokens
    if closers <= _STRAY_CLOSER_SHARE:
        itself, least = [], use.tokens / 200
    elif closers < 1.5 * _USUAL_CLOSER_SHARE:
        itself, least = [form], use.tokens / 20
    else:
        return []
    if most < least:
        return []
    return [base for base, tokens in bases.items() if tokens >= most / 10] + itself


def weigh(form: str, options: Sequence[str], contexts: Mapping[str, Contexts]) -> list[Reading]:
    """Naive Bayes on the two neighbours. An option's own tokens say which words come before it."""
    own = contexts[form]
    previous = _side(own, 0)
    others = [word for word in options if word != form]
    after = [_log_ratios(_side(contexts[word], 0), previous) for word in others]
    sizes = [1 + contexts[word].total() for word in others]
    priors = [size / sum(sizes) for size in sizes]
    if form not in options:
        return _fitted(own, others, priors, after)
    # The tokens before a closer are surely the word itself, and about as many again are too.
    closed = Counter({pair: count for pair, count in own.items() if pair[1] in CLOSERS})
    closers = (closed.total() + 0.5) / (own.total() + 2.5)
    linked = max(1 - closers / _USUAL_CLOSER_SHARE, 0.05)
    grammar = dict.fromkeys(_RARELY_AFTER_LINKER, -3.0) | dict.fromkeys(CLOSERS, -20.0)
    itself = Reading(form, "word", _log(1 - linked), _log_ratios(_side(closed, 0), previous))
    return [itself] + [
        Reading(word, "linker", _log(linked * prior / (1 - _USUAL_CLOSER_SHARE)), cues, grammar)
        for word, prior, cues in zip(others, priors, after, strict=True)
    ]


def _fitted(
    own: Contexts, words: Sequence[str], priors: Sequence[float], after: Sequence[dict[str, float]]
) -> list[Reading]:
    """Learns how common each option is, and what follows it, by expectation-maximisation."""
    following = _side(own, 1)
    readings = [
        Reading(word, "linker", _log(prior), cues)
        for word, prior, cues in zip(words, priors, after, strict=True)
    ]
    for _ in range(_ROUNDS if own else 0):
        shares: list[dict[str, float]] = [defaultdict(float) for _ in words]
        for neighbours, count in own.items():
            scores = [math.exp(reading.odds_between(*neighbours)) for reading in readings]
            for share, score in zip(shares, scores, strict=True):
                share[neighbours[1]] += count * score / sum(scores)
        readings = [
            replace(
                reading,
                odds=_log((sum(share.values()) + prior) / (own.total() + 1)),
                before=_log_ratios(share, following),
            )
            for reading, share, prior in zip(readings, shares, priors, strict=True)
        ]
    return readings


def _side(contexts: Contexts, side: int) -> Counter[str]:
    neighbours: Counter[str] = Counter()
    for pair, count in contexts.items():
        neighbours[pair[side]] += count
    return neighbours


def _log_ratios(option: Mapping[str, float], form: Counter[str]) -> dict[str, float]:
    """How much likelier each of the form's repeated neighbours is beside this option."""
    option_total, form_total = sum(option.values()), form.total()
    return {
        word: _log(
            (option.get(word, 0) * form_total / count + _SMOOTHING) / (option_total + _SMOOTHING)
        )
        for word, count in form.items()
        if count > 1
    }


def _log(ratio: float) -> float:
    return round(math.log(ratio), 2)
