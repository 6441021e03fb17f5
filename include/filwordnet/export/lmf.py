"""WN-LMF 1.4, the Global WordNet Association's XML."""

import re
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from wn.constants import SENSE_RELATIONS

from filwordnet.export.notices import EXAMPLE_RIGHTS, english_notice
from filwordnet.export.selection import Row
from filwordnet.export.snapshot import Snapshot
from filwordnet.keys import hex_key, int_key
from filwordnet.wordnet.entries import REVIEW

_HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
"""
_ESCAPES = {character: f"&#{ord(character)};" for character in "\t\n\r"} | {
    "&": "&amp;",
    "<": "&lt;",
    ">": "&gt;",
    '"': "&quot;",
}
# XML 1.0 has no way to write the others.
_SPECIAL = re.compile('[&<>"\x00-\x1f\ud800-\udfff\ufffe\uffff]')
_NOT_IN_NAMES = re.compile(r"[^A-Za-z0-9.-]")


def write_lmf(snapshot: Snapshot, path: Path) -> None:
    writer = _Writer(snapshot)
    with (
        path.open("w", encoding="utf-8") as file,
        (snapshot.folder / "synsets").open("w+", encoding="utf-8") as synsets,
    ):
        file.write(_HEAD + _lexicon(snapshot))
        for entry in snapshot:
            file.writelines(writer.entries(entry))
            synsets.writelines(writer.completed_synsets(entry))
        synsets.seek(0)
        shutil.copyfileobj(synsets, file)
        file.write("</Lexicon>\n</LexicalResource>\n")


def _lexicon(snapshot: Snapshot) -> str:
    about, wordnet = snapshot.about, snapshot.about.wordnet
    attributes = {
        "id": wordnet.id,
        "label": wordnet.title,
        "language": "fil",
        "email": wordnet.email,
        "license": wordnet.licence,
        "version": about.version,
        "url": wordnet.url,
        "citation": about.citation,
        "dc:creator": "; ".join(wordnet.authors),
        "dc:date": about.published,
        "dc:identifier": about.release,
        "dc:description": f"Induced from text by machine. This file holds {about.selection}.",
        "dc:source": "; ".join(sorted(snapshot.sources | snapshot.bases)),
        "dc:rights": f"{EXAMPLE_RIGHTS}\n\n{english_notice(snapshot)}".strip(),
    }
    required = (lexicon.partition(":") for lexicon in sorted(snapshot.lexicons))
    return f"<Lexicon{_attributes(attributes)}>\n" + "".join(
        _element("Requires", {"ref": name, "version": version}) for name, _, version in required
    )


class _Writer:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._prefix = snapshot, snapshot.about.wordnet.id
        self._unfinished: defaultdict[str, list[Row]] = defaultdict(list)
        self._definitions: set[int] = set()
        # The paper recipe may put two senses of a word in one synset. In WN-LMF they are one sense.
        self._twins: dict[str, str] = {}
        for members in snapshot.synsets.values():
            firsts: dict[str, str] = {}
            for sense in members:
                if (first := firsts.setdefault(snapshot.senses[sense].word, sense)) != sense:
                    self._twins[sense] = first

    def _id(self, kind: str, name: str) -> str:
        if _NOT_IN_NAMES.search(name):
            name = _NOT_IN_NAMES.sub(lambda found: f"_{ord(found[0]):x}_", name)
        return f"{self._prefix}-{kind}-{name}"

    def _first(self, sense: str) -> str:
        return self._twins.get(sense, sense)

    def _pos(self, synset: str) -> str:
        votes = [self._snapshot.senses[sense].pos for sense in self._snapshot.synsets[synset]]
        return max(dict.fromkeys(votes), key=votes.count)

    def entries(self, entry: Row) -> Iterator[str]:
        """One for each of the word's parts of speech."""
        groups: defaultdict[str, list[Row]] = defaultdict(list)
        for sense in entry["senses"]:
            groups[self._first(sense["id"])].append(sense)
        for pos in dict.fromkeys(twins[0]["pos"] for twins in groups.values()):
            senses = [twins for twins in groups.values() if twins[0]["pos"] == pos]
            forms = dict.fromkeys([*(twins[0]["spelling"] for twins in senses), *entry["forms"]])
            forms.pop(entry["word"], None)
            children = [
                _element("Lemma", {"writtenForm": entry["word"], "partOfSpeech": pos}),
                *(_element("Form", {"writtenForm": form}) for form in forms),
                *map(self._sense, senses),
            ]
            entry_id = self._id("word", f"{hex_key(entry['word'])}-{pos}")
            yield _element("LexicalEntry", {"id": entry_id}, children)

    def _sense(self, twins: list[Row]) -> str:
        sense = twins[0]
        relations = {
            (relation["type"], target): relation
            for twin in twins
            for relation in twin["relations"]
            if relation["type"] in SENSE_RELATIONS
            and (target := self._first(relation["sense"])) != sense["id"]
        }
        labels = "; ".join(f"{kind}: {text}" for kind, text in sense["labels"].items() if text)
        attributes = {
            "id": self._id("sense", sense["id"]),
            "synset": self._id("synset", sense["synset_id"]),
            "dc:identifier": " ".join(twin["id"] for twin in twins),
            "dc:description": sense["gloss"],
            "dc:source": sense["base"] and sense["base"]["source"],
            "note": labels or None,
        }
        children = [
            *self._relations("SenseRelation", "sense", relations),
            *(_example(example) for twin in twins for example in twin["examples"]),
            *(_count(count) for twin in twins for count in twin["counts"]),
        ]
        return _element("Sense", attributes | _trust(sense), children)

    def _relations(self, tag: str, kind: str, found: dict[tuple[str, str], Row]) -> Iterator[str]:
        for (name, target), relation in found.items():
            attributes = {"relType": name, "target": self._id(kind, target)}
            yield _element(tag, attributes | {"dc:source": relation["basis"]} | _trust(relation))

    def completed_synsets(self, entry: Row) -> Iterator[str]:
        """Those whose last member is in this entry, so that few wait in memory."""
        for sense in entry["senses"]:
            synset = sense["synset_id"]
            self._unfinished[synset].append(sense | {"examples": None, "counts": None})
            if sense["id"] == self._snapshot.synsets[synset][-1]:
                yield self._synset(synset, self._unfinished.pop(synset))

    def _synset(self, synset: str, members: list[Row]) -> str:
        pos, link = self._pos(synset), members[0]["link"]
        relations = {
            (relation["type"], target): relation
            for member in members
            for relation in member["relations"]
            if relation["type"] not in SENSE_RELATIONS
            and (target := relation["synset_id"]) != synset
            # A correction of a part of speech can leave a noun under a verb.
            and (relation["type"] not in ("hypernym", "hyponym") or self._pos(target) == pos)
        }
        senses = [self._id("sense", m["id"]) for m in members if m["id"] not in self._twins]
        attributes = {
            "id": self._id("synset", synset),
            "ili": (link and link["ili"]) or "",
            "partOfSpeech": pos,
            "members": " ".join(senses),
            "dc:relation": link and link["synset"],
        }
        # All that a synset of one claims beyond its sense is its link.
        trust = _trust(members[0], "synset_") if len(senses) > 1 else _trust(link or members[0])
        children = [
            *self._defined(synset, members),
            *self._relations("SynsetRelation", "synset", relations),
        ]
        return _element("Synset", attributes | trust, children)

    def _defined(self, synset: str, members: list[Row]) -> Iterator[str]:
        """What people wrote, then the English wordnet's definition, then the machine's gloss."""
        found = {
            d["text"]: {"language": d["language"], "dc:source": d["source"]}
            for member in members
            for d in member["definitions"]
        }
        first, link = members[0], members[0]["link"]
        if link:
            credit = {"language": "en", "dc:source": link["lexicon"]}
            found.setdefault(link["definition"], credit | _trust(link))
        # To accept a sense is not to edit its gloss.
        trust = _trust(first | {"reviewed": first["gloss_source"] == REVIEW})
        found.setdefault(
            first["gloss"], {"dc:source": first["gloss_source"], "dc:type": "gloss"} | trust
        )
        word = self._snapshot.senses[first["id"]].word
        for written, attributes in found.items():
            if text := " ".join((written or "").split()):
                # Validators refuse a definition that another synset has.
                wordings = (text, f"{text} [{word}]", f"{text} [{word} {synset}]")
                wording = next(w for w in wordings if int_key(w) not in self._definitions)
                self._definitions.add(int_key(wording))
                yield _text("Definition", attributes, wording)


