"""News sites and forums, crawled by Scrapy and Chromium from stand-ins on loopback."""

import gzip
import time
from collections import Counter
from datetime import date, timedelta
from itertools import pairwise

import psutil
import pytest

from filwordnet.errors import BadInput
from filwordnet.limits import SITEMAP_BYTES
from filwordnet.sources.check import check
from filwordnet.sources.crawl import collector
from filwordnet.sources.crawl.ledger import Ledger
from filwordnet.sources.crawl.sites import read_sites
from filwordnet.sources.interval import MONTHLY, now
from standins.server import Response
from standins.sites import Forum, News, html, xml
from standins.text import paragraph
from tests.sources import forked
from tests.sources.contract import Contract

START_PROCESS = collector._start_process
SITEMAP = {"sitemaps": ["/sitemap.xml"]}
PAGES = {"pages": ["/balita"]}
SCROLL = {"scroll": ["/scroll"]}
FEED = {"feeds": ["/feed"]}


@pytest.fixture(autouse=True)
def quick_start(monkeypatch):
    run = collector._run

    def on_loopback_only(job):
        assert job.site.url.host == "127.0.0.1"
        return run(job)

    monkeypatch.setattr(collector, "_run", on_loopback_only)
    monkeypatch.setattr(collector, "_start_process", forked.start_process)


def months_ago(count):
    month = MONTHLY.around(now())
    for _ in range(count):
        month = MONTHLY.around(month.start - timedelta(days=1))
    return month


MONTH = months_ago(1)


def paths(site):
    return [request.path for request in site.requests]


def path_of(site, number):
    return site.link(site.stories_of(MONTH)[number]).removeprefix(site.url)


def assert_complete(lab, month=MONTH):
    outcome = lab.collect(month)
    assert (outcome.state, outcome.reason) == ("complete", "")


def bystander(lab):
    """Another site on loopback, which the settings do not name."""
    site = lab.serve(News())
    lab.standins.remove(site)
    return site


def failure(lab, month=MONTH):
    outcome = lab.collect(month)
    assert outcome.failed
    return outcome.reason


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.1)
    return condition()


class CrawlContract(Contract):
    def serve(self, lab, volume):
        """A crawl runs ahead of its collector, so the kill waits for the first stored page."""
        site = super().serve(lab, volume)
        hangs = site.hanging.wait
        site.hanging.wait = lambda seconds: hangs(seconds) and eventually(lab.ids)
        return site

    def assert_progress_was_kept(self, lab):
        def crawls():
            return [
                each
                for each in psutil.process_iter(["cmdline", "environ"])
                if "filwordnet.sources.crawl.spider" in (each.info["cmdline"] or ())
                and str(lab.folder) in (each.info["environ"] or {}).get("FILWORDNET_CONFIG", "")
            ]

        assert lab.ids()
        assert eventually(lambda: not crawls())


class TestNews(CrawlContract):
    standin = News


class TestForums(CrawlContract):
    standin = Forum
    many = 4
    midway = 8


