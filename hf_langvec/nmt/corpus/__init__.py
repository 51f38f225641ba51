"""Verse-aligned Bibles: reading, the dataset builder, tokenizers and the tokenised corpus."""
