"""COHFIE: documents, their sentences, and the usages of words in them."""
