"""Sketch the grammar of a language from a text. Nothing here imports torch.

`sources` reads the text, `english` tags its English side, and `linking` finds each English word's translation.
`signals` measures the linked text, and `predictor` turns those numbers into probabilities. `evidence` collects what a
reader can check, and `sketch` ties the two into claims. `profiler` runs these steps, and `report` writes the page.
A "verse" is a sentence pair too, and a "token" is an index into a text's flat arrays.
"""
