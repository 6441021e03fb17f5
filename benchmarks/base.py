"""Attaches a release's senses to a base, and prints some to read. docs/base.md has the figures.

python benchmarks/base.py DATA_DIRECTORY filwordnet-borra.csv [--seed 1]
"""

import argparse
import random
import time
from collections import Counter, defaultdict
from pathlib import Path

from filwordnet.base.attaching import Induced, match_senses
from filwordnet.base.extending import extend, targets_of
from filwordnet.base.reading import read_synsets
from filwordnet.lexicon import Lexicon
from filwordnet.meaning.princeton import read_concepts
from filwordnet.refresh.plan import Plan
from filwordnet.refresh.synsets import live_senses
from filwordnet.storage import Store
from filwordnet.wordnet.entries import Wordnet
from filwordnet.wordnet.lookup import mapping
from filwordnet.wordnet.release import require_release
from filwordnet.wordnet.schema import LINKS

TO_READ = {"attached": 60, "new member": 30}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="with a release that was built without a base")
    parser.add_argument("base", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    store = Store(arguments.data)
    release = require_release(store)
    plan, table = Plan.read(store, release.id), release.table("senses")
    live = live_senses(release.table("centroids"), table)
    links = mapping(release.optional_table("links", LINKS), "sense", "synset")
    senses = [
        Induced(word, sense, pos, centroid, links.get(sense))
        for sense, word, pos, centroid in zip(
            live.ids, live.words, live.pos, live.centroids, strict=True
        )
    ]
    synsets = defaultdict(list)
    for sense, synset in mapping(table, "sense", "synset").items():
        synsets[synset].append(sense)
    groups = list(synsets.values())
    lexicon, concepts = (
        Lexicon.from_table(release.table("forms")),
        read_concepts(store, plan.english),
    )
    targets = targets_of(read_synsets(arguments.base), lexicon, concepts)
    encoder = plan.load_recipe().load_encoder(plan.encoder)
    start = time.process_time()
    matches = match_senses(senses, groups, targets, {}, encoder)
    members = extend(targets, mapping(table, "sense", "word"), groups, {}, matches).members
    shared = {word for target in targets.values() for word in target.lemmas} & set(live.words)
    print(
        f"{dict(Counter(member.role for member in members))} in "
        f"{time.process_time() - start:.0f} s of processor time. {len(shared):,} words are in "
        f"both; {sum(bool(t.link) for t in targets.values()):,} of {len(targets):,} synsets linked."
    )
    wordnet = Wordnet(release)
    for role, count in TO_READ.items():
        found = [member for member in members if member.role == role]
        for member in random.Random(arguments.seed).sample(found, min(count, len(found))):
            [entry] = [e for e in wordnet.look_up(member.word) if e["word"] == member.word]
            [sense] = [sense for sense in entry["senses"] if sense["id"] == member.sense]
            contexts = [
                example["text"][max(example["start"] - 30, 0) : example["end"] + 30]
                for example in sense["examples"][:3]
            ]
            print(role, member.word, member.definition, *contexts, sep=" | ")


if __name__ == "__main__":
    main()
