# The second stage of the shipped default: new examples, a third of them words that the encoder confuses.
extends: cross-encoder-long.yaml
name: cross-encoder-long-near
model:
  encoder: ""
  start: long  # the folder of the first stage
data:
  mix:
    paper_chinese: 2
    paper_english: 1.5
    paper_retranslated: 12.5
    translations: 3.5
    translations_of_related: 3
    everyday_translations: 3
    dictionary: 1.5
    synonyms: 0.7
    hypernyms: 6
    antonyms: 1.5
    co_hyponyms: 1
    parts: 0.5
    related: 0.5
    unrelated: 2
    everyday_unrelated: 2
    listed_opposites: 2
    listed_siblings: 2
    listed_hypernyms: 2
    listed_related: 1
    listed_unrelated: 0.8
    near_translations: 10
    near_synonyms: 1.5
    near_hypernyms: 7
    near_opposites: 3
    near_siblings: 8
    near_others: 4.5
    terms: 4.5
    term_siblings: 2
    term_hypernyms: 1
    term_others: 1.3
    phrases: 4
    rewordings: 1
    changed_words: 1.6
    near_misses: 1.6
    unrelated_phrases: 0.3
training:
  learning_rate: 1.6e-4
  seed: 1
