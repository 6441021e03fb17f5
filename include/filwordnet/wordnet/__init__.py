"""Synsets, releases and what can be read from them."""
