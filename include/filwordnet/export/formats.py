"""Every export format, and the writers that need no module of their own."""

import json
import logging
import re
import shutil
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from isal import igzip

from filwordnet.errors import BadInput
from filwordnet.export.jobs import run_jobs
from filwordnet.export.lmf import write_lmf
from filwordnet.export.notices import write_credits
from filwordnet.export.selection import EVERYTHING, Selection
from filwordnet.export.snapshot import About, Snapshot, parts_of, snapshot_of
from filwordnet.export.spreadsheet import write_entries, write_rows
from filwordnet.keys import hex_key
from filwordnet.wordnet.entries import Wordnet
from filwordnet.wordnet.release import Release, table_name

log = logging.getLogger(__name__)
Writer = Callable[[Snapshot, Path], None]
# The Open Multilingual Wordnet's copy of Princeton WordNet 3.0, whose offsets the tab format uses.
_PRINCETON_3 = re.compile(r"omw-en-(\d{8})-([nvars])")
_VECTORS = pa.schema(
    [
        ("word", pa.string()),
        ("sense", pa.string()),
        ("synset", pa.string()),
        ("vector", pa.list_(pa.float32())),
    ]
)


def write_jsonl(snapshot: Snapshot, path: Path) -> None:
    with path.open("wb") as file:
        file.writelines(snapshot.json_lines())


def write_csv(snapshot: Snapshot, path: Path) -> None:
    with path.open("wb") as file:
        write_entries(file, snapshot)


def write_tab(snapshot: Snapshot, path: Path) -> None:
    """Lemmas and Filipino definitions. The format has no place to credit an example."""
    wordnet, rows = snapshot.about.wordnet, set()
    for entry in snapshot:
        for sense in entry["senses"]:
            if found := sense["link"] and _PRINCETON_3.fullmatch(sense["link"]["synset"]):
                offset = f"{found[1]}-{found[2].replace('s', 'a')}"
                rows.add((offset, "lemma", entry["word"]))
                filipino = (d for d in sense["definitions"] if d["language"] == "fil")
                rows.update((offset, "def", definition["text"]) for definition in filipino)
    if not rows:
        log.warning("No sense is linked to Princeton WordNet 3.0, so the tab file lists none.")
    numbers: Counter[str] = Counter()
    with path.open("w", encoding="utf-8") as file:
        file.write(_tabbed(f"# {wordnet.title}", "fil", wordnet.url or "", wordnet.licence))
        for offset, kind, text in sorted(rows):
            number = [str(numbers[offset])] if kind == "def" else []
            numbers[offset] += len(number)
            file.write(_tabbed(offset, f"fil:{kind}", *number, text))


def _tabbed(*cells: str) -> str:
    return "\t".join(" ".join(cell.split()) for cell in cells) + "\n"


def write_vectors(snapshot: Snapshot, path: Path) -> None:
    release, written = snapshot.release(), 0
    schema = _VECTORS.with_metadata({"encoder": json.dumps(release.record["encoder"])})
    with (
        release.store.open_table(table_name(release.tables_id, "centroids")) as centroids,
        pq.ParquetWriter(path, schema, compression="zstd", use_dictionary=False) as writer,
    ):
        for group in range(centroids.num_row_groups):
            rows = centroids.read_row_group(group, ["sense", "centroid"]).drop_null()
            kept = [sense in snapshot.senses for sense in rows["sense"].to_pylist()]
            rows = rows.filter(pa.array(kept, pa.bool_()))
            members = [snapshot.senses[sense] for sense in rows["sense"].to_pylist()]
            words, synsets = [m.word for m in members], [m.synset for m in members]
            writer.write_table(pa.table([words, rows["sense"], synsets, rows["centroid"]], schema))
            written += len(rows)
    if not written:
        log.warning("The %s recipe gave these senses no vectors.", release.record["recipe"])


def write_graphml(snapshot: Snapshot, path: Path) -> None:
    from filwordnet.network.export import write_semset_graph

    words = {sense: member.word for sense, member in snapshot.senses.items()}
    write_semset_graph(snapshot.release(), path, words)


def write_redirects(release: Release, snapshot: Snapshot, path: Path) -> None:
    """Each retired id that leads to a sense or synset of this export."""
    rows = [
        ("sense" if new in snapshot.senses else "synset", old, new)
        for old, new in Wordnet(release).redirects().items()
        if new in snapshot.senses or new in snapshot.synsets
    ]
    with path.open("wb") as file:
        write_rows(file, ["kind", "old", "new"], sorted(rows))


FORMATS: dict[str, Writer] = {
    "lmf": write_lmf,
    "jsonl": write_jsonl,
    "csv": write_csv,
    "graphml": write_graphml,
    "tab": write_tab,
    "vectors": write_vectors,
    "credits": write_credits,
}
_BY_SUFFIX = {"xml": "lmf", "parquet": "vectors"} | {name: name for name in FORMATS}


def export(
    release: Release, out: Path, format: str | None = None, selection: Selection = EVERYTHING
) -> None:
    """Write a release to a file, by default in the format that its name suggests."""
    if out.is_dir():
        raise BadInput(f"{out} is a folder. Name the file to write.")
    format = format or _BY_SUFFIX.get(out.name.lower().removesuffix(".gz").split(".")[-1], "jsonl")
    out.parent.mkdir(parents=True, exist_ok=True)
    parts = parts_of(release, selection)
    with snapshot_of(release.store, About.of(release, selection), parts) as snapshot:
        list(run_jobs(write_file, [(snapshot, FORMATS[format], out)], 1))
    log.info("Wrote %s, from %s senses.", out, f"{len(snapshot.senses):,}")
    if format in ("jsonl", "csv"):
        log.info("If you pass it on, add the file that `--format credits` writes.")


def write_file(snapshot: Snapshot, writer: Writer, out: Path) -> Path:
    """Compresses if the name ends in .gz. A writer that fails leaves an earlier file as it was."""
    writer(snapshot, whole := snapshot.folder / f"unfinished-{hex_key(out)}")
    with whole.open("rb") as source, out.open("wb") as file:
        if out.suffix.lower() == ".gz":
            # With no name or time in it, the same content has the same checksum.
            with igzip.IGzipFile("", "wb", 2, file, mtime=0) as compressed:
                shutil.copyfileobj(source, compressed)
        else:
            shutil.copyfileobj(source, file)
    whole.unlink()
    return out
