"""What changed between releases, the health of the corpus, and the exported files."""

from collections.abc import Iterator
from typing import Annotated

from fastapi import BackgroundTasks, HTTPException, Query, Response
from fastapi.responses import StreamingResponse

from filwordnet.corpus.statistics import words_by_month
from filwordnet.export.bundle import Bundle, editions
from filwordnet.refresh.publish import write_exports
from filwordnet.web.changes import Section, changes_between, unpublished
from filwordnet.web.health import collection
from filwordnet.web.routing import Current, Page, SiteOf, Views, attachment
from filwordnet.wordnet.entries import Row, Wordnet
from filwordnet.wordnet.release import Release

views = Views()


@views.page("/changes", "changes.html")
def changes(
    site: SiteOf,
    old: Annotated[str | None, Query(description="Default: the parent of `new`.")] = None,
    new: Annotated[str | None, Query(description="A release or draft. Default: current.")] = None,
    only: Section | None = None,
    page: Page = 1,
) -> Row:
    """The start of each list of changes, or a page of `only` one, and the gate's report."""
    later = Release.draft(site.store, new) if new else site.wordnet().release
    earlier = Release.draft(site.store, old) if old else later.parent
    return changes_between(earlier, later, only, page)


@views.page("/corpus", "corpus.html")
def corpus(site: SiteOf, year: Annotated[int | None, Query(ge=1, le=9998)] = None) -> Row:
    """Words by source and month, and the collectors' intervals in a year or the last 365 days."""
    return {"words": words_by_month(site.store), "year": year} | collection(site.store, year)


def _bundles(wordnet: Wordnet) -> dict[str, Bundle]:
    store = wordnet.release.store
    bundles = [Bundle.of_release(store, wordnet.release.version), *editions(store)]
    return {bundle.folder: bundle for bundle in bundles}


@views.page("/downloads", "downloads.html")
def downloads(wordnet: Current) -> Row:
    """The stored exports of the current release and of each edition, with their SHA-256."""
    return {
        "bundles": [
            {"folder": folder, "files": bundle.checksums()}
            for folder, bundle in _bundles(wordnet).items()
        ],
        "unpublished": unpublished(wordnet),
    }


@views.get("/api/downloads/{kind}/{name}/{file}")
def download(wordnet: Current, kind: str, name: str, file: str) -> Response:
    """One of the files that /api/downloads lists."""
    bundle = _bundles(wordnet).get(f"{kind}/{name}")
    if bundle is None or file not in bundle.checksums():
        raise HTTPException(404, "There is no such file. A newer release may have replaced it.")

    def chunks() -> Iterator[bytes]:
        with bundle.store.open(bundle.path(file)) as stored:
            while chunk := stored.read(2**20):
                yield chunk

    return StreamingResponse(
        chunks(), media_type="application/octet-stream", headers=attachment(file)
    )


@views.post("/api/downloads", status_code=202)
def prepare_downloads(site: SiteOf, later: BackgroundTasks) -> Row:
    """Write the current release's exports, if it has none."""
    later.add_task(write_exports, site.store)
    return {"message": "The files are being written. Reload this page in a minute."}
