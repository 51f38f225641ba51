# The first stage of the shipped `small`: the examples of the default's second stage, on a smaller encoder.
extends: cross-encoder-long-near.yaml
name: cross-encoder-long-small
model:
  start: null
  encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  revision: e8f8c211226b894fcb81acc59f3b34ba3efd5f42
  languages: [ar, bg, ca, cs, da, de, el, en, es, et, fa, fi, fr, gl, gu, he, hi, hr, hu, hy, id, it, ja, ka, ko, ku,
    lt, lv, mk, mn, mr, ms, my, nb, nl, pl, pt, ro, ru, sk, sl, sq, sr, sv, th, tr, uk, ur, vi, zh]
  layers: 8
  separate_layers: 4
  adapter_rank: 96
training:
  learning_rate: 3e-4
