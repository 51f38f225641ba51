# BiLexNet for English-Hindi, for examples/train_relations.py. Copy it and change what you need.
model_type: bilexnet
data:
  language: hi  # for another language, add `dictionary: FILE`
vectors:
  encoder: sentence-transformers/LaBSE
  revision: 836121a0533e5664b21c7aacc5d22951f2b8b25b
model:
  word_norm: 8
  hidden_size: 256
  pair_features: true
  lemma_size: 32
  max_paths: 4
  dropout: 0.3
loss:
  temperature: 1.5
  alpha: 0.75
  teacher_balance: 0.7
  student_balance: 0.7
training:
  num_train_epochs: 4
  per_device_train_batch_size: 256
  learning_rate: 0.003
  warmup_steps: 0.1
  max_grad_norm: 0
  bf16: auto
  seed: 0
