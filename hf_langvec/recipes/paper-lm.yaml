# The paper's multilingual language model, for LMVec. It needs a GPU, on which it trains in bf16.
task: language_model
corpus:
  source_vocab_size: 32000
  english_vocab_size: 8000
model:
  embedding_size: 512
  hidden_size: 512
  dropout: 0.5
batches:
  tokens: 8192
  temperature: 1.0
  max_source_length: 200
  max_english_length: 128
training:
  max_steps: 120000
  learning_rate: 0.001
  max_grad_norm: 5.0
  logging_steps: 200
  save_steps: 2000
