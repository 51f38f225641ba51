# Go on from a trained cross-encoder with one's own pairs, as `lexrel train --from` does.
# The epochs and the batch size follow from the number of pairs, unless they are set.
model_type: cross_encoder
model:
  start: default
  adapter_rank: 256  # a start that is a whole model is saved whole
data: {}
training:
  learning_rate: 1e-4
  warmup_steps: 0.1
  adam_beta2: 0.98
  bf16: auto
  seed: 0
