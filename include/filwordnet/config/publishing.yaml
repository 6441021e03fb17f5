# To change a setting, put it in a publishing.yaml of your own, in the folder that FILWORDNET_CONFIG
# names. That file needs only what differs. docs/publishing.md explains each setting.

# How exports and editions name the wordnet.
wordnet:
  id: filwordnet
  title: FilWordNet
  authors: [The FilWordNet project]
  email: ""
  url: null
  licence: https://creativecommons.org/licenses/by-sa/4.0/

# How far a draft may differ from the last release. Each is a share; null turns the check off.
gate:
  lost_words: 0
  lost_senses: 0
  lost_synsets: 0
  more_senses_per_word: 0.25
  fewer_synsets: 0.5
  fewer_links: 0.5
  fewer_sentences: 0.25
  lower_gold_score: 0.02

# How many of the latest the clean-up keeps; null keeps all. docs/operate.md explains these.
keep:
  releases: 3
  exports: 3
  editions: null
  from_earlier_versions: true
  leftover_hours: 24

# Whom to credit for each source's text or definitions.
# `quote: false` keeps a source's text out of exports.
sources:
  wikipedia: &wikipedia
    credit: Tagalog Wikipedia contributors
    licence: CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/)
    url: https://tl.wikipedia.org
  tlwiki: *wikipedia
  wikibooks: &wikibooks
    credit: Tagalog Wikibooks contributors
    licence: CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/)
    url: https://tl.wikibooks.org
  tlwikibooks: *wikibooks
  gutenberg:
    credit: Project Gutenberg
    licence: public domain in the United States
    url: https://www.gutenberg.org
  Filipino WordNet (Borra et al. 2010):
    credit: >-
      Allan Borra, Adam Pease, Rachel Edita O. Roxas and Shirley Dita (2010).
      Introducing Filipino WordNet
