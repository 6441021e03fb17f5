"""What a running server keeps of a data directory between requests."""

from threading import Lock

from fastapi import HTTPException

from filwordnet.storage import Store
from filwordnet.web.catalogue import Catalogue
from filwordnet.wordnet.entries import Wordnet
from filwordnet.wordnet.release import Release, current_release


class NoRelease(HTTPException):
    def __init__(self) -> None:
        super().__init__(404, "There is no release yet.")


class Site:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._wordnet: Wordnet | None = None
        self._catalogue: tuple[str, Catalogue] | None = None
        self._indexing = Lock()

    def wordnet(self, release_id: str | None = None) -> Wordnet:
        """The current release, or another, or a draft: with every decision and purge so far."""
        if release_id:
            return Wordnet(Release.draft(self.store, release_id)).latest()
        if (release := current_release(self.store)) is None:
            raise NoRelease
        known = self._wordnet
        if known is None or known.release.record != release.record:
            known = Wordnet(release)
        self._wordnet = latest = known.latest()
        return latest

    def catalogue(self, release: Release) -> Catalogue:
        with self._indexing:
            if self._catalogue is None or self._catalogue[0] != release.tables_id:
                self._catalogue = release.tables_id, Catalogue(release)
            return self._catalogue[1]
