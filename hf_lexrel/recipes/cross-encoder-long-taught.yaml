# The second stage of the shipped `small`: new examples, on which `default` is its teacher.
extends: cross-encoder-long-small.yaml
name: cross-encoder-long-taught
model:
  encoder: ""
  start: long-small  # the folder of the first stage
teacher: {model: default, licence: see its card, alpha: 0.75}
data:
  size: 160000
training:
  learning_rate: 1e-4
  seed: 2
