"""Model-written Filipino sentences, the same for the same seed and seldom for another.

Each is a sentence of the sample corpus as somebody reports it, so that the corpus, which counts
a sentence once, hears the same common words from every source.
"""

import json
import re
from functools import cache
from pathlib import Path

from filwordnet.keys import int_key

_SAMPLE = Path(__file__).parents[1] / "sample"
_PLAIN_SENTENCE = re.compile(r"(?:^|(?<=[.!?] ))[A-Z][a-z]+(?:,? [A-Za-zñ-]+){5,20}\.(?= |$)")
_SAID = ["Sabi", "Kuwento", "Paliwanag", "Dagdag", "Sagot", "Bulong", "Paalala", "Balita"]
_WHO = [
    "nanay", "tatay", "ate", "kuya", "lola", "lolo", "tita", "tito", "pinsan", "kapitbahay",
    "kaibigan", "kaklase", "guro", "katrabaho", "ninang", "ninong", "bayaw", "hipag", "pamangkin",
]  # fmt: skip
_WHOSE = ["ko", "namin", "niya", "nila", "mo"]
_WHEN = [
    "kahapon", "kanina", "kagabi", "kamakalawa", "kaninang umaga", "kaninang tanghali",
    "noong Lunes", "noong Martes", "noong Miyerkules", "noong Huwebes", "noong Biyernes",
    "noong Sabado", "noong Linggo", "noong Pasko", "noong pista", "noong bakasyon",
]  # fmt: skip


@cache
def _sample_sentences() -> list[str]:
    files = sorted(_SAMPLE.rglob("*.jsonl"))
    lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
    found = [text for line in lines for text in _PLAIN_SENTENCE.findall(json.loads(line)["text"])]
    return [text[0].lower() + text[1:] for text in found]


def sentence(*seed: object) -> str:
    number, picks = abs(int_key(*seed)), []
    for choices in (_SAID, _WHO, _WHOSE, _WHEN, _sample_sentences()):
        number, index = divmod(number, len(choices))
        picks.append(choices[index])
    return "{} ng {} {} {}, {}".format(*picks)


def paragraph(*seed: object, sentences: int = 3) -> str:
    return " ".join(sentence(*seed, number) for number in range(sentences))
