"""Judges a draft: is it whole, and no worse than the last release?"""

from statistics import mean

import pyarrow as pa

from filwordnet.config import config_file
from filwordnet.errors import FilWordNetError
from filwordnet.export.settings import Limits, read_publishing
from filwordnet.keys import hex_key
from filwordnet.wordnet.comparison import Change, changes
from filwordnet.wordnet.integrity import breaches
from filwordnet.wordnet.release import Release
from filwordnet.wordnet.report import Check, Gold, Report, read_report

_GOLD_FILE = "gold.jsonl"
_WORDS_NAMED = 10
_SUMMARY = (
    "{words:,} words, {senses:,} senses, {synsets:,} synsets. "
    "New words: {new_words:,}. New senses of known words: {new_senses_of_known_words:,}."
)


def judge(draft: Release) -> Report:
    """Check a draft, and keep the report with it."""
    last, limits = draft.parent, read_publishing().gate
    checks, notes = _integrity(draft), list(draft.record.get("notes", []))
    found = list(changes(last, draft)) if last else []
    gold = _gold(draft) if limits.lower_gold_score is not None else None
    if gold and last:
        try:
            found.append(_gold_change(last, gold))
        except FilWordNetError as error:
            notes.append(f"The gold set was not compared. {error}")
    elif gold and gold.scores:
        notes.append(f"It scores {mean(gold.scores.values()):.3f} on the gold set.")
    earlier = read_report(draft.store, draft.id)
    report = Report(
        release=draft.id,
        parent=draft.record["parent"],
        summary=_SUMMARY.format(**draft.record["report"]),
        checks=checks + [_within_limit(change, limits) for change in found],
        notes=notes,
        gold=gold,
        accepted=earlier.accepted if earlier else None,
    )
    report.save(draft.store)
    return report


def _integrity(draft: Release) -> list[Check]:
    try:
        return [
            Check(
                name=rule,
                kind="integrity",
                passed=not words,
                detail=f"{len(words):,} break this{_such_as(words)}" if words else "",
            )
            for rule, words in breaches(draft)
        ]
    except (FilWordNetError, pa.ArrowException) as error:
        raise FilWordNetError(
            f"Draft {draft.id} cannot be read, so it is not published: {error}\n"
            f"Run `filwordnet discard {draft.id}`, and refresh."
        ) from error


def _within_limit(change: Change, limits: Limits) -> Check:
    limit = getattr(limits, change.name)
    passed = limit is None or change.share <= limit
    excess = (
        ""
        if passed
        else f" ({change.share:.3g}, past the limit of {limit:g}){_such_as(change.words)}"
    )
    return Check(name=change.name, kind="comparison", passed=passed, detail=change.detail + excess)


def _such_as(words: list[str]) -> str:
    return f"; see {', '.join(list(dict.fromkeys(words))[:_WORDS_NAMED])}" if words else ""


def _gold(release: Release) -> Gold | None:
    """From the release's report where it can, since its encoder may be gone by now."""
    if not (path := config_file(_GOLD_FILE)).exists():
        return None
    digest, report = hex_key(path.read_bytes()), read_report(release.store, release.tables_id)
    if report and report.gold and report.gold.digest == digest:
        return report.gold
    from filwordnet.wordnet.gold import gold_scores

    return Gold(digest=digest, scores=gold_scores(release, path))


def _gold_change(last: Release, gold: Gold) -> Change:
    if not (earlier := _gold(last)) or not earlier.scores:
        raise FilWordNetError("The last release tags none of its usages.")
    falls = {word: score - gold.scores.get(word, 0) for word, score in earlier.scores.items()}
    before, fall = mean(earlier.scores.values()), mean(falls.values())
    worse = sorted((word for word in falls if falls[word] > 0), key=lambda word: -falls[word])
    detail = f"B-cubed on {len(falls):,} words went from {before:.3f} to {before - fall:.3f}"
    return Change("lower_gold_score", fall, detail, worse)
