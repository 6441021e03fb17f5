"""
# Refresh the wordnet

Every two months, reads the text that the last release has not consumed, and publishes the next
release. The first run builds the wordnet. Trigger it at any time to refresh now. The tasks `gate` and
`publish` link to **What changed**.

| group | what happens |
|---|---|
| **Corpus building** | waits for the collectors and for its turn; then documents become clean, language-tagged sentences |
| **Finetuning** | trains the encoder on the new text in two phases, and uses the result only if it is clearly better |
| **Word sense induction** | picks the words and samples their usages. While these are embedded, the new text enters the co-occurrence network. A known word's usages join its senses or, past the threshold, make a new one |
| **Synset induction** | finds each sense's collocates and semset; then its gloss, synonyms, link to Princeton WordNet and relations |
| **Wordnet** | writes the draft and, if it passes the gate, makes it current and writes its exports |

New text is known by its manifest, not by its date, so late and backfilled text enters the next run
under its own dates. With no new text, the run publishes any review decisions, and ends green with
most tasks skipped.

A scheduled or backfilled run waits while its period's collectors are at work, for 48 hours at most.
Then it goes on, and the log of `wait_for_collectors` lists the intervals that are missing.

| if | then |
|---|---|
| a task fails | mend the cause, and clear the task or trigger a new run. Every task resumes where it stopped |
| finetuning fails | the release is built with the encoder in use, and the run ends red |
| `gate` fails | its log says why. To publish the draft all the same, trigger a run with its id under **Accept a draft** |
| a person should approve each release | set the Variable `require_approval` to `true`, and answer under **Required Actions** |

Runs queue at `wait_for_turn`: manual ones first, then the oldest period.
"""  # noqa: E501

from typing import Any

from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import Param, TaskGroup, dag, get_current_context, task
from airflow.sdk.exceptions import AirflowSkipException
from wiring import approval
from wiring.links import PLANNING_TASK, WhatChanged, changes_page
from wiring.notices import run_failed
from wiring.tasks import (
    DEFAULT_ARGS,
    START_DATE,
    WITH_ENCODER,
    data_directory,
    log,
    optional_text,
    switch,
    timetable,
)
from wiring.waiting import wait_for_collectors, wait_for_turn

from filwordnet import inbox
from filwordnet.sources.interval import TWO_MONTHLY


def pulled(task_id: str, key: str = "return_value") -> Any:
    """As an argument, the value would draw an edge from its task to every later one."""
    return get_current_context()["ti"].xcom_pull(task_id, key=key, map_indexes=-1)


def training_run() -> str:
    return pulled("finetuning.plan_training")


def planned(key: str = "id") -> Any:
    return pulled(PLANNING_TASK, key)


@task
def accept_draft(**context: Any) -> None:
    if not (draft := (context["params"]["accept"] or "").strip()):
        raise AirflowSkipException
    from filwordnet.refresh import publish

    with data_directory() as store:
        log.info("%s", publish.accept_draft(store, draft))


@task(trigger_rule="none_failed")
def prepare_sentences() -> None:
    from filwordnet.corpus.prepare import prepare

    with data_directory() as store:
        prepare(store)


@task(**WITH_ENCODER)
def plan_training(**context: Any) -> str:
    params = context["params"]
    if params["training_minutes"] == 0:
        raise AirflowSkipException
    from filwordnet.finetune import stages

    with data_directory() as store:
        run_id = stages.plan_training(store, params["recipe"], params["training_minutes"])
    if run_id is None:
        raise AirflowSkipException
    return run_id


@task(**WITH_ENCODER)
def train_language_model() -> None:
    from filwordnet.finetune import stages

    with data_directory() as store:
        stages.train_language_model(store, training_run())


@task(**WITH_ENCODER)
def train_sentence_model() -> None:
    from filwordnet.finetune import stages

    with data_directory() as store:
        stages.train_sentence_model(store, training_run())


@task(**WITH_ENCODER)
def promote_if_better() -> None:
    from filwordnet.finetune import stages

    with data_directory() as store:
        log.info("%s", stages.judge_candidate(store, training_run()))


@task(multiple_outputs=True, **WITH_ENCODER)
def sample_usages(**context: Any) -> dict[str, Any]:
    from filwordnet.refresh import plan_refresh
    from filwordnet.review.publishing import publish_decisions

    params = context["params"]
    words = params["words"] or None
    with data_directory() as store:
        with inbox.at_hand([words] if words else []):
            plan = plan_refresh(store, words, params["recipe"], params["all_words"])
        if plan is None:
            log.info("%s", publish_decisions(store) or "No new text: nothing published.")
            raise AirflowSkipException
    return {"id": plan.id, "embed_shards": plan.embed_shards, "sense_shards": plan.sense_shards}


