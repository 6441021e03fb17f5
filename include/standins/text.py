"""Model-written Filipino sentences, the same for the same seed and seldom for another."""

import random

_WHEN = ["Kahapon", "Kanina", "Kagabi", "Noong Lunes", "Noong Sabado", "Noong isang linggo"]
_WHO = ["ang nanay ko", "ang kapitbahay namin", "ang guro", "ang mga bata", "ang tindera"]
_WHAT = ["bumili ng bigas", "naghanap ng trabaho", "nagluto ng isda", "nagbasa ng aklat"]
_WHERE = ["sa palengke", "sa bayan", "sa tabi ng ilog", "sa bagong bahay", "sa paaralan"]


def sentence(*seed: object) -> str:
    pick = random.Random(repr(seed)).choice
    return f"{pick(_WHEN)} ay {pick(_WHAT)} {pick(_WHO)} {pick(_WHERE)}."


def paragraph(*seed: object, sentences: int = 3) -> str:
    return " ".join(sentence(*seed, number) for number in range(sentences))
