"""The attribution that goes with each quoted sentence."""

from collections.abc import Callable
from typing import NamedTuple

import pyarrow as pa

from filwordnet.config import config_file
from filwordnet.config.layers import read_layers
from filwordnet.errors import BadInput
from filwordnet.storage import Store


class Terms(NamedTuple):
    credit: str | None = None
    licence: str | None = None
    url: str | None = None
    quote: bool = True


def terms_of(source: str) -> Terms:
    """Every look-up needs these, so they are checked without the cost of importing pydantic."""
    found = Terms()
    try:
        for name, written in read_layers("publishing.yaml")["sources"].items():
            terms = Terms(**written)
            if not all(map(isinstance, terms, Terms.__annotations__.values())):
                raise TypeError(name)
            if str(name).strip().lower() == source.strip().lower():
                found = terms
    except (TypeError, AttributeError) as error:
        raise BadInput(
            f"{config_file('publishing.yaml')}: under `sources`, a name may have `credit`, "
            f"`licence` and `url` as text, and `quote` as true or false ({error})."
        ) from error
    return found


def attribution_for(source: str) -> Callable[[str | None], str]:
    """Gives the credit line of a document of this source, from its address. Reads the settings."""
    terms = terms_of(source)
    credit, licence = terms.credit or source, f", {terms.licence}" if terms.licence else ""
    return lambda url: (
        f"{credit}, {url or terms.url}{licence}" if url or terms.url else credit + licence
    )


def with_urls(store: Store, quotes: pa.Table) -> pa.Table:
    """The quotes, each with the address of its document if that has one."""
    import pyarrow.compute as pc

    from filwordnet.corpus.schema import DOCUMENTS

    quoted = pc.field("key").isin(quotes["document"].unique()) & pc.field("url").is_valid()
    documents = store.dataset(store.names("documents"), DOCUMENTS)
    found = documents.to_table(columns=["key", "url"], filter=quoted)
    places = pc.index_in(quotes["document"], found["key"].combine_chunks())
    return quotes.append_column("url", found["url"].take(places))
