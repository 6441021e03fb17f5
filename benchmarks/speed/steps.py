"""Steps that need the library. Run in the benchmark's own process, they would add to every peak."""

import json
import sys
from datetime import date, timedelta
from pathlib import Path

from filwordnet.corpus.document import Document
from filwordnet.corpus.documents import add_documents
from filwordnet.corpus.occurrences import index_occurrences
from filwordnet.corpus.prepare import prepare, read_segments, sentence_parts
from filwordnet.corpus.query import database
from filwordnet.corpus.vocabulary import choose_words
from filwordnet.lexicon import Lexicon
from filwordnet.meaning.english import English
from filwordnet.readers.words import read_word_list
from filwordnet.senses.recipe import recipe_named
from filwordnet.settings import load_settings
from filwordnet.storage import Store

_DAYS, _PARTITIONS_A_DAY, _DAYS_BETWEEN_REFRESHES = 5 * 365, 4, 60


def words(path: str) -> None:
    print(*read_word_list(path), sep="\n")


def english() -> None:
    recipe = recipe_named("default", load_settings())
    English.embed(spec := recipe.encoder_spec(), recipe.load_encoder(spec))


def paper_usages(data: str, path: str) -> None:
    """How many usages the paper's recipe samples for a word list."""
    store, settings, lexicon = Store(data), load_settings(), Lexicon()
    listed = set(map(lexicon.headword, read_word_list(path)))
    with database() as db:
        index_occurrences(db, store, [], sentence_parts(read_segments(store)), lexicon, (), listed)
        vocabulary = choose_words(db, lexicon, settings.words, (), listed)
        chosen = db.from_arrow(vocabulary).filter("skipped is null")
        chosen.project("word, false as is_known, 'examine' as attention").create("targets")
        recipe_named("paper", settings).sampling.sample(db)
        print(len(db.table("sample")))


def daily(folder: str, data: str) -> None:
    """Store the documents as collectors would over five years, and prepare them as refreshes do."""
    lines = (line for path in sorted(Path(folder).iterdir()) for line in path.open("rb"))
    documents = [_document(json.loads(line)) for line in lines]
    store, partitions = Store(data), _DAYS * _PARTITIONS_A_DAY
    for number in range(partitions):
        days, source = divmod(number, _PARTITIONS_A_DAY)
        interval = f"collector{source}-{date(2020, 1, 1) + timedelta(days)}"
        add_documents(store, documents[number::partitions], interval)
        if (days % _DAYS_BETWEEN_REFRESHES, source) == (0, 0):
            prepare(store)
    prepare(store)


def _document(row: dict[str, str]) -> Document:
    published = date.fromisoformat(row["published"]) if row.get("published") else None
    return Document(row["text"], row["source"], row["domain"], row["id"], published)


if __name__ == "__main__":
    step, *arguments = sys.argv[1:]
    globals()[step.replace("-", "_")](*arguments)
