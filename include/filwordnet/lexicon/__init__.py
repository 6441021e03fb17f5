"""Which entry a written form belongs to. `learn.learn_lexicon` builds the table from a corpus."""

from filwordnet.lexicon.table import Lexicon

__all__ = ["Lexicon"]
