# The cross-encoder on the paper's supervision alone: MultiLexRel's English pairs and their candidate translations.
model_type: cross_encoder
name: cross-encoder-paper
model:
  encoder: sentence-transformers/LaBSE
  revision: 836121a0533e5664b21c7aacc5d22951f2b8b25b
  licence: Apache-2.0
  separate_layers: 10
  adapter_rank: 192
data:
  size: 40000
  mix: {paper: 4, paper_english: 1}
  score_tests: true
training:
  per_device_train_batch_size: 48
  learning_rate: 2e-4
  warmup_steps: 0.05
  adam_beta2: 0.98
  bf16: auto
  seed: 0
