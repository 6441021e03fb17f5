"""Last stage: passes the draft through the gate and makes it current."""

from filwordnet.errors import FilWordNetError
from filwordnet.purge import scrub
from filwordnet.storage import Store
from filwordnet.wordnet.gate import faults
from filwordnet.wordnet.release import Release, publish


def publish_refresh(store: Store, plan_id: str) -> str:
    """Gives a summary of the release. Raises `Conflict` if its parent is no longer current."""
    draft = Release.read(store, plan_id)
    if found := faults(draft):
        raise FilWordNetError(f"Draft {plan_id} is not published: {'; '.join(found)}.")
    # A purge that ran during the build could not reach what was written after it.
    scrub(store)
    publish(draft)
    for name in store.names(f"builds/{plan_id}"):
        store.delete(name)
    report = draft.record["report"]
    summary = (
        "Published release {id}: {words:,} words, {senses:,} senses, {synsets:,} synsets. "
        "New words: {new_words:,}. New senses of known words: {new_senses_of_known_words:,}."
    )
    return summary.format(id=plan_id, **report)