class TestRoutes:
    @pytest.mark.parametrize("route", [{"wordpress": True}, SITEMAP, PAGES, FEED], ids=min)
    def test_each_stores_the_months_articles_with_their_text_and_date(self, lab, route):
        site = lab.serve(News(**route))
        assert [each.state for each in check(lab.store, "news", None)] == ["works"]
        assert_complete(lab)
        assert lab.ids() == site.expected(MONTH)
        assert {(each["text"], each["published"]) for each in lab.documents()} == {
            ("\n".join(site.text(story)), story.time.date()) for story in site.stories_of(MONTH)
        }
        assert {(each["source"], each["domain"]) for each in lab.documents()} == {("news", "news")}

    @pytest.mark.parametrize("order", [[4, 3, 2, 1], [1, 2, 3, 4]], ids=["forward", "backward"])
    @pytest.mark.parametrize("route", [SITEMAP, PAGES], ids=min)
    def test_a_backfill_fetches_no_page_twice(self, lab, route, order):
        site = lab.serve(News(dated_links=False, **route))
        for month in map(months_ago, order):
            assert_complete(lab, month)
            assert lab.ids() >= site.expected(month)
        asked = Counter((request.path, request.query.get("page")) for request in site.requests)
        assert {path for (path, _), count in asked.items() if count > 1} <= {"/robots.txt"}

    def test_a_paragraph_that_many_articles_share_stays_in_each(self, lab):
        site, shared = lab.serve(News(**SITEMAP)), paragraph("shared", sentences=5)
        site.text = lambda story: [shared, *News.text(site, story)]
        assert_complete(lab)
        assert [each["text"].splitlines()[0] for each in lab.documents()] == [shared] * 6

    def test_a_post_deleted_between_two_pages_of_the_api_hides_no_other(self, lab):
        site = lab.serve(News(volume=150))
        site.stories_of = lambda month: News.stories_of(site, month)[len(site.requests) > 2 :]
        assert_complete(lab)
        assert lab.ids() >= site.expected(MONTH)

    def test_a_site_without_the_wordpress_api_goes_by_its_sitemap(self, lab):
        site = lab.serve(News(wordpress=True, **SITEMAP))
        site.replaced["/wp-json/wp/v2/posts"] = Response(b"Not Found", 404)
        assert_complete(lab)
        assert lab.ids() == site.expected(MONTH)

    def test_a_missing_sitemap_is_named_and_the_others_are_read(self, lab):
        site, earlier = lab.serve(News(dated_links=False, **SITEMAP)), months_ago(2)
        name = f"/sitemap-{earlier.start:%Y%m}.xml.gz"
        site.replaced[name] = Response(b"Not Found", 404)
        assert f"{name} answered 404" in failure(lab, earlier)
        assert lab.ids() == site.expected(MONTH)

    def test_a_sitemap_past_its_limit_is_named(self, lab):
        site = lab.serve(News(**SITEMAP))
        site.replaced["/sitemap.xml"] = Response(gzip.compress(b" " * (SITEMAP_BYTES + 1), 1))
        assert "/sitemap.xml unpacks to over 50 MB" in failure(lab)

    def test_a_feed_that_misses_part_of_the_month_leaves_it_partial(self, lab):
        lab.serve(News(volume=20, **FEED))
        outcome = lab.collect(MONTH)
        assert (outcome.state, outcome.failed, outcome.documents) == ("partial", True, 10)
        assert "/feed lists nothing before" in outcome.reason

    def test_a_list_that_ends_early_is_a_gap_unless_the_site_began_then(self, lab):
        site = lab.serve(News(**PAGES))
        site.replaced["/balita"] = html(f'<a href="{path_of(site, 3)}">Basahin</a>')
        first_day = site.stories_of(MONTH)[3].time.date()
        assert f"lists nothing before {first_day}" in failure(lab)
        lab.set("sites.yaml", news={"news": {"since": first_day}})
        assert_complete(lab)
        assert_complete(lab, months_ago(2))

    def test_old_links_in_a_sidebar_do_not_end_the_walk(self, lab):
        class WithSidebar(News):
            def _anchors(self, page):
                old = [f'<a href="/2001/01/01/200101-{n}/">Sikat</a>' for n in range(6)]
                return old + super()._anchors(page)

        site = lab.serve(WithSidebar(volume=12, **PAGES))
        assert_complete(lab)
        assert lab.ids() == site.expected(MONTH)

    @pytest.mark.parametrize("route", [SITEMAP, PAGES], ids=min)
    def test_a_site_whose_addresses_changed_is_not_a_quiet_month(self, lab, route):
        lab.serve(News(articles="/artikulo/", **route))
        assert "no link that matches `articles`" in failure(lab)


