"""Profile several texts, and write their report and their values: what `langvec profile` does."""

import logging
from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path

from hf_crosslingual.errors import InputError
from hf_crosslingual.files import StrPath
from hf_crosslingual.options import either
from hf_crosslingual.outputs import check_distinct, check_output
from hf_crosslingual.tables import TableOptions, TableSource
from hf_crosslingual.tables.named_records import Dataset, refuse_splits
from hf_langvec.databases.wals_grambank import load_database
from hf_langvec.languages.table import Language
from hf_langvec.lookup.export import check_export_path, write_answers
from hf_langvec.profile.databases.prediction import DatabaseProfile, profile_database
from hf_langvec.profile.export import profile_answers
from hf_langvec.profile.profiler import known_language, profile_text
from hf_langvec.profile.report import is_report, write_report
from hf_langvec.profile.result import Profile
from hf_langvec.texts.annotated import Abbreviations

logger = logging.getLogger(__name__)


def profile_texts(
    paths: TableSource | Sequence[TableSource],
    languages: str | Language | Sequence[str | Language | None] | None = None,
    *,
    database: str = "uriel",
    english: StrPath | None = None,
    format: str | None = None,
    options: TableOptions | None = None,
    abbreviations: Abbreviations | None = None,
    report: StrPath | None = None,
    output: StrPath | None = None,
    overwrite: bool = False,
) -> Iterator[Profile | DatabaseProfile]:
    """`profile_text` for each text, in the terms of `uriel`, `wals` or `grambank`.

    `languages` has one for each text, with None or `und` where it is not known. `report` is a page that sets the texts
    side by side, and `output` a table or CLDF. Both are written before this returns. With neither, each text is
    profiled only when the iterator reaches it, so any number fits in memory.
    """
    refuse_splits(paths)
    texts = [paths] if isinstance(paths, str | PathLike | Dataset) else list(paths)
    known = _one_for_each(languages, len(texts))
    if database != "uriel":
        load_database(database)  # refuses an unknown name
    files = [each for each in (*texts, english, abbreviations) if isinstance(each, str | PathLike)]
    for file in files:
        if file != "-" and not Path(file).exists():
            raise InputError(f"{file}: no such file or folder.")
    if output:
        check_export_path(output, files, overwrite)
    check_output(report, is_report, files, overwrite)
    check_distinct(report, output)

    def profile(text: TableSource, language: Language | None) -> Profile | DatabaseProfile:
        result = profile_text(
            text, language, english=english, format=format, options=options, abbreviations=abbreviations
        )
        return result if database == "uriel" else profile_database(result, database, language)

    if not (report or output):
        return map(profile, texts, known)
    results = list(map(profile, texts, known))
    if report:
        write_report(results, report, overwrite)
    if output:
        logger.info("Wrote %s", write_answers(profile_answers(results), output, overwrite))
    return iter(results)


def _one_for_each(
    languages: str | Language | Sequence[str | Language | None] | None, count: int
) -> list[Language | None]:
    if not count:
        raise InputError("Found no text to profile.")
    if languages is None:
        return [None] * count
    given = [languages] if isinstance(languages, str | Language) else list(languages)
    if len(given) != count:
        advice = either("Give --language once for each text", "Give `languages` one for each text")
        raise InputError(
            f"Found {count} text(s), but {len(given)} language(s). {advice}, in the same order, even if they are the "
            "same. A text whose language is not known takes und."
        )
    return list(map(known_language, given))
