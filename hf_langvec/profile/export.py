"""Profiles as answers, for export. Every value in them is predicted, and a mere base rate is left out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from hf_crosslingual.errors import InputError
from hf_langvec.databases.feature_values import Answers, Cell, LanguageValues
from hf_langvec.databases.varieties import resolve_variety
from hf_langvec.databases.wals_grambank import CITATIONS
from hf_langvec.languages.table import Language
from hf_langvec.lookup.catalogue import features_of
from hf_langvec.lookup.values import iso_code, uriel_cell
from hf_langvec.profile.databases.prediction import DatabaseProfile, evidence_of
from hf_langvec.profile.prediction import BASE_RATE
from hf_langvec.profile.result import Profile


def profile_answers(results: Sequence[Profile | DatabaseProfile]) -> Answers:
    """For `write_answers`. A text goes under its language if that was named for no other text, or else its path."""
    databases = {result.database if isinstance(result, DatabaseProfile) else "uriel" for result in results}
    if len(databases) != 1:
        raise InputError(f"Found profiles in the terms of {len(databases)} databases. Expected one.")
    languages, parts = [], list(map(_parts, results))
    texts_in = Counter(language.code for _, language, _ in parts)
    paths: Counter[str] = Counter()
    for path, language, cells in parts:
        iso = iso_code(language)
        if texts_in[language.code] > 1 or not language.code:
            paths[path] += 1  # data sets in memory all have one name
            code = path if paths[path] == 1 else f"{path} ({paths[path]})"
            language = replace(language, code=code, name=language.name or code)
        languages.append(LanguageValues(language, cells, iso))
    (database,) = databases
    return Answers(features_of(database), languages, (CITATIONS[database],))


def _parts(result: Profile | DatabaseProfile) -> tuple[str, Language, dict[str, Cell]]:
    if isinstance(result, DatabaseProfile):
        cells = {key: value.cell for key, value in result.features.items() if not value.is_base_rate}
        return result.profile.path, result.language or Language(""), cells
    cells = {
        name: uriel_cell(
            min(max(feature.probability, 0.001), 0.999), False, evidence_of(feature.source, bool(result.neighbours))
        )
        for name, feature in result.features.items()
        if feature.source != BASE_RATE
    }
    return result.path, resolve_variety(result.language) if result.language else Language(""), cells
