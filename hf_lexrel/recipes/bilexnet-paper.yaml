# BiLexNet with the sizes of section 6.2 of Vyas and Carpuat (2019), and of their code where the paper is silent.
# The paper used aligned fastText vectors. To use them too: --vectors wiki.en.align.vec wiki.hi.align.vec
model_type: bilexnet
vectors:
  encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  revision: e8f8c211226b894fcb81acc59f3b34ba3efd5f42
model:
  hidden_size: 50
  attention_size: 50
  attention_temperature: 0.1
  label_size: 25
  path_size: 60
  path_layers: 2
  pos_size: 4
  dependency_size: 5
  direction_size: 1
  pair_features: false
  dropout: 0.1
loss:
  temperature: 1.5
  alpha: 0.75
  teacher_balance: 1.0
  student_balance: 0.0
training:
  num_train_epochs: 10
  per_device_train_batch_size: 4
  learning_rate: 0.001  # the authors' code has 0.003
  lr_scheduler_type: constant
  weight_decay: 0.0  # which makes AdamW plain Adam
  max_grad_norm: 0
  seed: 0
