"""Learns the table of forms from the corpus's own counts.

Spelling comes first, then linkers, then aspect and phrases. Each step sees the counts that the
steps before it have pooled, and links a form to another, so a form may pass through several.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from filwordnet.config import config_file, word_list
from filwordnet.corpus.query import database
from filwordnet.corpus.tokens import closed_class
from filwordnet.lexicon.aspect import Conjugator
from filwordnet.lexicon.counts import Counts
from filwordnet.lexicon.english import english_words
from filwordnet.lexicon.linkers import linker_options, weigh
from filwordnet.lexicon.listed import read_listed
from filwordnet.lexicon.phrases import PhraseFinder
from filwordnet.lexicon.spellings import Speller
from filwordnet.lexicon.stability import keep_published
from filwordnet.lexicon.table import Lexicon, Reading
from filwordnet.storage import Store

Links = dict[str, list[Reading]]


def learn_lexicon(
    store: Store,
    parts: Sequence[str],
    previous: Lexicon | None = None,
    published: Collection[str] = (),
) -> Lexicon:
    """The `published` words stay entries, with the forms that `previous` gave them."""
    listed = read_listed(config_file("forms.csv"))
    with database() as db:
        links, english = _learn(Counts(db, store, parts), listed)
    readings = {form: _followed(form, links) for form in links}
    readings = {
        f: found
        for f, found in readings.items()
        if " " in f or found[0].word != f or len(found) > 1
    }
    return keep_published(Lexicon(readings, english), previous or Lexicon(), published, listed)


def _learn(counts: Counts, listed: dict[str, list[str]]) -> tuple[Links, set[str]]:
    decided = {word for words in listed.values() for word in words} | listed.keys()
    uses = counts.uses()
    english = english_words(uses) - decided
    links: Links = {}

    def link(kind: str, words: Mapping[str, str | None]) -> None:
        for form, word in words.items():
            if word and form not in decided:
                links.setdefault(form, [Reading(word, kind)])

    for form, words in listed.items():
        links[form] = [Reading(words[0], "listed")]
    for word in sorted(decided - listed.keys()):
        if " " in word:
            links[word] = [Reading(word, "listed")]

    speller = Speller(uses, english, counts.before_clitics())
    link("spelling", {form: speller.standard(form) for form in uses})
    spelt = _certain(links, but={form for form, words in listed.items() if len(words) > 1})
    english -= {form for form, word in spelt.items() if word not in english}

    modern = uses.pooled(spelt)
    unlinked = decided | english | word_list("function-words")
    options = {f: linker_options(f, modern, spelt) for f in modern if f not in unlinked}
    link("linker", {form: words[0] for form, words in options.items() if len(words) == 1})
    doubtful = {form: words for form, words in (options | listed).items() if len(words) > 1}
    contexts = counts.contexts(
        {*doubtful, *(word for words in doubtful.values() for word in words)}
    )
    links |= {form: weigh(form, words, contexts) for form, words in doubtful.items()}

    plain = _certain(links, but=())
    pooled = uses.pooled(plain)
    closed = closed_class()
    link("aspect", Conjugator(pooled, english | closed | word_list("fragments")).links())

    finder = PhraseFinder(pooled, plain, english)
    for form, reading in finder.links(counts.pairs()).items():
        links.setdefault(form, [reading])
    return links, english - links.keys()


def _certain(links: Links, but: Collection[str]) -> dict[str, str]:
    """Where the links lead, for the forms that have one other reading."""
    followed = {form: _followed(form, links) for form in links if form not in but}
    return {
        f: found[0].word for f, found in followed.items() if len(found) == 1 and found[0].word != f
    }


def _followed(form: str, links: Links, path: tuple[str, ...] = ()) -> list[Reading]:
    """A form's readings at the end of its links. A circle ends at its least word."""
    if form in path:
        return [Reading(min(path[path.index(form) :]), "word")]
    if form not in links:
        return [Reading(form, "word")]
    first, *others = links[form]
    if not others:
        return [
            replace(end, kind=first.kind) for end in _followed(first.word, links, (*path, form))
        ]
    ends = [
        replace(option, word=_followed(option.word, links, (*path, form))[0].word)
        for option in links[form]
    ]
    return ends if len({end.word for end in ends}) > 1 else [Reading(ends[0].word, first.kind)]
