"""Times a release's exports, and checks its WN-LMF against the official DTD and Princeton WordNet.

    python -m benchmarks.exports DATA [--only lmf] [--dtd WN-LMF-1.4.dtd] [--english FILE]

It writes nothing to DATA. All times are processor time.
"""

import logging
import subprocess
import sys
import tempfile
from pathlib import Path

import typer
import wn
from lxml import etree

from filwordnet.export.formats import FORMATS
from filwordnet.export.selection import EVERYTHING
from filwordnet.export.snapshot import About, parts_of, snapshot_of
from filwordnet.progress import stage
from filwordnet.storage import Store
from filwordnet.wordnet.release import require_release


def main(
    data: str, only: str | None = None, dtd: Path | None = None, english: Path | None = None
) -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("filwordnet").setLevel(logging.INFO)
    release = require_release(Store(data))
    about, parts = About.of(release, EVERYTHING), parts_of(release, EVERYTHING)
    with tempfile.TemporaryDirectory() as folder:
        with stage("In all, it"), snapshot_of(release.store, about, parts) as snapshot:
            print(f"{len(snapshot.senses):,} senses")
            for name in [only] if only else FORMATS:
                with stage(name):
                    FORMATS[name](snapshot, Path(folder, name))
                print(f"{name}: {Path(folder, name).stat().st_size / 1e6:.1f} MB")
        if dtd:
            validate(Path(folder, "lmf"), dtd)
        if english:
            translate(Path(folder, "lmf"), english)


def validate(lmf: Path, dtd: Path) -> None:
    etree.DTD(str(dtd)).assertValid(etree.parse(lmf))
    print(f"It is valid under {dtd.name}.")
    subprocess.run([sys.executable, "-m", "wn", "-d", lmf.parent, "validate", lmf], check=True)


def translate(lmf: Path, english: Path) -> None:
    wn.config.data_directory = lmf.with_name("wn")
    for file in (english, lmf):
        wn.add(file, progress_handler=None)
    for synset in wn.synsets("aso", lang="fil"):
        print(synset.lemmas(), "is", [other.lemmas() for other in synset.translate(lang="en")])


if __name__ == "__main__":
    typer.run(main)
