"""What a column's name says of its content."""

import re
import unicodedata
from functools import lru_cache


def _set(names: str) -> frozenset[str]:
    return frozenset(names.split())


TEXT = _set(
    "text texts fulltext rawtext content contents rawcontent body article articles comment "
    "comments review reviews tweet tweets message messages post posts sentence sentences "
    "paragraph lyrics caption story transcript verse selftext textoriginal "
    "teksto nilalaman pangungusap talata komento mensahe artikulo kuwento kwento"
)
FILIPINO = _set("tagalog filipino tl tgl fil")
# Prose that describes a record and is not the record.
SIDE_TEXT = _set("title headline subject summary description note notes tags keywords pamagat")
PERSON = _set(
    "author authors user username screen handle name byline reviewer poster sender commenter "
    "email owner account profile awtor pangalan"
)
PUBLICATION = _set("published publish publication pub pubdate created creation posted ctime")
DATE = PUBLICATION | _set("date datetime timestamp petsa")
# These hold dates in some files, and durations or weekdays in others.
PERHAPS_DATE = _set("time utc ts epoch at day araw")
OTHER_EVENT = _set(
    "scraped scrape crawled crawl collected collection retrieved fetched downloaded download "
    "accessed exported export imported updated update modified mtime edited deleted annotated "
    "joined join birth birthday"
)
ID = ("idstr", "id", "docid", "documentid", "commentid", "reviewid", "tweetid", "articleid")
URL = ("url", "link", "permalink")
WORD = ("lemma", "lemmas", "word", "words", "salita", "headword", "term")
HEADERS = TEXT | FILIPINO | set(WORD)


@lru_cache(maxsize=4096)
def words(name: str) -> tuple[str, ...]:
    """`createdAt`, `Created-At` and `created_at` are the same two words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name))
    return tuple(re.findall(r"[^\W_]+", spaced.lower()))


def key(name: str) -> str:
    return "".join(words(name))


def leaf(name: str) -> str:
    """The last part of a nested field's dotted name."""
    return name.rstrip(". ").rpartition(".")[2]


def mentions(name: str, vocabulary: frozenset[str]) -> bool:
    return not vocabulary.isdisjoint(words(name))


def is_text_name(name: str) -> bool:
    """Such as `text`, `Review Text` or `tweet.full_text`, but not `review_title`."""
    return key(leaf(name)) in TEXT or not TEXT.isdisjoint(words(name)[-1:])


def is_person_name(name: str) -> bool:
    return mentions(name, PERSON) and not is_text_name(name)


def marks_header(cell: str) -> bool:
    """Whether a cell names a column of text, and so shows which row is the header."""
    return key(cell) in TEXT | FILIPINO or (len(cell.split()) <= 2 and is_text_name(cell))
