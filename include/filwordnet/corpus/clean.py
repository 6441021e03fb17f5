"""Repairs collected text and puts the papers' placeholders in it."""

import html
import re
import unicodedata

import emoji
import ftfy
from ftfy.badness import is_bad

_EMOJI_PARTS = {char for sequence in emoji.EMOJI_DATA for char in sequence if not char.isascii()}
_BMP_EMOJI = "".join(sorted(char for char in _EMOJI_PARTS if char < "\U00010000"))
_EMOJI = rf"[{_BMP_EMOJI}\U0001F000-\U0001FAFF\U000E0020-\U000E007F]"

# Each rule runs only on text that has one of its cues, which most text lacks.
_RULES = [
    (("://", "www.", "WWW.", ".com/", ".ly/", ".co/", ".be/"), "XX_URL",
     r"(?i)(?:https?://|\bwww\.|\b(?:\w{1,30}\.){1,3}(?:com|ly|co|be)/)[^\s<>\"]*[\w/=#]"),
    (("@",), "XX_EMAIL", r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}"),
    (("@", "u/", "[USERNAME]"), "XX_USERNAME",
     r"@(?:[^\W\d]\w*(?:[.-]\w+)*|\d+[^\W\d]\w*|\[\w+\])|(?<![\w/])/?u/[\w-]{3,}|\[USERNAME\]"),
    (("#",), "XX_HASHTAG", r"#\d*[^\W\d]\w*"),
]  # fmt: skip
_REPLACEMENTS = [(cues, f" {name} ", re.compile(pattern)) for cues, name, pattern in _RULES]
_EMOJI_RUN = re.compile(rf"{_EMOJI}(?: ?{_EMOJI})*")
# html.unescape alone would also read the "&not" of "R&notes" as an entity.
_ENTITY = re.compile(r"&(?:amp;)*#?\w{1,10};")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_NOT_ASCII = re.compile(r"[^\x00-\x7f][^\x00-\x7f]*")  # `re` scans faster than with a `+`
# Each of ftfy's signs of mojibake is non-ASCII text with at most this much around it.
_MOJIBAKE_REACH = 3
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200c\u200e\u200f"
    r"\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufe0e\ufeff]"
)


def clean(text: str) -> str:
    """Text with one paragraph a line. Letter case, ñ, accents and hyphens stay as written."""
    if "&" in text:
        text = _ENTITY.sub(lambda m: html.unescape(re.sub("&(?:amp;)+", "&", m[0])), text)
    if not text.isascii() and _has_mojibake(text):
        text = ftfy.fix_encoding(text)
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    text = _INVISIBLE.sub("", text)
    if not text.isascii():
        text = _EMOJI_RUN.sub(" XX_EMOJI ", unicodedata.normalize("NFC", text))
    for cues, placeholder, pattern in _REPLACEMENTS:
        if any(cue in text for cue in cues):
            text = pattern.sub(placeholder, text)
    flat = text.replace("\n", " ")
    # The space is the only white space that is printable.
    if "  " not in flat and flat.isprintable():
        return text.strip()
    lines = (" ".join(line.split()) for line in text.splitlines())
    return "\n".join(line for line in lines if line)


def _has_mojibake(text: str) -> bool:
    """ftfy's own test is slow, so it is shown only the places where it can find something."""
    for run in _NOT_ASCII.finditer(text):
        start, end = run.span()
        if is_bad(text[max(0, start - _MOJIBAKE_REACH) : end + _MOJIBAKE_REACH]):
            return True
    return False
