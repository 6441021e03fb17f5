"""A simulated year on real text: six refreshes, with a review and a change of encoder on the way.

    python -m benchmarks.year CORPUS SCRATCH

Every period draws short sentences from the same text, so no word truly changes and any sense that
a known word gains is creep. Six releases with hardly any text follow, which should take no room.
It resumes where it stopped, and exits with 1 if a check fails.
"""

import json
import logging
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from itertools import islice, pairwise
from pathlib import Path
from statistics import fmean
from typing import Any

from filwordnet.care.verifying import verify
from filwordnet.corpus.document import Document
from filwordnet.corpus.documents import add_documents
from filwordnet.corpus.split import split_sentences
from filwordnet.corpus.tokens import closed_class
from filwordnet.finetune.stages import finetune
from filwordnet.keys import int_key
from filwordnet.readers import ReadOptions
from filwordnet.readers.formats import read_documents
from filwordnet.readers.reading import Reading
from filwordnet.refresh import refresh
from filwordnet.review.deciding import decide
from filwordnet.review.decisions import Decision, Define, JudgeSense, Merge, Split
from filwordnet.review.log import read_log
from filwordnet.storage import Store
from filwordnet.wordnet.entries import Wordnet
from filwordnet.wordnet.release import require_release

Step = dict[str, Any]
# The usages that each refresh brings of every common word, at least. The first has a backlog.
YEAR = [24, 4, 4, 4, 4, 4]
REVIEW_AFTER, TRAINING_AFTER = 1, 2
_QUIET_RELEASES, _QUIET_SENTENCES = 6, 5
_LETTERS_A_DOMAIN, _SENTENCE_WORDS, _FORMS = 12_000_000, range(5, 17), 800
_WORDS_A_USAGE = (2, 2.5, 3, 4, 6, 10)
_LOWER_CASE_WORD = re.compile(r"(?<![\w-])[a-zñ]{3,}(?![\w-])")
_DECISIONS_A_KIND = 10
_DEFINITION = "Isinulat sa pagsusuri."
_FEWEST_WORDS, _MOST_CREEP, _MOST_GROWTH = 500, 0.05, 0.02
_PARTS = {
    "text": ("documents", "manifests", "sentences"),
    "vectors": ("vectors",),
    "releases": ("releases", "quotes", "exports"),
    "encoder": ("encoders",),
}


def short_sentences(corpus: Path) -> Iterator[Document]:
    """Each as a document of its own, from equally much text of every domain."""
    documents = [
        document
        for path in sorted(corpus.rglob("*.jsonl.gz"))
        for document in read_documents(Reading(path, ReadOptions()))
    ]
    read = Counter[str]()
    for document in sorted(documents, key=lambda document: int_key(document.text)):
        if read[document.domain] < _LETTERS_A_DOMAIN:
            read[document.domain] += len(document.text)
            for text in split_sentences(document.text):
                if len(text.split()) in _SENTENCE_WORDS:
                    yield Document(text, document.source, document.domain)


def periods(corpus: Path) -> Iterator[list[Document]]:
    """Each is drawn from its own random share of the sentences, and dated within its two months."""
    sentences = {sentence.text: sentence for sentence in short_sentences(corpus)}
    words = {text: set(_LOWER_CASE_WORD.findall(text)) - closed_class() for text in sentences}
    # Social text would bring many English words.
    formal = (text for text, sentence in sentences.items() if sentence.domain != "social")
    counts = Counter(word for text in formal for word in words[text])
    common = set(sorted(counts, key=lambda word: (-counts[word], word))[:_FORMS])
    # One part more than the year needs is left for the quiet releases.
    shuffled, part = iter(sorted(sentences, key=int_key)), len(sentences) // (sum(YEAR) + 1)
    for number, usages in enumerate(YEAR):
        share = {text: words[text] & common for text in islice(shuffled, usages * part)}
        day = date(2025, 2 * number + 1, 15)
        yield [replace(sentences[text], published=day) for text in _covering(share, usages)]
    for _ in range(_QUIET_RELEASES):
        yield [sentences[text] for text in islice(shuffled, _QUIET_SENTENCES)]


def _covering(words: dict[str, set[str]], usages: int) -> Iterator[str]:
    """Few sentences that give each word so many usages, since encoding them is the main cost."""
    found = Counter[str]()
    for words_a_usage in _WORDS_A_USAGE:
        for text in list(words):
            if sum(found[w] < usages for w in words[text]) * words_a_usage >= len(text.split()):
                found.update(words.pop(text))
                yield text


