"""Works out what the default recipe's senses mean, from their vectors and the corpus."""

import logging
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean

from filwordnet.config import translations
from filwordnet.encoder.passages import Marked
from filwordnet.encoder.vectors import Vectors, VectorStore
from filwordnet.lexicon.roots import Roots
from filwordnet.meaning.conjunctions import count_conjunctions
from filwordnet.meaning.english import English, embed_once
from filwordnet.meaning.equivalents import find_equivalents
from filwordnet.meaning.glosses import DOUBT, Translation, translation
from filwordnet.meaning.links import score_of
from filwordnet.meaning.princeton import Concept
from filwordnet.meaning.profiles import Company, Senses, profiles
from filwordnet.meaning.relations import Relation, derivations
from filwordnet.meaning.synonyms import Pair, score_pairs
from filwordnet.refresh.graph import frequent_graph
from filwordnet.refresh.plan import Plan
from filwordnet.storage import Store
from filwordnet.wordnet.schema import DESCRIPTIONS, LINKS, PAIRS

log = logging.getLogger(__name__)
_FEWEST_CHECKED, _LEAST_TRANSLATED = 20, 0.2


@dataclass(frozen=True)
class Meanings:
    """By sense id. The other recipes have none of this."""

    english: dict[str, Translation] = field(default_factory=dict)
    concepts: dict[str, dict[str, float]] = field(default_factory=dict)
    pairs: dict[Pair, float] = field(default_factory=dict)
    derivations: list[Relation] = field(default_factory=list)


def interpret(
    store: Store,
    plan: Plan,
    senses: Senses,
    names: set[str],
    roots: Roots,
    concepts: Mapping[str, Concept],
    earlier_synsets: Mapping[str, str],
) -> Meanings:
    def encode(usages: Sequence[Marked]) -> Vectors:
        """Loads the encoder only if some English has no vector yet."""
        return plan.load_recipe().load_encoder(plan.encoder)(usages)

    english = English.embed(plan.encoder, encode)
    words = set(senses.words)
    conjunctions = count_conjunctions(store, plan.parts(store), plan.load_lexicon(store), words)
    graph = frequent_graph(store, plan, words | set(english.words))
    company = Company(graph, conjunctions, senses, english)
    derived = [pair for pair in roots.derivations() if words.issuperset(pair)]
    known = profiles(senses, english, company, derived)
    embed = partial(embed_once, VectorStore(store, f"{plan.encoder.key}/english"), encode=encode)
    found = find_equivalents(senses, known, english, company, concepts, embed)
    likeliest = [concepts[max(s, key=s.__getitem__)] if s else None for s in found.concepts]
    by_word: defaultdict[str, dict[str, Vectors]] = defaultdict(dict)
    for word, sense, vector in zip(senses.words, senses.ids, known.own, strict=True):
        by_word[word][sense] = vector
    meanings = Meanings(
        pairs=score_pairs(
            senses, known.helped, found, company, roots, names, likeliest, earlier_synsets
        ),
        derivations=list(derivations(derived, by_word)),
    )
    candidates = [[english.words[place] for place in row] for row in found.words]
    if _knows_english(senses.words, candidates):
        translated = map(translation, candidates, found.scores)
        meanings.english.update(zip(senses.ids, translated, strict=True))
        meanings.concepts.update(zip(senses.ids, found.concepts, strict=True))
    else:
        log.warning(
            "The encoder cannot translate common words, so no sense gets English or a link."
        )
    return meanings


def inherit(
    store: Store, plan: Plan, meanings: Meanings, dormant: set[str], concepts: Container[str]
) -> None:
    """Senses whose text was purged have no vector in a new encoder, and keep what they had."""
    for one, other, confidence in zip(
        *plan.parent_table(store, "pairs", PAIRS).to_pydict().values(), strict=True
    ):
        if one in dormant or other in dormant:
            meanings.pairs[one, other] = confidence
    for link in plan.parent_table(store, "links", LINKS).to_pylist():
        if link["sense"] in dormant and link["synset"] in concepts:
            meanings.concepts[link["sense"]] = {link["synset"]: score_of(link["confidence"])}
    for row in plan.parent_table(store, "senses", DESCRIPTIONS).to_pylist():
        if row["sense"] in dormant and row["english"]:
            meanings.english[row["sense"]] = Translation(row["english"], DOUBT not in row["gloss"])


def _knows_english(words: Sequence[str], candidates: Sequence[Sequence[str]]) -> bool:
    right = translations()
    hits = [right[w] in own for w, own in zip(words, candidates, strict=True) if w in right]
    return len(hits) < _FEWEST_CHECKED or fmean(hits) >= _LEAST_TRANSLATED
