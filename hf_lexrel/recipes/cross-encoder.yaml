# The shipped default: the paper's supervision with added data. French and Italian are left out, to be tested on.
model_type: cross_encoder
name: cross-encoder
model:
  encoder: sentence-transformers/LaBSE
  revision: 836121a0533e5664b21c7aacc5d22951f2b8b25b
  licence: Apache-2.0
  languages: [af, am, ar, as, az, be, bg, bn, bo, bs, ca, ceb, co, cs, cy, da, de, el, en, eo, es, et, eu, fa, fi, fr,
    fy, ga, gd, gl, gu, ha, haw, he, hi, hmn, hr, ht, hu, hy, id, ig, is, it, ja, jv, ka, kk, km, kn, ko, ku, ky, la,
    lb, lo, lt, lv, mg, mi, mk, ml, mn, mr, ms, mt, my, ne, nl, "no", ny, or, pa, pl, pt, ro, ru, rw, si, sk, sl, sm,
    sn, so, sq, sr, st, su, sv, sw, ta, te, tg, th, tk, tl, tr, tt, ug, uk, ur, uz, vi, wo, xh, yi, yo, zh, zu]
  separate_layers: 10
  adapter_rank: 192
data:
  size: 240000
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
  learning_rate: 2e-4
  warmup_steps: 0.05
  adam_beta2: 0.98
  bf16: auto
  seed: 0
