"""Scores senses and synsets against labelled usages and reference wordnets."""