class TestScrolling:
    def test_chromium_scrolls_as_far_back_as_each_month_needs(self, lab):
        elsewhere, site = bystander(lab), lab.serve(News(**SCROLL))
        site.replaced["/robots.txt"] = Response(b"User-agent: *\nDisallow: /bawal\n")
        site.replaced["/scroll"] = html(
            f'<script src="{elsewhere.url}/ad.js"></script><script src="/bawal.js"></script>'
            f'<iframe src="{elsewhere.url}/"></iframe><img src="/logo.png">'
            '<script src="/scroll.js"></script>'
        )
        for month in (months_ago(2), MONTH):
            assert_complete(lab, month)
        assert lab.ids() == site.expected(MONTH) | site.expected(months_ago(2))
        assert max(int(request.query.get("page", 0)) for request in site.requests) > 3
        assert elsewhere.requests == []
        assert not {"/bawal.js", "/logo.png"} & set(paths(site))
        assert {each.headers["User-Agent"].partition("/")[0] for each in site.requests} == {
            "FilWordNet"
        }

    def test_a_deeper_scroll_whose_batches_end_elsewhere_skips_nothing(self, lab):
        class Uneven(News):
            @property
            def page_size(self):
                return 2 if paths(self).count("/scroll.js") == 1 else 5

        site = lab.serve(Uneven(volume=20, **SCROLL))
        assert_complete(lab)
        assert lab.ids() == site.expected(MONTH)

    def test_a_batch_that_fails_is_not_the_end_of_the_list(self, lab):
        class Failing(News):
            def can_fail(self, request):
                return request.path == "/more"

        lab.serve(Failing(**SCROLL)).fail("server error", after=1)
        assert "/more?page=2 answered 503" in failure(lab)

    def test_a_page_that_stops_growing_too_soon_is_a_gap(self, lab):
        site = lab.serve(News(**SCROLL))
        site.replaced["/scroll"] = html(f'<a href="{path_of(site, 3)}">Basahin</a>')
        assert [each.state for each in check(lab.store, "news", None)] == ["works"]
        assert "/scroll lists nothing before" in failure(lab)

    def test_without_chromium_the_message_says_what_to_install(self, lab, monkeypatch):
        lab.serve(News(**SCROLL))
        monkeypatch.setenv("FILWORDNET_CHROMEDRIVER", "no-such-driver")
        assert "install chromium and chromium-driver" in failure(lab)


class TestManners:
    def test_robots_txt_and_its_crawl_delay_are_obeyed(self, lab):
        site = lab.serve(News(volume=3, **SITEMAP))
        lab.set(contact="lab@example.org")
        rules = f"User-agent: FilWordNet\nCrawl-delay: 0.2\nDisallow: {path_of(site, 0)}\n"
        site.replaced["/robots.txt"] = Response(rules.encode())
        assert_complete(lab)
        assert len(lab.ids()) == 2
        assert path_of(site, 0) not in paths(site)
        assert min(b.time - a.time for a, b in pairwise(site.requests)) >= 0.2
        assert all("lab@example.org" in each.headers["User-Agent"] for each in site.requests)

    @pytest.mark.parametrize(
        ("robots", "cause"),
        [
            (Response(b"Service Unavailable", 503), "robots.txt answered 503"),
            (Response(b"User-agent: *\nDisallow: /\n"), "robots.txt forbids"),
            (Response(b"User-agent: *\nCrawl-delay: 86400\n"), "Crawl-delay longer"),
        ],
    )
    def test_nothing_is_fetched_without_the_leave_of_robots_txt(self, lab, robots, cause):
        site = lab.serve(News())
        site.replaced["/robots.txt"] = robots
        assert cause in failure(lab)
        assert set(paths(site)) == {"/robots.txt"}

    def test_retry_after_is_waited_for(self, lab):
        site = lab.serve(News())
        site.fail("rate limit", after=1, times=1)
        assert_complete(lab)
        assert site.requests[2].time - site.requests[1].time >= 1

    def test_no_redirect_leaves_the_site_even_after_a_retry(self, lab):
        elsewhere, site = bystander(lab), lab.serve(News(**SITEMAP))
        away = Response(status=302, headers={"Location": elsewhere.url + path_of(site, 0)})
        site.replaced[path_of(site, 0)] = away
        site.fail("server error", after=3, times=1)
        assert_complete(lab)
        assert paths(site).count(path_of(site, 0)) == 2
        assert elsewhere.requests == []
        assert len(lab.ids()) == 5

    def test_gone_and_oversized_pages_are_dropped(self, lab):
        site = lab.serve(News(**SITEMAP))
        huge = html("<p>Napakahaba ng pahinang ito.</p>" * 400_000)
        packed = huge.headers | {"Content-Encoding": "gzip"}
        site.replaced[path_of(site, 0)] = Response(b"Gone", 410)
        site.replaced[path_of(site, 1)] = huge
        site.replaced[path_of(site, 2)] = Response(gzip.compress(huge.body), headers=packed)
        assert_complete(lab)
        assert len(lab.ids()) == 3

    @pytest.mark.parametrize(
        ("answer", "cause"),
        [
            (Response(b"Forbidden", 403), "403"),
            (Response(b"<html><title>Just a moment...</title><p>Enable JavaScript"), "challenge"),
        ],
    )
    def test_a_block_stops_the_crawl_at_once(self, lab, answer, cause):
        site = lab.serve(News(**SITEMAP))
        site.fail(answer, after=4)
        assert cause in failure(lab)
        assert site.faults_served == 1


