"""Entries, differences and tables as plain text. Nothing here reads collected text as markup."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from filwordnet.progress import tally

Row = dict[str, Any]
_POS = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb", "x": "other"}
_LISTED = 40


def entry_text(entry: Row) -> str:
    lines = [entry["word"] + (f"  (also {_listed(entry['forms'])})" if entry["forms"] else "")]
    for number, sense in enumerate(entry["senses"], 1):
        counts = sense["counts"]
        about = "about " if any(count["estimated"] for count in counts) else ""
        sources: Counter[str] = Counter()
        for count in counts:
            sources[count["source"]] += count["count"]
        since = f"first attested {sense['first_attested']}; " if sense["first_attested"] else ""
        lines += [
            "",
            f"{number}. {sense['spelling']}, {_POS[sense['pos']]}: {about}{sources.total():,} "
            f"sentences, confidence {sense['confidence']:.2f}  [{sense['id']}]",
            *([f"   synonyms: {', '.join(sense['synonyms'])}"] if sense["synonyms"] else []),
            *(f"   - {example['text']} ({example['source']})" for example in sense["examples"]),
            f"   sources: {_listed([f'{name} {n:,}' for name, n in sources.most_common()], 6)}",
            f"   {since}trend: {sense['trend']}",
        ]
    return "\n".join(lines)


def diff_text(changes: Row) -> str:
    lines = [f"From {changes['old'] or 'nothing'} to {changes['new']}"]
    for label, items in {
        "New words": changes["new_words"],
        "New senses": [f"{s['word']} [{s['id']}]" for s in changes["new_senses"]],
        "Removed words": changes["removed_words"],
        "Removed senses": [f"{s['word']} [{s['id']}]" for s in changes["removed_senses"]],
        "Changed synsets": ["{" + " ".join(s["after"]) + "}" for s in changes["changed_synsets"]],
    }.items():
        if items or label.startswith("New"):
            lines.append(f"{label} ({len(items):,}): {_listed(items) or 'none'}")
    return "\n".join([*lines, f"Counted sentences: {changes['added_count']:+,}"])


def status_text(status: Row) -> str:
    header = ["Domain and source", "Documents", "Sentences", "Words", "Mean length"]
    corpus = [[*header, "English", "Dated"]] + [
        [
            f"  {row['source']}" if row["source"] else row["domain"] or "Total",
            *(f"{row[key]:,}" for key in ("documents", "sentences", "words")),
            f"{row['mean_sentence_length'] or 0:.1f}",
            *(f"{row[key]:,}" for key in ("english_sentences", "dated_sentences")),
        ]
        for row in status["corpus"]
    ]
    releases = [["Release", "", "When (UTC)", "Words", "Senses", "Synsets"]] + [
        [
            move["release"],
            move["action"],
            move["at"][:16].replace("T", " "),
            *(f"{move[key]:,}" for key in ("words", "senses", "synsets")),
        ]
        for move in status["releases"]
    ]
    lines = [f"Data directory: {status['data']}", "", table_text(corpus), ""]
    lines += [f"Dropped {kind}: {tally(counts)}." for kind, counts in status["dropped"].items()]
    lines += ["", f"Waiting for the next refresh: {status['new_sentences']:,} sentences."]
    if status["unsplit_batches"]:
        lines.append(
            f"So are {status['unsplit_batches']:,} collected batches, not yet counted above."
        )
    if not status["current"]:
        return "\n".join([*lines, "No release yet."])
    current = f"Current release: {status['current']} ({status['recipe']} recipe)."
    return "\n".join([*lines, current, "", table_text(releases)])


def _listed(items: Sequence[str], most: int = _LISTED) -> str:
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest


def table_text(rows: list[list[str]]) -> str:
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join([row[0].ljust(first), *map(str.rjust, row[1:], others)]) for row in rows
    )
