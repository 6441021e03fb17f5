"""Which encoder the next refresh uses.

It is the current release's, unless another was promoted to follow that one. A rollback cancels such
a promotion, and so restores the encoder together with the release.
"""

import logging

from filwordnet.encoder.fitted import fitted_files
from filwordnet.encoder.identity import EncoderSpec
from filwordnet.encoder.scales import Scales
from filwordnet.keys import hex_key
from filwordnet.senses.recipe import Recipe
from filwordnet.settings import Settings
from filwordnet.storage import Store
from filwordnet.wordnet.release import current_release

log = logging.getLogger(__name__)


def encoder_in_use(store: Store, recipe: Recipe) -> EncoderSpec:
    """The encoder that the settings name, or the latest that was trained from it."""
    named = recipe.encoder_spec()
    latest = promoted(store) or _released(store)
    if latest and latest.trained:
        if named.can_reproduce(latest):
            own = {"trained": latest.trained, "scales": latest.scales}
            return named.model_copy(update=own).kept_in(store)
        log.warning("The encoder or its settings changed, so %s is given up.", latest.trained)
    return named.model_copy(update={"scales": Scales.of(named.model)})


def encoder_for_refresh(store: Store, recipe: Recipe, settings: Settings) -> EncoderSpec:
    """The encoder in use. One that is new to the default recipe is fitted to the corpus first."""
    spec = encoder_in_use(store, recipe)
    if recipe.name == "default" and not spec.trained and "space" not in fitted_files(spec.model):
        from filwordnet.finetune.candidate import fit_untrained

        promote(store, spec := fit_untrained(store, spec, settings))
    return spec


def promote(store: Store, spec: EncoderSpec) -> None:
    move = {"standing": _standing(store), "encoder": spec.model_dump()}
    store.move_pointer("encoder", move, from_version=store.pointer("encoder")[0])


def promoted(store: Store) -> EncoderSpec | None:
    """The encoder that waits for the next refresh."""
    _, move = store.pointer("encoder")
    if not move or move["standing"] != _standing(store):
        return None
    return EncoderSpec(**move["encoder"])


def _released(store: Store) -> EncoderSpec | None:
    release = current_release(store)
    return EncoderSpec(**release.record["encoder"]) if release else None


def _standing(store: Store) -> str:
    """Changes when a release brings another encoder, and with every rollback."""
    released = _released(store)
    moves = [move["action"] for move in store.pointer_history("release")]
    return hex_key(released and released.key, moves.count("restored"))
