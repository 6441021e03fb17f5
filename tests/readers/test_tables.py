import csv
import gzip
import io
import json
from datetime import date, datetime

import openpyxl
import pyarrow as pa
import pytest

from filwordnet.errors import BadInput
from filwordnet.storage import parquet_bytes

TEXTS = [
    'Sabi niya, "masarap ang piña" dito; bumili ka na.',
    "Umuulan na naman sa Parañaque.\nWala pa rin akong payong.",
    "Ang tagal ng biyahe pauwi kagabi.",
]
ENGLISH = [
    "She said that the pineapple is good here.",
    "It is raining again and I have no umbrella.",
    "The trip home was very long last night.",
]
DAYS = [date(2022, 2, 4), date(2022, 3, 15), date(2023, 1, 6)]
HEADER = ["id", "author", "text", "date"]
ROWS = [[n, "Juan dela Cruz", TEXTS[n], DAYS[n].isoformat()] for n in range(3)]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def delimited(rows, **dialect):
    sink = io.StringIO()
    csv.writer(sink, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return sink.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    sink = io.BytesIO()
    book.save(sink)
    return sink.getvalue()


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


CLEAN = delimited([HEADER, *ROWS])
SAVED = {
    "clean.csv": CLEAN,
    "semicolons.csv": delimited([HEADER, *ROWS], delimiter=";"),
    "pipes.csv": delimited([HEADER, *ROWS], delimiter="|"),
    "tabs.tsv": delimited([HEADER, *ROWS], delimiter="\t"),
    "excel-unicode.txt": delimited([HEADER, *ROWS], delimiter="\t").encode("utf-16"),
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "windows.CSV": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old-mac.csv": CLEAN.replace("\n", "\r"),
    "sep.csv": "sep=;\n" + delimited([HEADER, *ROWS], delimiter=";"),
    "title.csv": "Mga post ng barangay noong 2022\nExported,2024-05-06\n\n" + CLEAN,
    "empty-rows.csv": delimited([HEADER, ROWS[0], [], [""] * 4, *ROWS[1:], [""] * 4]),
    "joined.csv": delimited([HEADER, ROWS[0], HEADER, *ROWS[1:]]),
    "total.csv": delimited([HEADER, *ROWS, [3, "", "Total", ""]]),
    "spelled.csv": delimited([["ID", "Author ", " Review Text", "Created-At"], *ROWS]),
    "filipino.csv": delimited([["Blg.", "Pangalan", "Teksto", "Petsa"], *ROWS]),
    "form.csv": delimited([["No.", "Name", "Ano ang masasabi mo ngayon?", "Timestamp"], *ROWS]),
    "headerless.csv": delimited(ROWS),
    "packed.csv.gz": gzip.compress(CLEAN.encode()),
    "unpacked-by-browser.csv.gz": CLEAN,
    "array.json": json.dumps(RECORDS, indent=1),
    "envelope.json": json.dumps({"message": "ok", "data": {"items": RECORDS}}),
    "keyed.json": json.dumps({f"k{n}": record for n, record in enumerate(RECORDS)}),
    "pandas.json": json.dumps({k: dict(enumerate(r[k] for r in RECORDS)) for k in HEADER}),
    "split.json": json.dumps({"columns": HEADER, "data": ROWS}),
    "lines.json": json_lines(RECORDS),
    "lines.jsonl": "\n" + json_lines(RECORDS),
    "wiki_00": json_lines(RECORDS),
    "nested.jsonl": json_lines(
        {"tweet": {"full_text": text, "created_at": str(day)}, "quoted": {"date": "2001-01-01"}}
        for text, day in zip(TEXTS, DAYS, strict=True)
    ),
    "table.parquet": parquet_bytes(pa.table({"content": TEXTS, "published": DAYS})),
    "bytes.parquet.gz": gzip.compress(
        parquet_bytes(pa.table({"text": [text.encode() for text in TEXTS], "date": DAYS}))
    ),
    "sheets.xlsx": workbook(
        notes=[["Kinolekta ang mga ito para sa aming pag-aaral."]],
        first=[["Mga post"], [], HEADER, *ROWS[:2]],
        figures=[["year", "count"], [2022, 2]],
        second=[[None, "Text", "Created-At"], [None, TEXTS[2], datetime(2023, 1, 6, 23, 59)]],
    ),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(read, name):
    documents = read(name, SAVED[name])
    assert [(d.text, d.published, d.id) for d in documents] == [
        (text, day, None) for text, day in zip(TEXTS, DAYS, strict=True)
    ]
    assert "Juan" not in repr(documents)


@pytest.mark.parametrize("top", ["", "text\n", "Shopee reviews\n\ntext\n"])
def test_one_column_keeps_its_unquoted_commas(texts, top):
    lines = ["Oo, pupunta ako bukas.", "Hindi pa siya kumakain.", "Una, ikalawa, at ikatlo."]
    assert texts("one.csv", top + "\n".join(lines)) == lines


def test_a_quote_in_an_unquoted_tsv_is_text(texts):
    lines = ['"Tara na," sabi niya sa akin.', '"Hindi sarado ang panipi dito', "Umuwi na kami."]
    assert texts("raw.tsv", "".join(f"{line}\t1\n" for line in lines)) == lines


def test_markup_in_a_cell_is_removed(texts):
    cell = 'Ang <b>ganda</b> <3<br />Tingnan <a href="/x?a=1">dito</a>, <a mura pa>'
    assert texts("yt.jsonl", json_lines([{"text": cell}])) == [
        "Ang ganda <3\nTingnan dito, <a mura pa>"
    ]


def test_a_code_fence_inside_a_cell_is_text(texts):
    text = "Ganito ang gawin mo:\n```\nls\n```"
    assert texts("code.csv", delimited([["text", "n"], [text, 1]])) == [text]


@pytest.mark.parametrize("header", [[], [["eng", "tag"]], [["text", "salin"]], [["source", "x"]]])
def test_language_picks_the_filipino_side_of_a_translation(read, header):
    documents = read(
        "pairs.tsv", delimited([*header, *zip(ENGLISH, TEXTS, strict=True)], delimiter="\t")
    )
    assert [(d.text, d.source) for d in documents] == [(text, "pairs") for text in TEXTS]


def test_a_short_first_row_is_not_taken_for_a_header(texts):
    rows = [["Run!", "Takbo!"], *zip(ENGLISH, TEXTS, strict=True)]
    assert texts("pairs.csv", delimited(rows)) == ["Takbo!", *TEXTS]


def test_two_filipino_columns_are_named_with_the_option(texts):
    table = delimited([["tanong", "sagot"], *zip(TEXTS, reversed(TEXTS), strict=True)])
    with pytest.raises(BadInput, match=r"'tanong'.*'sagot'.*--text-column"):
        texts("qa.csv", table)
    assert texts("qa.csv", table, text_column="Sagot") == TEXTS[::-1]
    assert texts("qa.csv", table, text_column="1") == TEXTS
    with pytest.raises(BadInput, match=r"no column 'mali'\. Its columns are 'tanong', 'sagot'"):
        texts("qa.csv", table, text_column="mali")


def test_product_names_do_not_stand_in_for_missing_reviews(texts):
    with pytest.raises(BadInput, match="--text-column"):
        texts("shop.csv", delimited([["item", "comment"], *([name, ""] for name in ENGLISH)]))


def test_options_override_a_records_source_and_domain_but_not_its_date(read):
    own = {"source": "bandera", "domain": "News", "url": "https://example.com/1", "id": "a9f"}
    lines = json_lines([{"text": TEXTS[0], "published": "2020-05-06", **own}, {"text": TEXTS[1]}])

    def fields(**options):
        documents = read("mixed.jsonl", lines, **options)
        return [(d.source, d.domain, d.id, d.published, d.url) for d in documents]

    assert fields() == [
        ("bandera", "news", "a9f", date(2020, 5, 6), own["url"]),
        ("mixed", "other", None, None, None),
    ]
    assert fields(source="lab", domain="books", date="2001-02-03") == [
        ("lab", "books", "a9f", date(2020, 5, 6), own["url"]),
        ("lab", "books", None, date(2001, 2, 3), None),
    ]


def test_fields_that_first_appear_far_down_are_read(read):
    late = {"text": TEXTS[0], "published": "2020-05-06", "source": "huli"}
    last = read("late.jsonl", json_lines([*[{"text": TEXTS[2]}] * 1500, late]))[-1]
    assert (last.published, last.source) == (date(2020, 5, 6), "huli")


def test_a_tweets_app_is_not_its_source(read):
    table = delimited([["Source", "Text"], ["Twitter for iPhone", TEXTS[0]]])
    assert read("tweets.csv", table)[0].source == "tweets"


@pytest.mark.parametrize(
    ("ids", "expected"),
    [
        (["1", "2", "3"], [None] * 3),
        (["40", "7", "912"], [None] * 3),
        (["t7", "t7", "t7"], [None] * 3),
        (["1.48947E+18", "1.48948E+18", "1.48949E+18"], [None] * 3),
        (["j35qb", "j35ku", "j4fca"],) * 2,
        (["1489468760817745920", "1489466662172901381", "1489466244256387073"],) * 2,
    ],
)
def test_only_real_ids_are_kept(read, ids, expected):
    table = delimited([["id", "text"], *zip(ids, TEXTS, strict=True)])
    assert [document.id for document in read("ids.csv", table)] == expected


def test_two_texts_under_one_id_do_not_replace_each_other(read):
    rows = [[f"p{n}", f"Ito ang ika-{n} na post."] for n in range(20)]
    documents = read("ids.csv", delimited([["id", "text"], *rows, ["p0", TEXTS[2]], rows[1]]))
    assert [document.id for document in documents[-2:]] == [None, "p1"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", 'text,n\nMabuti naman ako,1\n"Putol na ang', "line 3 has a quote"),
        ("a.csv", "text,n\nMabuti naman ako,1\nOo, tama ka,2\n", "line 3 has 3 cells"),
        ("a.csv", "x,y\n1,2\n3,4\n", "no column holds text"),
        ("a.jsonl", '{"text": "Oo nga"}\n\n{"text": "Put', "line 3 is not valid JSON"),
        ("a.json", "[" * 100_000, "cannot be read"),
        ("a.xlsx", SAVED["sheets.xlsx"][:900], "not xlsx"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0" + bytes(100), "password or an old Office format"),
        ("a.parquet", SAVED["table.parquet"][:-20], "not Parquet"),
        ("a.xls", "", "cannot be imported"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_bad_table_is_refused_with_its_cause(read, name, content, cause):
    with pytest.raises(BadInput, match=cause):
        read(name, content)
