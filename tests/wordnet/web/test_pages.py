"""The pages and their JSON, on releases that the real pipeline built."""

import csv
import gzip
import hashlib
import io
import re
import shutil
from datetime import timedelta
from pathlib import Path
from urllib.parse import urldefrag

import pytest
from lxml import html

from filwordnet.evaluation.labelled import read_labelled
from filwordnet.sources.interval import DAILY, now
from filwordnet.sources.progress import Checkpoint, Outcome
from filwordnet.storage import Store

MARKUP = "<script>alert(1)</script><img src=x onerror='alert(2)'>\""
ROOT = Path(__file__).parents[3]


def crawl(site, word="kalat"):
    """Follows one link of each shape from the first page and from an entry. Gives their text."""
    waiting, pages, shapes = ["/", f"/word/{word}"], {}, set()
    while waiting:
        address = urldefrag(waiting.pop(0)).url
        shape = re.sub(rf"(?<=/word/)(?!{word}\b)[^/]+|=[^&]*", "", address)
        if address.startswith("/") and shape not in shapes:
            shapes.add(shape)
            response = site.get(address)
            assert response.status_code == 200, (address, response.text)
            pages[address] = response.text
            if "text/html" in response.headers["content-type"] and response.text.strip():
                waiting += html.fromstring(response.text).xpath("//@href | //@src | //@data-load")
    return pages


def test_every_link_leads_somewhere_and_every_page_has_its_json(site):
    pages = crawl(site)
    assert {"/changes", "/review", "/corpus", "/word/kalat/map"} <= set(pages)
    for address in pages:
        if not address.startswith(("/api/", "/static/", "/id/")):
            assert site.get(f"/api{address}").json()


@pytest.mark.parametrize("recipe", ["paper", "network"])
def test_the_other_recipes_have_pages(recipe, open_lab, open_site, sample, tmp_path):
    (words := tmp_path / "words.txt").write_text("kalat\nbahay\n")
    lab = open_lab(tmp_path / "data")
    lab("import", sample)
    lab("refresh", "--recipe", recipe, "--words", words)
    site = open_site(lab.store)
    assert "/word/kalat/usages" in crawl(site)
    assert bool(site.api("word/kalat/map")["points"]) == (recipe == "paper")


def test_a_release_of_the_first_version_has_pages(open_site, tmp_path):
    shutil.unpack_archive(ROOT / "tests/export/data-of-0.1.0.tar.gz", tmp_path)
    site = open_site(Store(tmp_path / "data"))
    assert "Nagbabantay ang <mark>aso</mark>" in crawl(site, "aso")["/word/aso"]
    assert site.post("/api/downloads", json={}).status_code == 202
    assert "wordnet.csv" in site.api("downloads")["bundles"][0]["files"]


def test_with_no_release_the_pages_say_what_to_do_and_write_nothing(open_site, tmp_path):
    site = open_site(Store(tmp_path / "data"))
    assert "filwordnet refresh" in crawl(site)["/"]
    assert site.get("/api/word/aso").status_code == 404
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("address", "status", "cause"),
    [
        ("/word/bahai", 404, "Near words: bahay"),
        ("/word/%00", 404, "has no entry"),
        ("/word/bahay?release=nope", 422, "not a draft or a release"),
        ("/word/bahay/usages?order=up", 422, "order"),
        ("/search?q=" + "a" * 101, 422, "100 characters"),
        ("/changes?page=0", 422, "page"),
        ("/annotation/nope", 422, "no annotation task"),
        ("/id/nope", 404, "No sense or synset"),
        ("/api/split-proposal?sense=nope", 422, "nope"),
        ("/api/downloads/releases/x/release.json", 404, "no such file"),
        ("/static/app.py", 404, "Not Found"),
    ],
)
def test_a_bad_address_gets_its_cause(built_sample, open_site, address, status, cause):
    response = open_site(Store(built_sample)).get(address)
    assert (response.status_code, cause in response.text) == (status, True)


def test_an_entry_is_what_show_gives_and_its_charts_add_up(site, lab):
    page = site.api("word/Bagong")
    assert page["entry"] == lab.json("show", "bago")
    words = [row for row in site.api("corpus")["words"] if row["year"] == 2026]
    for sense in page["entry"]["senses"]:
        chart = page["charts"][sense["id"]]
        assert sum(row["count"] for row in chart["sources"]) == sense["count"]
        year = next(row for row in chart["years"] if row["year"] == 2026)
        # The corpus has English sentences too, and rates leave them out.
        rate = 1e6 * year["count"] / sum(row["words"] for row in words)
        assert year["per_million"] == pytest.approx(rate, rel=0.05)


