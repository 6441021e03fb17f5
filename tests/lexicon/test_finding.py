from hypothesis import given, settings
from hypothesis import strategies as st

from filwordnet.corpus.words import Words
from filwordnet.lexicon import Lexicon
from filwordnet.lexicon.finding import find
from filwordnet.lexicon.table import EDGE, NUMBER, Reading

LEXICON = Lexicon(
    {
        "batang": [Reading("bata", "linker")],
        "sayang": [
            Reading("sayang", "word", 0.0, before={EDGE: 5.0}),
            Reading("saya", "linker", -1.0, after={"ang": 2.0}, before={NUMBER: 2.0}),
        ],
        "likas na": [Reading("likas", "phrase")],
        "likas na yaman": [Reading("likas na yaman", "phrase")],
        "na yaman": [Reading("yaman", "phrase")],
        "covid 19": [Reading("covid-19", "phrase")],
    }
)
FORMS = st.sampled_from(["ang", "batang", "sayang", "likas", "na", "yaman", "covid", "19", "bata"])


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.lists(st.lists(FORMS, max_size=9), max_size=6))
def test_many_sentences_at_once_give_what_each_gives_alone(sentences):
    forms = Words.of_lists(sentences)
    found = find(LEXICON, forms)
    starts, words = forms.bounds[found.rows], found.entries.take(found.numbers).to_pylist()
    assert list(
        zip(found.rows, words, found.firsts - starts, found.lasts - starts, strict=True)
    ) == [
        (row, *usage)
        for row, sentence in enumerate(sentences)
        for usage in LEXICON.usages(sentence)
    ]


def test_a_phrase_may_end_in_a_number():
    assert LEXICON.usages(["covid", "19"]) == [("covid-19", 0, 1)]
