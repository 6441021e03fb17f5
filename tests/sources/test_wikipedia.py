"""Wikipedia's dump and revisions, from a stand-in."""

import bz2
from datetime import UTC, date, datetime, timedelta

import pytest

from filwordnet.corpus.prepare import prepare
from filwordnet.sources.interval import MONTHLY, TWO_MONTHLY, now
from standins.server import Response, json_response
from standins.wikipedia import Revision, Wikipedia, dump_xml
from tests.sources.contract import Contract

SPRING = TWO_MONTHLY.around(date(2019, 3, 1))
SUMMER = TWO_MONTHLY.around(SPRING.end)
AUTUMN = TWO_MONTHLY.around(SUMMER.end)
OLD = "Ang kalabaw ay katulong ng mga magsasaka sa bukid."
NEW = "Mahilig itong maglublob sa putik kapag mainit ang araw."
NEWER = "Ginagawa ring keso ang gatas ng kalabaw sa mga lalawigan."
OTHER = "Ang ilog ay dumadaloy mula sa bundok hanggang sa dagat."


class SmallPages(Wikipedia):
    page_size = 50


class TestWikipedia(Contract):
    standin = SmallPages
    midway = 5


def publish(wiki, pages, *, new_month=False):
    wiki.dump = bz2.compress(b"".join(dump_xml(pages.items())))
    if new_month:
        wiki.dump_day = MONTHLY.around(now()).start


def edit(wiki, page, *versions):
    """Each version is its time, its text and any tags."""
    for number, (time, text, *tags) in enumerate(versions, 100 * page):
        parent = number - 1 if number % 100 else 0
        moment = datetime.fromisoformat(time).replace(tzinfo=UTC)
        wiki.revisions[number] = Revision(page, number, parent, moment, text, tuple(tags))


def stored(lab):
    return {(row["id"], row["text"], row["published"]) for row in lab.documents()}


def downloads(wiki):
    return sum(request.path.endswith(".bz2") for request in wiki.requests)


@pytest.fixture
def wiki(lab):
    return lab.serve(Wikipedia(volume=0))


class TestDump:
    def test_a_first_run_takes_every_article_and_dates_none(self, lab, wiki):
        xml = b"".join(dump_xml({1: OLD, 2: "#REDIRECT [[Kalabaw]]", 3: NEW, 4: OTHER}.items()))
        xml = xml.replace(b"<ns>0</ns><id>3<", b"<ns>1</ns><id>3<").replace(b"0.11", b"0.12")
        wiki.dump = bz2.compress(xml[:300]) + bz2.compress(xml[300:])
        assert lab.collect(lab.source.latest()).state == "complete"
        assert stored(lab) == {("1", OLD, None), ("4", OTHER, None)}
        assert lab.documents()[0]["url"].endswith("oldid=10")

    def test_a_backfill_downloads_it_once(self, lab, wiki):
        for interval in (SPRING, SUMMER, AUTUMN):
            assert lab.collect(interval).state == "complete"
        assert downloads(wiki) == 1

    def test_a_later_dump_adds_only_changed_pages_and_their_new_sentences(self, lab, wiki):
        publish(wiki, {1: OLD, 2: OTHER})
        lab.collect(SPRING)
        assert prepare(lab.store).sentences == 2
        publish(wiki, {1: f"{OLD} {NEW}", 2: f"{OTHER}[[Kategorya:Ilog]]"}, new_month=True)
        assert lab.collect(SUMMER).documents == 1
        assert prepare(lab.store).sentences == 1

    def test_deleted_pages_are_purged_but_not_merged_or_newer_ones(self, lab, wiki):
        publish(wiki, {1: OLD, 2: NEW, 3: OTHER})
        edit(wiki, 9, ("2019-03-05", NEWER))
        lab.collect(SPRING)
        publish(wiki, {1: OLD, 3: "#REDIRECT [[Kalabaw]]"}, new_month=True)
        assert lab.collect(SUMMER).state == "complete"
        assert lab.ids() == {"1", "3", "9"}

    @pytest.mark.parametrize("fault", ["rate limit", "server error", "cut", Response(b"BZh9")])
    def test_a_failed_or_damaged_download_is_made_again(self, lab, wiki, fault):
        publish(wiki, {1: OLD})
        wiki.can_fail = lambda request: request.path.endswith(".bz2")
        wiki.fail(fault, times=1)
        assert lab.collect(SPRING).state == "complete"
        assert (downloads(wiki), lab.ids()) == (2, {"1"})

    def test_a_run_that_dies_in_the_dump_goes_on_from_its_checkpoint(self, lab, wiki, monkeypatch):
        publish(wiki, {page: f"{OLD} Bilang {page}." for page in range(1, 501)})
        parsed = []

        def dying(wikitext):
            parsed.append(wikitext)
            if len(parsed) == 300:
                raise KeyboardInterrupt
            return wikitext

        monkeypatch.setattr("filwordnet.sources.runner._BATCH_SECONDS", 0)
        monkeypatch.setattr("filwordnet.sources.wikipedia.collector.plain_text", dying)
        with pytest.raises(KeyboardInterrupt):
            lab.collect(SPRING)
        assert lab.collect(SPRING).state == "complete"
        assert (len(lab.ids()), len(parsed)) == (500, 600)

    def test_a_truncated_dump_fails_and_purges_nothing(self, lab, wiki):
        publish(wiki, {1: OLD, 2: OTHER, 3: NEW})
        lab.collect(SPRING)
        publish(wiki, {3: NEW}, new_month=True)
        wiki.dump = bz2.compress(bz2.decompress(wiki.dump)[:-5])
        assert "not MediaWiki XML" in lab.collect(SUMMER).reason
        assert lab.ids() == {"1", "2", "3"}

    def test_no_recent_dump_is_a_failure(self, lab, wiki):
        wiki.dump_day -= timedelta(days=365)
        outcome = lab.collect(SPRING)
        assert outcome.failed
        assert "no finished dump" in outcome.reason