def test_the_concordance_filters_and_sorts_and_the_map_parts_the_senses(site):
    first, second = (sense["id"] for sense in site.senses("kalat")[:2])
    lines = site.api("word/kalat/usages", sense=first, containing="BASURA", order="date")["lines"]
    assert lines and all("basura" in line["text"].lower() for line in lines)
    assert {
        (line["sense"], line["text"][line["start"] : line["end"]].lower()) for line in lines
    } == {(first, "kalat")}
    assert [line["published"] for line in lines] == sorted(
        (line["published"] for line in lines), reverse=True
    )
    points = site.api("word/kalat/map")["points"]
    xs = [[point["x"] for point in points if point["sense"] == sense] for sense in (first, second)]
    assert abs(sum(xs[0]) / len(xs[0]) - sum(xs[1]) / len(xs[1])) > 0.3


def test_decisions_reach_search_at_once_even_from_another_server(site, lab, open_site):
    assert site.found("tubig")[0] == site.found("Water")[0] == "tubig"
    other, water = open_site(lab.store, "ben"), site.senses("tubig")[0]["id"]
    other.decide("add_sense", word="lodi", pos="n", definition="a person admired", language="en")
    other.decide("judge_sense", sense=water, verdict="reject")
    assert site.found("lodi") == site.found("admired") == ["lodi"]
    assert "tubig" not in site.found("tubig")
    other.decide("undo", number=2)
    other.decide("undo", number=1)
    assert (site.found("tubig")[0], site.found("lodi")) == ("tubig", [])


def test_two_reviewers_do_not_overwrite_each_other(site, lab, open_site):
    seen, fields = site.api("word/ilog")["version"], {"sense": site.senses("ilog")[0]["id"]}
    assert site.decide("define", seen, language="en", text="a river", **fields).status_code == 201
    late = open_site(lab.store, "ben").decide("define", seen, language="en", text="sea", **fields)
    assert (late.status_code, "ana" in late.json()["detail"]) == (409, True)


def test_a_merged_senses_link_still_leads_to_its_entry(site):
    kept, merged = (sense["id"] for sense in site.senses("buwan")[:2])
    site.decide("merge", sense=merged, into=kept)
    assert site.get(f"/id/{merged}").url.raw_path == b"/word/buwan"
    assert {line["sense"] for line in site.api("word/buwan/usages")["lines"]} - {None} == {kept}


def test_published_decisions_show_in_the_changes_and_the_downloads(site):
    sense = site.senses("ilog")[0]["id"]
    site.decide("define", sense=sense, language="fil", text="umaagos na tubig")
    assert site.api("downloads")["unpublished"] == 1
    assert "Published release" in site.post("/api/publish", json={}).json()["message"]
    assert site.api("changes")["sections"]["decisions"]["total"] == 1
    [bundle] = site.api("downloads")["bundles"]
    lmf = site.get(f"/api/downloads/{bundle['folder']}/wordnet.xml.gz").content
    assert hashlib.sha256(lmf).hexdigest() == bundle["files"]["wordnet.xml.gz"]
    assert b"umaagos na tubig" in gzip.decompress(lmf)
    sheet = site.get("/api/word/ilog/download?format=csv").content.decode("utf-8-sig")
    assert "umaagos na tubig" in next(csv.DictReader(io.StringIO(sheet)))["definitions"]


def test_the_changes_have_the_evidence_and_the_gates_report(site, lab):
    page = site.api("changes", only="new_senses")
    senses = page["sections"]["new_senses"]["rows"]
    assert [s["id"] for s in senses] == [s["id"] for s in lab.json("diff")["new_senses"]]
    assert senses and all(sense["examples"] for sense in senses)
    assert page["gate"]["checks"]
    assert site.api("changes", only="new_senses", page=2)["sections"]["new_senses"]["rows"] == []


