"""Readers of the texts that users bring: Bibles, sentence pairs, glossed texts and treebanks."""
