"""Finds which of a table's columns hold the text, the date, the id and the source."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import mean
from typing import Any

from filwordnet.errors import BadInput
from filwordnet.readers import ReadOptions, names
from filwordnet.readers.dates import is_date, is_number, parse_date
from filwordnet.readers.table import Table, cell_text

Sample = dict[str, list[Any]]

_WORD = re.compile(r"(?<!\S)[^\w\s]{0,2}[^\W\d_]{2,}")
_NOT_A_SOURCE = re.compile(r"<|://|^Twitter (?:for|Web)|^TweetDeck")
_DOCUMENT_FIELDS = ("published", "url", "source", "domain")
_LANGUAGE_SAMPLE = 60
_COUNTER_DIGITS = 8


class NoTextColumn(BadInput):
    """The table holds no text, or lacks the column that the user named."""


@dataclass(frozen=True)
class Columns:
    text: str
    date: str | None
    id: str | None
    url: str | None
    source: str | None
    domain: str | None


def find_columns(table: Table, options: ReadOptions) -> Columns:
    sample = table.sample
    if not options.text_column:
        text = _text_column(sample)
    elif not (text := _picked(sample, options.text_column) or ""):
        raise NoTextColumn(_no_such_column(sample, options.text_column))
    # In nested records, `user.id` and `quoted.created_at` belong to something else.
    own = {name: values for name, values in sample.items() if _belongs_with(name, text)}
    others = {name: values for name, values in own.items() if values and name != text}
    # These may be filled in further down.
    blank: Sample = {name: [] for name in [*own, *_DOCUMENT_FIELDS] if not sample.get(name)}
    url = _named(others, names.URL, lambda values: cell_text(values[0]).startswith("http"))
    source = _named(others, ["source"], _are_labels)
    has_origin = bool(url or (source and not options.source))
    if options.date_column:
        date = _picked_date(sample, options.date_column)
    else:
        date = _date_column(others) or next(filter(_is_publication_name, blank), None)
    return Columns(
        text=text,
        date=date,
        id=_named(others, names.ID, lambda values: _are_ids(values, has_origin)),
        url=url or _named(blank, ["url"]),
        source=source or _named(blank, ["source"]),
        domain=_named(others, ["domain"], _are_labels) or _named(blank, ["domain"]),
    )


def _belongs_with(name: str, text: str) -> bool:
    parent = name.rstrip(". ").rpartition(".")[0]
    return not parent or text.startswith(f"{parent}.") or names.key(parent) in ("meta", "metadata")


def _picked(sample: Sample, wanted: str) -> str | None:
    """The column that an option means: by its name, however spelled, or by its number."""
    if wanted in sample:
        return wanted
    numbered = {str(number): name for number, name in enumerate(sample, 1)}
    return _named(sample, [names.key(wanted)], leaf=False) or numbered.get(wanted)


def _no_such_column(sample: Sample, wanted: str) -> str:
    return f"it has no column '{wanted}'. Its columns are {_listed(list(sample))}"


def _named(
    sample: Sample,
    keys: Sequence[str],
    fits: Callable[[list[Any]], bool] = lambda _: True,
    leaf: bool = True,
) -> str | None:
    for key in keys:
        for name, values in sample.items():
            if names.key(names.leaf(name) if leaf else name) == key and fits(values):
                return name
    return None


def _listed(columns: Sequence[str]) -> str:
    return ", ".join(f"'{name[:40]}'" for name in columns[:30])


def _with_examples(sample: Sample, columns: Sequence[str]) -> str:
    return ", ".join(f"'{name}' ({cell_text(sample[name][0])[:30]!r})" for name in columns[:10])


def _text_column(sample: Sample) -> str:
    candidates = [name for name, values in sample.items() if _may_be_text(name, values)]
    if not candidates:
        raise NoTextColumn(
            f"no column holds text. Its columns are {_listed(list(sample))}; "
            "pick one with --text-column"
        )

    @cache
    def filipino(name: str) -> float:
        return _filipino_share(sample[name])

    def is_translation(name: str) -> bool:
        return filipino(name) < 0.1 and any(filipino(other) > 0.5 for other in candidates)

    # Each preference narrows the choice, unless no column meets it.
    preferences: list[Callable[[str], bool]] = [
        lambda name: not names.mentions(names.leaf(name), names.SIDE_TEXT),
        lambda name: names.key(names.leaf(name)) in names.TEXT or _varies(sample[name]),
        lambda name: not is_translation(name),
        lambda name: names.key(name) in names.TEXT,
        names.is_text_name,
        lambda name: names.mentions(name, names.FILIPINO),
    ]
    for preferred in preferences:
        if len(candidates) > 1:
            candidates = [name for name in candidates if preferred(name)] or candidates
    if len(candidates) > 1 or _is_doubtful(candidates[0], sample):
        raise BadInput(
            f"the text may be in {_with_examples(sample, candidates)}. Pick one with --text-column"
        )
    return candidates[0]


def _is_doubtful(name: str, sample: Sample) -> bool:
    """Where the reviews are missing, the product names must not be taken in their place."""
    if names.is_text_name(name) or names.mentions(name, names.FILIPINO):
        return False
    is_missing = any(names.key(other) in names.TEXT for other in sample if not sample[other])
    return is_missing or (len(sample) > 1 and not _varies(sample[name]))


def _may_be_text(name: str, values: list[Any]) -> bool:
    texts = [value[:300] for value in values[:200] if isinstance(value, str)]
    if not texts or names.is_person_name(name):
        return False
    length = mean(len(_WORD.findall(text)) for text in texts)
    if names.is_text_name(name) or names.mentions(name, names.FILIPINO):
        return length >= 0.5
    return length >= 2 and not is_date(texts[0]) and not texts[0].lstrip().startswith(("<a ", "['"))


def _varies(values: list[Any]) -> bool:
    return len(set(values)) > len(values) / 2


def _filipino_share(values: list[Any]) -> float:
    from filwordnet.corpus.language import identify_texts

    spread = values[:: max(1, len(values) // _LANGUAGE_SAMPLE)]
    return identify_texts(str(value)[:300] for value in spread).count("fil") / len(spread)


def _picked_date(sample: Sample, wanted: str) -> str | None:
    if (name := _picked(sample, wanted)) or wanted.lower() == "none":
        return name
    raise BadInput(_no_such_column(sample, wanted))


def _date_column(sample: Sample) -> str | None:
    eligible = {name: values for name, values in sample.items() if not _is_other_event(name)}
    candidates = [name for name, values in eligible.items() if _holds_dates(name, values)]
    if not candidates:
        # Reading it will name the value that is not a date.
        return _named(eligible, ["published", "date", "petsa", "createdat"])
    for vocabulary in (names.PUBLICATION, names.DATE):
        candidates = [name for name in candidates if names.mentions(name, vocabulary)] or candidates
    if len(candidates) > 1 and not _same_days([sample[name] for name in candidates]):
        raise BadInput(
            f"the date may be in {_with_examples(sample, candidates)}. "
            "Pick one with --date-column, or give --date-column none"
        )
    return candidates[0]


def _is_other_event(name: str) -> bool:
    return names.mentions(name, names.OTHER_EVENT | names.PERSON)


def _is_publication_name(name: str) -> bool:
    return (
        names.mentions(name, names.DATE)
        and not _is_other_event(name)
        and "by" not in names.words(name)
    )


def _holds_dates(name: str, values: list[Any]) -> bool:
    """Any number could be a time, so numbers count only under a date's name."""
    values = values[:50]
    if names.mentions(name, names.DATE):
        return any(map(is_date, values))
    numbers_count = names.mentions(name, names.PERHAPS_DATE)
    dates = sum(
        (not is_number(value) or (numbers_count and len(cell_text(value)) >= 10))
        and _is_bare_date(value)
        for value in values
    )
    return dates >= 0.8 * len(values)


