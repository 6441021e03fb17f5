"""Looking after a data directory over the years: checking it, cleaning it up and copying it."""

from filwordnet.care.cleaning import clean_up

__all__ = ["clean_up"]
