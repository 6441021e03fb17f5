"""Makes a model's folder ready for a recipe: its space, its thresholds, its scores and its card."""

import logging
from pathlib import Path

from filwordnet.corpus.prepare import read_segments, sentence_parts
from filwordnet.encoder.identity import EncoderSpec, weights_id
from filwordnet.encoder.scales import Scales
from filwordnet.encoder.shelf import CARD, shelve
from filwordnet.finetune.calibration import add_scales, add_space
from filwordnet.finetune.gate import compare, labelled_scores, probe_scores, retrieval_scores
from filwordnet.finetune.model import open_encoder, write_candidate
from filwordnet.finetune.probe import FEWEST_WORDS, Probe
from filwordnet.finetune.report import Check
from filwordnet.finetune.run import Run
from filwordnet.finetune.text import permitted_text, run_text
from filwordnet.scratch import scratch_folder
from filwordnet.senses.recipe import recipe_named
from filwordnet.settings import Settings
from filwordnet.storage import Store

log = logging.getLogger(__name__)


def examine(store: Store, run: Run, folder: Path, *, wanted: bool) -> list[Check]:
    """Write the candidate to `folder`, fit and calibrate it, and score it and the encoder in use.

    Unless it is `wanted` anyway, that is spared where no check could show a gain.
    """
    recipe, is_fitted = recipe_named(run.recipe, run.settings), run.recipe == "default"
    with run_text(store, run) as text:
        probe, pairs = Probe.draw(text.db, recipe), text.pairs(held_out=True)
        if not (wanted or run.labelled_files or len(probe.groups["words"]) >= FEWEST_WORDS):
            return []
        write_candidate(store, run, folder)
        if is_fitted:
            log.info("Fitting the candidate's space.")
            add_space(text.db, folder, run.encoder.precision)
    log.info("Comparing the candidate with the encoder in use.")
    specs = run.encoder, _in_folder(run.encoder, folder)
    old, new = (probe.encoded(recipe.load_encoder(spec)) for spec in specs)
    if is_fitted:
        add_scales(folder, run.settings, run.encoder.scales, old["words"], new["words"])
    scales = run.encoder.scales, Scales.of(str(folder))
    return compare(
        *(
            probe_scores(vectors)
            | retrieval_scores(spec, pairs)
            | labelled_scores(recipe_named(run.recipe, run.settings, own), spec, run.labelled_files)
            for vectors, spec, own in zip((old, new), specs, scales, strict=True)
        )
    )


def fit_untrained(store: Store, named: EncoderSpec, settings: Settings) -> EncoderSpec:
    """Fit an encoder to the corpus as it is, calibrated against the packaged one."""
    log.info("Fitting a space and thresholds for %s.", named.model)
    packaged = recipe_named("default", settings.model_copy(update={"encoder": Settings().encoder}))
    with scratch_folder() as folder:
        open_encoder(named.model).save_pretrained(str(folder), create_model_card=False)
        with permitted_text(store, sentence_parts(read_segments(store))) as db:
            probe = Probe.draw(db, packaged)
            add_space(db, folder, named.precision)
        old, new = [], []
        if len(probe.groups["words"]) >= FEWEST_WORDS:
            old, new = (
                probe.encoded(packaged.load_encoder(spec), "words")["words"]
                for spec in (packaged.encoder_spec(), _in_folder(named, folder))
            )
        add_scales(folder, settings, Scales(), old, new)
        write_card(folder, named.model, ["Its weights were not trained."])
        return keep(store, named, folder)


def keep(store: Store, in_use: EncoderSpec, folder: Path) -> EncoderSpec:
    """Put the folder in the data directory. Gives the encoder that takes `in_use`'s place."""
    shelve(store, name := weights_id(str(folder)), folder)
    return in_use.model_copy(update={"trained": name, "scales": Scales.of(str(folder))}).kept_in(
        store
    )


def write_card(folder: Path, base: str, findings: list[str]) -> None:
    facts = "\n".join(f"- {line}" for line in findings)
    (folder / CARD).write_text(
        f"""---
language: [tl]
library_name: sentence-transformers
pipeline_tag: sentence-similarity
---
# A FilWordNet encoder

Made from `{base}`, whose licence applies, and from Filipino text whose sources allow training.
`SentenceTransformer(folder)` loads it. For FilWordNet's default recipe, `space.safetensors`
projects a word's vector and `scales.json` has factors on the thresholds.

{facts}
""",
        "utf-8",
    )


def _in_folder(spec: EncoderSpec, folder: Path) -> EncoderSpec:
    return spec.model_copy(update={"model": str(folder), "trained": None})
