"""Books from a stand-in for a Project Gutenberg mirror."""

from standins.gutenberg import COPYRIGHTED, WITHOUT_TEXT, Gutenberg
from standins.server import Response
from standins.text import paragraph
from tests.sources.contract import Contract
from tests.sources.lab import days_ago


class TestGutenberg(Contract):
    standin = Gutenberg
    many = 8
    midway = 6


def books_asked_for(mirror):
    return [int(each.path.split("/")[3]) for each in mirror.requests if each.path.endswith(".txt")]


def test_only_free_tagalog_texts_are_kept_unwrapped_undated_and_without_the_licence(lab):
    mirror = lab.serve(Gutenberg(volume=1))
    assert lab.collect(days_ago(1)).state == "complete"
    (book,) = lab.documents()
    assert book["text"].splitlines() == [paragraph("gutenberg", 100, part) for part in range(5)]
    assert (book["source"], book["domain"], book["published"]) == ("gutenberg", "books", None)
    assert books_asked_for(mirror) == [COPYRIGHTED, WITHOUT_TEXT, 100]


def test_a_later_run_fetches_only_the_books_that_it_lacks(lab):
    mirror = lab.serve(Gutenberg(volume=2))
    lab.collect(days_ago(30))
    mirror.volume, mirror.requests = 3, []
    assert lab.collect(days_ago(1)).documents == 1
    assert books_asked_for(mirror) == [WITHOUT_TEXT, 102]


def test_a_mirror_without_the_books_fails(lab):
    lab.serve(Gutenberg()).fail(Response(b"Not Found", 404), after=1)
    outcome = lab.collect(days_ago(1))
    assert outcome.failed
    assert "has none of the catalogue's Tagalog books" in outcome.reason


def test_a_page_that_is_no_book_is_named_and_holds_up_no_other(lab):
    lab.serve(Gutenberg()).fail(Response(b"<h1>Maintenance</h1>"), after=3, times=1)
    outcome = lab.collect(days_ago(1))
    assert (outcome.failed, outcome.documents) == (True, 5)
    assert "pg100.txt" in outcome.reason
    assert lab.collect(days_ago(1)).documents == 1
