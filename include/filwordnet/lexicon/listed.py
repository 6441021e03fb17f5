"""Reads the lab's table of forms, which overrides every rule."""

from pathlib import Path

from filwordnet.errors import BadInput
from filwordnet.lexicon.table import form_of
from filwordnet.readers import ReadOptions, names
from filwordnet.readers.delimited import delimited_table
from filwordnet.readers.files import naming
from filwordnet.readers.reading import Reading

_COLUMNS = {"form": "form", "forms": "form", "word": "word", "words": "word", "entry": "word"}


def read_listed(path: Path) -> dict[str, list[str]]:
    """Each form's entries. A form with no word, or with itself, is kept apart."""
    listed: dict[str, list[str]] = {}
    with naming(path):
        table = delimited_table(Reading(path, ReadOptions()), lambda name: bool(_role(name)))
        for place, record in table.records():
            cells = {_role(name): value for name, value in record.items()}
            if "form" not in cells or (not listed and "word" not in cells and len(record) > 1):
                raise BadInput("it needs a header with the columns 'form' and 'word'")
            form, word = (form_of(cells.get(role) or "") for role in ("form", "word"))
            if word and not form:
                raise BadInput(f"{place} has the word '{word}' and no form")
            if form and (word or form) not in listed.setdefault(form, []):
                listed[form].append(word or form)
        for form, words in listed.items():
            if " " in form and len(words) > 1:
                raise BadInput(f"the phrase '{form}' is listed under two words")
        return {
            form: list(dict.fromkeys(_followed(form, word, listed) for word in words))
            for form, words in listed.items()
        }


def _role(name: str) -> str | None:
    return _COLUMNS.get(names.key(name))


def _followed(form: str, word: str, listed: dict[str, list[str]]) -> str:
    seen = [form]
    while word not in listed.get(word, [word]):
        if word in seen:
            raise BadInput(f"its rows go in a circle: {' → '.join([*seen, word])}")
        seen.append(word)
        word = listed[word][0]
    return word
