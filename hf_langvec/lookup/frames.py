"""The shipped tables and vectors as pandas frames, for export and for the Hub."""

import numpy as np
import pandas as pd

from hf_langvec.fitted_parts import support
from hf_langvec.languages.table import load_languages
from hf_langvec.lookup.features import load_filled
from hf_langvec.lookup.kinds import LEARNED_KINDS
from hf_langvec.lookup.vectors import get_vectors


def table_frames() -> dict[str, pd.DataFrame]:
    """`languages`, `documented` (NaN where URIEL's own row has nothing) and `filled`, each with one row a language."""
    table, filled = load_languages(), load_filled()
    rows = np.arange(len(table))
    languages = pd.DataFrame(
        {
            "language": table.codes,
            "name": table.names,
            "glottocode": table.glottocodes,
            "family": table.families,
            "lineage": [list(table[code].lineage) for code in table.codes],
            "macroarea": table.macroareas,
            "latitude": table.latitudes,
            "longitude": table.longitudes,
        }
    )
    values = pd.DataFrame(filled.probabilities(rows), pd.Index(table.codes, name="language"), filled.uriel.features)
    return {
        "languages": languages,
        "documented": values.where(~np.isnan(filled.uriel.values)).reset_index(),
        "filled": values.reset_index(),
    }


def vector_frames() -> dict[str, pd.DataFrame]:
    """For each kind of learned vector, the columns `language` and `vector`, and for `fitted` also `support`."""
    frames = {}
    for found in (get_vectors(kind=kind) for kind in LEARNED_KINDS):
        frames[found.kind] = pd.DataFrame({"language": found.codes, "vector": list(found.vectors)})
        if found.evidence:
            frames[found.kind]["support"] = list(map(support, found.evidence))
    return frames
