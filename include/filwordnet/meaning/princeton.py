"""Gets the English wordnet, and keeps what linking needs of it in the data directory."""

import logging
import lzma
import os
import tarfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from filwordnet.encoder.identity import file_digest
from filwordnet.errors import Unavailable
from filwordnet.storage import Store

log = logging.getLogger(__name__)
VARIABLE = "FILWORDNET_ENGLISH_WORDNET"
DEFAULT = "omw-en:1.4"  # Princeton WordNet 3.0, as `wn` names it
# `wn` checks a file's required attributes with bare assertions.
_UNREADABLE = (OSError, AssertionError, EOFError, tarfile.TarError, lzma.LZMAError, zlib.error)
_NAMES = pa.list_(pa.string())
_SYNSETS = pa.schema(
    [
        ("id", pa.string()),
        ("lexicon", pa.string()),
        ("ili", pa.string()),
        ("pos", pa.string()),
        ("definition", pa.string()),
        ("lemmas", _NAMES),
        ("ranks", pa.list_(pa.int32())),  # of this synset among each lemma's, from 0
        ("counts", pa.list_(pa.int32())),  # how often each lemma was tagged with it
        ("hypernym", _NAMES),
        ("holo_part", _NAMES),
        ("holo_member", _NAMES),
        ("holo_substance", _NAMES),
        ("antonym", _NAMES),
    ]
)


class Concept(NamedTuple):
    """An English synset."""

    id: str
    lexicon: str
    ili: str | None
    pos: str
    definition: str
    lemmas: list[str]
    ranks: list[int]
    counts: list[int]
    hypernym: list[str]
    holo_part: list[str]
    holo_member: list[str]
    holo_substance: list[str]
    antonym: list[str]


def fetch_english(store: Store, earlier: str | None) -> tuple[str | None, list[str]]:
    """The id of the stored English wordnet to link to, and a note if it could not be had.

    `earlier`, the last release's, then serves, so that no link is lost.
    """
    import httpx
    import wn

    named = os.environ.get(VARIABLE) or DEFAULT
    downloaded = None
    try:
        if named == DEFAULT or named.startswith(("http://", "https://")):
            # Both would log the URL, with any password in it.
            for library in ("wn", "httpx"):
                logging.getLogger(library).setLevel(logging.WARNING)
            path = downloaded = wn.download(named, add=False, progress_handler=None)
        else:
            path = Path(named).expanduser()
        english = file_digest(path)
        if not store.exists(_name(english)):
            store.create_table(_name(english), pa.Table.from_pylist(list(_rows(path)), _SYNSETS))
        return english, []
    except Unavailable:
        raise
    except (wn.Error, httpx.HTTPError, httpx.InvalidURL, *_UNREADABLE) as error:
        # `wn` would serve a download that was cut short for ever.
        if downloaded:
            downloaded.unlink(missing_ok=True)
        cause = type(error).__name__ if "://" in named else str(error) or "it is not valid WN-LMF"
        outcome = (
            "Links are made to the copy that the last release used"
            if earlier
            else "There are no links to Princeton WordNet, and no relations from it"
        )
        note = (
            f"The English wordnet could not be had ({cause}). {outcome}. "
            f"Set {VARIABLE} to a WN-LMF file or URL, and refresh again."
        )
        log.warning("%s", note)
        return earlier, [note]


def read_concepts(store: Store, english: str | None) -> dict[str, Concept]:
    if english is None:
        return {}
    columns = store.read_table(_name(english), Concept._fields).to_pydict()
    return {concept.id: concept for concept in map(Concept, *columns.values())}


def _name(english: str) -> str:
    return f"english/{english}.parquet"


def _rows(path: Path) -> Iterator[dict[str, Any]]:
    import wn.lmf
    import wn.project

    lexicons: list[Any] = [
        lexicon
        for package in wn.project.iterpackages(path)
        for lexicon in wn.lmf.load(package.resource_file(), progress_handler=None)["lexicons"]
        if lexicon["language"].partition("-")[0] in ("en", "eng") and not lexicon.get("extends")
    ]
    if not lexicons:
        raise wn.Error("it holds no English lexicon")
    lexicon = lexicons[0]
    members, synset_of = defaultdict(list), {}
    for entry in lexicon.get("entries", []):
        for rank, sense in enumerate(entry.get("senses", [])):
            members[sense["synset"]].append((entry["lemma"]["writtenForm"], rank, sense))
            synset_of[sense["id"]] = sense["synset"]
    for synset in lexicon.get("synsets", []):
        order = {sense: place for place, sense in enumerate(synset.get("members", []))}
        own = sorted(members[synset["id"]], key=lambda member: order.get(member[2]["id"], 0))
        related = defaultdict(list)
        for relation in synset.get("relations", []):
            related[relation["relType"].removeprefix("instance_")].append(relation["target"])
        related["antonym"] += [
            synset_of[relation["target"]]
            for _, _, sense in own
            for relation in sense.get("relations", [])
            if relation["relType"] == "antonym" and relation["target"] in synset_of
        ]
        yield {name: related[name] for name in _SYNSETS.names} | {
            "id": synset["id"],
            "lexicon": f"{lexicon['id']}:{lexicon['version']}",
            "ili": synset["ili"] if synset["ili"] not in ("", "in") else None,
            "pos": synset.get("partOfSpeech", "u").replace("s", "a"),
            "definition": "; ".join(each["text"] for each in synset.get("definitions", [])),
            "lemmas": [lemma for lemma, _, _ in own],
            "ranks": [rank for _, rank, _ in own],
            "counts": [sum(c["value"] for c in sense.get("counts", [])) for _, _, sense in own],
        }
