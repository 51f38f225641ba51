"""Sketch the grammar of a language from a text. Nothing here imports torch.

1. `sources` reads the text. `english` tags its English side, and patterns over the tags give 44 relations, such as
   object and verb. The World English Bible ships tagged.
2. `linking` matches each English lemma with the foreign words and character n-grams of the same verses. Other scripts
   are romanised, and those without spaces are segmented by byte-pair merges.
3. `signals` measures the order of each relation, what changes with an English contrast such as the plural, how words
   vary at each end, letters and their sequences, and basic vocabulary.
4. `predictor` has, for each feature, ten kernel ridge regressions on different signals and one on the best single ones.
   A logistic regression joins their leave-one-out predictions with the neighbours' values. It is fitted for nine kinds
   and sizes of text, so a short text gets more cautious probabilities. The last stage, fitted on out-of-fold
   predictions, finds the dominant orders, and leaves no feature likelier than one that it entails.
5. `evidence` collects what a reader can check. For a morpheme, it compares a word's occurrences with and without a
   meaning, takes the affix or small word that best tells them apart, and then the best for the rest.
6. `sketch` ties predictions and evidence into claims. `profiler` runs these steps, and `report` writes the page.

A "verse" is a sentence pair too, and a "token" is an index into a text's flat arrays.
"""
