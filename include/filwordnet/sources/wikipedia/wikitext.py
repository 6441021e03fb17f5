"""Turns wikitext into its prose, one paragraph a line."""

import re
from collections.abc import Iterator

import mwparserfromhell
from mwparserfromhell.nodes import (
    ExternalLink,
    HTMLEntity,
    Node,
    Tag,
    Template,
    Text,
    Wikilink,
)
from mwparserfromhell.wikicode import Wikicode

# Links that place a picture, a category or a link to another language, and so show no words.
_HIDDEN_LINK = re.compile(
    r"\s*(?:(?i:file|image|category|talaksan|larawan|kategorya|kaurian)"
    r"|simple|[a-z]{2,3}(?:-[a-z]+)*)\s*:"
)
_HIDDEN_TAGS = frozenset(
    {"ref", "references", "table", "gallery", "imagemap", "timeline", "graph", "mapframe"}
    | {"math", "chem", "score", "hiero", "source", "syntaxhighlight", "pre", "includeonly"}
)
_LINE_TAGS = frozenset({"br", "p", "div", "li", "dd", "dt", "hr", "blockquote", "poem", "center"})
# Templates that stand for words inside a sentence, and the parameters that hold those words.
_INLINE_TEMPLATES = {
    "convert": ("1", "2"),
    "lang": ("2",),
    "nihongo": ("1",),
    "nowrap": ("1",),
    "small": ("1",),
    "transl": ("2",),
}
_BACK_MATTER = re.compile(
    r"(?im)^==\s*(?:mga\s+)?(?:(?:tala)?sanggunian|talababa|tingnan\s+din|bibliograpiya"
    r"|(?:kawing|link|ugnay)\w*\s+(?:na\s+|sa\s+)?(?:pan)?labas|panlabas\s+na\s+(?:kawing|link)"
    r"|references|external\s+links|see\s+also)\s*==\s*$(?:\n(?!==[^=]).*)*"
)
_REDIRECT = re.compile(r"(?i)\s*#\w+\s*:?\s*\[\[")
_STYLE = re.compile(r"'{2,}|__[A-Z]+__")
# What a dropped template leaves behind: "Ang Maynila (; ) ay".
_EMPTY_BRACKETS = re.compile(r" ?\([\s,;:]*\)|(?<=\()[\s,;:]+")
_UNCLOSED_MARKUP = re.compile(r"^[|!]|\{[{|]|[|}]\}|\[\[|\]\]")


def plain_text(wikitext: str) -> str:
    """The words that a reader sees, without headings, tables, captions, notes and sources."""
    if _REDIRECT.match(wikitext):
        return ""
    # An unbalanced '' would make the parser give up on the tag or link around it.
    code = mwparserfromhell.parse(_BACK_MATTER.sub("", wikitext), skip_style_tags=True)
    text = _EMPTY_BRACKETS.sub("", _STYLE.sub("", _words(code)))
    lines = (" ".join(line.split()) for line in text.splitlines())
    return "\n".join(line for line in lines if line and not _UNCLOSED_MARKUP.search(line))


def _words(code: Wikicode) -> str:
    return "".join(piece for node in code.nodes for piece in _pieces(node))


def _pieces(node: Node) -> Iterator[str]:
    match node:
        case Text():
            # MediaWiki joins the lines of a paragraph, and older pages are wrapped by hand.
            yield re.sub(r"(?<=[\w,])\n(?=[a-zñ])", " ", node.value)
        case HTMLEntity():
            yield node.normalize()
        case Wikilink() if not _HIDDEN_LINK.match(str(node.title)):
            yield _words(node.text) if node.text else _words(node.title).lstrip(":")
        case ExternalLink() if node.title:
            yield _words(node.title)
        case Tag() if (name := str(node.tag).strip().lower()) not in _HIDDEN_TAGS:
            edge = "\n" if name in _LINE_TAGS else ""
            yield from (edge, _words(node.contents) if node.contents else "", edge)
        case Template():
            name = str(node.name).strip().lower()
            wanted = ("1",) if name.startswith("lang-") else _INLINE_TEMPLATES.get(name, ())
            yield " ".join(_words(node.get(key).value) for key in wanted if node.has(key))
