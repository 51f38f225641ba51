"""Readers of the texts that users bring: Bibles and sentence pairs."""
