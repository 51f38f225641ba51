"""The `fitted` vector: a language's embedding, fitted to a text while the network stays frozen. Nothing imports torch.

`reading` links the text's own words and stems to its English by counts. `english` has the network's view of each
English word. `grammar` and `spelling` sum up the text, and `space` turns those sums into a vector.
"""
