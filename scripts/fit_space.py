"""Fits an encoder's space: the projection that the default recipe applies to target vectors.

    python scripts/fit_space.py DATA CONFIG [SOURCE...]

DATA is a data directory with imported text; name sources to use only those. The file is written
to the config folder CONFIG, for the encoder that the settings name. No labels are needed: it is
linear discriminant analysis with the words themselves as classes.
"""

import sys
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from filwordnet.corpus.prepare import read_segments, sentence_parts
from filwordnet.corpus.query import sentence_database
from filwordnet.corpus.tokens import closed_class, fold, word_spans
from filwordnet.encoder.fitted import fitted_files, fitted_name
from filwordnet.encoder.identity import fastest_precision
from filwordnet.encoder.passages import with_headwords
from filwordnet.encoder.target import TargetEncoder
from filwordnet.encoder.vectors import Vectors
from filwordnet.senses.induce import rows_by
from filwordnet.settings import load_settings
from filwordnet.storage import Store

SENTENCES_PER_DOMAIN = 1_200
USAGES_PER_WORD = 20
DIMENSIONS = 320
SHRINKAGE = 1.0


def sample_sentences(store: Store, sources: list[str]) -> list[str]:
    with sentence_database(store, sentences=sentence_parts(read_segments(store))) as db:
        rows = db.execute(
            """
            select text from sentences
            where language = 'fil' and len(forms) between 8 and 24
                  and (len($sources) = 0 or source in $sources)
            qualify row_number() over (partition by domain order by id) <= $most
            order by id
            """,
            {"sources": sources, "most": SENTENCES_PER_DOMAIN},
        )
        return [text for (text,) in rows.fetchall()]


def fit(vectors: Vectors, words: list[str]) -> dict[str, np.ndarray]:
    groups = [vectors[rows[:USAGES_PER_WORD]] for rows in rows_by(words).values() if len(rows) > 1]
    means = np.array([group.mean(0) for group in groups])
    residuals = np.concatenate([(g - g.mean(0)) * np.sqrt(len(g) / (len(g) - 1)) for g in groups])
    variances, axes = np.linalg.eigh(residuals.T @ residuals / len(residuals))
    whitening = axes / np.sqrt(variances + SHRINKAGE * variances.mean())
    _, between = np.linalg.eigh(np.cov((means @ whitening).T))
    projection = whitening @ between[:, -DIMENSIONS:]
    return {"mean": means.mean(0), "projection": np.ascontiguousarray(projection, np.float16)}


def main(data: str, config: str, *sources: str) -> None:
    model = load_settings().encoder
    closed = closed_class()
    usages = []
    for text in sample_sentences(Store(data), list(sources)):
        words = [(fold(text[start:end]), start, end) for start, end in word_spans(text)]
        usages += with_headwords(text, [w for w in words if w[0].isalpha() and w[0] not in closed])
    fitted = fitted_files(model)
    fitted.pop("space", None)
    vectors = TargetEncoder(model, fastest_precision(), fitted)(usages)
    path = Path(config, fitted_name(model, "space"))
    path.parent.mkdir(parents=True, exist_ok=True)
    save_file(fit(vectors, [text[start:end] for text, start, end in usages]), path)
    print(f"Fitted {path} on {len(usages):,} usages.")


if __name__ == "__main__":
    main(*sys.argv[1:])
