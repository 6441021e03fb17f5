"""The columns of the corpus's Parquet files."""

import pyarrow as pa

DOCUMENTS = pa.schema(
    [
        ("key", pa.int64()),  # of source and id: the same for every version of a document
        ("version", pa.int64()),  # of source, id and text
        ("id", pa.string()),
        ("source", pa.string()),
        ("domain", pa.string()),
        ("published", pa.date32()),
        ("url", pa.string()),
        ("text", pa.string()),
    ]
)

SENTENCES = pa.schema(
    [
        ("id", pa.int64()),  # of the folded words, so case and punctuation hide no duplicate
        ("document", pa.int64()),
        ("source", pa.string()),
        ("domain", pa.string()),
        ("published", pa.date32()),
        ("language", pa.string()),
        ("text", pa.string()),
        ("forms", pa.list_(pa.string())),
        ("shapes", pa.string()),  # a letter for each form: see `sentences.shapes`
        ("tags", pa.list_(pa.string())),  # the UPOS tag of each form
    ]
)
