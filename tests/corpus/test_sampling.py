from collections import Counter
from contextlib import contextmanager
from datetime import date

import pytest

from filwordnet.corpus.document import Document
from filwordnet.corpus.documents import add_documents
from filwordnet.corpus.occurrences import index_occurrences
from filwordnet.corpus.prepare import prepare
from filwordnet.corpus.query import database
from filwordnet.corpus.sampling import Budgeted, PerSource
from filwordnet.corpus.vocabulary import choose_words
from filwordnet.lexicon import Lexicon
from filwordnet.settings import WordSettings
from filwordnet.storage import Store

SIZES = {("radyo", 2019): 300, ("radyo", 2020): 30, ("diyaryo", None): 3}


def lines(count, words):
    return [f"Nakita niya ang {words} doon noong {number}." for number in range(count)]


@contextmanager
def indexed(tmp_path, documents):
    store = Store(tmp_path)
    add_documents(store, documents, "import")
    with database() as db:
        index_occurrences(db, store, [], prepare(store).parts, Lexicon())
        yield db


def sampled(tmp_path, sampling, documents):
    with indexed(tmp_path, documents) as db:
        db.execute("""
            create table targets as select 'ilog' as word, false as is_known, 'examine' as attention
        """)
        sampling.sample(db)
        return db.sql("select source, year(published), weight from sample").fetchall()


@pytest.fixture
def documents():
    return [
        Document(text, source, "news", published=year and date(year, 1, 1))
        for (source, year), size in SIZES.items()
        for text in lines(size, f"ilog sa {source} {year}")
    ]


@pytest.mark.parametrize(("budget", "expected"), [(1, 20), (35, 35), (1000, 50)])
def test_a_sample_fits_its_budget_and_its_weights_give_back_every_count(
    tmp_path, documents, budget, expected
):
    rows = sampled(tmp_path, Budgeted(20, 50, budget, 20, 24, 40), documents)
    totals = Counter()
    for source, year, weight in rows:
        totals[source, year] += weight
    assert len(rows) == expected
    assert totals == pytest.approx(SIZES)


def test_the_papers_sample_is_capped_by_source(tmp_path, documents):
    rows = sampled(tmp_path, PerSource(100), documents)
    assert Counter(source for source, _, _ in rows) == {"radyo": 100, "diyaryo": 3}
    assert sum(weight for _, _, weight in rows) == pytest.approx(333)


def test_one_document_cannot_dominate_a_count(tmp_path, documents):
    vandal = Document("\n".join(lines(500, "ilog")), "wiki", "encyclopedia")
    rows = sampled(tmp_path, Budgeted(20, 50, 1000, 20, 24, 40), [*documents, vandal])
    assert sum(weight for source, _, weight in rows if source == "wiki") == pytest.approx(20)


def test_default_words_and_the_reasons_for_the_rest(tmp_path):
    texts = lines(20, "panahon bago maaari Maynila dalawang hahaha akong") + lines(19, "bihira")
    texts += ["\n".join(lines(30, "sarili"))]
    texts += [f"The river and the ilog rose {number} times that year." for number in range(30)]
    with indexed(tmp_path, [Document(text, "radyo", "news") for text in texts]) as db:
        default, listed = (
            choose_words(db, Lexicon(), WordSettings(), set(), words).to_pylist()
            for words in (None, {"maynila", "bihira"})
        )
    reasons = {row["word"]: row["skipped"] for row in default}
    assert {word for word in reasons if not reasons[word]} == {
        "nakita",
        "panahon",
        "bago",
        "maaari",
    }
    assert [reasons[word] for word in ("maynila", "dalawang", "hahaha", "akong")] == [
        "a name",
        "a number",
        "noise",
        "a closed-class word",
    ]
    assert reasons["bihira"] == "in fewer than 20 Filipino sentences"
    assert reasons["sarili"] == "in fewer than 5 documents"
    assert "ilog" not in reasons
    assert [row["word"] for row in listed if not row["skipped"]] == ["maynila"]


def test_a_capital_alone_makes_no_name_and_a_scrap_no_word(tmp_path):
    text = "Noong Lunes ay sumakay sa bus ang mga Pilipino at isang Nobel Laureate koh nang {}."
    documents = [Document(text.format(number), "radyo", "news") for number in range(20)]
    with indexed(tmp_path, documents) as db:
        rows = choose_words(db, Lexicon(), WordSettings(), set(), None).to_pylist()
    reasons = {row["word"]: row["skipped"] for row in rows}
    found = [reasons[word] for word in ("lunes", "pilipino", "bus", "nobel", "koh")]
    assert found == [None, None, None, "a name", "noise"]
