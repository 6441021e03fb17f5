"""What changed between two releases, a page at a time."""

from typing import Literal, get_args

from filwordnet.wordnet.diff import diff
from filwordnet.wordnet.entries import Row, Wordnet
from filwordnet.wordnet.release import Release
from filwordnet.wordnet.report import read_report, waiting_drafts
from filwordnet.wordnet.retention import removed_ids

Section = Literal[
    "new_senses", "new_words", "rising", "falling", "changed_synsets", "removed_senses",
    "removed_words", "decisions",
]  # fmt: skip
_PAGE, _PREVIEW = 60, 12
_WORDS_FOR_A_ROW = 10


def unpublished(wordnet: Wordnet) -> int:
    """The number of decisions made since the release."""
    return wordnet.position - wordnet.release.review_position


def changes_between(old: Release | None, new: Release, only: Section | None, page: int) -> Row:
    store, found = new.store, diff(old, new)
    sections = {}
    for name in [only] if only else get_args(Section):
        size = (_PAGE if only else _PREVIEW) * (_WORDS_FOR_A_ROW if name.endswith("words") else 1)
        end = page * size if only else size
        rows, total = found[name][end - size : end], len(found[name])
        if name == "new_senses":
            rows = [row | found["evidence"][row["id"]] for row in rows]
        sections[name] = {"total": total, "rows": rows, "has_more": total > end}
    moves, removed = store.pointer_history("release"), removed_ids(store)
    return {
        "old": found["old"],
        "new": found["new"],
        "only": only,
        "page": page,
        "sections": sections,
        "gate": read_report(store, new.id),
        "current": moves[-1]["release"] if moves else None,
        "releases": {m["release"]: m["at"] for m in reversed(moves) if m["release"] not in removed},
        "drafts": waiting_drafts(store),
    }
