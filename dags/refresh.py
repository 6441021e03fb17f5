"""
# Refresh the wordnet

Every two months, reads the text that the last release has not consumed, and publishes the next
release. The first run builds the wordnet. Trigger it at any time to refresh now.

| group | what happens |
|---|---|
| **Corpus building** | waits for the collectors and for its turn; then documents become clean, language-tagged sentences |
| **Word sense induction** | picks the words, samples and embeds their usages, and clusters them. A known word's usages join its senses or, past the threshold, make a new one |
| **Synset induction** | clusters the senses into synsets |
| **Wordnet** | writes the release and, if it passes the gate, makes it current |

New text is known by its manifest, not by its date, so late and backfilled text enters the next run
under its own dates. With no new text, the run ends green with the later tasks skipped.

A scheduled or backfilled run waits while its period's collectors are at work, for 48 hours at most.
Then it goes on, and the log of `wait_for_collectors` lists the intervals that are missing.

Runs queue at `wait_for_turn`: manual ones first, then the oldest period. Every task resumes where
it stopped, so after a failure, mend the cause and clear the task or trigger a new run.
"""  # noqa: E501

from datetime import timedelta
from typing import Any

from airflow.sdk import Param, PokeReturnValue, TaskGroup, dag, get_current_context, task
from airflow.sdk.exceptions import AirflowSkipException
from wiring.periods import is_collecting
from wiring.tasks import DEFAULT_ARGS, START_DATE, data_directory, log, optional_text, timetable
from wiring.turns import runs_ahead

from filwordnet.sources.interval import TWO_MONTHLY, now
from filwordnet.sources.registry import SOURCES

# These waits hold no worker, and end by their own rules, not by the sensor's timeout.
WAITING: dict[str, Any] = {"mode": "reschedule", "timeout": timedelta(days=365)}


@task.sensor(**WAITING, poke_interval=10, exponential_backoff=True, max_wait=60)
def wait_for_collectors(**context: Any) -> PokeReturnValue:
    from filwordnet.sources.coverage import missing

    run = context["dag_run"]
    if run.run_type == "manual":
        log.info("A manual run does not wait for collectors.")
        return PokeReturnValue(True)
    start, end = run.data_interval_start, run.data_interval_end
    with data_directory() as store:
        gaps = missing(store, start, end)
    behind = {gap.source for gap in gaps if gap.awaited}
    busy = [
        name
        for name, source in SOURCES.items()
        if source.schedule
        and is_collecting(context["ti"], source, start, end, behind=name in behind)
    ]
    deadline = run.start_date + timedelta(hours=context["params"]["wait_hours"])
    if busy and now() < deadline:
        log.info("Waiting for %s, until %s UTC at most.", ", ".join(busy), f"{deadline:%F %R}")
        return PokeReturnValue(False)
    if busy:
        log.warning("The deadline has passed. Going on without %s.", ", ".join(busy))
    log.info("%d intervals of this period are missing.", len(gaps))
    for gap in gaps:
        log.warning("Missing: %s", gap)
    return PokeReturnValue(True, xcom_value=[str(gap) for gap in gaps])


@task.sensor(**WAITING, poke_interval=15, max_active_tis_per_dag=1)
def wait_for_turn(**context: Any) -> bool:
    if ahead := runs_ahead(context["ti"]):
        log.info("Waiting for %d other runs: %s", len(ahead), ", ".join(ahead))
    return not ahead


@task
def prepare_sentences() -> None:
    from filwordnet.corpus.prepare import prepare

    with data_directory() as store:
        prepare(store)


@task(multiple_outputs=True)
def sample_usages(**context: Any) -> dict[str, Any]:
    from filwordnet.refresh import plan_refresh

    params = context["params"]
    with data_directory() as store:
        plan = plan_refresh(store, params["words"] or None, params["recipe"], params["all_words"])
    if plan is None:
        log.info("No new text, so there is nothing to publish.")
        raise AirflowSkipException
    return {"id": plan.id, "embed_shards": plan.embed_shards, "sense_shards": plan.sense_shards}


def planned(key: str) -> Any:
    """Pulled, since as an argument it would draw an edge from `sample_usages` to every task."""
    ti = get_current_context()["ti"]
    return ti.xcom_pull("word_sense_induction.sample_usages", key=key, map_indexes=-1)


@task
def list_shards(kind: str) -> list[int]:
    return list(range(planned(kind)))


@task(pool="encoder")
def embed(shard: int) -> None:
    from filwordnet.refresh import embed_shard

    with data_directory() as store:
        embed_shard(store, planned("id"), shard)


@task(max_active_tis_per_dag=2)
def induce_and_append(shard: int) -> None:
    from filwordnet.refresh import induce_shard

    with data_directory() as store:
        induce_shard(store, planned("id"), shard)


@task
def cluster_senses() -> None:
    from filwordnet.refresh import build_synsets

    with data_directory() as store:
        build_synsets(store, planned("id"))


@task
def write_release() -> None:
    from filwordnet import refresh

    with data_directory() as store:
        refresh.write_release(store, planned("id"))


@task
def publish() -> None:
    from filwordnet.refresh import publish_refresh

    with data_directory() as store:
        log.info("%s", publish_refresh(store, planned("id")))


@dag(
    schedule=timetable(str(TWO_MONTHLY.cron)),
    start_date=START_DATE,
    catchup=False,
    default_args=DEFAULT_ARGS,
    description="New text in, the next release out",
    doc_md=__doc__,
    tags=["wordnet"],
    params={
        "words": optional_text(
            "Words", "A file with one word a line, or a wordnet CSV. Later runs keep the list."
        ),
        "all_words": Param(
            False,
            type="boolean",
            title="All words",
            description="Drop an earlier word list, and use the corpus's own vocabulary.",
        ),
        "recipe": optional_text(
            "Recipe", "Empty: the one that the data directory began with.", ["default", "paper"]
        ),
        "wait_hours": Param(
            48,
            type="number",
            minimum=0,
            maximum=24 * 60,
            title="Hours to wait for collectors",
            description="For scheduled runs and backfills. A manual run does not wait.",
        ),
    },
)
def refresh() -> None:
    with TaskGroup("corpus_building", group_display_name="Corpus building"):
        sentences = prepare_sentences()
        wait_for_collectors() >> wait_for_turn() >> sentences

    with TaskGroup("word_sense_induction", group_display_name="Word sense induction"):
        plan = sample_usages()
        by_sentence = list_shards.override(task_id="shard_by_sentence")("embed_shards")
        vectors = embed.expand(shard=by_sentence)
        by_word = list_shards.override(task_id="shard_by_word")("sense_shards")
        senses = induce_and_append.expand(shard=by_word)

    with TaskGroup("synset_induction", group_display_name="Synset induction"):
        synsets = cluster_senses()

    with TaskGroup("wordnet", group_display_name="Wordnet"):
        draft = write_release()
        draft >> publish()

    sentences >> plan >> by_sentence
    vectors >> by_word
    senses >> synsets >> draft


refresh()