def decisions(wordnet: Wordnet) -> Iterator[Decision]:
    """Mechanical ones, each on a word of its own."""
    entries = sorted(wordnet.entries(), key=lambda entry: int_key(entry["word"]))
    several = [entry["senses"] for entry in entries if len(entry["senses"]) > 1]
    for first, second, *_ in several[:_DECISIONS_A_KIND]:
        yield Merge(sense=second["id"], into=first["id"])
    single = (entry for entry in entries if len(entry["senses"]) == 1)
    for _ in range(_DECISIONS_A_KIND):
        yield Define(sense=next(single)["senses"][0]["id"], language="fil", text=_DEFINITION)
        yield JudgeSense(sense=next(single)["senses"][0]["id"], verdict="reject")
        sense = (entry := next(single))["senses"][0]["id"]
        own = [usage["id"] for usage in wordnet.usages(entry["word"]) if usage["sense"] == sense]
        yield Split(sense=sense, usages=own[: len(own) // 3])


def review(store: Store) -> None:
    wordnet = Wordnet(require_release(store))
    for decision in list(decisions(wordnet))[len(read_log(store)) :]:
        wordnet = wordnet.latest()
        decide(wordnet, decision, "benchmark", wordnet.version)


def holds(wordnet: Wordnet, record: Step) -> bool:
    decision = record["decision"]
    sense = wordnet.resolve(decision["sense"])
    match decision["kind"]:
        case "merge":
            return sense == decision["into"]
        case "judge_sense":
            return sense is None
        case "define":
            return _DEFINITION in [d["text"] for d in wordnet.sense(sense or "")["definitions"]]
    usages = wordnet.usages(record["words"][0])
    return set(decision["usages"]) <= {u["id"] for u in usages if u["sense"] == record["created"]}


def observe(store: Store, earlier: list[Step]) -> Step:
    wordnet, log = Wordnet(release := require_release(store)), read_log(store)
    senses = [(entry["word"], sense) for entry in wordnet.entries() for sense in entry["senses"]]
    rejected = {r["decision"]["sense"] for r in log if r["decision"]["kind"] == "judge_sense"}
    ids = {key: sense for step in earlier for key, sense in step["ids"].items()}
    owed = [key for key, sense in ids.items() if sense not in rejected]
    examples = {f"{word} {e['id']}": s["id"] for word, s in senses for e in s["examples"]}
    before = earlier[-1]["examples"] if earlier else {}
    sizes = Counter[str]()
    for name, entry in store.entries().items():
        top = name.partition("/")[0]
        sizes[next((part for part, tops in _PARTS.items() if top in tops), "other")] += entry.size
    return {
        "encoder": release.record["encoder"]["trained"],
        # As the machine built them, so that a reviewer's merges cannot hide creep.
        "senses": Counter(release.table("senses", ["word"])["word"].to_pylist()),
        "appended": release.record["report"]["new_senses_of_known_words"],
        "ids": {s[key]: s["id"] for _, s in senses for key in ("id", "synset_id")},
        "earlier ids": len(owed),
        "lost ids": [key for key in owed if not wordnet.locate(key)],
        "examples": examples,
        "examples kept": sum(examples.get(e) == wordnet.resolve(s) for e, s in before.items()),
        "decisions": [holds(wordnet, record) for record in log],
        "sizes": sizes,
    }


def run(corpus: Path, scratch: Path) -> list[Step]:
    store, journal, steps = Store(scratch / "data"), Store(scratch / "steps"), list[Step]()
    for number, documents in enumerate(periods(corpus)):
        if not journal.exists(name := f"{number + 1}.json"):
            if not journal.exists(begun := f"{number + 1}-begun.json"):
                if number == REVIEW_AFTER:
                    review(store)
                if number == TRAINING_AFTER:
                    finetune(store, steps=10, force=True)
                journal.create_json(begun, True)
            add_documents(store, documents, f"period-{number + 1}")
            refresh(store, _word_list(steps[0], scratch) if steps else None)
            words = sum(len(document.text.split()) for document in documents)
            journal.create_json(name, observe(store, steps) | {"words": words})
        steps.append(journal.read_json(name))
    return steps


def _word_list(first: Step, scratch: Path) -> Path:
    """Only the first release's words are followed, which saves much encoding."""
    (path := scratch / "words.txt").write_text("\n".join(first["senses"]), "utf-8")
    return path


def _senses_a_word(step: Step) -> float:
    return fmean(step["senses"].values())


def _room(step: Step) -> int:
    return sum(step["sizes"].values()) - step["sizes"].get("encoder", 0)


def rows(steps: list[Step]) -> Iterator[dict[str, object]]:
    for number, (last, step) in enumerate(pairwise([{"examples": {}}, *steps])):
        yield {
            "release": number + 1,
            "words of text": sum(each["words"] for each in steps[: number + 1]),
            "entries": len(step["senses"]),
            "senses a word": round(_senses_a_word(step), 3),
            "senses appended": step["appended"],
            "ids lost": f"{len(step['lost ids'])} of {step['earlier ids']}",
            "examples kept": f"{step['examples kept']} of {len(last['examples'])}",
            "decisions held": f"{sum(step['decisions'])} of {len(step['decisions'])}",
            "MB": {part: round(step["sizes"].get(part, 0) / 1e6, 2) for part in (*_PARTS, "other")},
        }


def checks(steps: list[Step]) -> dict[str, bool]:
    first, december, last = steps[0], steps[len(YEAR) - 1], steps[-1]
    most_senses = (1 + _MOST_CREEP) * _senses_a_word(first)
    return {
        "enough words": len(first["senses"]) >= _FEWEST_WORDS,
        "the encoder changed": first["encoder"] != december["encoder"],
        "ids hold": not any(step["lost ids"] for step in steps),
        "decisions hold": bool(last["decisions"]) and all(all(s["decisions"]) for s in steps),
        "senses do not creep": _senses_a_word(last) <= most_senses,
        "releases alone take no room": _room(last) <= (1 + _MOST_GROWTH) * _room(december),
    }


def main(corpus: str, scratch: str) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("filwordnet").setLevel(logging.INFO)
    steps = run(Path(corpus), Path(scratch))
    passed = checks(steps) | {"it verifies": not verify(Store(Path(scratch, "data"))).damaged}
    print(*map(json.dumps, [*rows(steps), passed]), sep="\n")
    sys.exit(not all(passed.values()))


if __name__ == "__main__":
    main(*sys.argv[1:])
