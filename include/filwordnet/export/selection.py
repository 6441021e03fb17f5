"""Which senses, synonyms, links and relations an export keeps."""

from typing import Any

from pydantic import BaseModel

from filwordnet.errors import BadInput
from filwordnet.review.senses import NEW_MEMBER
from filwordnet.wordnet.entries import REVIEW

Row = dict[str, Any]


class Selection(BaseModel, frozen=True):
    """What a person has reviewed is always kept."""

    reviewed: bool = False
    min_confidence: float | None = None

    def model_post_init(self, _: Any) -> None:
        if self.min_confidence is not None and not 0 <= self.min_confidence <= 1:
            raise BadInput(
                f"A confidence lies between 0 and 1, and {self.min_confidence} does not."
            )

    def __str__(self) -> str:
        if self.min_confidence is not None:
            return f"what is reviewed or has a confidence of at least {self.min_confidence:g}"
        return "what is reviewed" if self.reviewed else "everything"

    @property
    def suffix(self) -> str:
        """For the version: `wn` takes two files of one version for the same wordnet."""
        if self.min_confidence is not None:
            return f"+min{self.min_confidence:g}"
        return "+reviewed" if self.reviewed else ""

    def keeps(self, item: Row, prefix: str = "") -> bool:
        """A sense, a link or a relation; with the prefix `synset_`, a sense's synset."""
        if item[f"{prefix}reviewed"]:
            return True
        if self.min_confidence is None:
            return not self.reviewed
        if (confidence := item[f"{prefix}confidence"]) is None:
            # People made it, unless it is a synset of a recipe that gives no confidence.
            return not prefix or bool(item["base"] or item["reviewed"])
        return confidence >= self.min_confidence

    def senses_of(self, entry: Row) -> list[Row]:
        if not self.reviewed and self.min_confidence is None:
            return entry["senses"]
        return [self._trimmed(sense) for sense in entry["senses"] if self.keeps(sense)]

    def _keeps_base(self, sense: Row) -> bool:
        base, link = sense["base"], sense["link"]
        is_reviewed = (
            sense["reviewed"]
            or (sense["synset_reviewed"] and base["role"] == NEW_MEMBER)
            or (link and link["reviewed"] and not sense["synset_members"])
        )
        return self.keeps(base | {"reviewed": is_reviewed})

    def _trimmed(self, sense: Row) -> Row:
        if sense["base"] and not self._keeps_base(sense):
            sense = _detached(sense)
        link = sense["link"] if sense["link"] and self.keeps(sense["link"]) else None
        trimmed = sense | {"link": link, "relations": list(filter(self.keeps, sense["relations"]))}
        # Senses that keep one link are synonyms by that link.
        if sense["synset_members"] and not (link or self.keeps(sense, "synset_")):
            return _alone(trimmed)
        return trimmed


def _alone(sense: Row) -> Row:
    return sense | {
        "synset_id": f"{sense['synset_id']}.{sense['id']}",
        "synset_members": [],
        "synset_confidence": None,
    }


def _detached(sense: Row) -> Row:
    """Without all that it had from a synset of the base."""
    return _alone(sense) | {
        "base": None,
        "link": None,
        "definitions": [d for d in sense["definitions"] if d["source"] == REVIEW],
        "relations": [r for r in sense["relations"] if r["basis"] != "princeton"],
        "synset_reviewed": False,
        "synset_grade": None,
    }


EVERYTHING = Selection()
