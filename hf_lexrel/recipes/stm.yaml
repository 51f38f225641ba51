# The Specialization Tensor Model, a baseline. It trains on the English pairs alone.
model_type: stm
vectors:
  encoder: sentence-transformers/LaBSE
  revision: 836121a0533e5664b21c7aacc5d22951f2b8b25b
model:
  word_norm: 12
  num_specializations: 5
  specialized_size: 100
  dropout: 0.1
loss:
  teacher_balance: 0.7
training:
  num_train_epochs: 3
  per_device_train_batch_size: 128
  learning_rate: 0.0003
  lr_scheduler_type: constant
  max_grad_norm: 0
  bf16: auto
  seed: 0
