"""A post or a comment, as both Reddit's API and the archive give it."""

from datetime import datetime
from typing import Literal

from pydantic import AliasPath, AwareDatetime, BaseModel, Field, StrictBool

from filwordnet.corpus.document import Document
from filwordnet.readers.reddit import DELETED
from filwordnet.sources.interval import utc

Kind = Literal["posts", "comments"]
PREFIXES: dict[Kind, str] = {"posts": "t3_", "comments": "t1_"}


class Thing(BaseModel):
    id: str
    created: AwareDatetime = Field(alias="created_utc")
    edited: StrictBool | AwareDatetime | None = None
    title: str | None = None
    selftext: str | None = None
    body: str | None = None
    permalink: str | None = None
    deleted_later: bool | None = Field(
        None, validation_alias=AliasPath("_meta", "was_deleted_later")
    )

    @property
    def fullname(self) -> str:
        return PREFIXES["comments" if self.title is None else "posts"] + self.id

    @property
    def deleted(self) -> bool:
        return self.deleted_later or not DELETED.isdisjoint([self.title, self.selftext, self.body])

    @property
    def edited_at(self) -> datetime | None:
        return self.edited if isinstance(self.edited, datetime) else None

    def document(self) -> Document:
        text = "\n".join(filter(None, [self.title, self.selftext, self.body]))
        url = self.permalink and f"https://www.reddit.com{self.permalink}"
        return Document(text, "reddit", "forums", self.fullname, utc(self.created).date(), url)
