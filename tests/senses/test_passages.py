from hypothesis import given
from hypothesis import strategies as st

from filwordnet.corpus.tokens import fold, spellings, word_spans
from filwordnet.encoder.passages import Marked, passages, window, with_headwords


def test_the_encoder_reads_headwords_in_lower_case():
    marked = with_headwords("XX_USERNAME Batang may SAQUIT", [("bata", 12, 18), ("sakit", 23, 29)])
    assert {usage.text for usage in marked} == {" bata na may sakit"}
    assert [usage.text[usage.start : usage.end] for usage in marked] == ["bata", "sakit"]


def test_a_lemma_that_is_only_a_label_does_not_replace_the_word():
    assert with_headwords("Ang Puno", [("puno.n.1", 4, 8)]) == [Marked("ang puno", 4, 8)]


def test_the_papers_window_stays_centred_past_placeholders():
    text = "a b c XX_URL d e Puno f XX_EMOJI g h i j"
    assert window(Marked(text, 17, 21), 4) == "b c d e Puno f g h i"


@given(
    st.lists(st.sampled_from(["İlog", "punô,", "XX_URL", "(bata)", "mag-aral", "—"]), max_size=70),
    st.integers(4, 30),
)
def test_every_word_is_marked_inside_a_passage_of_bounded_width(words, width):
    text = " ".join(words)
    targets = [(fold(text[start:end]), start, end) for start, end in word_spans(text)]
    for (headword, _, _), usage in zip(targets, passages(text, targets, width), strict=True):
        assert usage.text[usage.start : usage.end] == headword
        assert len(spellings(usage.text)) == min(width, len(targets))
