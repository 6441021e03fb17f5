"""Documents per second and peak memory of the Wikipedia collector, by the size of the dump.

    python benchmarks/wikipedia_dump.py 50000 500000

Each dump is generated, served on loopback, and collected into Parquet by a process of its own.
"""

import argparse
import bz2
import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from standins.launch import configure
from standins.text import sentence
from standins.wikipedia import Wikipedia, dump_xml

# Share of articles and their paragraphs: most of the Tagalog Wikipedia is stubs.
MIX = {1: 0.80, 4: 0.17, 25: 0.03}
# Linux counts a parent's memory into the ru_maxrss of its child, and VmHWM is the child's own.
COLLECT = """
import sys, time
from filwordnet.sources.registry import SOURCES
from filwordnet.sources.runner import collect
from filwordnet.storage import Store
outcome = collect(Store(sys.argv[1]), "wikipedia", SOURCES["wikipedia"].latest())
assert outcome.state == "complete", outcome
status = open("/proc/self/status").read().split()
print(outcome.documents, time.process_time(), status[status.index("VmHWM:") + 1])
"""


def articles(count: int) -> Iterator[tuple[int, str]]:
    chance = random.Random(0)
    sentences = [re.sub(r"\b(\w{8,})\b", r"[[\1]]", sentence(n), count=1) for n in range(20_000)]
    for number in range(1, count + 1):
        (length,) = chance.choices(list(MIX), list(MIX.values()))
        paragraphs = [" ".join(chance.choices(sentences, k=3)) for _ in range(length)]
        cited = f"<ref>{{{{cite web|url=https://example.org/{number}|title=Ulat}}}}</ref>"
        text = (
            f"{{{{Infobox bayan\n|pangalan=Bayan {number}\n|populasyon={number * 7}\n}}}}\n"
            f"[[Talaksan:{number}.jpg|thumb|Larawan]]\n'''Bayan {number}''' ang pangalan nito. "
            + f"{cited}\n\n== Kasaysayan ==\n".join(paragraphs)
            + "\n\n== Mga sanggunian ==\n{{reflist}}\n{{usbong}}\n[[Kategorya:Mga bayan]]"
        )
        yield number, text


def measure(count: int) -> str:
    compressor, chunks, size = bz2.BZ2Compressor(1), [], 0
    for xml in dump_xml(articles(count)):
        size += len(xml)
        chunks.append(compressor.compress(xml))
    with Wikipedia(volume=0) as wikipedia, TemporaryDirectory() as folder:
        wikipedia.dump = b"".join([*chunks, compressor.flush()])
        began = time.perf_counter()
        output = subprocess.check_output(
            [sys.executable, "-c", COLLECT, f"{folder}/data"],
            env=os.environ | configure(Path(folder, "config"), [wikipedia]),
        )
        seconds = time.perf_counter() - began
    documents, cpu, peak = map(float, output.split())
    return (
        f"| {documents:,.0f} | {size / 1e6:,.0f} | {seconds:.0f} | {cpu:.0f} "
        f"| {documents / seconds:,.0f} | {documents / cpu:,.0f} | {peak / 1024:.0f} |"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("articles", type=int, nargs="*", default=[50_000, 500_000])
    counts = parser.parse_args().articles
    print("| documents | XML, MB | seconds | CPU seconds | a second | a CPU second | peak MiB |")
    print("|---" * 7 + "|")
    for count in counts:
        print(measure(count), flush=True)
