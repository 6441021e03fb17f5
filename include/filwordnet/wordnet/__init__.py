"""Synsets, releases and what can be read from them."""

POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb", "x": "other"}