def test_a_purge_takes_effect_in_a_running_server(site, lab):
    task = site.post("/api/annotation", json={"word": "kalat", "size": 100}).json()["page"]
    lines = site.api("word/kalat/usages")["lines"]
    purged = [line["text"] for line in lines if line["source"] == "sample-social"]
    views = ["/word/kalat", "/word/kalat/usages", "/review", "/changes", task]

    def shown():
        answers = [site.get(f"/api{view}").text for view in views]
        return [any(text in answer for text in purged) for answer in answers]

    assert all(shown())
    dots, words = site.api("word/kalat/map")["points"], site.api("corpus")["words"]
    lab("purge", "--source", "sample-social")
    assert not any(shown())
    assert len(site.api("word/kalat/map")["points"]) == len(dots) - len(purged)
    assert site.api("corpus")["words"] == [w for w in words if w["source"] != "sample-social"]


def test_markup_stays_text_in_every_page(site):
    sense = site.senses("kalat")[0]["id"]
    site.decide("correct", sense=sense, gloss=MARKUP).raise_for_status()
    site.decide("define", sense=sense, language="en", text=MARKUP).raise_for_status()
    site.decide("label", sense=sense, register=MARKUP).raise_for_status()
    site.decide("add_example", sense=sense, text=f"Ang kalat {MARKUP}").raise_for_status()
    pages = crawl(site) | {"search": site.get("/search", params={"q": MARKUP}).text}
    assert MARKUP in html.fromstring(pages["/word/kalat"]).text_content()
    for address, page in pages.items():
        if not address.startswith(("/api/", "/static/")):
            assert not html.fromstring(page).xpath("//img | //script[not(@src)] | //@onerror")


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Content-Type": "text/plain"},
    ],
)
def test_another_site_cannot_write(built_sample, open_site, headers):
    site = open_site(Store(built_sample))
    for path, methods in site.api("openapi.json")["paths"].items():
        if "post" in methods:
            assert site.post(path, json={}, headers=headers).status_code == 403


def test_a_foreign_host_name_gets_nothing(site):
    assert site.get("/api/search", headers={"Host": "other.example"}).status_code == 400
    assert "default-src 'none'" in site.get("/nope").headers["Content-Security-Policy"]


def test_annotators_agreement_and_gold_set(site, lab, open_site, tmp_path):
    task = site.post("/api/annotation", json={"word": "Bagong", "size": 6}).json()["id"]
    ids = [usage["id"] for usage in site.api(f"annotation/{task}")["usages"]]
    for name, groups in [("ana", "111222"), ("ben", "333111")]:
        annotator = open_site(lab.store, name)
        assert not any(usage["group"] for usage in annotator.api(f"annotation/{task}")["usages"])
        annotator.post(f"/api/annotation/{task}", json=dict(zip(ids, groups, strict=True)))
    assert site.api(f"annotation/{task}")["agreement"]["ari"] == 1
    assert "ana and ben" in site.get(f"/annotation/{task}").text
    (gold := tmp_path / "gold.jsonl").write_bytes(site.get("/api/gold").content)
    senses = [usage["sense"] for usage in read_labelled(gold)]
    assert sorted(map(senses.count, set(senses))) == [3, 3]


def test_gaps_are_joined_into_runs_that_name_their_backfill(open_site, tmp_path, config):
    (config / "sources.yaml").write_text("reddit: {enabled: true}")
    store = Store(tmp_path / "data")
    day = {back: DAILY.around(now() - timedelta(days=back)) for back in range(1, 6)}
    for back, state in [(5, "complete"), (4, "unreachable"), (3, "unreachable"), (1, "complete")]:
        checkpoint = Checkpoint(store, "reddit", day[back])
        checkpoint.progress.outcome = Outcome(state=state, reason="" if back % 4 == 1 else "Down.")
        checkpoint.save()
    site = open_site(store)
    [reddit] = site.api("corpus")["collectors"]
    assert [(run["state"], run["intervals"]) for run in reddit["runs"][-4:]] == [
        ("complete", 1),
        ("unreachable", 2),
        ("not collected", 1),
        ("complete", 1),
    ]
    assert f"collect reddit --from {day[4]} --to {day[3]}" in site.get("/corpus").text


def test_the_manual_lists_every_route(site):
    manual = (ROOT / "docs/api.md").read_text()
    for path, methods in site.api("openapi.json")["paths"].items():
        for method in methods:
            assert f"`{method.upper()} {path}`" in manual
