# The settings of Malaviya, Neubig and Littell (2017). It needs a GPU, on which it trains in bf16.
# The paper states neither a batch size nor a length of training: these make about 10 passes over 3.5 million verses.
task: translation
corpus:
  source_vocab_size: 32000
  english_vocab_size: 8000
model:
  embedding_size: 512
  hidden_size: 512
  decoder_hidden_size: 512
  dropout: 0.5
  language_dropout: 0.1  # not in the paper; lets the model read languages that it was not trained on
batches:
  tokens: 8192
  temperature: 1.0
  max_source_length: 200
  max_english_length: 128
training:
  max_steps: 120000
  learning_rate: 0.001
  max_grad_norm: 5.0
  snapshots: 10
  logging_steps: 200
  save_steps: 2000
