"""Entries, differences and tables as plain text. Nothing here reads collected text as markup."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from filwordnet.progress import tally
from filwordnet.wordnet import POS_NAMES

Row = dict[str, Any]
_LISTED = 40
_FEW = 10
_GLOSS_SOURCES = {
    "encoder": "automatic: English words near it in the encoder's space",
    "companions": "automatic: words that occur with it",
    "encoder and companions": "automatic: near English words, and words that occur with it",
    "review": "written in review",
}
_RELATIONS = {
    "hypernym": "a kind of",
    "hyponym": "kinds",
    "holo_part": "part of",
    "mero_part": "parts",
    "holo_member": "member of",
    "mero_member": "members",
    "holo_substance": "substance of",
    "mero_substance": "made of",
    "antonym": "antonyms",
    "derivation": "same root",
}


def entry_text(entry: Row) -> str:
    lines = [entry["word"] + (f"  (also {_listed(entry['forms'])})" if entry["forms"] else "")]
    for number, sense in enumerate(entry["senses"], 1):
        lines += ["", f"{number}. {_heading(sense)}"]
        lines += [f"   {name}: {text}" for name, text in _facts(sense) if text]
        lines += [f"   - {example['text']} ({example['source']})" for example in sense["examples"]]
        lines += [f"   {line}" for line in _attestation(sense)]
    return "\n".join(lines)


def _heading(sense: Row) -> str:
    about = "about " if any(count["estimated"] for count in sense["counts"]) else ""
    return (
        f"{sense['spelling']}, {POS_NAMES[sense['pos']]}: {about}{sense['count']:,} sentences"
        f"{_trust(sense['confidence'], sense['reviewed'], ', {}')}  [{sense['id']}]"
    )


def _facts(sense: Row) -> Iterator[tuple[str, str | None]]:
    source = sense["gloss_source"]
    yield "gloss", sense["gloss"] and f"{sense['gloss']} ({_GLOSS_SOURCES.get(source, source)})"
    for definition in sense["definitions"]:
        yield f"definition ({definition['source']})", definition["text"]
    if (base := sense["base"]) and base["confidence"] is not None:
        yield "base", f"{base['role']}, automatic{_trust(base['confidence'], sense['reviewed'])}"
    yield from sense["labels"].items()
    if link := sense["link"]:
        trust = _trust(link["confidence"], link["reviewed"])
        yield "Princeton", f"{', '.join(link['lemmas'])}: {link['definition']}{trust}"
    if sense["synonyms"]:
        trust = _trust(sense["synset_confidence"], sense["synset_reviewed"])
        marked = (f"{w} (variant)" if w in sense["variants"] else w for w in sense["synonyms"])
        yield "synonyms", ", ".join(marked) + trust
    for kind, name in _RELATIONS.items():
        words = [relation["word"] for relation in sense["relations"] if relation["type"] == kind]
        yield name, _listed(list(dict.fromkeys(words)), _FEW)
    yield "collocates", ", ".join(collocate["word"] for collocate in sense["collocates"][:_FEW])
    if semset := sense["semset"]:
        yield "semset", ", ".join(f"{m['word']} ({m['relation']})" for m in semset["members"])


def _trust(confidence: float | None, is_reviewed: bool, pattern: str = " ({})") -> str:
    if is_reviewed:
        return pattern.format("reviewed")
    return "" if confidence is None else pattern.format(f"confidence {confidence:.2f}")


def _attestation(sense: Row) -> list[str]:
    sources: Counter[str] = Counter()
    for count in sense["counts"]:
        sources[count["source"]] += count["count"]
    if not sources:
        return []
    since = f"first attested {sense['first_attested']}; " if sense["first_attested"] else ""
    return [
        f"sources: {_listed([f'{name} {n:,}' for name, n in sources.most_common()], 6)}",
        f"{since}trend: {sense['trend']}",
    ]


def diff_text(changes: Row) -> str:
    lines = [f"From {changes['old'] or 'nothing'} to {changes['new']}"]
    for label, items in {
        "New words": changes["new_words"],
        "New senses": _named(changes["new_senses"]),
        "Removed words": changes["removed_words"],
        "Removed senses": _named(changes["removed_senses"]),
        "Changed synsets": ["{" + " ".join(s["after"]) + "}" for s in changes["changed_synsets"]],
        "Rising senses": _named(changes["rising"]),
        "Falling senses": _named(changes["falling"]),
        "Decisions": [decision["summary"] for decision in changes["decisions"]],
    }.items():
        if items or label.startswith("New"):
            lines.append(f"{label} ({len(items):,}): {_listed(items) or 'none'}")
    return "\n".join([*lines, f"Counted sentences: {changes['added_count']:+,}"])


def _named(senses: list[Row]) -> list[str]:
    return [f"{sense['word']} [{sense['id']}]" for sense in senses]


def decision_text(row: Row) -> str:
    undone = " (undone)" if row["undone"] else ""
    return f"{row['number']}. {_minute(row['at'])} UTC, {row['by']} {row['summary']}{undone}"


def grades_text(grades: list[float]) -> str:
    if not grades:
        return "No synset has been graded."
    right, wrong = grades.count(1), grades.count(0)
    counts = {"wholly right": right, "partly right": len(grades) - right - wrong, "wrong": wrong}
    return table_text([[name, f"{n:,}", f"{n / len(grades):.0%}"] for name, n in counts.items()])


def _minute(timestamp: str) -> str:
    return timestamp[:16].replace("T", " ")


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
            move["action"] + (", since removed" if move["removed"] else ""),
            _minute(move["at"]),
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
    lines += [
        f"Draft {draft} is not published: `filwordnet gate` says why."
        for draft in status["waiting_drafts"]
    ]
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
