"""Scrolls an endless listing in headless Chromium.

Chromium has no network of its own. Each of its requests is made by the crawler, so robots.txt,
delays, retries and the size cap hold for a page's scripts too, and a failed request for the next
batch cannot pass for the end of the list.
"""

import asyncio
import base64
import itertools
import json
import os
import shutil
import time
from collections.abc import Awaitable, Callable
from typing import Any

from scrapy import Request
from scrapy.http import Response
from selenium import webdriver
from selenium.common import WebDriverException
from websockets.asyncio.client import ClientConnection, connect

from filwordnet.sources.crawl.problems import Skipped
from filwordnet.sources.failures import Refused

Fetch = Callable[[Request], Awaitable[Response]]

_QUIET_SECONDS = 4  # with no request and no new link: the list has ended
_PATIENCE_SECONDS = 300  # for a page that keeps asking for things and shows nothing new
_NEEDED = {"Document", "Script", "Stylesheet", "XHR", "Fetch"}
_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]
# Going up first fires the scroll event on a page that was already at its foot.
_SCROLL = """
    scrollTo(0, 0);
    setTimeout(() => scrollTo(0, document.documentElement.scrollHeight), 30);
    return Array.from(document.links, link => link.href);
"""


def browser_paths() -> tuple[str, str]:
    """Chromium and its driver. With both given, Selenium downloads nothing."""
    browser = shutil.which(os.environ.get("FILWORDNET_CHROMIUM", "chromium"))
    driver = shutil.which(os.environ.get("FILWORDNET_CHROMEDRIVER", "chromedriver"))
    if not (browser and driver):
        raise Refused(
            "Scrolling needs Chromium and its driver: install chromium and chromium-driver, "
            "or name them in FILWORDNET_CHROMIUM and FILWORDNET_CHROMEDRIVER."
        )
    return browser, driver


async def scroll(
    url: str, fetch: Fetch, wanted: Callable[[str], bool], scrolls: int
) -> list[list[str]]:
    """The wanted links that each scroll brings. Fewer batches mean that the list has ended."""
    batches: list[list[str]] = []
    seen: set[str] = set()
    try:
        with await asyncio.to_thread(_start_browser) as driver:
            address = driver.capabilities["goog:chromeOptions"]["debuggerAddress"]
            tab = f"ws://{address}/devtools/page/{driver.current_window_handle}"
            async with connect(tab, proxy=None, max_size=None, ping_interval=None) as devtools:
                relay = _Relay(devtools, fetch)
                await relay.start()
                try:
                    await asyncio.to_thread(driver.get, url)
                    while len(batches) < scrolls and (
                        links := await _next_batch(driver, relay, wanted, seen)
                    ):
                        batches.append(links)
                finally:
                    relay.task.cancel()
    except WebDriverException as error:
        raise Refused(f"Chromium failed on {url}: {error.msg}") from error
    return batches


def _start_browser() -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    options.binary_location, driver = browser_paths()
    options.page_load_strategy = "none"
    for flag in _FLAGS:
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium will not start as root with it
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


class _Relay:
    """Answers the tab's requests, through the Fetch domain of the DevTools protocol."""

    def __init__(self, devtools: ClientConnection, fetch: Fetch) -> None:
        self._devtools, self._fetch = devtools, fetch
        self._ids = itertools.count(1)
        self.idle_since: float | None = None

    async def start(self) -> None:
        await self._send("Fetch.enable")
        await self._devtools.recv()
        self.task = asyncio.create_task(self._serve())

    async def _send(self, method: str, **params: Any) -> None:
        command = {"id": next(self._ids), "method": method, "params": params}
        await self._devtools.send(json.dumps(command))

    async def _serve(self) -> None:
        async for text in self._devtools:
            if (message := json.loads(text)).get("method") == "Fetch.requestPaused":
                self.idle_since = None
                await self._answer(message["params"])
                self.idle_since = time.monotonic()

    async def _answer(self, paused: dict[str, Any]) -> None:
        asked = paused["request"]
        try:
            if paused["resourceType"] not in _NEEDED:
                raise Skipped("Pictures, fonts and beacons hold no links.")
            response = await self._fetch(
                Request(
                    asked["url"],
                    method=asked["method"],
                    headers={k: v for k, v in asked["headers"].items() if not _names_browser(k)},
                    body=asked.get("postData"),
                    meta={"dont_redirect": True},  # the browser must know where it ends up
                )
            )
        except Skipped:
            await self._send(
                "Fetch.failRequest", requestId=paused["requestId"], errorReason="BlockedByClient"
            )
            return
        headers = response.headers.to_tuple_list()
        await self._send(
            "Fetch.fulfillRequest",
            requestId=paused["requestId"],
            responseCode=response.status,
            responseHeaders=[{"name": name, "value": value} for name, value in headers],
            body=base64.b64encode(response.body).decode(),
        )


def _names_browser(header: str) -> bool:
    return header.lower().startswith(("user-agent", "sec-ch-ua"))


async def _next_batch(
    driver: webdriver.Chrome, relay: _Relay, wanted: Callable[[str], bool], seen: set[str]
) -> list[str]:
    began = time.monotonic()
    while time.monotonic() - began < _PATIENCE_SECONDS:
        if relay.task.done():
            relay.task.result()
        idle = relay.idle_since and time.monotonic() - max(relay.idle_since, began)
        shown = await asyncio.to_thread(driver.execute_script, _SCROLL) or []
        fresh = [link for link in dict.fromkeys(shown) if link not in seen]
        seen.update(fresh)
        if links := list(filter(wanted, fresh)):
            return links
        if idle and idle > _QUIET_SECONDS and relay.idle_since:
            break
        await asyncio.sleep(0.2)
    return []
