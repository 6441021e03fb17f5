"""The entries of one export: read once, kept on disk, and given to each format's writer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

import msgspec
import pyarrow as pa
from pydantic import BaseModel

from filwordnet.errors import BadInput
from filwordnet.export.credits import attribution_for, with_urls
from filwordnet.export.jobs import processes_for, run_jobs
from filwordnet.export.selection import EVERYTHING, Row, Selection
from filwordnet.export.settings import Identity, read_publishing
from filwordnet.scratch import scratch_folder
from filwordnet.storage import Store
from filwordnet.wordnet.entries import Wordnet
from filwordnet.wordnet.release import Release, table_name

Part = Callable[[], Iterable[Row]]
_BUFFER = 2**18


class About(BaseModel):
    """What an export says of itself."""

    wordnet: Identity
    version: str
    release: str
    published: date
    selection: Selection

    @classmethod
    def of(cls, release: Release, selection: Selection, version: str | None = None) -> "About":
        moves = release.store.pointer_history("release")
        first = next(move for move in moves if move["release"] == release.id)
        return cls(
            wordnet=read_publishing().wordnet,
            version=version or release.version + selection.suffix,
            release=release.id,
            published=date.fromisoformat(first["at"][:10]),
            selection=selection,
        )

    @property
    def citation(self) -> str:
        wordnet = self.wordnet
        return (
            f"{'; '.join(wordnet.authors)} ({self.published.year}). {wordnet.title}, "
            f"version {self.version}. {wordnet.url or ''}"
        ).strip()


class Member(NamedTuple):
    word: str
    synset: str
    pos: str


class Index:
    """What a writer must know of all entries before it has seen them."""

    def __init__(self) -> None:
        self.words = 0
        self.senses: dict[str, Member] = {}
        self.lexicons: set[str] = set()
        self.sources: set[str] = set()
        self.bases: set[str] = set()
        self.documents: set[str] = set()
        self._fields: set[str] = set()
        self._princeton_ends: set[str] = set()  # the senses that kept relations from Princeton

    def add(self, entry: Row) -> None:
        self.words += 1
        self._fields = self._fields or set(entry["senses"][0])
        for sense in entry["senses"]:
            self.senses[sense["id"]] = Member(entry["word"], sense["synset_id"], sense["pos"])
            if sense["link"]:
                self.lexicons.add(sense["link"]["lexicon"])
            if sense["base"]:
                self.bases.add(sense["base"]["source"])
            for count in sense["counts"]:
                self.sources.add(count["source"])
            for example in sense["examples"]:
                if example["document"]:
                    self.sources.add(example["source"])
                    self.documents.add(example["document"])
            if "princeton" in [relation["basis"] for relation in sense["relations"]]:
                self._princeton_ends.add(sense["id"])

    def extend(self, later: "Index") -> None:
        self.words += later.words
        for name, found in vars(later).items():
            if name != "words":
                getattr(self, name).update(found)


class Snapshot(Index):
    """Iterates over entries, any number of times. Only their index is in memory."""

    def __init__(self, store: Store, about: About, folder: Path, parts: int) -> None:
        super().__init__()
        self.store, self.about, self.folder = store, about, folder
        self.spools = [folder / f"entries-{part}" for part in range(parts)]
        self._purged: set[str] = set()

    @cached_property
    def synsets(self) -> dict[str, list[str]]:
        members: dict[str, list[str]] = {}
        for sense, member in self.senses.items():
            members.setdefault(member.synset, []).append(sense)
        return members

    def drop_purged(self) -> bool:
        """Leave out the examples of purged documents. Tells whether there were any."""
        # The processes that only read or write entries are spared these imports.
        import pyarrow.compute as pc

        from filwordnet.corpus.documents import purged_documents

        keys = self.document_keys()
        purged = set(map(str, keys.filter(pc.is_in(keys, purged_documents(self.store))).tolist()))
        self._purged |= purged
        self.documents -= purged
        return bool(purged)

    def document_keys(self) -> pa.Array:
        return pa.array(sorted(map(int, self.documents)), pa.int64())

    def release(self) -> Release:
        return Release.read(self.store, self.about.release)

    def __iter__(self) -> Iterator[Row]:
        """Without collocates: they are half of an entry, and only JSON Lines has them."""
        sense = TypedDict("sense", dict.fromkeys(self._fields - {"collocates"}, Any))  # type: ignore[misc]
        entry = TypedDict("entry", {"word": str, "forms": list, "senses": list[sense]})  # noqa: UP013
        return self._trimmed(map(msgspec.json.Decoder(entry).decode, self._spooled()))

    def json_lines(self) -> Iterator[bytes]:
        if self._is_as_spooled:
            return self._spooled()
        return map(_json_line, self._trimmed(map(msgspec.json.decode, self._spooled())))

    @property
    def _is_as_spooled(self) -> bool:
        return not self._purged and self.about.selection == EVERYTHING

    def _spooled(self) -> Iterator[bytes]:
        for path in self.spools:
            with path.open("rb", _BUFFER) as spool:
                yield from spool

    def _trimmed(self, entries: Iterator[Any]) -> Iterator[Row]:
        return entries if self._is_as_spooled else map(self._trim, entries)

    def _trim(self, entry: Row) -> Row:
        for sense in entry["senses"]:
            sense["examples"] = [e for e in sense["examples"] if e["document"] not in self._purged]
            if self.about.selection != EVERYTHING:
                self._drop_loose_ends(sense)
        return entry

    def _drop_loose_ends(self, sense: Row) -> None:
        members = self.synsets[sense["synset_id"]]
        words = {self.senses[member].word for member in members}
        for kind in ("synonyms", "variants"):
            sense[kind] = [word for word in sense[kind] if word in words]
        sense["relations"] = [
            relation | {"synset_id": self.senses[relation["sense"]].synset}
            for relation in sense["relations"]
            if relation["sense"] in self.senses
            and (relation["basis"] != "princeton" or relation["sense"] in self._princeton_ends)
        ]
        sense["synset_members"] = [m for m in sense["synset_members"] if m["sense"] in members]
        if semset := sense["semset"]:
            left = [member for member in semset["members"] if member["sense"] in self.senses]
            sense["semset"] = semset | {"members": left} if left else None


@contextmanager
def snapshot_of(store: Store, about: About, parts: Sequence[Part]) -> Iterator[Snapshot]:
    """Each part is read by a process of its own."""
    with scratch_folder() as folder:
        snapshot = Snapshot(store, about, folder, len(parts))
        for index in run_jobs(_spool, zip(parts, snapshot.spools, strict=True), len(parts)):
            snapshot.extend(index)
        if not snapshot.words:
            raise BadInput(f"Keeping {about.selection} leaves no sense of release {about.release}.")
        snapshot.drop_purged()
        yield snapshot


def _spool(part: Part, path: Path) -> Index:
    index = Index()
    with path.open("wb", _BUFFER) as spool:
        for entry in part():
            index.add(entry)
            spool.write(_json_line(entry))
    return index


def _json_line(entry: Row) -> bytes:
    return msgspec.json.encode(entry) + b"\n"


def parts_of(release: Release, selection: Selection) -> list[Part]:
    """The selected entries, in as many parts as are worth reading at once."""
    with release.store.open_table(table_name(release.tables_id, "senses")) as senses:
        count = processes_for(senses.metadata.num_rows)
    urls = _unrecorded_urls(release)
    return [partial(_selected, release, selection, urls, (part, count)) for part in range(count)]


def _selected(
    release: Release, selection: Selection, urls: dict[str, str], part: tuple[int, int]
) -> Iterator[Row]:
    attribution = cache(attribution_for)
    for entry in Wordnet(release).entries(public=True, part=part):
        if senses := selection.senses_of(entry):
            for example in (e for sense in senses for e in sense["examples"]) if urls else ():
                if url := urls.get(example["document"]):
                    example |= {"url": url, "attribution": attribution(example["source"])(url)}
            yield entry | {"senses": senses}


def _unrecorded_urls(release: Release) -> dict[str, str]:
    """Version 0.1 kept no address with a quote, and a licence may ask for it."""
    with release.store.open_table(table_name(release.tables_id, "quotes")) as quotes:
        if "url" in quotes.schema.names:
            return {}
        found = with_urls(release.store, quotes.read(["document"])).drop_null()
    return {str(row["document"]): row["url"] for row in found.to_pylist()}
