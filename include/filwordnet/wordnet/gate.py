"""Checks that a draft must pass before it is published."""

from filwordnet.wordnet.release import Release


def faults(draft: Release) -> list[str]:
    senses = _ids(draft, "senses", "sense")
    synsets = _ids(draft, "senses", "synset")
    checks = {
        "senses are listed twice": len(draft.table("senses", ["sense"])) - len(senses),
        "senses have no count": len(senses - _ids(draft, "counts", "sense")),
        "senses have no centroid": len(senses - _ids(draft, "centroids", "sense")),
        "unknown senses have examples": len(_ids(draft, "examples", "sense") - senses),
        "redirects lead nowhere": len(_ids(draft, "redirects", "new") - synsets),
    }
    if parent := draft.parent:
        reachable = synsets | _ids(draft, "redirects", "old")
        checks["earlier senses are lost"] = len(_ids(parent, "senses", "sense") - senses)
        checks["earlier synsets are lost"] = len(_ids(parent, "senses", "synset") - reachable)
    return [f"{count:,} {fault}" for fault, count in checks.items() if count]


def _ids(release: Release, table: str, column: str) -> set[str]:
    return set(release.table(table, [column])[column].to_pylist())
