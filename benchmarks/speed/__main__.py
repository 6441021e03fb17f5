"""Times each stage and interface beside its baseline, and prints a table. See docs/speed.md."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from benchmarks.speed import induction, interfaces, partitions, preparation, refreshes, scale
from benchmarks.speed.measuring import Cost, Row

_HEADER = """\
| measure | seconds | of processor | MB | baseline | seconds | of processor | MB | times faster |
|---|--:|--:|--:|---|--:|--:|--:|--:|"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, required=True, help="the folder with data/corpus")
    parser.add_argument("--only", help="some of the parts, with commas between them")
    parser.add_argument("--paper-share", type=float, default=0.1, help="of the words, for `paper`")
    parser.add_argument("--work", type=Path, help="a new folder, to keep the data directories")
    arguments = parser.parse_args()
    parts: dict[str, Callable[[Path, Path], Iterable[Row]]] = {
        "refreshes": partial(refreshes.measure, paper_share=arguments.paper_share),
        "induction": induction.measure,
        "preparation": preparation.measure,
        "interfaces": interfaces.measure,
        "partitions": partitions.measure,
        "scale": scale.measure,
    }
    chosen = arguments.only.split(",") if arguments.only else [*parts, "tokens"]
    if unknown := set(chosen) - {*parts, "tokens"}:
        parser.error(f"There is no part '{unknown.pop()}'. Choose from {', '.join(parts)}, tokens.")
    if not (arguments.shared / "data" / "corpus").is_dir():
        parser.error(f"{arguments.shared} has no data/corpus. Name the folder: SHARED=path")
    with tempfile.TemporaryDirectory() as temporary:
        (work := (arguments.work or Path(temporary)).resolve()).mkdir(parents=True, exist_ok=True)
        print(_HEADER)
        for name in filter(parts.__contains__, chosen):
            for row in parts[name](arguments.shared.resolve(), work):
                print(_line(row), flush=True)
    if "tokens" in chosen:
        subprocess.run([sys.executable, "-m", "benchmarks.speed.tokens"], check=True)


def _line(row: Row) -> str:
    ratio = row.baseline and row.ours.seconds and _figure(row.baseline.seconds / row.ours.seconds)
    cells = [row.measure, *_cells(row.ours), row.against, *_cells(row.baseline), ratio or ""]
    return f"| {' | '.join(cells)} |"


def _cells(cost: Cost | None) -> list[str]:
    return list(map(_figure, cost)) if cost else [""] * len(Cost._fields)


def _figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


if __name__ == "__main__":
    main()
