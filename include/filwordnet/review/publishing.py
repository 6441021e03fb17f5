"""Publishes the decisions as a release that shares the current one's tables."""

from filwordnet.keys import hex_key
from filwordnet.review.log import read_log
from filwordnet.storage import Store
from filwordnet.wordnet.release import Release, current_release, publish, record_name


def publish_decisions(store: Store) -> str | None:
    """Gives a summary, or None if every decision is published."""
    if (current := current_release(store)) is None:
        return None
    position = len(read_log(store, read_log(store, until=current.review_position)))
    if not (waiting := position - current.review_position):
        return None
    release_id = hex_key(current.id, "review", position)
    record = current.record | {
        "id": release_id,
        "parent": current.id,
        "tables": current.tables_id,
        "review_position": position,
        "manifests": [],
        "new_sentences": 0,
        "report": current.record["report"] | {"new_words": 0, "new_senses_of_known_words": 0},
    }
    store.create_json(record_name(release_id), record)
    publish(Release(store, record))
    return f"Published release {release_id}, with no new text. New review decisions: {waiting:,}."
