"""URIEL's nine features for the place of obliques, taken anew from WALS's feature 84A (Dryer and Gensler 2013).

URIEL credits them to WALS, but has almost none of its verb-final languages, and gives others orders that WALS does not.
"""

from collections import defaultdict

import numpy as np

from hf_langvec.databases.wals_grambank import load_database
from hf_langvec.databases.word_orders import implied_orders
from hf_langvec.languages.glottolog import NO_LANGUOID, load_glottolog
from hf_langvec.rebuild.tables.sources import iso_table

# WALS's sixth value, no dominant order, does not say which orders occur. Such a language is left undocumented.
_ORDER_OF_VALUE = {"1": "VOX", "2": "XVO", "3": "XOV", "4": "OXV", "5": "OVX"}
_FEATURES_OF_ORDER = {
    order: {f"S_{order}", *(name for name in implied_orders(order) if "OBLIQUE" in name)}
    for order in _ORDER_OF_VALUE.values()
}
OBLIQUE_FEATURES = sorted(set().union(*_FEATURES_OF_ORDER.values()))


def oblique_values(codes: list[str]) -> np.ndarray:
    """(codes, OBLIQUE_FEATURES) of 0, 1 and -1 for unknown.

    As elsewhere in URIEL, a language has what any of its entries has, and a macrolanguage what any member has.
    """
    wals, glottolog = load_database("wals"), load_glottolog()
    macrolanguage_of = {row["I_Id"]: row["M_Id"] for row in iso_table("-macrolanguages")}
    present: dict[str, set[str]] = defaultdict(set)
    for entry, code in enumerate(wals.texts("entry_iso_codes")):
        if order := _ORDER_OF_VALUE.get(wals.documented_values(entry).get("84A", "")):
            language = glottolog.language_of(int(wals.languoids[entry]))
            code = code or ("" if language == NO_LANGUOID else glottolog.code(language))
            for owner in (code, macrolanguage_of.get(code, code)):
                present[owner] |= _FEATURES_OF_ORDER[order]
    return np.array([[name in present[code] if code in present else -1 for name in OBLIQUE_FEATURES] for code in codes])


def agreeing_obliques(probabilities: np.ndarray, features: list[str]) -> np.ndarray:
    """(languages, OBLIQUE_FEATURES), from all features' documented or predicted `probabilities`.

    The filling model predicts an order without the language's other orders, so it may give VOX to a verb-final one.
    Here the object and the verb keep their order, and the model only places the oblique around them.
    """
    chance = dict(zip(features, probabilities.clip(1e-3).T, strict=True))
    sides = {"S_OBJECT_AFTER_VERB": ("VOX", "XVO"), "S_OBJECT_BEFORE_VERB": ("XOV", "OXV", "OVX")}
    agreed = np.zeros((len(probabilities), len(OBLIQUE_FEATURES)))
    for side, orders in sides.items():
        share = chance[side] / sum(chance[each] for each in sides)
        for order in orders:
            within = chance[f"S_{order}"] / sum(chance[f"S_{each}"] for each in orders)
            agreed += np.outer(share * within, np.isin(OBLIQUE_FEATURES, list(_FEATURES_OF_ORDER[order])))
    return agreed
