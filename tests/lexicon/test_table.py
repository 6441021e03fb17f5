import subprocess
import sys

import pyarrow.compute as pc
import pytest

from filwordnet.errors import BadInput
from filwordnet.lexicon import Lexicon
from filwordnet.lexicon.listed import read_listed

EATING = ["Kumakain na ang mga bata.", "Kumain na ang batang gutom.", "Kakain na ang mga aso."]
TAKING = ["Tinangay ng ilog ang bahay.", "Tinatangay ng ilog ang mga puno."]


def test_an_empty_lexicon_maps_each_form_to_itself():
    assert Lexicon().usages(["batang", "gutom"]) == [("batang", 0, 0), ("gutom", 1, 1)]
    assert Lexicon().entries(" PUNÒ ") == ["puno"]
    assert Lexicon().entries("?") == []


def test_a_look_up_loads_no_database():
    code = "import sys, filwordnet.lexicon; sys.exit('duckdb' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_rows_of_one_form_are_enough_to_look_it_up(learn):
    lexicon = learn([*EATING, "Ang ganda ng quality nito."], table=None)
    table = lexicon.to_table()
    assert table["form"].to_pylist() == sorted(table["form"].to_pylist())
    assert Lexicon.from_table(table).to_table() == table
    for form in ("kakain", "sayang", "bahay bata", "quality", "wala"):
        alone = Lexicon.from_table(table.filter(pc.field("form") == form))
        assert alone.entries(form) == lexicon.entries(form)
        assert alone.is_english(form) == (form == "quality")


def test_the_order_of_documents_does_not_matter(learn):
    assert learn(EATING + TAKING).to_table() == learn((EATING + TAKING)[::-1]).to_table()


def test_the_labs_table_overrides_the_rules(learn):
    table = "form,word\nkakain,\nbatang,batang\nlafang,kumain\nlikas na yaman,likas na yaman\n"
    lexicon = learn(EATING, table)
    assert lexicon.usages(["kakain", "batang", "lafang", "likas", "na", "yaman", "likas"]) == [
        ("kakain", 0, 0),
        ("batang", 1, 1),
        ("kumain", 2, 2),
        ("likas na yaman", 3, 5),
        ("likas", 6, 6),
    ]


def test_new_forms_join_a_published_word(learn):
    first = learn(TAKING)
    [word] = first.entries("tinatangay")
    more = [*TAKING, "Huwag mong tangayin ang mga ito.", "Tatangayin ng ilog ang lahat."]
    assert learn(more).entries(word) == ["tangayin"]
    second = learn(more, previous=first, published=[word])
    third = learn(more, previous=second, published=[word])
    for form in ("tinangay", "tinatangay", "tangayin", "tatangayin"):
        assert second.entries(form) == third.entries(form) == [word]


def test_published_words_are_not_merged_and_keep_their_forms(learn):
    lexicon = learn(TAKING, previous=learn(EATING), published=["kumain", "tinangay", "tinatangay"])
    for form, word in [("kakain", "kumain"), ("tinangay", "tinangay"), ("tinatangay",) * 2]:
        assert lexicon.entries(form) == [word]


def test_only_the_labs_table_moves_what_is_published(learn):
    table = "form,word\nkakain,kakain\nbata,paslit\n"
    lexicon = learn(EATING, table, previous=learn(EATING), published=["kumain", "bata"])
    found = [lexicon.entries(form) for form in ("kakain", "kumakain", "bata", "batang")]
    assert found == [["kakain"], ["kumain"], ["paslit"], ["paslit"]]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("form,word\nninyo,niño\nnah,na\nsayang,\n", "utf-8"),
        (
            "Mga anyo\r\n\r\nWord;Form;Note\r\nNIÑO;Ninyo;x\r\n;;\r\nna;nah;\r\n;sáyang;\r\n",
            "cp1252",
        ),
        ("form\tword\nninyo \t niño\nnah\tna\nsayang\tsayang\n", "utf-16"),
    ],
)
def test_the_table_is_read_as_people_save_it(tmp_path, text, encoding):
    path = tmp_path / "forms.csv"
    path.write_bytes(text.encode(encoding))
    assert read_listed(path) == {"ninyo": ["niño"], "nah": ["na"], "sayang": ["sayang"]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("nmn,naman\nlng,lang\n", "needs a header"),
        ("form,lemma_id\nnmn,naman\n", "needs a header"),
        ("form,word\nnmn,naman\n,lang\n", "line 3 has the word 'lang' and no form"),
        ("form,word\npwede,puwede\npuwede,pwede\n", "circle: pwede → puwede → pwede"),
    ],
)
def test_a_faulty_table_is_refused_with_the_cause(tmp_path, text, cause):
    path = tmp_path / "forms.csv"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(BadInput, match=cause):
        read_listed(path)
