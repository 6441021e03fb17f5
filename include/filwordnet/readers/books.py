"""DOCX and EPUB books, as their paragraphs. Their dates are a file's, not the text's."""

import posixpath
import zipfile
from pathlib import Path
from urllib.parse import unquote

import docx
from lxml import etree

from filwordnet.errors import BadInput
from filwordnet.readers.files import open_archive
from filwordnet.readers.gutenberg import strip_licence
from filwordnet.readers.pages import all_lines, parse_html
from filwordnet.readers.text import decode


def docx_paragraphs(path: Path) -> list[str]:
    with open_archive(path, "DOCX") as file:
        body = docx.Document(file).element.body
        # python-docx's own lists leave out nested tables, content controls and tracked insertions.
        paragraphs = body.xpath(".//w:p[not(ancestor::w:txbxContent)]")
        runs = ".//w:r[not(ancestor::w:txbxContent or ancestor::w:moveFrom)]"
        return ["".join(run.text for run in paragraph.xpath(runs)) for paragraph in paragraphs]


def epub_paragraphs(path: Path) -> list[str]:
    with open_archive(path, "EPUB") as file, zipfile.ZipFile(file) as book:
        chapters = _chapters(book)
        if "META-INF/encryption.xml" in book.namelist():
            locked = _xml(book, "META-INF/encryption.xml").iter("{*}CipherReference")
            if any(unquote(reference.get("URI")) in chapters for reference in locked):
                raise BadInput("its text is locked with DRM")
        markups = (decode(book.read(chapter)) for chapter in chapters)
        lines = [line.strip() for each in markups if each for line in all_lines(parse_html(each))]
    return strip_licence("\n".join(lines)).splitlines()


def _chapters(book: zipfile.ZipFile) -> list[str]:
    """The archive's names of the chapters, in reading order."""
    name = _xml(book, "META-INF/container.xml").find(".//{*}rootfile").get("full-path")
    package = _xml(book, name)
    files = {
        item.get("id"): posixpath.join(posixpath.dirname(name), unquote(item.get("href")))
        for item in package.iter("{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    order = dict.fromkeys(entry.get("idref") for entry in package.iter("{*}itemref"))
    return [posixpath.normpath(files[id]) for id in order if id in files]


def _xml(book: zipfile.ZipFile, name: str) -> etree._Element:
    return etree.fromstring(book.read(name), etree.XMLParser(resolve_entities=False))
