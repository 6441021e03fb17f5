"""First stage: finds the new text, chooses the words and samples their usages."""

import logging
from collections import Counter
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from filwordnet.base.stored import current_base
from filwordnet.config import config_digest
from filwordnet.corpus.occurrences import index_occurrences
from filwordnet.corpus.prepare import read_segments, sentence_parts
from filwordnet.corpus.query import sentence_database
from filwordnet.corpus.vocabulary import choose_words, ordinary_words
from filwordnet.errors import FilWordNetError
from filwordnet.finetune.in_use import encoder_for_refresh
from filwordnet.keys import hex_key
from filwordnet.lexicon import Lexicon
from filwordnet.lexicon.learn import learn_lexicon
from filwordnet.meaning.princeton import fetch_english
from filwordnet.progress import stage, tally
from filwordnet.refresh.anchors import carry_anchors
from filwordnet.refresh.attention import choose_attention
from filwordnet.refresh.plan import Plan, work_file
from filwordnet.refresh.shards import write_shards
from filwordnet.review.building import apply_decisions, open_decisions
from filwordnet.review.log import read_log
from filwordnet.senses.recipe import any_recipe, recipe_named
from filwordnet.settings import load_settings
from filwordnet.storage import Store
from filwordnet.wordnet.counts import open_assignments
from filwordnet.wordnet.release import Release, current_release, table_name
from filwordnet.wordnet.schema import CENTROIDS
from filwordnet.wordnet.trends import EXPOSURE, next_exposure

log = logging.getLogger(__name__)


def plan_refresh(
    store: Store,
    words_file: str | Path | None = None,
    recipe: str | None = None,
    all_words: bool = False,
) -> Plan | None:
    """Plan the next release, or give None if it would add nothing.

    A wordnet keeps its recipe, and its word list until `words_file` or `all_words` replaces it.
    """
    parent = current_release(store)
    settings = load_settings()
    chosen = any_recipe(recipe_name(store, parent, recipe), settings)
    word_list = _word_list(parent, words_file, all_words)
    if not (segments := [segment for segment in read_segments(store) if segment.sentences]):
        log.info("The corpus is empty. `filwordnet import` adds text to it.")
        return None
    last = Plan.model_validate(parent.record) if parent else None
    consumed = set(last.segments if last else ())
    old = [segment for segment in segments if segment.id in consumed]
    new = [segment for segment in segments if segment.id not in consumed]
    english, notes = None, list[str]()
    if chosen.name == "network":
        encoder = chosen.encoder_spec()
    else:
        encoder = encoder_for_refresh(store, recipe_named(chosen.name, settings), settings)
    if chosen.name == "default":
        english, notes = fetch_english(store, last.english if last else None)
    choices = hex_key(chosen.name, settings.model_dump_json(), word_list, config_digest())
    segment_ids = [segment.id for segment in segments]
    base, position = current_base(store), len(read_log(store))
    inputs = choices, encoder.key, english, base, position, segment_ids, store.names("tombstones")
    plan = Plan(
        id=hex_key(last and last.id, *inputs),
        parent=last.id if last else None,
        generation=last.generation + 1 if last else 1,
        recipe=chosen.name,
        settings=settings,
        encoder=encoder,
        encoder_changed=bool(last and encoder.key != last.encoder.key),
        word_list=word_list,
        choices=choices,
        segments=segment_ids,
        manifests=[name for segment in new for name in segment.manifests],
        new_sentences=sum(segment.sentences for segment in new),
        english=english,
        review_position=position,
        base=base,
        notes=notes,
    )
    if last and parent and last.choices == choices and not _brings_news(plan, parent):
        log.info("Every sentence of the corpus is in the current release.")
        return None
    if store.exists(work_file(plan.id, "plan.json")):
        log.info("Resuming refresh %s.", plan.id)
        return Plan.read(store, plan.id)
    with stage("Choosing words and sampling usages"):
        return _write_plan(store, plan, parent, sentence_parts(old), sentence_parts(new))


def _brings_news(plan: Plan, parent: Release) -> bool:
    """Whether a release is due even if it has the same words. Another precision is no reason."""
    last = Plan.model_validate(parent.record)
    return (
        plan.new_sentences > 0
        or not plan.encoder.can_reproduce(last.encoder)
        or plan.encoder.trained != last.encoder.trained
        or (plan.word_list, plan.english, plan.base) != (last.word_list, last.english, last.base)
        or not parent.has("links")
    )


def recipe_name(store: Store, parent: Release | None, asked: str | None) -> str:
    if parent and asked and asked != parent.record["recipe"]:
        raise FilWordNetError(
            f"{store.location} holds a '{parent.record['recipe']}' wordnet, and keeps that recipe. "
            f"To try '{asked}', import the text into another data directory with --data."
        )
    return parent.record["recipe"] if parent else asked or "default"