class TestJudging:
    def test_one_failing_site_neither_hides_nor_blocks_the_others(self, lab):
        broken, site = bystander(lab), lab.serve(News())
        lab.set("sites.yaml", news={"broken": broken.site()})
        broken.fail("server error")
        outcome = lab.collect(MONTH)
        assert (outcome.state, outcome.failed) == ("partial", True)
        assert outcome.reason.startswith("broken: ")
        assert lab.ids() == site.expected(MONTH)
        broken.recover()
        site.requests.clear()
        assert_complete(lab)
        assert lab.ids() == site.expected(MONTH) | broken.expected(MONTH)
        assert site.requests == []

    def test_one_broken_page_holds_up_its_month_for_a_week_and_no_other_page(self, lab):
        site = lab.serve(News(**SITEMAP))
        site.replaced[path_of(site, 0)] = Response(b"Oops", 500)
        assert f"{path_of(site, 0)} answered 500" in failure(lab)
        assert len(lab.ids()) == 5
        ledger = Ledger(lab.store, "news", "news")
        (link,) = (link for link in ledger.links.values() if link.failing_since)
        link.failing_since -= timedelta(days=8)
        ledger.save()
        assert_complete(lab)

    def test_pages_without_text_fail_and_are_fetched_again_once_mended(self, lab):
        site = lab.serve(News(**SITEMAP))
        empty = Response(b"<html><body></body></html>", headers={"Content-Type": "text/html"})
        site.replaced = {path_of(site, number): empty for number in range(6)}
        assert "6 of 6 pages gave no text" in failure(lab)
        site.replaced.clear()
        assert_complete(lab)
        assert lab.ids() == site.expected(MONTH)

    def test_dead_links_met_before_an_interruption_do_not_fail_the_rerun(self, lab):
        site = lab.serve(News(volume=8, **SITEMAP))
        site.replaced = {path_of(site, n): Response(b"Not Found", 404) for n in (1, 2, 3, 5, 6, 7)}
        site.fail("spent quota", after=8)
        assert lab.collect(MONTH).resume_at
        site.recover()
        assert_complete(lab)
        assert paths(site).count(path_of(site, 1)) == 1

    def test_what_was_fetched_and_not_stored_is_fetched_again(self, lab, monkeypatch):
        site = lab.serve(News(**SITEMAP))
        with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
            patch.setattr("filwordnet.sources.runner.add_documents", lambda *_: 1 / 0)
            lab.collect(MONTH)
        assert_complete(lab)
        assert lab.ids() == site.expected(MONTH)

    def test_one_worker_runs_two_crawls_and_leaves_no_process(self, lab, monkeypatch):
        monkeypatch.setattr(collector, "_start_process", START_PROCESS)
        site, before = lab.serve(News()), psutil.Process().children()
        for month in (months_ago(2), MONTH):
            assert_complete(lab, month)
        assert lab.ids() == site.expected(MONTH) | site.expected(months_ago(2))
        assert set(psutil.Process().children()) <= set(before)

    def test_a_timed_out_crawl_is_partial_and_goes_on_later(self, lab):
        site = lab.serve(News(volume=40, delay=0.2, **SITEMAP))
        lab.set("sites.yaml", minutes_per_turn=3 / 60)
        outcome = lab.collect(MONTH)
        assert (outcome.state, outcome.failed) == ("partial", False)
        assert "timed out" in outcome.reason
        lab.set("sites.yaml", minutes_per_turn=60, news={"news": {"delay": 0}})
        assert_complete(lab)
        assert lab.ids() == site.expected(MONTH)
        assert paths(site).count(path_of(site, 0)) == 1

    def test_a_crawl_that_times_out_with_nothing_fails(self, lab):
        lab.serve(News(wordpress=True, delay=2))
        lab.set("sites.yaml", minutes_per_turn=0.5 / 60)
        assert "timed out with nothing new" in failure(lab)


