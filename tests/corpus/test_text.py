import pytest
from hypothesis import given
from hypothesis import strategies as st

from filwordnet.corpus.clean import clean
from filwordnet.corpus.seen import SeenKeys
from filwordnet.corpus.split import split_sentences
from filwordnet.corpus.tokens import fold, spellings, word_spans

PIECES = ["bata", "Niño", "punô", "mag-aral", "@ana_r", "#ulan", "https://example.com/a?b=1",
          "😀", "a@example.com", "Gng.", "!", "...", ".", "&amp;", "\n",
          "\u200b", "n~g", "3.5"]  # fmt: skip
texts = st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join)


@pytest.mark.parametrize(
    ("raw", "cleaned"),
    [
        ("Tingnan https://example.com/a?b=1, ha", "Tingnan XX_URL , ha"),
        ("sulat sa ana.r@example.com.", "sulat sa XX_EMAIL ."),
        ("@ana_r at u/ben22: #WalangPasok", "XX_USERNAME at XX_USERNAME : XX_HASHTAG"),
        ("salamat 👍🏽👨‍👩‍👧 ❤️ po", "salamat XX_EMOJI po"),
        ("Si NiÃ±o ay nasa ParaÃ±aque", "Si Niño ay nasa Parañaque"),
        ("nin\u0303o, puno\u0302, mag-aral", "niño, punô, mag-aral"),
        ("isda &amp;amp; gulay sa R&notes", "isda & gulay sa R&notes"),
        ("kita tayo @ 5, #1 ka", "kita tayo @ 5, #1 ka"),
        ("una\r\n\r\n  ikalawa\u200b\x1b[32m", "una\nikalawa"),
    ],
)
def test_cleaning(raw, cleaned):
    assert clean(raw) == cleaned


@given(texts)
def test_cleaning_twice_changes_nothing_and_leaves_no_identifier(text):
    cleaned = clean(text)
    assert clean(cleaned) == cleaned
    assert "ana_r" not in cleaned and "example.com" not in cleaned
    for word in ("Niño", "punô", "mag-aral"):
        assert cleaned.count(word) == text.count(word)


@given(st.text() | texts)
def test_splitting_loses_nothing_and_spans_match_words(text):
    cleaned = clean(text)
    assert "".join("".join(split_sentences(cleaned)).split()) == "".join(cleaned.split())
    assert [cleaned[start:end] for start, end in word_spans(cleaned)] == spellings(cleaned)


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dumating sina Gng. Reyes at Bb. Cruz sa Brgy. Sta. Ana.", "Umulan."],
        ["Si Jose P. Rizal ba iyon?", "Oo!", "Halagang P3.50 lang."],
        ["Ewan ko...", "Baka bukas."],
        ["ang ganda nito.", "bibili ulit ako"],
    ],
)
def test_splitting(sentences):
    assert list(split_sentences(" ".join(sentences))) == sentences


def test_a_lost_paragraph_break_ends_a_sentence():
    assert list(split_sentences("Umulan kaninang umaga.Kuwento niya")) == [
        "Umulan kaninang umaga.",
        "Kuwento niya",
    ]


def test_folding_keeps_enye_and_hyphens():
    words = spellings("PUNÔ Niño bata’y _Pag-ibig_ m~ga XX_URL don't")
    assert list(map(fold, words)) == ["puno", "niño", "bata", "pag-ibig", "mga", "don't"]


@given(st.lists(st.lists(st.integers(-20, 20), max_size=12), max_size=10))
def test_seen_keys_admits_each_key_once(batches):
    seen, admitted = SeenKeys(), []
    for batch in batches:
        admitted += [key for key, new in zip(batch, seen.admit(batch), strict=True) if new]
    assert admitted == list(dict.fromkeys(key for batch in batches for key in batch))
