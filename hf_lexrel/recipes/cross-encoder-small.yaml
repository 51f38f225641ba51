# The `cross-encoder` recipe on an encoder with a quarter of the size and the work.
model_type: cross_encoder
name: cross-encoder-small
model:
  encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  revision: e8f8c211226b894fcb81acc59f3b34ba3efd5f42
  licence: Apache-2.0
  languages: [ar, bg, ca, cs, da, de, el, en, es, et, fa, fi, fr, gl, gu, he, hi, hr, hu, hy, id, it, ja, ka, ko, ku,
    lt, lv, mk, mn, mr, ms, my, nb, nl, pl, pt, ro, ru, sk, sl, sq, sr, sv, th, tr, uk, ur, vi, zh]
  separate_layers: 8
  adapter_rank: 96
data:
  size: 80000
  mix:
    paper_chinese: 5
    paper_english: 5
    paper_retranslated: 15
    translations: 9
    dictionary: 6
    synonyms: 3
    hypernyms: 23
    antonyms: 7
    co_hyponyms: 3
    related: 5
    unrelated: 9
    phrases: 5
    near_misses: 5
  # A draw with no sound translation is dropped, so a language with a small wordnet needs a larger weight.
  languages: {en: 1, hi: 10, zh: 4, de: 3, ru: 2.5, ar: 2.5, es: 1.5, fr: 1.5, it: 1, pt: 1, ja: 1, hr: 1.2, tr: 1,
    cs: 0.8, nl: 0.7, pl: 0.7, ko: 0.7, sv: 0.6, fi: 0.5, el: 0.5, bg: 0.5, uk: 0.5, he: 0.5, fa: 0.5, vi: 0.5, hu: 0.5,
    id: 0.4, ro: 0.3, th: 0.3, ca: 0.2, lt: 0.2, sk: 0.2}
  freedict: {ara: GPL-2.0+, bul: CC BY-SA 3.0, ell: GPL-2.0+, fin: CC BY-SA 3.0, hin: GPL-2.0+, ind: CC BY-SA 3.0,
    jpn: CC BY-SA 3.0, lit: GPL-2.0+, tur: GPL-2.0+}
  catalogues: {gtk30: LGPL-2.0+, gtk30-properties: LGPL-2.0+, evolution: LGPL-2.0+, gnome-control-center-2.0: GPL-2.0+,
    nautilus: GPL-3.0+, vlc: GPL-2.0+}
  score_tests: true
training:
  per_device_train_batch_size: 96
  learning_rate: 3e-4
  warmup_steps: 0.05
  adam_beta2: 0.98
  bf16: auto
  seed: 0
