"""Keeps the published entries as they are while the corpus grows."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from filwordnet.lexicon.table import Lexicon, Reading


def keep_published(
    learnt: Lexicon, previous: Lexicon, published: Collection[str], listed: Mapping[str, list[str]]
) -> Lexicon:
    """Only the lab's table may take a form from a published word, or merge that word."""
    words = set(published)
    if not words:
        return learnt
    listed_words = {word for options in listed.values() for word in options}
    moved = {word: listed[word][0] for word in words & listed.keys() if word not in listed[word]}
    kept = {word: [Reading(word, "phrase" if " " in word else "word")] for word in sorted(words)}
    for form, options in previous.readings.items():
        entries = {reading.word for reading in options}
        if entries & words and (form in entries or form not in words):
            kept[form] = options

    # Where the rules now file a published word under a new headword, its forms come here instead.
    renamed = dict(moved)
    for form in sorted(kept, key=lambda form: form not in words):
        old, new = kept[form], learnt.readings.get(form, [])
        is_certain = form not in listed and len(old) == len(new) == 1
        if is_certain and new[0].word not in words and new[0].word not in listed_words:
            renamed.setdefault(new[0].word, moved.get(old[0].word, old[0].word))

    readings = {head: [Reading(word, _kind_of(word, learnt))] for head, word in renamed.items()}
    for form, options in (learnt.readings | kept).items():
        readings[form] = [replace(r, word=renamed.get(r.word, r.word)) for r in options]
    for form in listed.keys() | listed_words:
        readings[form] = learnt.readings.get(form, [Reading(form, "listed")])
    english = {w for w in learnt.english if w not in words or previous.is_english(w)}
    return Lexicon(readings, english)


def _kind_of(word: str, learnt: Lexicon) -> str:
    return learnt.readings[word][0].kind if word in learnt.readings else "aspect"
