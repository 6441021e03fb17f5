"""Finds the files of a data directory that nothing will read again.

Other runs may be at work. So the files are listed before anything that could need them is read, and
those are read in the order in which a refresh writes them: promotion, plan, draft, release.
"""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from filwordnet.care.keeping import EDITION_RECORD, Keeping
from filwordnet.corpus.documents import read_manifest
from filwordnet.corpus.prepare import read_segments, sentence_parts
from filwordnet.encoder.shelf import CARD
from filwordnet.errors import Missing
from filwordnet.export.settings import Keep
from filwordnet.finetune.in_use import promoted
from filwordnet.finetune.report import report_name
from filwordnet.keys import hex_key
from filwordnet.storage import Store
from filwordnet.wordnet.contents import read_contents, vector_folder
from filwordnet.wordnet.release import record_name, table_name

Record = dict[str, Any]
# What a sense is read from, when a refresh brings it back for its reviewer.
_REVIEWED_TABLES = ("senses", "redirects")


class Leftovers:
    def __init__(self, store: Store, keep: Keep) -> None:
        self._store, self._settled_before = store, time.time() - 3600 * keep.leftover_hours
        self.files = store.entries()
        self._unfinished = store.unfinished()
        self._folders: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(
            lambda: defaultdict(list)
        )
        for name in self.files:
            top, _, rest = name.partition("/")
            self._folders[top][rest.partition("/")[0].removesuffix(".parquet")].append(name)
        self._promoted = promoted(store)
        self._plans = self._records("builds", "plan.json")
        runs = self._records("builds", "run.json")
        self._trainings = {key: runs[key] for key in runs if report_name(key) not in self.files}
        self._is_training_judged = bool(runs) and not self._trainings
        self._written = self._records("releases", "release.json")
        self.keeping = Keeping(store, keep)
        self.files |= self._unfinished

    def by_kind(self) -> dict[str, list[str]]:
        """In the order in which they are to be deleted, so that an interruption does no harm."""
        found: dict[str, Iterable[str]] = {
            "unfinished writes": [name for name in self._unfinished if self._is_settled([name])],
            "repeated documents": self._documents(),
            "unused sentences": self._sentences(),
        }
        if self.keeping.current:
            found |= {
                "work of refreshes and trainings": self._work(),
                "abandoned drafts": self._drafts(),
                "old releases": self._tables(),
                "old exports": self._bundles("exports", self.keeping.expired_exports),
                "old editions": self._bundles("editions", self.keeping.expired_editions),
                "unused encoders": self._encoders(),
                "unused vectors": self._vectors(),
            }
        return {kind: listed for kind, names in found.items() if (listed := list(names))}

    def _records(self, top: str, file: str) -> dict[str, Record]:
        """By the name of their folder. These are listed afresh, and may go meanwhile."""
        records = {}
        for name in self._store.names(top):
            if name.endswith(f"/{file}"):
                with suppress(Missing):
                    records[name.split("/")[-2]] = self._store.read_json(name)
        return records

    def _is_settled(self, names: Iterable[str]) -> bool:
        return all(self.files[name].written < self._settled_before for name in names)

    def _precedes(self, name: str, later: str) -> bool:
        return later in self.files and self.files[name].written < self.files[later].written

    def _precedes_release(self, name: str) -> bool:
        """Whatever builds on the current release was written after it."""
        assert self.keeping.current
        return self._precedes(name, record_name(self.keeping.current.tables_id))

    def _last_move(self, pointer: str) -> str:
        return max(self._folders["pointers"][pointer], default="")

    def _follows(self, record: Record) -> bool:
        assert self.keeping.current
        parent = self.keeping.published.get(record["parent"])
        return bool(parent and parent.tables_id == self.keeping.current.tables_id)

    def _files_of(self, run: str) -> list[str]:
        """Those of a refresh, apart from a published release."""
        tops = ["builds"] if run in self.keeping.published else ["builds", "releases", "quotes"]
        return [name for top in tops for name in self._folders[top].get(run, [])]

    def _is_abandoned(self, run: str) -> bool:
        if not self._is_settled(files := self._files_of(run)):
            return False
        if record := self._plans.get(run) or self._written.get(run):
            return not self._follows(record)
        return any(map(self._precedes_release, files))

    def _work(self) -> Iterator[str]:
        for run, names in self._folders["builds"].items():
            if run == "training":
                is_idle = self._is_training_judged or self._is_settled(names)
                is_over = is_idle and all(map(self._precedes_release, names))
            elif plan := self._plans.get(run):
                # Work files hold text, so they do not wait.
                is_over = not self._follows(plan)
            else:
                is_over = self._is_abandoned(run)
            yield from _ordered(names, last="plan.json") if is_over else ()

    @cached_property
    def _abandoned_drafts(self) -> set[str]:
        runs = {*self._folders["releases"], *self._folders["quotes"]} - {"review"}
        runs -= self.keeping.published.keys() | self.keeping.reviewed
        return set(filter(self._is_abandoned, runs))

    def _drafts(self) -> Iterator[str]:
        for run in sorted(self._abandoned_drafts):
            names = self._folders["releases"].get(run, []) + self._folders["quotes"].get(run, [])
            yield from _ordered(names, first="release.json")

    def _tables(self) -> Iterator[str]:
        """Its record, reports and assignments stay: later releases rest on them."""
        for key in sorted(self.keeping.expired):
            spared = _REVIEWED_TABLES if key in self.keeping.reviewed else ()
            for name in self._folders["releases"].get(key, []):
                table = name.removeprefix(f"releases/{key}/").removesuffix(".parquet")
                if name == table_name(key, table) and "/" not in table and table not in spared:
                    yield name
            yield from self._folders["quotes"].get(key, [])

    def _bundles(self, top: str, expired: Collection[str]) -> Iterator[str]:
        """An edition's record stays, so that its name cannot go to another release."""
        for folder in sorted(expired):
            names = self._folders[top].get(folder, [])
            names = [name for name in names if name != f"editions/{folder}/{EDITION_RECORD}"]
            # A purge finds a bundle by `quoted.parquet`.
            yield from _ordered(names, first="SHA256SUMS", last="quoted.parquet")

    @cached_property
    def _under_way(self) -> list[Record]:
        """The plans and drafts that stay."""
        gone = self.keeping.published.keys() | self._abandoned_drafts
        plans = [plan for plan in self._plans.values() if self._follows(plan)]
        return plans + [record for key, record in self._written.items() if key not in gone]

    def _encoders(self) -> Iterator[str]:
        kept = [self.keeping.published[key].record for key in self.keeping.tables]
        users = [*kept, *self._under_way, *self._trainings.values()]
        needed = {record["encoder"].get("trained") for record in users}
        needed.add(self._promoted and self._promoted.trained)
        last_promotion = self._last_move("encoder")
        for encoder, names in self._folders["encoders"].items():
            # One that was shelved since the last promotion may be about to have its own.
            is_past = all(self._precedes(name, last_promotion) for name in names)
            if encoder not in needed and (is_past or self._is_settled(names)):
                yield from _ordered(names, first=CARD)

    def _vectors(self) -> Iterator[str]:
        if not self._folders["vectors"]:
            return
        published, used = self.keeping.published, set[str]()
        whole = set(map(vector_folder, self._under_way))
        in_use = {key: vector_folder(published[key].record) for key in self.keeping.tables}
        for key, folder in in_use.items():
            if contents := read_contents(self._store, key):
                used.update(contents["vectors"])
            else:
                whole.add(folder)
        given_up = {vector_folder(published[key].record) for key in self.keeping.expired}
        for key, names in self._folders["vectors"].items():
            if (folder := f"vectors/{key}") in whole:
                continue
            is_in_use = folder in in_use.values()
            for name in names:
                # Below an encoder's own folder lie the vectors of English definitions.
                is_needed = name in used or (is_in_use and name.count("/") > 2)
                # The refresh after a failed one takes over its vectors.
                is_past = (folder in given_up and not is_in_use) or self._is_settled([name])
                if is_past and not is_needed and self._precedes_release(name):
                    yield name

    def _sentences(self) -> Iterator[str]:
        """A segment that was begun before the last one joined the corpus can no longer join it."""
        used, last_move = set(sentence_parts(read_segments(self._store))), self._last_move("corpus")
        consumed = {key for record in self._written.values() for key in record["segments"]}
        for segment, names in self._folders["sentences"].items():
            if segment not in consumed or used.intersection(names):
                unused = (name for name in names if name not in used and self._is_settled([name]))
                yield from (name for name in unused if self._precedes(name, last_move))

    def _documents(self) -> Iterator[str]:
        """A part without a manifest goes only if its interval has all its documents elsewhere.

        No retry can claim such a part, and no text is lost with it.
        """
        shelves = defaultdict(list)
        for name in (name for names in self._folders["documents"].values() for name in names):
            shelves[name.rpartition("/")[0]].append(name)
        for shelf, names in shelves.items():
            manifests = self._folders["manifests"].get(interval := shelf.rpartition("/")[2], [])
            # A manifest is named after its parts, so most need not be read.
            alone = {name: f"manifests/{interval}/{hex_key(name)}.json" for name in names}
            if len(names) == 1 or all(manifest in self.files for manifest in alone.values()):
                continue
            claimed = self._claimed(manifests).intersection(names)
            if orphans := [n for n in names if n not in claimed and self._is_settled([n])]:
                stored = set().union(*map(self._versions, claimed))
                yield from (name for name in orphans if self._versions(name) <= stored)

    def _claimed(self, manifests: list[str]) -> set[str]:
        found = self._store.each(lambda name: read_manifest(self._store, name), manifests)
        return {part.name for manifest in found for part in manifest.parts}

    def _versions(self, part: str) -> set[int]:
        return set(self._store.read_table(part, ["version"])["version"].to_pylist())


def _ordered(names: Iterable[str], first: str = "", last: str = "") -> list[str]:
    ranks = {first: -1, last: 1}
    return sorted(names, key=lambda name: ranks.get(name.rpartition("/")[2], 0))
