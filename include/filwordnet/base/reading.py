"""Reads a base's synsets from the lab's file."""

import re
from pathlib import Path

from filwordnet.base.stored import Base, BaseSynset, keep_base
from filwordnet.errors import BadInput
from filwordnet.lexicon.table import form_of
from filwordnet.readers.files import naming
from filwordnet.readers.wordnet import WordnetRow, wordnet_rows
from filwordnet.storage import Store

_CREDIT_OF_2010 = "Filipino WordNet (Borra et al. 2010)"
# The 2010 wordnet writes a digit for the part of speech before Princeton's offset.
_ID_OF_2010 = re.compile(r"(?P<pos>[1-4])(?P<offset>\d{8})")
_ID_OF_PRINCETON = re.compile(r"(?:.*-)?(?P<offset>\d{8})-(?P<pos>[nvasr])", re.IGNORECASE)
_NAMES = {
    "n": "n 1 noun pangngalan",
    "v": "v 2 verb pandiwa",
    "a": "a s 3 adj adjective pang-uri",
    "r": "r 4 adv adverb pang-abay",
}
_PARTS_OF_SPEECH = {name: pos for pos, names in _NAMES.items() for name in names.split()}


def use_base(store: Store, path: Path, credit: str | None = None) -> Base:
    synsets = read_synsets(path)
    credit = " ".join((credit or "").split())
    of_2010 = [synset for synset in synsets if _ID_OF_2010.fullmatch(synset.id)]
    if not credit and 2 * len(of_2010) < len(synsets):
        raise BadInput(
            f"{path}: its synset ids are not those of the 2010 wordnet. "
            "Say with --credit whose work it is."
        )
    return keep_base(store, synsets, credit or _CREDIT_OF_2010)


def read_synsets(path: Path) -> list[BaseSynset]:
    """Sorted, so that the order of the file's rows does not matter."""
    members: dict[str, list[WordnetRow]] = {}
    with naming(path):
        for row in wordnet_rows(path):
            if not form_of(row.lemma):
                raise BadInput(f"{row.place} has '{row.lemma[:40]}' for its word. Correct it")
            members.setdefault(row.synset, []).append(row)
        return [_synset(synset, members[synset]) for synset in sorted(members)]


def _synset(synset: str, rows: list[WordnetRow]) -> BaseSynset:
    numbered = _ID_OF_2010.fullmatch(synset) or _ID_OF_PRINCETON.fullmatch(synset)
    by_id = _PARTS_OF_SPEECH[numbered["pos"].lower()] if numbered else None
    stated = sorted(_part_of_speech(row) for row in rows if row.pos)
    if not (pos := by_id if by_id in stated or not stated else stated[0]):
        raise BadInput(f"{rows[0].place} has no part of speech. Give it in a column named 'pos'")
    return BaseSynset(
        id=synset,
        pos=pos,
        offset=numbered["offset"] if numbered and pos == by_id else None,
        definition="; ".join(sorted({row.definition for row in rows} - {""})) or None,
        lemmas=sorted({row.lemma for row in rows}),
    )


def _part_of_speech(row: WordnetRow) -> str:
    if pos := _PARTS_OF_SPEECH.get(row.pos.lower().rstrip(".")):
        return pos
    raise BadInput(f"{row.place} has the part of speech '{row.pos[:40]}'. Use n, v, a, s or r")
