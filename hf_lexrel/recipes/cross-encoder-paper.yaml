# The cross-encoder on the paper's supervision alone: MultiLexRel's English pairs and their candidate translations.
model_type: cross_encoder
name: cross-encoder-paper
model:
  encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  revision: e8f8c211226b894fcb81acc59f3b34ba3efd5f42
  licence: Apache-2.0
  separate_layers: 8
  adapter_rank: 216
data:
  size: 40000
  mix: {paper: 4, paper_english: 1}
  score_tests: true
training:
  per_device_train_batch_size: 48
  learning_rate: 3e-4
  warmup_steps: 0.05
  adam_beta2: 0.98
  bf16: auto
  seed: 0
