"""The state of a data directory: its corpus, what was dropped, and its releases."""

from collections import Counter
from typing import Any

from filwordnet.corpus.documents import purged_documents, read_manifests
from filwordnet.corpus.prepare import read_segments
from filwordnet.corpus.statistics import corpus_table
from filwordnet.storage import Store
from filwordnet.wordnet.release import Release, current_release
from filwordnet.wordnet.report import waiting_drafts
from filwordnet.wordnet.retention import removed_ids


def read_status(store: Store) -> dict[str, Any]:
    manifests, segments = read_manifests(store), read_segments(store)
    current, removed = current_release(store), removed_ids(store)
    consumed = set(current.record["segments"]) if current else set()
    documents = sum((Counter(manifest.dropped) for manifest in manifests), Counter())
    documents["purged"] = len(purged_documents(store).unique())
    return {
        "data": store.location,
        "corpus": corpus_table(store),
        "dropped": {
            "documents": dict(+documents),
            "sentences": dict(sum((Counter(s.dropped) for s in segments), Counter())),
            "words": current.record["skipped_words"] if current else {},
        },
        "unsplit_batches": len(manifests) - sum(len(s.manifests) for s in segments),
        "new_sentences": sum(s.sentences for s in segments if s.id not in consumed),
        "current": current.id if current else None,
        "recipe": current.record["recipe"] if current else None,
        "waiting_drafts": waiting_drafts(store),
        "releases": [
            move
            | Release.read(store, move["release"]).record["report"]
            | {"removed": move["release"] in removed}
            for move in store.pointer_history("release")
        ],
    }
