"""The names of distances, vectors, tasks and databases. Commands list them in `--help`, so nothing is imported."""

DISTANCE_KINDS = ("syntactic", "phonological", "inventory", "genetic", "geographic", "learned", "script", "lexical")
GROUP_OF_DISTANCE = {"syntactic": "syntax", "phonological": "phonology", "inventory": "inventory"}
FEATURE_GROUPS = tuple(GROUP_OF_DISTANCE.values())
LEARNED_KINDS = ("fitted", "mtboth", "mtcell", "mtvec", "lmvec", "released")
STORED_KINDS = (*LEARNED_KINDS, "mtcell-final", "mthidden")  # with the two that the paper tried and dropped
VECTOR_KINDS = (*STORED_KINDS, "features", *FEATURE_GROUPS)
TRANSFER_TASKS = ("pos", "parsing", "translation", "entity-linking", "pos-joint")
SAMPLING_METHODS = ("maxsum", "maxmin")
DATABASES = ("uriel", "wals", "grambank")
