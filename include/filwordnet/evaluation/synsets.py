"""Scores a release's synsets against a reference wordnet, as published or at other distances."""

from collections.abc import Iterator, Sequence

from filwordnet.errors import BadInput
from filwordnet.evaluation.overlap import Synset, jaccard_summary, pair_summary, within
from filwordnet.evaluation.sweep import variants
from filwordnet.keys import int_key
from filwordnet.lexicon import Lexicon
from filwordnet.refresh.plan import Plan
from filwordnet.refresh.synsets import group_senses, live_senses
from filwordnet.senses.induce import rows_by
from filwordnet.senses.usage_file import Row
from filwordnet.wordnet.entries import headwords
from filwordnet.wordnet.release import Release
from filwordnet.wordnet.schema import PAIRS


def evaluate_synsets(
    release: Release, lemmas: Sequence[Synset], sweeps: Sequence[str], half: int | None, seed: int
) -> Row:
    lexicon, vocabulary = Lexicon.from_table(release.table("forms")), set(headwords(release))
    reference = [set(map(lexicon.headword, synset)) for synset in lemmas]
    words = vocabulary & set().union(*reference)
    if not words:
        raise BadInput(f"The reference and release {release.id} have no word in common.")
    if half:
        words = {word for word in words if int_key(seed, word) % 2 == half - 1}
    # The paper leaves out each reference synset with a word that could not have been induced.
    attainable = within((synset for synset in reference if synset <= vocabulary), words)
    results = []
    for origin, synsets in _groupings(release, sweeps):
        induced = within(synsets, words)
        scores = {
            "jaccard": jaccard_summary(induced, attainable),
            "pairs": pair_summary(induced, within(reference, words)),
        }
        results.append(origin | scores)
    return {"release": release.id, "words": len(words), "half": half, "results": results}


def _groupings(release: Release, sweeps: Sequence[str]) -> Iterator[tuple[Row, list[Synset]]]:
    """The published synsets, then those that a refresh would make at each swept distance."""
    plan = Plan.model_validate(release.record)
    setting = f"{plan.recipe}.synset_distance"
    for sweep in sweeps:
        if sweep.partition("=")[0].strip() not in (setting, "synset_distance"):
            raise BadInput(f"--sweep {sweep}: only {setting} regroups this release's senses.")
    senses = release.table("senses", ["word", "sense", "synset", "pos"]).to_pydict()
    yield (
        {"synset_distance": plan.load_recipe().synset_distance, "published": True},
        [{senses["word"][row] for row in rows} for rows in rows_by(senses["synset"]).values()],
    )
    if not sweeps:
        return
    if plan.recipe == "default" and not release.has("pairs"):
        raise BadInput("This release has no scored pairs to regroup. Run `filwordnet refresh`.")
    scored = release.optional_table("pairs", PAIRS).to_pydict().values()
    pairs = {(one, other): sure for one, other, sure in zip(*scored, strict=True)}
    word = dict(zip(senses["sense"], senses["word"], strict=True))
    live = live_senses(release.table("centroids"), release.table("senses"))
    named = [f"{setting}={sweep.partition('=')[2]}" for sweep in sweeps]
    for variant in variants([plan.recipe], plan.settings, named):
        groups = group_senses(plan.model_copy(update={"settings": variant.settings}), live, pairs)
        yield (
            {"synset_distance": variant.changes[setting], "published": False},
            [{word[sense] for sense in group} for group in groups],
        )
