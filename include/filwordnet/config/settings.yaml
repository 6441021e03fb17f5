# Overrides for the defaults that docs/settings.md lists. For example:
#
# encoder: danjohnvelasco/filipino-sentence-roberta-v1
# words:
#   min_sentences: 30
# paper:
#   steps: dynamic
