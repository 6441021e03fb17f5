"""Saved pages and books."""

import io
import textwrap
import zipfile
from datetime import date

import docx
import pytest

from filwordnet import limits
from filwordnet.errors import BadInput

STORY = [
    "Maagang gumising si Aling Niña upang magluto ng almusal para sa kanyang tatlong anak, "
    "sapagkat malayo pa ang lalakarin nila patungo sa paaralan sa kabilang ibayo ng ilog.",
    "Nang tumila ang ulan ay lumabas ang mga bata at naglaro sa putikan hanggang sa dumilim, "
    "at walang nakapansin na umaapaw na pala ang tubig sa ilalim ng lumang tulay na kahoy.",
    "Kinabukasan ay nagtulong-tulong ang buong nayon sa paglilinis ng mga bahay at daan, "
    "habang ang matatanda naman ay naghanda ng lugaw at kape para sa lahat ng tumulong.",
]
VERSES = ["Sa ilalim ng buwan kita hinintay", "Hawak ang sulat na di naibigay"] * 2 + [
    f"Lumipas ang {time} at wala ka pa rin" for time in ("gabi", "linggo", "taon", "tag-ulan")
]


def page(body, head=""):
    return f"""<!DOCTYPE html><html><head><title>Pahina</title>{head}</head><body>
    <nav><a href="/">Home</a> <a href="/login">Log in</a></nav>{body}
    <footer>Copyright 2021. All rights reserved. March 3, 2021</footer></body></html>"""


PARAGRAPHS = "".join(f"<p>{textwrap.fill(text, 60)}</p>\n" for text in STORY)
POSTS = "".join(
    f"""<div class="post"><div class="author"><a href="/u/{n}">maria{n}</a></div>
    <div class="postbody"><div class="content">{text}</div></div></div>"""
    for n, text in enumerate(STORY)
)
MESSAGES = "".join(
    f"""<article class="message"><h4 class="message-name"><a class="username">maria{n}</a></h4>
    <time datetime="2020-0{n + 1}-05T10:00:00">noon</time>
    <article class="message-body"><div class="bbWrapper">{text}</div></article></article>"""
    for n, text in enumerate(STORY)
)
PAGES = {
    "article": (f"<article>{PARAGRAPHS}</article>", STORY),
    "story": (f'<div class="panel-reading"><pre>{PARAGRAPHS}</pre></div>', STORY),
    "forum": (f'<div id="page-body">{POSTS}</div>', STORY),
    "forum of articles": (f'<div class="block-body">{MESSAGES}</div>', STORY),
    "lyrics": (f'<div class="lyrics">{"<br>".join(VERSES)}</div>', VERSES),
    "comments": (
        f'<article>{PARAGRAPHS}</article><div id="comments"><p>{VERSES[0]}</p></div>',
        [*STORY, VERSES[0]],
    ),
}


@pytest.mark.parametrize("kind", PAGES)
def test_a_page_gives_its_text_alone_and_no_guessed_date(read, kind):
    body, lines = PAGES[kind]
    [document] = read("saved.html", page(body).encode("cp1252"))
    assert (document.text.splitlines(), document.published) == (lines, None)


@pytest.mark.parametrize(
    "stated",
    [
        '<meta property="article:published_time" content="2019-06-12T23:00:00+08:00">',
        '<script type="application/ld+json">{"datePublished": "2019-06-12"}</script>',
    ],
)
def test_a_page_keeps_its_stated_date_and_address(read, stated):
    head = f'{stated}<link rel="canonical" href="https://example.com/baha">'
    [document] = read("saved.html", page(PAGES["article"][0], head))
    assert (document.published, document.url) == (date(2019, 6, 12), "https://example.com/baha")


def word_file():
    book = docx.Document()
    book.add_paragraph(STORY[0][:10]).add_run(STORY[0][10:]).bold = True
    book.add_table(1, 1).cell(0, 0).text = STORY[1]
    book.add_paragraph(STORY[2])
    book.sections[0].header.paragraphs[0].text = "Ulo ng pahina"
    sink = io.BytesIO()
    book.save(sink)
    return sink.getvalue()


def test_docx_paragraphs_and_tables_come_in_order_and_undated(read):
    [document] = read("book.docx", word_file())
    assert (document.text.splitlines(), document.published) == (STORY, None)


def test_an_archive_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_ARCHIVE_BYTES", 1000)
    with pytest.raises(BadInput, match="unpacks to"):
        read("book.docx", word_file())


def epub(**extra):
    def chapter(body):
        return (
            '<?xml version="1.0" encoding="utf-8"?><html xmlns="http://www.w3.org/1999/xhtml">'
            f"<head><title/></head><body>{body}</body></html>"
        )

    files = {
        "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
        "book/a.opf": """<package xmlns="http://www.idpf.org/2007/opf"><manifest>
            <item id="b" href="b.xhtml" media-type="application/xhtml+xml"/>
            <item id="a" href="una%20ito.xhtml" media-type="application/xhtml+xml"/>
            </manifest><spine><itemref idref="a"/><itemref idref="b"/></spine></package>""",
        "book/b.xhtml": chapter(f"<p>{STORY[0]}<sup><a href='#n'>1</a></sup></p>"),
        "book/una ito.xhtml": chapter(f"<h1>Baha</h1>{PARAGRAPHS}"),
        **extra,
    }
    sink = io.BytesIO()
    with zipfile.ZipFile(sink, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return sink.getvalue()


def test_epub_chapters_come_in_reading_order(texts):
    assert texts("book.epub", epub()) == ["\n".join(["Baha", *STORY, STORY[0]])]


def test_a_locked_epub_is_refused(read):
    lock = {"META-INF/encryption.xml": '<e><CipherReference URI="book/b.xhtml"/></e>'}
    with pytest.raises(BadInput, match="DRM"):
        read("book.epub", epub(**lock))


def pdf(pages):
    """A PDF with these lines on its pages. PDFium rebuilds the missing cross-references."""
    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for lines in pages:
        drawn = "BT /F 11 Tf 14 TL 50 750 Td " + " ".join(f"({line}) '" for line in lines) + " ET"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<</F{font}>>>>>>",
            f"<</Length {len(drawn)}>>\nstream\n{drawn}\nendstream",
        ]
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode("cp1252")


def test_pdf_sentences_run_across_lines_and_pages(texts):
    lines = [line for text in STORY for line in textwrap.wrap(text, 70)]
    pages = [["ANG BAHA", *lines[at : at + 4], f"- {at + 1} -"] for at in range(0, len(lines), 4)]
    assert texts("book.pdf", pdf(pages)) == ["\n".join(STORY)]


def test_pdf_keeps_a_words_own_hyphen_and_drops_the_typesetters(texts):
    lines = ["Gusto niyang mag-", "aral nang araw-", "araw gaya ng kara-", "niwang taga-", "Cebu."]
    assert texts("book.pdf", pdf([lines])) == [
        "Gusto niyang mag-aral nang araw-araw gaya ng karaniwang taga-Cebu."
    ]


@pytest.mark.parametrize("lines", [[], ["Scanned with a phone"]])
def test_a_scan_is_refused(read, lines):
    with pytest.raises(BadInput, match=r"no text layer.*OCR"):
        read("scan.pdf", pdf([lines] * 3))


@pytest.mark.parametrize("kind", ["PDF", "DOCX", "EPUB"])
def test_a_damaged_book_is_refused(read, kind):
    with pytest.raises(BadInput, match=f"not {kind}"):
        read(f"book.{kind}", "Hindi ito aklat.")
