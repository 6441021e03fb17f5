"""What the tagger sees of one word, whatever sentence it is in."""

import re
from collections.abc import Callable
from typing import NamedTuple

from filwordnet.corpus.tokens import fold


class Traits(NamedTuple):
    kind: str  # a coarse class, which is paired with those of the neighbours
    shared: tuple[str, ...]  # evidence for the word's tag and for its neighbours'
    own: tuple[str, ...]  # evidence for its own tag alone


EDGE = Traits("edge", ("edge",), ())

# Markers of one role share a kind, so that what the news teaches of one holds for the others.
_MARKERS = {
    word: kind
    for kind, words in {
        "ang": "ang yung ung",
        "ng": "ng",
        "nang": "nang",
        "sa": "sa nasa",
        "mga": "mga manga",
        "na": "na",
        "ay": "ay",
        "at": "at o",
        "si": "si ni kay sina nina kina",
        "may": "may mayroong merong walang",
        "hindi": "hindi di huwag wag hndi hnd",
        "mas": "mas medyo masyadong sobrang",
        "ako": "ako ka siya sya kami tayo kayo sila kita ito",
        "ko": "ko mo niya nya namin natin ninyo nyo niyo nila nito",
        "akong": "akong kang siyang syang kaming tayong kayong silang itong",
        "kong": "kong mong niyang nyang naming nating ninyong nyong nilang nitong",
        "aking": "aking iyong kanyang kaniyang aming ating inyong kanilang isang",
        "din": "din rin daw raw pa lang lng lamang naman nmn nga ba po pala muna man sana",
        "kung": "kung kapag pag dahil upang para habang kahit pero ngunit kaya kasi",
    }.items()
    for word in words.split()
}
_AFFIX = re.compile(
    r"pinaka|napaka|nakaka|makaka|nakiki|makiki|nakapag|makapag|mapag|ipinag|pinag|ipina|ipag"
    r"|magka|nagka|pagka|magpa|nagpa|pagpa|naka|maka|[mnp]ag|[mnp]a(?:ng|m(?=[bp])|n(?=[dlst]))"
    r"|taga|ika|ipa|[mnpk]a|ini|ni|um|in|i"
)
_INFIX = re.compile(r"^(i?(?:ng|[^aeiou]))(um|in)(?=[aeiou].)")
_DOUBLED_SYLLABLE = re.compile(r"((?:ng|[^aeiou])?[aeiou])-?\1|d([aeiou])r\2")
_LINKER = re.compile(r"(?<=..[aeiou])ng$")
_OLD_K = re.compile(r"qu(?=[ei])|c(?=[aoulrt]|$)")


def filipino_traits(spelling: str) -> Traits:
    word = _OLD_K.sub("k", fold(spelling))
    bare = _LINKER.sub("", word)
    linked = "+ng" * (bare != word)
    affixes, root = _affixes(bare)
    suffix = bare[-2:] if bare.endswith(("an", "in")) and len(root) > 4 else ""
    case = _case(spelling)
    kind = _MARKERS.get(word) or (affixes if case == "lower" else case)
    return Traits(
        kind if word in _MARKERS else kind + linked,
        (f"word {word}", f"kind {kind}", f"case {case}{linked}", f"end2 {word[-2:]}"),
        (
            f"bare {bare}",
            f"cased {case} {bare}",
            f"affixes {affixes} {suffix}",
            f"length {affixes} {min(len(root), 8)}",
            f"root {root}",
            f"start2 {bare[:2]} {suffix}",
            f"start3 {bare[:3]}",
            f"start4 {bare[:4]}",
            f"bare-end2 {bare[-2:]}",
            f"end3 {bare[-3:]}",
            f"end4 {bare[-4:]}",
        ),
    )


def _affixes(word: str) -> tuple[str, str]:
    """The prefix or infix, with any reduplication, and what is left. A guess from spelling."""
    first, hyphen, second = word.partition("-")
    if hyphen and len(second) > 2 and second[:3] in first:
        return f"{first[:2] * first.startswith(('ma', 'ka', 'na'))}-twice", second
    prefix = _AFFIX.match(word)
    if (infix := _INFIX.match(word)) and not (prefix and len(prefix[0]) > 3):
        affix, root = f"-{infix[2]}-", infix[1] + word[infix.end() :]
    elif prefix and len(word) - prefix.end() > 2:
        affix, root = prefix[0], word[prefix.end() :].lstrip("-")
    else:
        affix, root = "root", word
    if len(root) > 4 and (doubled := _DOUBLED_SYLLABLE.match(root)):
        return f"{affix}-doubled", root[len(doubled[1] or "da") :]
    return affix, root


_ENGLISH_MARKERS = {
    word: kind
    for kind, words in {
        "the": "the a an",
        "my": "my your his their our its",
        "i": "i you we they",
        "he": "he she it",
        "me": "me him us them",
        "be": "am is are was were be been being",
        "have": "have has had",
        "will": "will would can could should must might may do does did don't didn't",
        "to": "to",
        "of": "of",
        "in": "in on for with by from at into",
        "and": "and or but",
        "very": "very so too more most",
    }.items()
    for word in words.split()
}
_ENGLISH_ENDING = re.compile(r"(?:ing|ed|ly|s)$")


def english_traits(spelling: str) -> Traits:
    word = spelling.lower().replace("’", "'")
    case = _case(spelling)
    ending = _ENGLISH_ENDING.search(word)
    kind = _ENGLISH_MARKERS.get(word) or f"{case} {ending[0] if ending else ''}"
    return Traits(
        kind,
        (f"word {word}", f"kind {kind}", f"end2 {word[-2:]}", f"end3 {word[-3:]}"),
        (
            f"cased {case} {word}",
            f"stem {_ENGLISH_ENDING.sub('', word).removesuffix('e')}",
            f"start3 {word[:3]}",
            f"end4 {word[-4:]} {'-' in word}",
        ),
    )


def _case(spelling: str) -> str:
    if spelling[0].isdigit():
        return "digits"
    if spelling[0].isupper():
        return "upper" if spelling.isupper() else "title"
    return "lower"


TRAITS: dict[str, Callable[[str], Traits]] = {"fil": filipino_traits, "en": english_traits}
