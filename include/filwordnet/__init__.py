"""A Filipino wordnet that keeps itself up to date."""
