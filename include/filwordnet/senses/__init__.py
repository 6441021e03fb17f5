"""Induces senses from vectors and matches new usages to known ones."""
