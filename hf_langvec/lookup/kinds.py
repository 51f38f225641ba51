"""The names of the distances and vectors. Commands list them in `--help`, so this module imports nothing."""

DISTANCE_KINDS = ("syntactic", "phonological", "inventory", "genetic", "geographic", "learned")
GROUP_OF_DISTANCE = {"syntactic": "syntax", "phonological": "phonology", "inventory": "inventory"}
FEATURE_GROUPS = tuple(GROUP_OF_DISTANCE.values())
LEARNED_KINDS = ("mtboth", "mtcell", "mtvec", "lmvec", "released")
VECTOR_KINDS = (*LEARNED_KINDS, "features", *FEATURE_GROUPS)
