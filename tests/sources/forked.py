"""Starts each crawl by forking a process that has Scrapy loaded, which saves seconds a test."""

import multiprocessing
import os
import sys
from contextlib import contextmanager
from multiprocessing.connection import Connection

from scrapy.settings import default_settings

_COMPONENTS = [*default_settings.EXTENSIONS_BASE, *default_settings.DOWNLOADER_MIDDLEWARES_BASE]
_MODULES = ["pytest", "pandas", "filwordnet.sources.crawl.spider"]
_MODULES += [component.rpartition(".")[0] for component in _COMPONENTS]


@contextmanager
def start_process(errors):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_MODULES)
    (job, to_child), (from_child, messages) = os.pipe(), os.pipe()
    streams = [Connection(number) for number in (job, messages, os.dup(errors.fileno()))]
    process = context.Process(target=_crawl, args=[streams, dict(os.environ)])
    process.start()
    for stream in streams:
        stream.close()
    try:
        with (
            os.fdopen(to_child, "wb") as process.stdin,
            os.fdopen(from_child, "rb") as process.stdout,
        ):
            yield process
    finally:
        process.join()
        process.returncode = process.exitcode


def _crawl(streams, environment):
    from filwordnet.sources.crawl.spider import main

    os.setsid()
    os.environ.clear()
    os.environ.update(environment)
    for number, stream in enumerate(streams):
        os.dup2(stream.fileno(), number)
    with open(0) as sys.stdin:
        main()
