"""The columns of a release's tables. Those with a `word` are sorted by it, for quick look-up."""

import pyarrow as pa

ASSIGNMENTS = pa.schema(
    [
        ("usage", pa.int64()),
        ("generation", pa.int32()),  # of the release that wrote the row; the highest holds
        ("word", pa.string()),
        ("sense", pa.string()),  # null where the evidence was too weak
        ("sentence", pa.int64()),
        ("start", pa.int32()),
        ("stop", pa.int32()),
        ("written", pa.string()),
        ("tag", pa.string()),
        ("document", pa.int64()),
        ("source", pa.string()),
        ("published", pa.date32()),
        ("weight", pa.float64()),  # how many of the corpus's usages this one stands for
        # Both are null if the encoder has not read the usage: its word had only one sense.
        ("fit", pa.float32()),  # 1 at its sense's centroid, 0 at the usual distance from it
        ("margin", pa.float32()),  # how much better it fits than the next sense, up to 1
    ]
)

CENTROIDS = pa.schema(
    [
        ("word", pa.string()),
        ("sense", pa.string()),
        ("added_in", pa.string()),
        ("size", pa.int64()),
        ("centroid", pa.list_(pa.float32())),  # null if no anchor outlived a change of encoder
    ]
)

EXAMPLES = pa.schema(
    [
        ("word", pa.string()),
        ("sense", pa.string()),
        ("rank", pa.int32()),
        ("sentence", pa.int64()),
        ("start", pa.int32()),
        ("stop", pa.int32()),
    ]
)

# Not part of a release: a purge rewrites it.
QUOTES = pa.schema(
    [
        ("word", pa.string()),
        ("sentence", pa.int64()),
        ("document", pa.int64()),
        ("source", pa.string()),
        ("published", pa.date32()),
        ("text", pa.string()),
    ]
)

# How many sentences each word had when it was last examined for new senses.
EXAMINED = pa.schema([("word", pa.string()), ("sentences", pa.int64())])

REDIRECTS = pa.schema([("old", pa.string()), ("new", pa.string())])

LINKS = pa.schema(
    [
        ("word", pa.string()),
        ("sense", pa.string()),
        ("lexicon", pa.string()),  # the English wordnet's id and version
        ("synset", pa.string()),  # its id there
        ("ili", pa.string()),
        ("lemmas", pa.list_(pa.string())),
        ("definition", pa.string()),
        ("confidence", pa.float64()),
    ]
)

RELATIONS = pa.schema(
    [
        ("word", pa.string()),
        ("sense", pa.string()),
        ("type", pa.string()),  # as WN-LMF names it
        ("other_word", pa.string()),
        ("other_sense", pa.string()),
        ("basis", pa.string()),  # princeton or morphology
        ("confidence", pa.float64()),
    ]
)

SUGGESTIONS = pa.schema(
    [
        ("word", pa.string()),
        ("sense", pa.string()),
        ("other_word", pa.string()),
        ("other_sense", pa.string()),
        ("confidence", pa.float64()),
    ]
)

# Every pair that was scored as synonyms, from which `evaluate` groups the senses again.
PAIRS = SUGGESTIONS.remove(2).remove(0)

# The columns of `senses` that say what a sense means.
DESCRIPTIONS = pa.schema(
    [
        ("sense", pa.string()),
        ("synset", pa.string()),
        ("synset_confidence", pa.float64()),
        ("variants", pa.list_(pa.string())),
        ("english", pa.list_(pa.string())),
        ("gloss", pa.string()),
        ("gloss_source", pa.string()),
    ]
)
