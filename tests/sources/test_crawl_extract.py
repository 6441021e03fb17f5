"""The text and dates of crawled pages and feeds."""

from datetime import date

import pytest
from scrapy.http import XmlResponse

from filwordnet.sources.crawl.extract import fragment_text, stated_day, texts
from filwordnet.sources.crawl.listings import feed_entries
from filwordnet.sources.crawl.sites import Site, page_id

URL = "https://example.org/balita/baha"
STORY = "Lumikas ang mga residente noong Marso 3, 2018 dahil sa pagtaas ng tubig sa ilog."


def read(markup, **settings):
    return list(texts(Site(url=URL, wordpress=True, **settings), markup, URL))


@pytest.mark.parametrize(
    ("value", "day"),
    [
        ("2024-03-01T07:00:00+08:00", date(2024, 2, 29)),
        ("Fri, 01 Mar 2024 09:00:00 +0800", date(2024, 3, 1)),
        ("Marso 1, 2024", date(2024, 3, 1)),
        ("03/04/2024", None),
        ("2 oras na ang nakalipas", None),
        ("", None),
    ],
)
def test_a_day_is_stated_or_unknown(value, day):
    assert stated_day(value) == day


def test_dates_in_the_text_or_of_a_change_do_not_date_an_article():
    markup = (
        '<html><head><meta property="article:modified_time" content="2024-01-01"></head>'
        f'<body><article><img src="/uploads/2020/05/06/a.jpg"><p>{STORY}</p></article>'
    )
    assert read(markup) == [(STORY, None)]


def test_a_sites_selectors_choose_the_text_and_the_date():
    markup = (
        f'<p>Patalastas</p><b class="petsa">Hunyo 12, 2021</b><div class="kuwento"><p>{STORY}</p>'
        "<figure>Kuha ni Juan</figure><script>ad()</script>Una<br>Ikalawa</div>"
    )
    assert read(markup, text=".kuwento", published=".petsa") == [
        (f"{STORY}\nUna\nIkalawa", date(2021, 6, 12))
    ]


def test_a_wordpress_post_keeps_its_paragraphs_and_loses_its_captions():
    markup = "<p>Isang <b>maikling</b>\nbalita.</p><figure>Larawan</figure><p>Wakas&#8230;</p>"
    assert fragment_text(markup) == "Isang maikling balita.\nWakas…"


def test_an_atom_feed_gives_the_day_of_publication():
    body = (
        '\n<?xml version="1.0"?><feed xmlns="http://www.w3.org/2005/Atom"><entry>'
        '<title>Baha & bagyo</title><link rel="replies" href="/puna"/><link href="/baha"/>'
        "<updated>2024-05-05T00:00:00Z</updated><published>2024-01-02T00:00:00Z</published>"
        "</entry></feed>"
    )
    assert feed_entries(XmlResponse(URL, body=body.encode())) == [
        ("https://example.org/baha", date(2024, 1, 2))
    ]


def test_one_page_has_one_id_however_its_address_is_spelled():
    assert page_id("http://www.Example.org/balita/baha/?utm_source=rss#top") == page_id(URL)
    assert page_id(f"{URL}?p=1") != page_id(f"{URL}?p=2")
