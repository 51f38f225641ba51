"""Dependency paths between word pairs, within a language and across a parallel corpus (section 3.1 of the paper).

Import from the modules themselves: `store` holds the representation and the path files, `extraction` the search.
"""

# Here, so that `lexrel paths --help` can name them without loading numpy.
MAX_EDGES = 12
ALIGNER_NAMES = ("auto", "eflomal", "builtin")
