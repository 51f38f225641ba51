# A small language model that trains in ten minutes on one core. The shipped LMVec comes from this recipe.
task: language_model
zero_language_vectors: true
corpus:
  source_vocab_size: 3000  # every token is predicted, so the vocabulary's size sets the cost
  english_vocab_size: 512
  tokenizer_verses: 30000
  max_verses: 200
model:
  embedding_size: 64
  hidden_size: 96
  dropout: 0.0
  language_at_every_step: true
  sparse_embeddings: true
batches:
  tokens: 2048
  max_source_length: 160
training:
  max_steps: 2500
  learning_rate: 0.01
  sparse_learning_rate: 0.1
  adam_beta2: 0.98
  warmup_steps: 30
  decay_share: 0.5
  logging_steps: 100
  save_steps: 500
