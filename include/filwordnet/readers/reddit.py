"""Posts and comments with Reddit's own field names, as its public dumps hold them."""

from collections.abc import Iterator

from filwordnet.corpus.document import Document
from filwordnet.readers.dates import DateColumn
from filwordnet.readers.reading import Reading
from filwordnet.readers.table import Table, cell_text

DELETED = frozenset({"[deleted]", "[removed]", "[deleted by user]", "[ Removed by Reddit ]"})


def is_dump(table: Table) -> bool:
    fields = table.sample.keys()
    return {"id", "subreddit", "created_utc"} <= fields and (
        "body" in fields or {"title", "selftext"} <= fields
    )


def read_dump(reading: Reading, table: Table) -> Iterator[Document]:
    dates = DateColumn(
        "created_utc", reading.options.date_order, lambda: table.column("created_utc")
    )
    for place, record in table.records():
        is_post = "selftext" in record and not cell_text(record.get("body"))
        fields = ("title", "selftext") if is_post else ("body",)
        parts = [cell_text(record.get(field)) for field in fields]
        if record.get("_meta.was_deleted_later") or not DELETED.isdisjoint(parts):
            reading.dropped["deleted"] += 1
            continue
        prefix = "t3_" if is_post else "t1_"
        id = cell_text(record.get("id")).removeprefix(prefix)
        link = cell_text(record.get("permalink"))
        yield reading.document(
            "\n".join(filter(None, parts)),
            source="reddit",
            domain="forums",
            id=prefix + id if id else None,
            published=dates.read(record.get("created_utc"), place),
            url=f"https://www.reddit.com{link}" if link.startswith("/") else link or None,
        )
