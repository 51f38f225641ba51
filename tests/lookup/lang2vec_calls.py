"""Make the same calls to lang2vec or to its replacement. Run as a script, it prints the real package's answers."""

import contextlib
import functools
import inspect
import io
import json
import os
import sys
import types

import numpy as np

LANGUAGES = ["eng", "hi", "nan", "zho", "aaa", "ger", "gre", "und", "xav", "sqi"]
EXPRESSIONS = [
    "syntax_wals|syntax_sswl|syntax_ethnologue+phonology_knn",
    ["inventory_phoible_upsid|inventory_average", "geo", ["syntax_sswl", "syntax_wals"]],
]
CONSTANTS = ["LANGUAGES", "URIEL_LANGUAGES", "LEARNED_LANGUAGES", "LEARNED_LETTER_CODES"]
FUNCTIONS = ["available_languages", "available_uriel_languages", "available_learned_languages"]


def answers(l2v):
    languages = LANGUAGES + sorted(l2v.LANGUAGES)[::197]
    sets = [name for name in l2v.FEATURE_SETS if name != "learned"]
    found = {name: l2v.get_features(languages, name, header=True) for name in sets}
    for number, expression in enumerate(EXPRESSIONS):
        found[f"expression {number}"] = l2v.get_features("eng fra  nan", expression)
        found[f"minimal {number}"] = l2v.get_features(["eng", "de", "aaa"], expression, header=True, minimal=True)
    found["minimal fam"] = l2v.get_features("eng deu hin", "fam", True, True)
    found |= {name: sorted(getattr(l2v, name)) for name in CONSTANTS}
    found |= {name: sorted(getattr(l2v, name)()) for name in FUNCTIONS}
    found["sets"] = [l2v.FEATURE_SETS, l2v.available_feature_sets(), l2v.FEATURE_SETS_DICT, l2v.LETTER_CODES]
    union = l2v.fs_union(["syntax_wals", "syntax_sswl"], "syntax_knn")
    found["spelling"] = [union, l2v.fs_concatenation(union, ["geo", "fam"], "id"), l2v.fs_concatenation(["geo"])]
    found["signatures"] = [
        [
            (name, parameter.kind.name, repr(parameter.default))
            for name, parameter in inspect.signature(f).parameters.items()
        ]
        for f in (l2v.get_features, l2v.fs_union, l2v.fs_concatenation)
    ]
    return found


if __name__ == "__main__":
    sys.modules["pkg_resources"] = types.SimpleNamespace(  # setuptools no longer has it
        resource_filename=lambda module, name: os.path.join(os.path.dirname(sys.modules[module].__file__), name)
    )
    load = np.load
    np.load = functools.cache(lambda file: dict(load(file)))  # or lang2vec unpacks an array again at each access
    with contextlib.redirect_stdout(io.StringIO()):
        import lang2vec.lang2vec as real

        result = answers(real)
    print(json.dumps(result))
