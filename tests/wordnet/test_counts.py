from datetime import date

import pyarrow as pa
import pytest

from filwordnet.corpus.query import database
from filwordnet.wordnet.counts import sense_counts, sense_facts
from filwordnet.wordnet.examples import ExamplePicker
from filwordnet.wordnet.schema import ASSIGNMENTS
from filwordnet.wordnet.trends import EXPOSURE, next_exposure, sense_trends


def usages(count, sense="a", source="radyo", year=2020, **fields):
    row = {"word": "puno", "sense": sense, "source": source, "published": date(year, 6, 1)}
    row |= {"weight": 1.0, "written": "puno", "tag": "NOUN", "margin": 1.0} | fields
    return [row | {"document": number} for number in range(count)]


@pytest.fixture
def db():
    with database() as connection:
        yield connection


def assign(db, rows):
    db.register("assignments", pa.Table.from_pylist(rows, ASSIGNMENTS))


def test_a_full_count_is_exact_and_an_estimate_has_its_interval(db):
    assign(
        db, usages(7) + usages(10, year=2021, weight=1e4) + usages(10, "b", year=2021, weight=1e4)
    )
    exact, estimate, _ = sense_counts(db).to_pylist()
    assert [exact[key] for key in ("count", "low", "high", "estimated")] == [7, 7, 7, False]
    assert estimate["estimated"] and estimate["count"] == 100_000
    # The Wilson interval of 10 in 20 is 0.299 to 0.701.
    assert (estimate["low"], estimate["high"]) == pytest.approx((59_860, 140_140), rel=0.001)


def test_a_sense_keeps_its_accents_class_and_first_date(db):
    assign(db, usages(5) + usages(2, year=2018, written="Punò") + usages(4, "b", tag="ADJ"))
    facts = {row["sense"]: row for row in sense_facts(db).to_pylist()}
    assert [facts["a"][key] for key in ("spelling", "pos")] == ["punò", "n"]
    assert [facts["b"][key] for key in ("spelling", "pos")] == [None, "a"]
    assert facts["a"]["first_attested"] == date(2018, 6, 1)


@pytest.mark.parametrize(
    ("cells", "trend"),
    [
        ([("radyo", 2020, 1, 10), ("radyo", 2021, 1, 60)], "rising"),
        ([("radyo", 2020, 1, 60), ("radyo", 2021, 1, 10)], "falling"),
        ([("radyo", 2020, 1, 10), ("radyo", 2021, 9, 90)], "steady"),  # only more text
        ([("radyo", 2015, 9, 180), ("radyo", 2021, 1, 20)], "steady"),  # a backfill
        ([("radyo", 2020, 1, 10), ("radyo", 2021, 1, 10), ("x", 2021, 1, 500)], "steady"),
        ([("radyo", 2021, 1, 500)], None),
        ([("radyo", 2020, 1, 1), ("radyo", 2021, 1, 6)], None),
    ],
)
def test_trends_on_planted_dates(db, cells, trend):
    """A cell is a source, a year, its millions of words, and the sense's usages there."""
    assign(db, [row for source, year, _, n in cells for row in usages(n, "a", source, year)])
    rows = [{"since": "r", "source": s, "year": y, "words": m * 10**6} for s, y, m, _ in cells]
    entered = pa.table({"word": ["puno"], "since": ["r"]})
    found = sense_trends(db, pa.Table.from_pylist(rows, EXPOSURE), entered)["trend"].to_pylist()
    assert found == ([trend] if trend else [])


def test_a_word_that_enters_after_a_purge_is_measured_against_the_text_it_saw(db):
    earlier = pa.Table.from_pylist(
        [{"since": "1", "source": "x", "year": 2020, "words": 9}], EXPOSURE
    )
    db.execute(
        "create table origins as "
        "select 'x' as source, date '2021-01-01' as published, 5 as words, true as is_new"
    )
    exposure = next_exposure(db, earlier, "2").to_pylist()
    assert [(row["since"], row["year"], row["words"]) for row in exposure if row["words"]] == [
        ("1", 2020, 9),
        ("1", 2021, 5),
        ("2", 2021, 5),
    ]


def test_examples_are_whole_discreet_and_quotable():
    good = "Malaki ang puno sa tabi ng ilog."
    sources = {
        "puno daw XX_EMOJI": "radyo",
        "Tanga ang pumutol ng puno sa amin.": "radyo",
        "Pinutol ni Aling Nena ang puno kahapon.": "radyo",
        "Maraming puno ang tumumba sa bagyo.": "youtube",
        "Nasaktan sa puno ang biktimang Nena Reyes.": "radyo",
        good: "radyo",
    }
    rows = [usages(1, source=source, text=text, fit=0.0)[0] for text, source in sources.items()]
    picked = [
        usage["text"] for usage in ExamplePicker(obscene=False).pick(rows, for_new_sense=True)
    ]
    assert picked == [good, "puno daw XX_EMOJI", "Maraming puno ang tumumba sa bagyo."]
    assert ExamplePicker(obscene=True).pick(rows[1:2], for_new_sense=True) == rows[1:2]


def test_a_name_is_a_last_resort_and_a_telephone_number_is_never_shown():
    pick = ExamplePicker(obscene=False).pick
    named = usages(1, text="Pinutol ni Nena ang puno.", fit=0.0)
    assert (pick(named, for_new_sense=True), pick(named, for_new_sense=False)) == (named, [])
    assert not pick(usages(1, text="Tawag sa 0900 000 0000 ang puno.", fit=0.0), for_new_sense=True)
