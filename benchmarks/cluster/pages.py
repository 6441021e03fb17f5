"""A reviewer in Chromium and a reader with a script, both over HTTPS."""

from importlib import import_module

import httpx
from selenium.webdriver import Keys

from benchmarks.cluster.common import require
from filwordnet.review.log import read_log
from filwordnet.storage import Store

REVIEWER, READER = "ana", "cora"
PAGES = ["", "word/buwan", "word/buwan/usages", "word/buwan/map", "word/buwan/network", "changes"]
PAGES += ["corpus", "downloads", "review", "decisions", "annotation"]


def visit(proxy: httpx.Client, passwords: dict[str, str], store: Store) -> None:
    def as_user(name: str) -> dict[str, str]:
        login = proxy.post("/auth/token", json={"username": name, "password": passwords[name]})
        return {"Authorization": f"Bearer {login.json()['access_token']}"}

    reader = as_user(READER)
    require(proxy.get("/wordnet/").status_code == 401, "a stranger gets no page")
    require(proxy.get("/execution/health").status_code == 404, "the workers' API is not proxied")
    answers = {page: proxy.get(f"/wordnet/{page}", headers=reader).status_code for page in PAGES}
    require(set(answers.values()) == {200}, f"a reader opens {len(PAGES)} pages: {answers}")
    folder = proxy.get("/wordnet/api/downloads", headers=reader).json()["bundles"][0]["folder"]
    export = proxy.get(f"/wordnet/api/downloads/{folder}/wordnet.xml.gz", headers=reader)
    require(export.content == store.read(f"{folder}/wordnet.xml.gz"), "and downloads an export")
    refused = proxy.post("/wordnet/api/publish", json={}, headers=reader)
    require(refused.status_code == 403, "but may not write")
    plugins = proxy.get("/api/v2/plugins", headers=reader)
    require("Wordnet" in plugins.text, "Airflow's navigation offers a reader the Wordnet page")

    _review(str(proxy.base_url), passwords[REVIEWER])
    [decision] = read_log(store)
    require(decision["by"] == REVIEWER, "the reviewer's decision is stored under her name")
    dates = {"from_date": "2024-01-01T00:00:00Z", "to_date": "2024-01-01T00:00:00Z"}
    body = {"dag_id": "collect_x", **dates}
    tried = proxy.post("/api/v2/backfills/dry_run", json=body, headers=as_user(REVIEWER))
    require(tried.status_code == 200, "a reviewer may backfill a gap")


def _review(url: str, password: str) -> None:
    browser = import_module("tests.wordnet.web.chromium")
    browser.FLAGS.append("--ignore-certificate-errors")
    with browser.chromium() as person:
        person.driver.get(url)
        person.find("[name=username]").send_keys(REVIEWER)
        person.find("[name=password]").send_keys(password + Keys.ENTER)
        person.click("a[href$='/plugin/wordnet']")
        require(person.driver.get_cookie("_token")["secure"], "the login cookie needs HTTPS")
        person.driver.switch_to.frame(person.find("iframe[title=Wordnet]"))
        person.sees(REVIEWER, ".who")
        person.look_up("buwan")
        person.click(f"[id='{person.senses()[0]}'] summary[data-key=d]")
        person.find(".current [name=text]").send_keys("Tanglaw sa gabi" + Keys.ENTER)
        person.sees("Tanglaw sa gabi", ".definition")
