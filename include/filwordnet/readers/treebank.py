"""CoNLL-U treebanks."""

from collections.abc import Iterator
from itertools import groupby

import conllu

from filwordnet import limits
from filwordnet.corpus.document import Document
from filwordnet.errors import BadInput
from filwordnet.readers.files import parsing
from filwordnet.readers.prose import passages
from filwordnet.readers.reading import Reading

_FIELDS = 10


def read_treebank(reading: Reading) -> Iterator[Document]:
    """`# newdoc` groups sentences. Without it they may be shuffled, so each stands alone."""
    number, grouped = 0, False

    def document_number(sentence: conllu.TokenList) -> int:
        nonlocal number, grouped
        starts = any(key.startswith("newdoc") for key in sentence.metadata)
        number, grouped = number + (starts or not grouped), grouped or starts
        return number

    for _, sentences in groupby(_sentences(reading), document_number):
        texts = (each.metadata.get("text") or _spelled_out(each) for each in sentences)
        yield from reading.documents(passages(texts))


def _sentences(reading: Reading) -> Iterator[conllu.TokenList]:
    numbered = ((number, line.strip()) for number, line in enumerate(reading.lines(), 1))
    for filled, block in groupby(numbered, lambda pair: bool(pair[1])):
        if not filled:
            continue
        lines, characters = [], 0
        for number, line in block:
            if not line.startswith("#") and line.count("\t") != _FIELDS - 1:
                raise BadInput(f"line {number} lacks the {_FIELDS} tab-separated fields of CoNLL-U")
            limits.check_line(characters := characters + len(line), "the sentence at line", number)
            lines.append(line)
        with parsing("CoNLL-U"):
            yield conllu.parse_token_and_metadata("\n".join(lines))


def _spelled_out(sentence: conllu.TokenList) -> str:
    """The text as written: `batang`, and not its two words `bata` and `ng`."""
    parts, covered = [], 0
    for token in sentence:
        number = token["id"]
        if isinstance(number, tuple) and number[1] == "-":
            covered = number[2]
        elif isinstance(number, tuple) or number <= covered:
            continue
        parts += [token["form"], "" if (token["misc"] or {}).get("SpaceAfter") == "No" else " "]
    return "".join(parts)
