# The first stage of the shipped default: many kinds of pairs in many languages, with the finer labels. No source is non-commercial.
model_type: cross_encoder
name: cross-encoder-long
model:
  encoder: sentence-transformers/LaBSE
  revision: 836121a0533e5664b21c7aacc5d22951f2b8b25b
  licence: Apache-2.0
  languages: [af, am, ar, as, az, be, bg, bn, bo, bs, ca, ceb, co, cs, cy, da, de, el, en, eo, es, et, eu, fa, fi, fr,
    fy, ga, gd, gl, gu, ha, haw, he, hi, hmn, hr, ht, hu, hy, id, ig, is, it, ja, jv, ka, kk, km, kn, ko, ku, ky, la,
    lb, lo, lt, lv, mg, mi, mk, ml, mn, mr, ms, mt, my, ne, nl, "no", ny, or, pa, pl, pt, ro, ru, rw, si, sk, sl, sm,
    sn, so, sq, sr, st, su, sv, sw, ta, te, tg, th, tk, tl, tr, tt, ug, uk, ur, uz, vi, wo, xh, yi, yo, zh, zu]
  layers: 10
  separate_layers: 6
  adapter_rank: 128
  adapter_bits: 8
  trains_adapter: true
data:
  size: 806400
  word_lists: [gatitos, cldr-emoji-names, osm-presets, mozilla-terms, tico19-terms, iconclass, corrections]
  mix:
    paper_chinese: 2
    paper_english: 1.5
    paper_retranslated: 12.5
    translations: 5
    translations_of_related: 8
    everyday_translations: 4.5
    dictionary: 2
    synonyms: 1.5
    hypernyms: 10
    antonyms: 3
    co_hyponyms: 3
    parts: 1
    related: 1
    unrelated: 3
    everyday_unrelated: 3.5
    listed_opposites: 3
    listed_siblings: 4.5
    listed_hypernyms: 3.5
    listed_related: 2
    listed_unrelated: 1.5
    terms: 6
    term_siblings: 3
    term_hypernyms: 1.5
    term_others: 2
    phrases: 5
    rewordings: 1
    changed_words: 2.5
    near_misses: 2.5
    unrelated_phrases: 0.5
  # "*" is each other language of the word lists.
  languages: {hi: 9, zh: 6, de: 3, ru: 2.5, ar: 2.5, es: 2.5, fr: 2.5, it: 1.5, pt: 1.5, ja: 1.5, tr: 1.2, ko: 1.2, uk: 1.2,
    pl: 1, cs: 1, nl: 1, hr: 0.8, sv: 0.8, vi: 0.8, fa: 0.8, he: 0.8, fi: 0.6, el: 0.6, bg: 0.6, hu: 0.6, id: 0.6, ro: 0.6,
    th: 0.6, sw: 0.6, bn: 0.6, ta: 0.5, te: 0.5, ur: 0.5, da: 0.4, nb: 0.4, ca: 0.3, lt: 0.3, sk: 0.3, sl: 0.3, ms: 0.3,
    "*": 0.06}
  freedict: {ara: GPL-2.0+, bul: CC BY-SA 3.0, ell: GPL-2.0+, fin: CC BY-SA 3.0, hin: GPL-2.0+, ind: CC BY-SA 3.0,
    jpn: CC BY-SA 3.0, lit: GPL-2.0+, tur: GPL-2.0+}
  catalogues: {gtk30: LGPL-2.0+, gtk30-properties: LGPL-2.0+, evolution: LGPL-2.0+, gnome-control-center-2.0: GPL-2.0+,
    nautilus: GPL-3.0+, vlc: GPL-2.0+}
  score_tests: true
training:
  per_device_train_batch_size: 192
  learning_rate: 2e-4
  warmup_steps: 0.03
  adam_beta2: 0.98
  save_steps: 700
  bf16: auto
  seed: 0
