"""Cuts short each Parquet file that a refresh writes, right after its stage, and goes on.

    python -m benchmarks.cluster.truncations EMPTY_FOLDER

The drill's few cuts may all meet files that no later task reads. This needs no cluster.
"""

import os
import random
import shutil
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import typer

from benchmarks.cluster.common import WORDS, require, settings_in, tables
from filwordnet import refresh
from filwordnet.care.verifying import verify
from filwordnet.corpus.importer import import_files
from filwordnet.corpus.prepare import prepare
from filwordnet.errors import FilWordNetError
from filwordnet.readers import ReadOptions
from filwordnet.refresh.publish import write_exports
from filwordnet.storage import Store
from filwordnet.wordnet.release import require_release
from localrun.build import SAMPLE

Stage = Callable[[Store], object]


def main(work: Path, seed: int = 1) -> None:
    work, rng = work.absolute(), random.Random(seed)
    os.environ.update(settings_in(work / "config"))
    (words := work / "words.txt").write_text("\n".join(WORDS))
    import_files(store := Store(work / "data"), [SAMPLE / "first"], ReadOptions())
    refresh.refresh(store, words)
    stages = _stages(_copy(store, work / "planned"))
    undisturbed = _run(stages, _copy(store, work / "undisturbed"))
    outcomes: Counter[str] = Counter()
    for done, stage in enumerate(stages, 1):
        earlier = set(store.entries())
        stage(store)
        for name in sorted(n for n in store.entries().keys() - earlier if n.endswith(".parquet")):
            whole = (twin := _copy(store, work / "twin")).read(name)
            twin.replace(name, whole[: rng.randrange(len(whole))])
            outcomes[outcome := _outcome(stages[done:], twin, name, undisturbed)] += 1
            print(f"{name}: {outcome}", flush=True)
    wrong = [outcome for outcome in outcomes if outcome.startswith("WRONG")]
    require(outcomes and not wrong, f"{outcomes.total()} files were cut: {dict(outcomes)}")


def _stages(store: Store) -> list[Stage]:
    """Those of the next refresh. They are run on this store as far as its plan."""
    first: list[Stage] = [
        partial(import_files, paths=[SAMPLE / "second"], options=ReadOptions()),
        prepare,
    ]
    for stage in first:
        stage(store)
    plan = refresh.plan_refresh(store, None, None, False)
    assert plan

    def planned(work: Callable[..., object], *shard: int) -> Stage:
        return lambda store: work(store, plan.id, *shard)

    return [
        *first,
        lambda store: refresh.plan_refresh(store, None, None, False),
        planned(refresh.build_network),
        *(planned(refresh.embed_shard, shard) for shard in range(plan.embed_shards)),
        *(planned(refresh.induce_shard, shard) for shard in range(plan.sense_shards)),
        *map(planned, [refresh.build_collocates, refresh.build_synsets, refresh.write_release]),
        planned(refresh.publish_refresh),
        write_exports,
    ]


def _outcome(rest: Sequence[Stage], store: Store, cut: str, undisturbed: dict[str, str]) -> str:
    before = tables(require_release(store))
    try:
        built = _run(rest, store)
    except FilWordNetError as error:
        if cut not in str(error):
            return f"WRONG: {error}"
        try:
            whole = tables(require_release(store)) in (before, undisturbed)
        except FilWordNetError:
            whole = False
        return "a stage named it" if whole else "WRONG: it was published"
    if built != undisturbed:
        return "WRONG: another release"
    damaged = [fault.file for fault in verify(store).damaged]
    if damaged not in ([], [cut]):
        return f"WRONG: verify named {damaged}"
    return "the same release, and " + ("verify named it" if damaged else "no damage is left")


def _run(stages: Sequence[Stage], store: Store) -> dict[str, str]:
    for stage in stages:
        stage(store)
    return tables(require_release(store))


def _copy(store: Store, folder: Path) -> Store:
    shutil.rmtree(folder, ignore_errors=True)
    return Store(shutil.copytree(store.location, folder))


typer.run(main)
