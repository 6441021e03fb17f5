"""Embeds a usage once for each encoder, however many settings or runs ask for it."""

import logging
from collections.abc import Sequence

import pyarrow as pa

from filwordnet.encoder.vectors import Vectors, VectorStore, unpack
from filwordnet.keys import int_key
from filwordnet.senses.induce import embed, mark
from filwordnet.senses.recipe import Recipe
from filwordnet.senses.usage_file import Row
from filwordnet.storage import Store

log = logging.getLogger(__name__)


def cached_vectors(cache: Store, usages: Sequence[Row], recipe: Recipe) -> Vectors:
    """A usage's key is the text that the encoder is given, so an edited file is never stale."""
    spec = recipe.encoder_spec()
    stored = VectorStore(cache, spec.key)
    keys = [int_key(*mark(usage, recipe)) for usage in usages]
    packed = stored.read(pa.chunked_array([keys], pa.int64()))
    missing = {key: usage for key, usage in zip(keys, usages, strict=True) if key not in packed}
    if missing:
        log.info("Embedding %s usages for the %s recipe.", f"{len(missing):,}", recipe.name)
        documents = [int_key(usage["sentence"]) for usage in missing.values()]
        table = pa.table({"usage": list(missing), "document": documents})
        stored.add(table, embed(list(missing.values()), recipe, spec))
        packed |= stored.read(table["usage"])
    return unpack([packed[key] for key in keys])
