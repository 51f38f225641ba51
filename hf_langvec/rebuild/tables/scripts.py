"""Each language's usual script, from the likely subtags of Unicode's locale data."""

from collections.abc import Iterable

import numpy as np
from babel.core import get_global

from hf_langvec.rebuild.tables.sources import iso_table

_NO_SCRIPT = ("Zxxx", "Zyyy", "Zzzz")


def script_arrays(codes: Iterable[str]) -> dict[str, np.ndarray]:
    """(code, script). A language that is not listed takes the script of its new code, or of its macrolanguage."""
    likely = {tag: full.split("_")[1] for tag, full in get_global("likely_subtags").items() if tag != "und"}
    likely |= {row["Id"]: likely[row["Part1"]] for row in iso_table() if row["Part1"] in likely}
    successors = {row["Id"]: row["Change_To"] for row in iso_table("_Retirements")}
    covers = {row["I_Id"]: row["M_Id"] for row in iso_table("-macrolanguages")}
    scripts = {
        code: likely.get(code) or likely.get(successors.get(code, "")) or likely.get(covers.get(code, ""))
        for code in codes
    }
    return {"scripts": np.array([pair for pair in scripts.items() if pair[1] and pair[1] not in _NO_SCRIPT])}