def _is_bare_date(value: object) -> bool:
    """Not a version such as 1.2.10, nor a file name that has a date in it."""
    text = str(value).strip()
    return is_date(value) and not re.search(r"_|://|\.[a-z]{3,4}$|^v?\d+\.\d+\.\d\d?$", text)


def _same_days(columns: list[list[Any]]) -> bool:
    try:
        return len({tuple(map(parse_date, values)) for values in columns}) == 1
    except ValueError:
        return False


def _are_labels(values: list[Any]) -> bool:
    """`source` is also the name for a tweet's app, and for the original of a translation."""
    texts = [cell_text(value) for value in values]
    if any(len(text) > 100 or _NOT_A_SOURCE.search(text) for text in texts):
        return False
    return not (_varies(texts) and mean(len(text.split()) for text in texts) > 3)


def _are_ids(values: list[Any], has_origin: bool) -> bool:
    """A false id does harm: another file's row 7 would replace this one's as a new version."""
    ids = [cell_text(value) for value in values]
    if len(set(ids)) < 0.9 * len(ids):
        return False
    numbers = sorted({float(id.replace(",", ".")) for id in ids if is_number(id)})
    if len(numbers) < len(ids) / 2 or numbers[0] >= 10**_COUNTER_DIGITS:
        return True
    # Short numbers are trusted, as a wiki's page ids are, if they name their origin and have gaps.
    return has_origin and numbers[-1] - numbers[0] >= len(numbers)
