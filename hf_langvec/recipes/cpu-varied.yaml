# News and everyday sentences beside the Bibles. It takes about an hour on one core with bf16.
task: translation
initialize_from_counts: true
corpus:
  source_vocab_size: 96000  # large, to make verses shorter; more would not fit in 20 MB
  english_vocab_size: 4096  # so that the common words of news are whole
  tokenizer_verses: 200000
  collections: [ntrex, tatoeba, udhr]
model:
  embedding_size: 128
  hidden_size: 256
  decoder_hidden_size: 128
  dropout: 0.0
  word_dropout: 0.4
  language_dropout: 0.1
  language_at_every_step: true
  word_order_weight: 20.0  # large, since translation pulls much harder on the language embedding
  alignment_weight: 10.0
batches:
  tokens: 6144
  size_multiple: 16
  temperature: 2.0
  verse_temperature: 2.0
  max_source_length: 96
  max_english_length: 48
training:
  max_steps: 10500
  learning_rate: 0.003
  adam_beta2: 0.98
  warmup_steps: 100
  decay_share: 0.5
  snapshots: 12
  logging_steps: 200
  save_steps: 500