def _word_list(
    parent: Release | None, path: str | Path | None, all_words: bool
) -> list[str] | None:
    if path:
        from filwordnet.readers.words import read_word_list

        return sorted(set(read_word_list(Path(path))))
    if parent is None or all_words or parent.record["word_list"] is None:
        return None
    log.info("Keeping the word list of the last release; --all-words would drop it.")
    return parent.record["word_list"]


def _write_plan(
    store: Store, plan: Plan, parent: Release | None, old_parts: list[str], new_parts: list[str]
) -> Plan | None:
    recipe, parts = any_recipe(plan.recipe, plan.settings), old_parts + new_parts
    earlier = parent.table("centroids") if parent else CENTROIDS.empty_table()
    lexicon = Lexicon()
    if recipe.folds_forms:
        previous = parent.lexicon if parent else None
        lexicon = learn_lexicon(store, parts, previous, set(earlier["word"].to_pylist()))
    known = _under_present_headwords(earlier, lexicon)
    published = set(known["word"].to_pylist())
    listed = None if plan.word_list is None else {lexicon.headword(w) for w in plan.word_list}
    with sentence_database(store, sentences=parts) as db:
        index_occurrences(db, store, old_parts, new_parts, lexicon, published, listed)
        vocabulary = choose_words(db, lexicon, plan.settings.words, published, listed)
        words = vocabulary.filter(pc.field("skipped").is_null())["word"].to_pylist()
        plan.skipped_words = dict(Counter(vocabulary["skipped"].drop_null().to_pylist()))
        new_words = len(set(words) - published)
        log.info(
            "%s new sentences; %s known words and %s new ones. Left out: %s.",
            *(f"{count:,}" for count in (plan.new_sentences, len(published), new_words)),
            tally(plan.skipped_words),
        )
        if not words and not parent:
            raise FilWordNetError(
                f"No word can have an entry yet: {tally(plan.skipped_words)}. Import more "
                "Filipino text, or lower `words.min_sentences` in settings.yaml."
            )
        moved = plan.encoder_changed or known != earlier
        if parent and not (new_words or moved or _brings_news(plan, parent)):
            log.info("The changed settings add no word.")
            return None
        store.create_table(table_name(plan.id, "forms"), lexicon.to_table())
        # A word of one document may be a private name, and no purge rewrites a release.
        shared = (pc.field("documents") > 1) | pc.field("skipped").is_null()
        store.create_table(table_name(plan.id, "vocabulary"), vocabulary.filter(shared))
        ordinary = pa.array(ordinary_words(db, lexicon, plan.settings.words), pa.string())
        store.create_table(work_file(plan.id, "ordinary.parquet"), pa.table({"word": ordinary}))
        is_known = pa.array([word in published for word in words], pa.bool_())
        targets = pa.table({"word": pa.array(words, pa.string()), "is_known": is_known})
        db.from_arrow(targets).project("*, 'examine' as attention").create("targets")
        known = _sample(db, store, plan, known, new_parts)
        exposure = plan.parent_table(store, "exposure", EXPOSURE)
        store.create_table(table_name(plan.id, "exposure"), next_exposure(db, exposure, plan.id))
    store.create_table(work_file(plan.id, "known.parquet"), known)
    store.create_json(work_file(plan.id, "plan.json"), plan.model_dump(mode="json"))
    return plan


def _sample(
    db: duckdb.DuckDBPyConnection, store: Store, plan: Plan, known: pa.Table, new_parts: list[str]
) -> pa.Table:
    """Write the shards. Gives the known senses, as reviewers have left them."""
    recipe, parent = any_recipe(plan.recipe, plan.settings), plan.load_parent(store)
    open_assignments(db, store, parent.record["assignments"] if parent else [], known)
    if (reviewed := open_decisions(db, store, plan)) is not None:
        known = apply_decisions(db, reviewed, plan, known)
    plan.resting_words = choose_attention(db, store, plan, known, new_parts)
    recipe.sampling.sample(db)
    carry_anchors(db, every_word=plan.encoder_changed, touched_words=recipe.rereads)
    marker = None if plan.recipe == "network" else plan.load_recipe()
    plan.sense_shards = write_shards(db, store, plan, marker)
    # With nothing to embed, one shard stands for that.
    plan.embed_shards = plan.sense_shards if marker else 1
    return known


def _under_present_headwords(centroids: pa.Table, lexicon: Lexicon) -> pa.Table:
    """If the lab's table now files a word under another, its senses move there with their ids."""
    words = [lexicon.headword(word) for word in centroids["word"].to_pylist()]
    return centroids.set_column(0, "word", pa.array(words, pa.string()))
