"""Each stage and interface beside its baseline, in one run."""
