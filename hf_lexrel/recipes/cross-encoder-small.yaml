# The shipped `small` model: the default's data, on an encoder with a quarter of the size and the work.
model_type: cross_encoder
name: cross-encoder-small
model:
  encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  revision: e8f8c211226b894fcb81acc59f3b34ba3efd5f42
  licence: Apache-2.0
  languages: [ar, bg, ca, cs, da, de, el, en, es, et, fa, fi, fr, gl, gu, he, hi, hr, hu, hy, id, it, ja, ka, ko, ku,
    lt, lv, mk, mn, mr, ms, my, nb, nl, pl, pt, ro, ru, sk, sl, sq, sr, sv, th, tr, uk, ur, vi, zh]
  separate_layers: 8
  adapter_rank: 128
data:
  size: 100000
  mix:
    paper: 12
    paper_english: 4
    paper_retranslated: 12
    dictionary: 12
    synonyms: 5
    hypernyms: 23
    antonyms: 10
    co_hyponyms: 6
    related: 4
    unrelated: 12
  languages: {en: 1, hi: 3.5, zh: 3, de: 1.2, es: 1.2}
  score_tests: true
training:
  per_device_train_batch_size: 96
  learning_rate: 3e-4
  warmup_steps: 0.05
  adam_beta2: 0.98
  bf16: auto
  seed: 0
