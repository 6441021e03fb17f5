"""Turns usages into vectors and keeps them."""
