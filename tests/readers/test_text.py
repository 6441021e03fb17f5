import gzip
import textwrap

import pytest

from filwordnet import limits
from filwordnet.errors import BadInput
from filwordnet.readers.text import read_text

PARAGRAPH = (
    "Nang dumatíng si Señor Peña sa bayan ay walâ nang tao sa liwasan, kayá naglakád siyá "
    "hanggáng sa dulo ng tulay at doón naghintáy sa kanyáng kapatíd na si Mang Andrés. "
    "Malamíg ang hangin at madilím na ang langit, ngunit hindî siyá umalís sa kinatatayuán."
)
WRAPPED = textwrap.fill(PARAGRAPH, 70)
BOOK = f"""The Project Gutenberg EBook of Ang Tulay

*** START OF THIS PROJECT GUTENBERG EBOOK ANG
TULAY ***

Produced by the Online Distributed
Proofreading Team

[Transcriber's note: Tilde g is
marked as ~g.]

UNANG KABANATA

{WRAPPED}

Ang m~ga _bituin_ sa lan~git.[1]

End of the Project Gutenberg EBook of Ang Tulay

*** END OF THIS PROJECT GUTENBERG EBOOK ANG TULAY ***
This and all associated files may be copied.
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    "text", ["piña\n", f"“{PARAGRAPH}”\n", "oo nga\n" * 50_000 + "niño\n"], ids=len
)
def test_text_is_decoded(save, encoding, text):
    assert read_text(save("a.txt", text.replace("\n", "\r\n").encode(encoding))) == text


def test_a_letter_cut_by_the_detectors_sample_is_still_utf8(save):
    text = "a" + "ñ" * 100_000
    assert read_text(save("a.txt", text)) == text


def test_another_encoding_is_named(save):
    assert read_text(save("a.txt", "piña".encode("mac-roman")), "mac-roman") == "piña"


@pytest.mark.parametrize(
    ("content", "encoding", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), None, "not text"),
        (b"pi\xf1a", "utf-8", "not utf-8 text"),
        (b"oo", "wala", "not a known encoding"),
    ],
    ids=["image", "wrong", "unknown"],
)
def test_undecodable_text_is_refused_by_name(save, content, encoding, cause):
    with pytest.raises(BadInput, match=rf"a\.txt: .*{cause}"):
        read_text(save("a.txt", content), encoding)


def test_a_gutenberg_book_loses_its_licence_and_wrapping(texts):
    assert texts("book.txt", BOOK.replace("\n", "\r\n").encode("latin-1")) == [
        f"UNANG KABANATA\n{PARAGRAPH}\nAng mga bituin sa langit."
    ]


@pytest.mark.parametrize("paragraph", [WRAPPED, PARAGRAPH], ids=["wrapped", "unwrapped"])
def test_a_long_book_is_cut_into_passages_of_whole_paragraphs(texts, paragraph):
    passages = texts("book.txt", "\n\n".join([paragraph] * 70))
    assert passages == ["\n".join([PARAGRAPH] * count) for count in (30, 30, 10)]


def test_a_hyphen_at_the_margin_stays_in_its_word(texts):
    text = f"{WRAPPED}\n\nNagpasiya ang magkapatid na lumuwas sa Maynila upang doon na mag-\naral."
    assert texts("book.txt", text)[0].endswith("doon na mag-aral.")


@pytest.mark.parametrize(
    "posts",
    [
        ["grabe ang init", "sana all may bakuna na talaga ngayon dito sa amin. hay", "tara kain"],
        [f"Pumunta kami sa palengke noong ika-{day} ng Mayo." for day in range(10, 30)],
        [f"pumunta kami sa palengke noong ika-{day} ng mayo" for day in range(10, 30)],
    ],
)
def test_each_post_is_a_document_despite_a_stray_blank_line(texts, posts):
    assert texts("posts.txt", "\n".join([posts[0], " ", *posts[1:], "", ""])) == posts


def test_wikiextractor_pages(read):
    page = '<doc id="7" url="https://example.org/7" title="Tulay">\nAng tulay ay mahaba.\n</doc>\n'
    assert [(d.id, d.text) for d in read("wiki_00", page)] == [("7", "Ang tulay ay mahaba.\n")]
    with pytest.raises(BadInput, match="cut short"):
        read("wiki_00", page[:-8])


def token(number, form, misc="_"):
    return "\t".join([number, form, *"_" * 7, misc]) + "\n"


def test_a_treebank_gives_its_sentences_as_written(texts):
    with_text = "# text = Umuulan na.\n" + token("1", "Umuulan") + "\n"
    without = (
        token("1-2", "Batang") + token("1", "Bata") + token("2", "ng")
        + token("3", "mabait", "SpaceAfter=No") + token("4", ".") + "\n"
    )  # fmt: skip
    assert texts("a.conllu", with_text + without) == ["Umuulan na.", "Batang mabait."]
    assert texts("a.conllu", f"# newdoc id = 1\n{with_text}{without}# newdoc\n{with_text}") == [
        "Umuulan na.\nBatang mabait.",
        "Umuulan na.",
    ]
    with pytest.raises(BadInput, match="line 4"):
        texts("a.conllu", with_text + "1\tPutol")


@pytest.mark.parametrize("layout", ["{}", "text,n\n{},1", '{{"text": "{}"}}'])
def test_a_document_past_the_limit_is_refused(read, layout):
    name = "a.csv" if "," in layout else "a.txt"
    with pytest.raises(BadInput, match="2,000,000"):
        read(name, layout.format("oo nga " * (limits.DOCUMENT_CHARACTERS // 7 + 1)))


def test_a_file_that_unpacks_without_end_is_refused(save):
    with pytest.raises(BadInput, match="over 200 times its size"):
        read_text(save("a.txt.gz", gzip.compress(bytes(2**20)) * 2000))