def _example(example: Row) -> str:
    source, text = _escaped(example["attribution"]), _escaped(example["text"])
    dated = f' dc:date="{example["published"]}"' if example["published"] else ""
    return f'<Example dc:source="{source}"{dated}>{text}</Example>\n'


def _count(count: Row) -> str:
    attributes = _cell(count["source"], count["year"], count["estimated"])
    return f"<Count{attributes}>{count['count']}</Count>\n"


@lru_cache(10_000)
def _cell(source: str, year: int | None, is_estimated: bool) -> str:
    note = "estimated" if is_estimated else None
    return _attributes({"dc:source": source, "dc:date": year, "note": note})


def _trust(item: Row, prefix: str = "") -> Row:
    if item[f"{prefix}reviewed"]:
        return {"status": "checked", "confidenceScore": 1}
    confidence = item[f"{prefix}confidence"]
    return {"status": "unchecked", "confidenceScore": confidence and round(confidence, 3)}


def _escaped(value: Any) -> str:
    text = str(value)
    if text.isprintable() and not ("&" in text or '"' in text or "<" in text or ">" in text):
        return text
    return _SPECIAL.sub(lambda found: _ESCAPES.get(found[0], "\ufffd"), text)


def _attributes(values: Row) -> str:
    return "".join([f' {name}="{_escaped(v)}"' for name, v in values.items() if v is not None])


def _text(tag: str, attributes: Row, text: Any) -> str:
    return f"<{tag}{_attributes(attributes)}>{_escaped(text)}</{tag}>\n"


def _element(tag: str, attributes: Row, children: Iterable[str] = ()) -> str:
    inside = "".join(children)
    return f"<{tag}{_attributes(attributes)}" + (f">\n{inside}</{tag}>\n" if inside else "/>\n")
