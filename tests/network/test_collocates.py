import numpy as np
import pyarrow as pa

from filwordnet.corpus.query import database
from filwordnet.corpus.schema import SENTENCES
from filwordnet.lexicon import Lexicon
from filwordnet.network.collocates import collocate_table, rank_collocates
from filwordnet.network.contexts import NONE, Contexts, Tagger, condensed, tokens_of
from filwordnet.network.spreading import Spreader

WORDS = ["puno", "kahoy", "tao", "santos", "ubas", "sanga", "ulit", "mura"]
EVERY_WORD = range(NONE, len(WORDS))


def ranked(*pairs, centres=EVERY_WORD):
    """Each pair is puno's sense, a word, and the documents in which they meet."""
    rows = [
        {"sentence": 1000 * n + m, "document": document, "source": "news", "year": 2020}
        | {"word": WORDS.index(token.lower()), "capitalised": token.istitle(), "sense": own}
        for n, (sense, word, documents) in enumerate(pairs)
        for m, document in enumerate(documents)
        for token, own in (("puno", sense), (word, NONE))
    ]
    alone = [rows[1] | {"sentence": -n, "word": 2 if n < 100 else NONE} for n in range(1, 3_000)]
    with database() as db:
        words = {"name": WORDS, "number": range(8), "may_show": [w != "mura" for w in WORDS]}
        db.register("words", pa.table(words))
        db.register("senses", pa.table({"id": ["a", "b"], "owner": ["puno"] * 2, "number": [0, 1]}))
        tokens = condensed(pa.Table.from_pylist(rows + alone).drop_columns("sense"), centres)
        senses = {row["sentence"]: row["sense"] for row in rows if row["word"] == 0}
        own = [NONE if row["word"] else senses[row["sentence"]] for row in tokens.to_pylist()]
        rank_collocates(db, [tokens.append_column("sense", [own])])
        return collocate_table(db).to_pylist()


def test_collocates_are_ranked_by_association_and_not_by_count():
    kahoy, tao = ranked((0, "kahoy", range(4)), (0, "tao", range(12)))
    assert [(c["collocate"], c["count"]) for c in (kahoy, tao)] == [("kahoy", 4), ("tao", 12)]
    assert kahoy["score"] == round(14 + np.log2(2 * 3 / (16 + 4)), 2)
    assert kahoy["years"] == [{"year": 2020, "count": 4, "score": round(14 + np.log2(8 / 20), 2)}]


def test_sentences_without_the_word_need_only_be_counted():
    pairs = (0, "kahoy", range(4)), (0, "tao", range(12)), (1, "ubas", range(6))
    assert ranked(*pairs, centres=[0]) == ranked(*pairs) != []


def test_what_is_no_collocate():
    found = ranked(
        (0, "kahoy", range(5)),
        (0, "Santos", range(5)),  # a name
        (0, "ubas", [1] * 9),  # in one document
        (0, "mura", range(5)),  # not to be shown
        *((sense, "sanga", range(5)) for sense in (0, 1)),  # of neither sense
    )
    assert [(c["sense"], c["collocate"]) for c in found] == [("a", "kahoy")]


def test_a_tagger_outvotes_a_wrong_lesson_and_declines_an_unknown_context():
    def contexts(kinds):
        kinds = np.array(kinds)
        return Contexts(np.eye(3, dtype=np.float32)[kinds], np.column_stack([kinds] * 3))

    tagger = Tagger(contexts([0] * 10 + [1] * 10), np.array([7] * 9 + [8] * 11))
    assert tagger.second_opinions[9] == 7
    assert tagger.tag(contexts([0, 1, 2])).tolist() == [7, 8, NONE]


def test_a_part_without_filipino_text_has_no_tokens():
    tokens = tokens_of(SENTENCES.empty_table(), Lexicon(), {"puno": 0})
    tagged = pa.table({"sentence": [1, 2], "word": [0, 0], "sense": [0, 1], "margin": [1, 1]})
    spreader = Spreader(tagged, np.ones((1, 4), np.float32))
    spreader.learn([tokens])
    assert len(spreader.senses(tokens)) == len(condensed(tokens, [0])) == 0