class TestThreads:
    def test_a_thread_is_read_again_only_when_it_has_grown(self, lab):
        forum = lab.serve(Forum(volume=2))
        assert_complete(lab, months_ago(2))
        ledger = Ledger(lab.store, "forums", "forums")
        for seen in [*ledger.links.values(), *ledger.listings.values()]:
            seen.read = MONTH.start
        ledger.save()
        old, grown = forum.stories_of(months_ago(2))
        entries = (
            f"<url><loc>{forum.link(story)}</loc><lastmod>{day:%F}</lastmod></url>"
            for story, day in [(old, old.time), (grown, MONTH.start)]
        )
        forum.replaced["/sitemap.xml"] = xml("urlset", "".join(entries))
        forum.posts = lambda story: [*Forum.posts(forum, story), "Ito ang bagong sagot ko."]
        outcome = lab.collect(MONTH)
        assert (outcome.state, outcome.documents) == ("complete", 1)
        assert paths(forum).count(f"/kuwento/{old.slug}/") == 2
        assert len(lab.ids()) == 9

    def test_without_a_site_the_source_is_skipped(self, lab):
        lab.serve(Forum())
        lab.set("sites.yaml", forums={"forums": False})
        outcome = lab.collect(MONTH)
        assert (outcome.state, "sites.yaml" in outcome.reason) == ("skipped", True)


class TestConfiguration:
    def test_the_stand_ins_switch_every_packaged_site_off(self, lab):
        lab.serve(News())
        assert list(read_sites().news) == ["news"]

    def test_the_packaged_sites_are_valid_and_a_new_one_is_three_lines(self, tmp_path, monkeypatch):
        own = "news:\n  bago:\n    url: https://example.org/balita\n    wordpress: true\n"
        (tmp_path / "sites.yaml").write_text(own)
        monkeypatch.setenv("FILWORDNET_CONFIG", str(tmp_path))
        sites = read_sites().news
        assert sites["bago"].routes() == {
            "wordpress": ["https://example.org/balita/wp-json/wp/v2/posts"]
        }
        papers = "abante abs-cbn bandera gma manila-bulletin philstar radyo-inquirer"
        assert set(papers.split()) < set(sites)
        assert sites["gma"].holds("https://data.gmanetwork.com/feed.xml")
        assert not sites["gma"].holds("https://notgmanetwork.com/")
        assert not sites["gma"].holds("https://gmanetwork.com@example.org/")

    @pytest.mark.parametrize(
        ("settings", "cause"),
        [
            ({"wordpress": False}, "at least one of"),
            ({"pages": ["/"]}, "need `articles`"),
            ({"articles": "(("}, "regular expression"),
            ({"text": "div..story"}, "not a CSS selector"),
            ({"feeds": ["https://example.org/feed"]}, "add its host"),
            ({"post": ".post"}, "post needs `text`"),
            ({"sitemap": "/sitemap.xml"}, "news.bago.sitemap"),
            ({"url": "abante.com.ph"}, "valid URL"),
            ({"since": date(2020, 1, 1), "delay": -1}, "delay"),
        ],
    )
    def test_a_mistake_is_named(self, lab, settings, cause):
        site = {"url": "http://127.0.0.1", "wordpress": True} | settings
        lab.set("sites.yaml", news={"bago": site})
        with pytest.raises(BadInput, match=cause):
            read_sites()