@task
def list_shards(kind: str) -> list[int]:
    return list(range(planned(kind)))


@task(**WITH_ENCODER)
def embed(shard: int) -> None:
    from filwordnet.refresh import embed_shard

    with data_directory() as store:
        embed_shard(store, planned(), shard)


@task
def build_network() -> None:
    from filwordnet import refresh

    with data_directory() as store:
        refresh.build_network(store, planned())


@task(**WITH_ENCODER)
def induce_and_append(shard: int) -> None:
    from filwordnet.refresh import induce_shard

    with data_directory() as store:
        induce_shard(store, planned(), shard)


@task
def find_collocates() -> None:
    from filwordnet.refresh import build_collocates

    with data_directory() as store:
        build_collocates(store, planned())


@task(**WITH_ENCODER)
def gloss_group_and_link() -> None:
    from filwordnet.refresh import build_synsets

    with data_directory() as store:
        build_synsets(store, planned())


@task
def write_draft() -> None:
    from filwordnet.refresh import write_release

    with data_directory() as store:
        write_release(store, planned())


@task
def gate() -> str:
    from filwordnet.refresh.publish import check_draft

    with data_directory() as store:
        report = check_draft(store, planned())
    print(report)
    link = f"[What changed]({changes_page(report.release)})"
    return "\n\n".join([report.summary, *report.notes, link])


@task.branch
def needs_approval(**context: Any) -> str:
    return "wordnet.approve" if approval.is_required(context["params"]) else "wordnet.publish"


@task(trigger_rule="none_failed_min_one_success")
def publish() -> None:
    from filwordnet.refresh import publish_refresh

    with data_directory() as store:
        log.info("%s", publish_refresh(store, planned()))


@task(trigger_rule="none_failed")
def write_exports() -> None:
    from filwordnet.refresh import publish

    with data_directory() as store:
        publish.write_exports(store)


@dag(
    schedule=timetable(str(TWO_MONTHLY.cron)),
    start_date=START_DATE,
    catchup=False,
    default_args=DEFAULT_ARGS,
    on_failure_callback=run_failed,
    description="New text in, the next release out",
    doc_md=__doc__,
    tags=["wordnet"],
    params={
        "words": optional_text(
            "Words",
            "A file with one word a line, or a wordnet CSV; on the cluster, its name in the inbox. "
            "Later runs keep the list.",
        ),
        "all_words": switch(
            "All words", "Drop an earlier word list, and use the corpus's own vocabulary."
        ),
        "recipe": optional_text(
            "Recipe",
            "Empty: the one that the data directory began with.",
            ["default", "paper", "network"],
        ),
        "training_minutes": Param(
            None,
            type=["null", "number"],
            minimum=0,
            title="Minutes of training",
            description="For both phases together. Empty: as in the settings. 0: no finetuning.",
        ),
        "approval": switch(
            "Ask for approval",
            f"Before publishing. For every run, set the Variable {approval.VARIABLE} to true.",
        ),
        "accept": optional_text(
            "Accept a draft", "The id of a draft that failed the gate. It is published first."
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
        wait_for_collectors() >> wait_for_turn() >> accept_draft() >> sentences

    with TaskGroup("finetuning", group_display_name="Finetuning"):
        judged = promote_if_better()
        sentences >> plan_training() >> train_language_model() >> train_sentence_model() >> judged
        # The release does not depend on training. But a run's state is that of its last tasks,
        # so a failure needs an end of its own to show.
        go_on = EmptyOperator(task_id="go_on", trigger_rule="all_done")
        judged >> [go_on, EmptyOperator(task_id="trained")]

    with TaskGroup("word_sense_induction", group_display_name="Word sense induction"):
        plan = sample_usages()
        by_sentence = list_shards.override(task_id="shard_by_sentence")("embed_shards")
        by_word = list_shards.override(task_id="shard_by_word")("sense_shards")
        [sentences, go_on] >> plan >> by_sentence
        [embed.expand(shard=by_sentence), plan >> build_network()] >> by_word
        senses = induce_and_append.expand(shard=by_word)

    with TaskGroup("synset_induction", group_display_name="Synset induction"):
        synsets = senses >> find_collocates() >> gloss_group_and_link()

    with TaskGroup("wordnet", group_display_name="Wordnet"):
        draft, choice, published = gate(), needs_approval(), publish()
        synsets >> write_draft() >> draft >> choice >> published >> write_exports()
        choice >> approval.ask("approve", draft) >> published
        for linked in (draft, published):
            linked.operator.operator_extra_links = [WhatChanged()]  # type: ignore[attr-defined]


refresh()
