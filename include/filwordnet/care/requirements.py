"""The files that a data directory's own records say it has."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import Any

from filwordnet.encoder.shelf import CARD
from filwordnet.errors import Damaged, Missing
from filwordnet.finetune.in_use import promoted
from filwordnet.review.log import DECISIONS
from filwordnet.storage import FORMAT_FILE, Store, last_number, numbered
from filwordnet.wordnet.contents import contents_name, read_contents
from filwordnet.wordnet.release import Release, record_name
from filwordnet.wordnet.retention import removed_ids

Record = dict[str, Any]


class Requirements:
    """A record that cannot be read names nothing, and does not stop the search."""

    def __init__(self, store: Store, files: Collection[str]) -> None:
        self._store = store
        self._folders: defaultdict[str, list[str]] = defaultdict(list)
        for name in files:
            self._folders[name.rpartition("/")[0]].append(name)
        self._segments = self._read(self._folders["pointers/corpus"])
        self._moves = self._read(self._folders["pointers/release"])
        published = dict.fromkeys(move["release"] for move in self._moves)
        self._records = self._read(map(record_name, published))
        kinds = self._series(), self._corpus(), self._releases(), self._reviews(), self._inputs()
        self.names = {FORMAT_FILE}.union(*kinds)

    def _read(self, names: Iterable[str]) -> list[Record]:
        def read(name: str) -> Record | None:
            with suppress(Damaged, Missing):
                return self._store.read_json(name)
            return None

        return list(filter(None, self._store.each(read, names)))

    def _below(self, top: str) -> list[str]:
        return [folder for folder in self._folders if folder.startswith(f"{top}/")]

    def _series(self) -> Iterator[str]:
        """Each numbered object up to the last, and the next if other records show that it was."""
        exported = {folder.split("/")[1].partition("+")[0] for folder in self._below("exports")}
        consumed = {segment for record in self._records for segment in record["segments"]}
        unexplained = {
            "pointers/release": (exported - {m["release"] for m in self._moves}, self._moves),
            "pointers/corpus": (consumed - {s["id"] for s in self._segments}, self._segments),
        }
        for folder in [*self._below("pointers"), DECISIONS]:
            last = last_number(self._folders[folder])
            unknown, values = unexplained.get(folder, (set(), []))
            last += bool(unknown) and len(values) == last
            if folder == DECISIONS:
                last = max([last, *(move.get("review_position", 0) for move in self._moves)])
            yield from (numbered(folder, number + 1) for number in range(last))

    def _corpus(self) -> Iterator[str]:
        for segment in self._segments:
            yield from segment["manifests"] + segment["parts"]
        manifests = (name for folder in self._below("manifests") for name in self._folders[folder])
        for manifest in self._read(manifests):
            yield from (part["name"] for part in manifest["parts"])

    def _releases(self) -> Iterator[str]:
        yield from (record_name(move["release"]) for move in self._moves)
        try:
            removed = removed_ids(self._store)
        except (Damaged, Missing):
            return
        listed = {
            move["release"]
            for move in self._moves
            if move.get("may_expire") and move["action"] == "published"
        }
        for record in self._records:
            release = Release(self._store, record)
            if release.tables_id in removed:
                continue
            yield from record["assignments"]
            yield from _inputs_of(record)
            if release.id in listed and release.id == release.tables_id:
                yield contents_name(release.id)
            with suppress(Damaged):
                yield from release.files
                if contents := read_contents(self._store, release.tables_id):
                    yield from contents["purges"]
                    yield from contents["vectors"] if self._is_current(release) else ()

    def _is_current(self, release: Release) -> bool:
        return release.id == self._moves[-1]["release"]

    def _reviews(self) -> Iterator[str]:
        records = self._read(self._folders[DECISIONS] + self._folders["review/annotation/tasks"])
        yield from (text for text in _strings(records) if _is_quote_file(text))
        for folder in self._below("review/annotation/groups"):
            yield f"review/annotation/tasks/{folder.rpartition('/')[2]}.json"

    def _inputs(self) -> Iterator[str]:
        """Those that wait for the next refresh."""
        with suppress(Damaged, Missing):
            yield from _inputs_of({"base": self._store.pointer("base")[1]})
        with suppress(Damaged, Missing):
            if encoder := promoted(self._store):
                yield from _inputs_of({"encoder": encoder.model_dump()})


def _inputs_of(record: Record) -> Iterator[str]:
    if english := record.get("english"):
        yield f"english/{english}.parquet"
    if base := record.get("base"):
        yield f"base/{base['id']}.parquet"
    if trained := record.get("encoder", {}).get("trained"):
        yield f"encoders/{trained}/{CARD}"


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _is_quote_file(text: str) -> bool:
    return text.startswith("quotes/review/") and text.endswith(".parquet")
