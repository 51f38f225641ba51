"""The kinds of vector that a model gives. Commands list them in `--help`, so nothing is imported."""

FITTED = "fitted"
TEXT_KINDS = ("mtcell", "mtboth", "mtcell-final", "mthidden")  # read from the encoder's states
EMBEDDING_KINDS = ("mtvec", "lmvec")  # a row of the model's weights
KINDS = (FITTED, *TEXT_KINDS, *EMBEDDING_KINDS)
DEFAULT_STATE_KIND = "mtcell"  # the default where there is no fitted vector
DEFAULT_VERSES = 256
