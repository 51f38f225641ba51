"""Readers of MultiLexRel, word pairs, dictionaries, glossaries and WordNet."""