class TestRevisions:
    def test_each_new_sentence_has_the_day_on_which_it_was_written(self, lab, wiki):
        edit(
            wiki,
            1,
            ("2010-01-01", OLD),
            ("2019-03-01", f"{OLD} {NEW}"),
            ("2019-04-02", f"[[{OLD[:-1]}]]. {NEW} {NEWER}"),
            ("2019-05-01", f"{OLD} {NEW} {NEWER} {OTHER}"),
        )
        lab.collect(SPRING)
        assert stored(lab) == {("1", NEW, date(2019, 3, 1)), ("1", NEWER, date(2019, 4, 2))}

    def test_vandalism_restorations_and_hidden_text_add_nothing(self, lab, wiki):
        edit(wiki, 1, ("2010-01-01", OLD), ("2019-03-02", NEW), ("2019-03-03", OLD))
        edit(wiki, 2, ("2019-02-28", ""), ("2019-03-01", OLD, "mw-rollback"))
        edit(wiki, 3, ("2010-01-01", None), ("2019-03-02", OLD))
        edit(wiki, 4, ("2019-03-02", None))
        edit(wiki, 5, ("2019-03-02", "#REDIRECT [[Kalabaw]]"))
        assert lab.collect(SPRING).state == "complete"
        assert stored(lab) == set()

    def test_a_sentence_that_is_in_the_dump_too_keeps_its_date(self, lab, wiki):
        edit(wiki, 1, ("2010-01-01", OLD), ("2019-03-02", f"{OLD} {NEW}"))
        publish(wiki, {1: f"{OLD} {NEW}"})
        lab.collect(SPRING)
        (part,) = prepare(lab.store).parts
        days = {row["text"]: row["published"] for row in lab.store.read_table(part).to_pylist()}
        assert days == {OLD: None, NEW: date(2019, 3, 2)}

    @pytest.mark.parametrize("code", ["maxlag", "ratelimited"])
    def test_a_passing_error_that_comes_with_status_200_is_retried(self, lab, wiki, code):
        edit(wiki, 1, ("2019-03-02", NEW))
        wiki.fail(json_response({"error": {"code": code, "info": "Wait."}}), times=2)
        assert lab.collect(SPRING).state == "complete"
        assert lab.ids() == {"1"}

    def test_a_refusal_by_the_api_does_not_hold_up_the_dump(self, lab, wiki):
        publish(wiki, {1: OLD})
        wiki.fail(Response(b"Please set a user-agent.", 403), times=1)
        outcome = lab.collect(SPRING)
        assert (outcome.state, outcome.failed, lab.ids()) == ("partial", True, {"1"})
        assert "`contact`" in outcome.reason
