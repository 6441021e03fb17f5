"""The stages of a training run. The DAG runs them as tasks, and `finetune` runs them in turn.

Each skips what is already written, so an interrupted run resumes.
"""

import logging
import shutil
from pathlib import Path
from typing import Any

from filwordnet.corpus.prepare import prepare, read_segments, sentence_parts
from filwordnet.encoder.identity import file_digest, weights_id
from filwordnet.encoder.scales import Scales
from filwordnet.errors import BadInput, Conflict
from filwordnet.evaluation.labelled import read_labelled
from filwordnet.finetune.in_use import encoder_for_refresh, encoder_in_use, promote, promoted
from filwordnet.finetune.pair_file import read_pairs
from filwordnet.finetune.report import Report, report_name
from filwordnet.finetune.run import WORK, Run, work_file
from filwordnet.finetune.text import run_text
from filwordnet.keys import hex_key
from filwordnet.progress import stage
from filwordnet.refresh.planner import recipe_name
from filwordnet.scratch import scratch_folder
from filwordnet.senses.recipe import recipe_named
from filwordnet.settings import load_settings
from filwordnet.storage import Store, text_bytes
from filwordnet.wordnet.release import current_release

log = logging.getLogger(__name__)
_FEWEST_SENTENCES = 32
_PHASES = ("masked", "contrastive")


def finetune(
    store: Store,
    recipe: str | None = None,
    *,
    force: bool = False,
    out: Path | None = None,
    **changes: Any,
) -> Report | None:
    """Run every stage, with or without new text. `changes` override the `finetune` settings."""
    if out and out.exists() and (out.is_file() or any(out.iterdir())):
        raise BadInput(f"{out} is in use. Name a new or empty folder.")
    prepare(store)
    if (run_id := plan_training(store, recipe, asked=True, **changes)) is None:
        return None
    train_language_model(store, run_id)
    train_sentence_model(store, run_id)
    return judge_candidate(store, run_id, force=force, out=out)


def plan_training(
    store: Store,
    recipe: str | None = None,
    minutes: float | None = None,
    *,
    asked: bool = False,
    **changes: Any,
) -> str | None:
    """The run's id; or None, with the reason in the log. Unless `asked`, it takes new text."""
    settings, release = load_settings(), current_release(store)
    own = settings.finetune.changed(minutes=minutes, **changes)
    settings = settings.model_copy(update={"finetune": own})
    recipe = recipe_name(store, release, recipe)
    segments = [segment for segment in read_segments(store) if segment.sentences]
    new = [s for s in segments if not (release and s.id in release.record["segments"])]
    reasons = {
        "the network recipe has no encoder": recipe == "network",
        "the corpus is empty": not segments,
        "`finetune.enabled` is off": not (asked or own.enabled),
        "there is no new text": not (asked or new),
        "a promoted encoder is waiting for the refresh": not asked and promoted(store),
    }
    if reason := next((reason for reason, holds in reasons.items() if holds), None):
        log.info("No training: %s.", reason)
        return None
    if not (asked or own.minutes or own.steps or own.preset != "default" or _has_gpu()):
        log.info("No training: on a CPU it has shown no gain. Set `finetune.minutes` to train.")
        return None
    run = Run(
        id="",
        recipe=recipe,
        settings=settings,
        encoder=encoder_for_refresh(store, recipe_named(recipe, settings), settings),
        parts=sentence_parts(segments),
        new_parts=sentence_parts(new),
    )
    run.id = hex_key(run.model_dump_json(), store.pointer("release")[0], *_checked_inputs(run))
    if store.exists(work_file(run.id, "run.json")):
        log.info("Resuming training run %s.", run.id)
        return run.id
    with run_text(store, run) as text:
        if (count := len(text.sentences(held_out=False))) < _FEWEST_SENTENCES:
            log.info("No training: only %d sentences may be trained on.", count)
            return None
    for name in store.names(WORK):
        store.delete(name)
    store.create_json(work_file(run.id, "run.json"), run.model_dump(mode="json"))
    log.info("Training run %s may learn from %s sentences.", run.id, f"{count:,}")
    return run.id


def train_language_model(store: Store, run_id: str) -> None:
    if not _is_done(store, run_id, "masked"):
        from filwordnet.finetune.masked import train_masked

        with stage("Phase 1"):
            train_masked(store, Run.read(store, run_id))


def train_sentence_model(store: Store, run_id: str) -> None:
    if not _is_done(store, run_id, "contrastive"):
        from filwordnet.finetune.contrastive import train_contrastive

        with stage("Phase 2"):
            train_contrastive(store, Run.read(store, run_id))


def judge_candidate(
    store: Store, run_id: str, *, force: bool = False, out: Path | None = None
) -> Report:
    """Promote the candidate if it is clearly better, or if forced. `out` gets a copy either way."""
    if store.exists(name := report_name(run_id)):
        report = Report.model_validate(store.read_json(name))
        if report.promoted or not (force or out):
            return report
    from filwordnet.finetune.candidate import examine, keep, write_card
    from filwordnet.finetune.gate import objection

    run = Run.read(store, run_id)
    with (
        stage("Judging the candidate"),
        scratch_folder() as folder,
    ):
        checks = examine(store, run, folder, wanted=force or bool(out))
        fault = objection(checks)
        report = Report(
            run=run.id,
            started_from=run.settings.finetune.base or run.encoder.trained or run.encoder.model,
            preset=run.settings.finetune.preset,
            phases=[store.read_json(work_file(run.id, f"{key}/report.json")) for key in _PHASES],
            checks=checks,
            scales=Scales.of(str(folder)),
            reason=("forced, though " if force else "") + fault
            if fault
            else "it is clearly better",
        )
        write_card(folder, run.settings.finetune.base or run.encoder.model, report.findings())
        if out:
            shutil.copytree(folder, out, dirs_exist_ok=True)
        if force or not fault:
            successor = keep(store, run.encoder, folder)
            in_use = encoder_in_use(store, recipe_named(run.recipe, run.settings))
            if in_use.trained not in (run.encoder.trained, successor.trained):
                raise Conflict("The encoder in use changed during training. Train again.")
            promote(store, successor)
            report.encoder = successor.trained
    store.replace(name, text_bytes(report.model_dump_json(indent=1)))
    return report


def _has_gpu() -> bool:
    import torch

    return torch.cuda.is_available()


def _is_done(store: Store, run_id: str, phase: str) -> bool:
    return any(map(store.exists, [report_name(run_id), work_file(run_id, f"{phase}/report.json")]))


def _checked_inputs(run: Run) -> list[str]:
    """Hashes of what the user named. A fault in those must not wait until training is over."""
    for path in run.pair_files:
        read_pairs(path)
    for path in run.labelled_files:
        read_labelled(path)
    digests = list(map(file_digest, run.pair_files + run.labelled_files))
    return [*digests, weights_id(base)] if (base := run.settings.finetune.base) else digests
