from datetime import date

import pytest

from filwordnet.errors import BadInput

TEXT = "Maganda ang panahon ngayon"


@pytest.fixture
def dates(read):
    def dates(header, *rows, **options):
        table = f"text;{header}\n" + "".join(f"{TEXT};{row}\n" for row in rows)
        return [document.published for document in read("dated.csv", table, **options)]

    return dates


@pytest.mark.parametrize(
    "written",
    [
        *("2024-01-31", "2024/1/31", "2024-01-31T23:30:00-08:00", "20240131"),
        *("31/01/2024", "1/31/2024 1:05 PM", "31.01.24", "31-Jan-24", "January 31, 2024"),
        *("Enero 31, 2024", "ika-31 ng Enero 2024", "Wed Jan 31 10:00:00 +0000 2024"),
        *("45322", "45322,5", "1706700000", "1706700000.0", "1706700000000", "1,706,700,000"),
    ],
)
def test_spellings_of_a_date(dates, written):
    assert dates("date", written) == [date(2024, 1, 31)]


@pytest.mark.parametrize("written", ["", "N/A", "0", "2024", "2024-03", "March 2024", "March 5"])
def test_what_names_no_day_gives_no_date(dates, written):
    assert dates("date", "2024-01-31", written)[1] is None


def test_a_row_far_down_settles_the_order(dates):
    assert dates("date", *["03/04/2024"] * 1500, "25/04/2024")[0] == date(2024, 4, 3)
    assert dates("date", "03/04/2024", "04/25/2024")[0] == date(2024, 3, 4)


@pytest.mark.parametrize("others", [[], ["25/04/2024", "04/25/2024"]])
def test_an_unsettled_order_is_refused(dates, others):
    with pytest.raises(BadInput, match=r"line 2 has '03/04/2024'.*--date-order"):
        dates("date", "03/04/2024", *others)


def test_the_option_settles_the_order(dates):
    assert dates("date", "03/04/2024", date_order="dmy") == [date(2024, 4, 3)]


@pytest.mark.parametrize("written", ["kahapon", "2024-02-31", "1.66E+09", "2 days ago"])
def test_a_value_that_is_no_date_is_named(dates, written):
    with pytest.raises(BadInput, match=r"line 3 has .* not a date.*--date-column"):
        dates("date", "2024-01-31", written)
    assert dates("date", written, date_column="none") == [None]


def test_the_date_of_writing_is_told_from_other_dates_and_numbers(dates):
    others = "scraped_at;user_created;userid;app_version", "2025-01-01;2010-01-01;1663074096;2.3.10"
    assert dates(*others) == [None]
    assert dates(f"{others[0]};ctime", f"{others[1]};1663074096") == [date(2022, 9, 13)]


def test_two_date_columns_are_named_with_the_option(dates):
    table = "simula;wakas", "2020-01-05;2021-02-06"
    with pytest.raises(BadInput, match=r"'simula'.*'wakas'.*--date-column"):
        dates(*table)
    assert dates(*table, date_column="wakas") == [date(2021, 2, 6)]


@pytest.mark.parametrize("written", ["2024", "03/04/2024", "bukas"])
def test_the_date_option_must_name_one_day(dates, written):
    with pytest.raises(BadInput, match="--date"):
        dates("n", "1", date=written)
