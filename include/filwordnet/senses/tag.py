"""Labels usages with the senses of a release."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from filwordnet.corpus.tokens import fold, spellings, word_spans
from filwordnet.encoder.identity import EncoderSpec
from filwordnet.errors import BadInput, FilWordNetError
from filwordnet.lexicon import Lexicon
from filwordnet.readers.files import plain_name
from filwordnet.readers.text import read_text
from filwordnet.senses.induce import embed, rows_by
from filwordnet.senses.recipe import LEFT_OUT, recipe_named
from filwordnet.senses.update import known_senses
from filwordnet.senses.usage_file import Row, parse_usages
from filwordnet.settings import Settings
from filwordnet.wordnet.entries import headwords
from filwordnet.wordnet.release import Release


def tag(release: Release, usages: Sequence[Row]) -> list[str | None]:
    """Each usage's sense id; None if its word has no entry or the evidence is weak."""
    lexicon = Lexicon.from_table(release.table("forms"))
    words = [lexicon.headword(usage["lemma"]) for usage in usages]
    senses = defaultdict(list)
    for sense in release.rows("centroids", "word", set(words)):
        if sense["centroid"] is not None:
            senses[sense["word"]].append(sense)
    found: list[str | None] = [None] * len(usages)
    if not (rows := [row for row, word in enumerate(words) if word in senses]):
        return found
    recipe = recipe_named(release.record["recipe"], Settings(**release.record["settings"]))
    spec = EncoderSpec(**release.record["encoder"])
    if not recipe.encoder_spec().can_reproduce(spec):
        raise FilWordNetError(
            f"The encoder {spec.model} has changed since release {release.id}. "
            "Run `filwordnet refresh` first; it keeps every sense."
        )
    vectors = embed([usages[row] | {"lemma": words[row]} for row in rows], recipe, spec)
    for word, places in rows_by(words[row] for row in rows).items():
        labels = recipe.tag(known_senses(senses[word]), vectors[places])
        for place, label in zip(places, labels, strict=True):
            found[rows[place]] = None if label == LEFT_OUT else senses[word][label]["sense"]
    return found


def usages_in_file(release: Release, path: Path) -> list[Row]:
    """The usages of a JSON Lines file, or those found in plain text."""
    suffix = plain_name(path).suffix.lower()
    if suffix in (".csv", ".tsv", ".xlsx"):
        raise BadInput(f"{path} is a table. Give its sentences as plain text, or as JSON Lines.")
    text = read_text(path)
    if suffix in (".json", ".jsonl") or text.lstrip().startswith("{"):
        return parse_usages(text, path)
    return usages_in_text(release, text)


def usages_in_text(release: Release, text: str) -> list[Row]:
    """A usage for each word of plain text that has an entry."""
    from filwordnet.corpus.clean import clean
    from filwordnet.corpus.split import split_sentences

    lexicon, known = Lexicon.from_table(release.table("forms")), set(headwords(release))
    usages = []
    for sentence in split_sentences(clean(text)):
        spans = word_spans(sentence)
        usages += [
            {"lemma": word, "sentence": sentence, "start": spans[first][0], "end": spans[last][1]}
            for word, first, last in lexicon.usages(list(map(fold, spellings(sentence))))
            if word in known
        ]
    return usages
