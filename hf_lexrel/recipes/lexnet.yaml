# The English model: LexNET on labelled pairs, with their own labels and no student. Tuned on validation sets.
# This encoder reads only English. For pairs in other languages, `lexrel train` takes LaBSE instead.
model_type: bilexnet
vectors:
  encoder: sentence-transformers/all-mpnet-base-v2
  revision: e8c3b32edf5434bc2275fc9bab85f82640a19130
model:
  distillation: false
  word_norm: 12
  hidden_size: 256
  pair_features: true
  lemma_size: 32
  max_paths: 4
  dropout: 0.3
loss:
  teacher_balance: 0.3
training:
  num_train_epochs: 8
  per_device_train_batch_size: 128
  learning_rate: 0.003
  warmup_steps: 0.1
  max_grad_norm: 0
  bf16: auto
  seed: 0
