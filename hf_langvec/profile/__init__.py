"""Sketch the grammar of a language from a text that is aligned with English. Nothing here imports torch.

`english` tags the English side, `linking` finds each English word's translation, `signals` measures the linked text,
and `predictor` turns those numbers into probabilities. `profiler` runs these steps, and `report` writes the page.
A "verse" is a sentence pair too, and a "token" is an index into a text's flat arrays.
"""
