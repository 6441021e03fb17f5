"""Applies the table of forms to many sentences at once."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from filwordnet.corpus.words import Words
from filwordnet.lexicon.table import EDGE, Lexicon

Places = NDArray[np.intp]


class Found(NamedTuple):
    """An element for each word or phrase. Places count through all the sentences' forms."""

    entries: pa.StringArray  # distinct; some may go unused
    numbers: NDArray[np.integer]  # into `entries`
    rows: Places  # of the sentences
    firsts: Places
    lasts: Places


def find(lexicon: Lexicon, forms: Words) -> Found:
    """As `Lexicon.usages`, which is asked only about phrases and forms of several entries."""
    rows = np.repeat(np.arange(len(forms)), forms.lengths)
    names = [lexicon.certain.get(form, form) for form in forms.distinct]
    numbers, lasts = forms.numbers.astype(np.intp), np.arange(len(rows))
    before, after = neighbours(forms)
    spelt = [*forms.distinct, EDGE]

    places = np.flatnonzero(forms.where(lexicon.doubtful.__contains__))
    shape = (len(spelt),) * 3
    triples = np.ravel_multi_index((before[places], numbers[places], after[places]), shape)
    triples, which = np.unique(triples, return_inverse=True)
    numbers[places] = len(names) + which
    for a, b, c in np.column_stack(np.unravel_index(triples, shape)).tolist():
        names.append(lexicon.choose((spelt[a], spelt[b], spelt[c]), 1))

    is_kept, taken = np.ones(len(rows), bool), -1
    places = _phrase_starts(lexicon, forms, after)
    stops = np.minimum(places + lexicon.longest_phrase, forms.bounds[rows[places] + 1])
    for place, stop in zip(places.tolist(), stops.tolist(), strict=True):
        words = [spelt[number] for number in forms.numbers[place:stop].tolist()]
        if place > taken and (phrase := lexicon.phrase_at(words, 0)):
            numbers[place], taken = len(names), place + phrase[1]
            names.append(phrase[0])
            lasts[place], is_kept[place + 1 : taken + 1] = taken, False

    entries, firsts = pa.array(names, pa.string()).dictionary_encode(), np.flatnonzero(is_kept)
    numbers = entries.indices.to_numpy()[numbers[firsts]]
    return Found(entries.dictionary, numbers, rows[firsts], firsts, lasts[firsts])


def neighbours(forms: Words) -> tuple[Places, Places]:
    """The number of the form before and after each. One past the last number stands for none."""
    before, after = (np.roll(forms.numbers, step).astype(np.intp) for step in (1, -1))
    filled = forms.lengths > 0
    before[forms.bounds[:-1][filled]] = after[forms.bounds[1:][filled] - 1] = len(forms.distinct)
    return before, after


def _phrase_starts(lexicon: Lexicon, forms: Words, after: Places) -> Places:
    number, size = {form: n for n, form in enumerate(forms.distinct)}, len(forms.distinct) + 1
    openings = [
        number[first] * size + number[second]
        for first, seconds in lexicon.phrase_lengths.items()
        if first in number
        for second in seconds
        if second in number
    ]
    places = np.flatnonzero(forms.where(lexicon.phrase_lengths.__contains__))
    pairs = forms.numbers[places].astype(np.intp) * size + after[places]
    return places[np.isin(pairs, openings)]
