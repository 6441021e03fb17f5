import json
from datetime import date

import pytest
from backports import zstd

from filwordnet.errors import BadInput

COMMON = {"subreddit": "Philippines", "author": "maria", "created_utc": 1673000000}
RECORDS = [
    {"id": "a1", "title": "Saan masarap kumain?", "selftext": "Yung mura lang sana."},
    {"id": "a2", "title": "Larawan ng baha", "selftext": "", "permalink": "/r/Philippines/a2/"},
    {"id": "a3", "title": "Binura ko na", "selftext": "[deleted]"},
    {"id": "a1", "body": "Sa may kanto lang.", "created_utc": "1500000000"},
    {"id": "c2", "body": "[removed]"},
    {"id": "c3", "body": "Buburahin ko rin ito.", "_meta": {"was_deleted_later": True}},
]


def dump():
    """Compressed as a stream, so that the frame asks for the dumps' 2 GB window."""
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 31})
    lines = "".join(json.dumps(COMMON | record) + "\n" for record in RECORDS)
    return packer.compress(lines.encode()) + packer.flush()


def test_a_dump_gives_posts_and_comments_without_the_deleted(read):
    with pytest.raises(zstd.ZstdError, match="memory"):
        zstd.decompress(dump())
    documents = read("RS_2023-01.zst", dump())
    assert [(d.id, d.text, d.published) for d in documents] == [
        ("t3_a1", "Saan masarap kumain?\nYung mura lang sana.", date(2023, 1, 6)),
        ("t3_a2", "Larawan ng baha", date(2023, 1, 6)),
        ("t1_a1", "Sa may kanto lang.", date(2017, 7, 14)),
    ]
    assert {(d.source, d.domain) for d in documents} == {("reddit", "forums")}
    assert documents[1].url == "https://www.reddit.com/r/Philippines/a2/"
    assert "maria" not in repr(documents)


def test_a_truncated_dump_is_refused(read):
    with pytest.raises(BadInput, match="cut short"):
        read("RS_2023-01.zst", dump()[:-5])
