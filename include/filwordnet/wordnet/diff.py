"""What changed between two releases."""

from collections import defaultdict
from typing import Any

from filwordnet.wordnet.release import Release

_COLUMNS = ["word", "sense", "synset", "count"]


def diff(old: Release | None, new: Release) -> dict[str, Any]:
    """Without an old release, everything is new."""
    before = old.table("senses", _COLUMNS).to_pylist() if old else []
    after = new.table("senses", _COLUMNS).to_pylist()
    old_synsets, new_synsets = _synsets(before), _synsets(after)
    new_words, new_senses = _gains(before, after)
    removed_words, removed_senses = _gains(after, before)
    return {
        "old": old.id if old else None,
        "new": new.id,
        "new_words": new_words,
        "new_senses": new_senses,
        "removed_words": removed_words,
        "removed_senses": removed_senses,
        "changed_synsets": [
            {"id": synset, "before": old_synsets[synset], "after": members}
            for synset, members in new_synsets.items()
            if old_synsets.get(synset, members) != members
        ],
        "added_count": sum(row["count"] for row in after) - sum(row["count"] for row in before),
    }


def _gains(
    before: list[dict[str, Any]], after: list[dict[str, Any]]
) -> tuple[list[str], list[dict[str, str]]]:
    """The words that only `after` has, and the senses that it adds to the other words."""
    words, senses = {row["word"] for row in before}, {row["sense"] for row in before}
    return sorted({row["word"] for row in after} - words), [
        {"word": row["word"], "id": row["sense"]}
        for row in after
        if row["word"] in words and row["sense"] not in senses
    ]


def _synsets(senses: list[dict[str, Any]]) -> dict[str, list[str]]:
    members = defaultdict(list)
    for row in senses:
        members[row["synset"]].append(row["word"])
    return dict(members)
