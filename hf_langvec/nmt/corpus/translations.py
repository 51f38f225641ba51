"""Find the Bibles in a folder, or download them, with their languages and licences."""

import csv
import logging
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from tqdm.auto import tqdm

from hf_crosslingual.cards import Source
from hf_crosslingual.data.checking import Shape
from hf_crosslingual.data.fetching import DataFile, WrongContentError, fetch_file, store
from hf_crosslingual.downloads import NotFoundError, download, locate
from hf_crosslingual.errors import InputError
from hf_crosslingual.files import StrPath
from hf_crosslingual.options import option
from hf_crosslingual.tables import Column, Table, TableOptions
from hf_crosslingual.tables.writing import tsv_text
from hf_crosslingual.text import read_lines
from hf_langvec.languages.resolve import resolve_language
from hf_langvec.nmt.corpus.screening import screen
from hf_langvec.texts.bibles.references import LINE_COUNT

logger = logging.getLogger(__name__)

EBIBLE_URL = "https://raw.githubusercontent.com/davidbaines/ebible_data/7ebecfb4649edc87bb489c491bc2945b7ee34dbe"
EBIBLE_CREDIT = Source("eBible translations", "mostly CC BY-NC-ND 4.0", "https://ebible.org", "their translators")
DEFAULT_ENGLISH = "engwebp"
_KNOWN_COPIES = {"mhl": "mlh"}  # at that revision, and the file whose text it holds
_FILE_NAME = re.compile(r"([a-z]{3})(?:-(.+?))?\.txt(?:\.(?:xz|gz|bz2))?", re.IGNORECASE)


@dataclass(frozen=True)
class Translation:
    """One Bible in the eBible layout, or a text whose `pairs` give its English too."""

    language: str
    name: str
    path: Path
    licence: str = "unknown"
    copyright_holder: str = ""
    pairs: Callable[[], list[tuple[str, str]]] | None = None


def language_of_file(path: Path) -> str | None:
    """Return the code that a name such as `deu-deu1912.txt.xz` or `deu.txt` begins with."""
    match = _FILE_NAME.fullmatch(path.name)
    return match[1].lower() if match else None


def find_translations(
    data_dir: StrPath | None, languages: Collection[str] | None = None, english: str = DEFAULT_ENGLISH
) -> list[Translation]:
    """List the files `<iso>-<name>.txt` of `data_dir`, `data_dir/corpus` or `data_dir/bible/corpus`.

    Without a folder, download the eBible corpus, or its Bibles in `languages`. Unless English is one of those, the only
    English Bible is the one named `english`.
    """
    if data_dir is None:
        return _download_translations(
            None if languages is None else [language_code(item) for item in languages], english
        )
    root = locate(data_dir, "bible")
    for folder in (root / "corpus", root):
        matches = [(path, _FILE_NAME.fullmatch(path.name)) for path in sorted(folder.glob("*"))]
        licences = _read_licences(folder)
        found = [
            Translation(match[1].lower(), match[2] or match[1], path, *licences.get(path.name, ()))
            for path, match in matches
            if match
        ]
        if found:
            return found
    raise InputError(f"{root}: found no Bibles. Expected files such as corpus/deu-deu1912.txt or deu.txt.xz.")


def _read_licences(folder: Path) -> dict[str, tuple[str, str]]:
    for path in (folder / "licences.tsv", folder.parent / "licences.tsv"):
        if path.is_file():
            columns = [
                Column("file"),
                Column("licence", aliases=("license",)),
                Column("copyright_holder", required=False, allow_empty=True),
            ]
            rows = [row.values for row in Table(path, columns, TableOptions())]
            return {row["file"]: (row["licence"], row.get("copyright_holder", "")) for row in rows}
    return {}


def _public_licence(row: dict[str, str]) -> str | None:
    kind = row["licence_Licence_Type"].strip().lower()
    if kind.startswith("by"):
        return f"CC {kind.upper()} {row['licence_Licence_Version']}".strip()
    return "public domain" if "public" in kind or row["Copyright"].strip().lower() == "public domain" else None


def _download_translations(languages: Collection[str] | None, english: str) -> list[Translation]:
    """Fetch the translations that are marked redistributable, state a licence and were extracted without error."""

    def is_wanted(language: str) -> bool:
        return language != "eng" if languages is None else language in languages

    found = []
    rows = [
        row
        for row in csv.DictReader(read_lines(download(f"{EBIBLE_URL}/metadata/ebible_status.csv")))
        if row["Redistributable"] == "True" and row["status_extract_path"] and not row["status_last_error"]
        if row["translationId"] == english or is_wanted(row["languageCode"])
    ]
    for row in tqdm(rows, desc="Downloading", unit="Bible", disable=None):
        name, licence = row["translationId"], _public_licence(row)
        if name in _KNOWN_COPIES:
            logger.warning("Left out %s, whose file holds the text of another language.", name)
        elif licence:
            try:
                path = download(f"{EBIBLE_URL}/corpus/{name}.txt")
            except NotFoundError:
                logger.warning("Left out %s, which the catalogue lists but the corpus lacks.", name)
            else:
                found.append(Translation(row["languageCode"], name, path, licence, row["Copyright"]))
    return sorted(found, key=lambda translation: (translation.language, translation.name))


def fetch_bibles(data_dir: Path, languages: Collection[str] | None = None) -> None:
    """Lay out the downloaded Bibles as `find_translations` reads them, and add them to the folder's licences.tsv."""
    folder = data_dir / "bible"
    licences = _read_licences(folder)
    for item in usable(find_translations(None, languages)):
        name, url = f"{item.language}-{item.name}.txt.xz", f"{EBIBLE_URL}/corpus/{item.name}.txt"
        try:
            fetch_file(data_dir, DataFile(f"bible/corpus/{name}", url, Shape(LINE_COUNT)))
        except WrongContentError as fault:
            logger.warning("Left out %s: %s.", item.name, fault)
        else:
            licences.setdefault(name, (item.licence, " ".join(item.copyright_holder.split())))
    rows = [("file", "licence", "copyright_holder"), *((name, *terms) for name, terms in licences.items())]
    store(tsv_text(rows).encode(), folder / "licences.tsv")


def usable(translations: Sequence[Translation], english: Translation | None = None) -> list[Translation]:
    """Leave out, and report, files that are empty or copies. If two languages have one text, neither can be trusted."""
    by_path = {item.path: item for item in ([english] if english else []) + list(translations)}
    empty, copies = screen([item.path for item in translations], english.path if english else None)
    faults = dict.fromkeys(empty, "it has no verse" + " that the English Bible has" * bool(english))
    for first, second in ((by_path[one], by_path[other]) for one, other in copies):
        if first.name in _KNOWN_COPIES:
            first, second = second, first
        faults[second.path] = f"it holds the same text as {first.path.name}"
        if first.language != second.language and first is not english and second.name not in _KNOWN_COPIES:
            faults[first.path] = f"it holds the same text as {second.path.name}"
    for path in sorted(faults.keys() & {item.path for item in translations}):
        logger.warning("Left out %s: %s.", path.name, faults[path])
    return [item for item in translations if item.path not in faults]


def usable_translations(data_dir: StrPath | None, languages: Collection[str] | None) -> list[Translation]:
    """The usable Bibles of a corpus in `languages`, each of which must have one."""
    found = in_languages(find_translations(data_dir, languages), languages)
    return in_languages(usable(found), languages)


def in_languages(translations: Sequence[Translation], languages: Collection[str] | None) -> list[Translation]:
    """Keep the translations into `languages` (codes or names; None keeps all), each of which must have one."""
    if languages is None:
        return list(translations)
    available = {translation.language for translation in translations}
    wanted = {language_code(language, available) for language in languages}
    if missing := sorted(wanted - available):
        raise InputError(f"Found no Bible in {', '.join(missing)}. Expected a file such as {missing[0]}-name.txt.")
    return [translation for translation in translations if translation.language in wanted]


def language_code(language: str, known: Collection[str] = ()) -> str:
    """Return the ISO 639-3 code for a code or a name. Codes in `known` need not be in URIEL."""
    code = str(language).strip().lower()
    return code if code in known else resolve_language(str(language)).code


def split_english(
    translations: Sequence[Translation], english: str = DEFAULT_ENGLISH, languages: Collection[str] | None = None
) -> tuple[Translation, list[Translation]]:
    """Return the English target, and the other usable translations into `languages` (by default, all)."""
    candidates = [translation for translation in translations if translation.language == "eng"]
    named = [translation for translation in candidates if translation.name == english]
    if not named and not (len(candidates) == 1 and english == DEFAULT_ENGLISH):
        found = ", ".join(translation.name for translation in candidates) or "none"
        raise InputError(
            f"Found no English Bible named {english} (English Bibles: {found}). "
            f"Add eng-{english}.txt, or name another one with {option('english')} (in a recipe, corpus.english)."
        )
    target = (named or candidates)[0]
    sources = in_languages([translation for translation in translations if translation is not target], languages)
    originals = {_KNOWN_COPIES.get(source.name) for source in sources} - {source.name for source in sources}
    sources = in_languages(
        usable(sources + [item for item in translations if item.name in originals], target), languages
    )
    if not sources:
        raise InputError(f"Found no Bible besides {target.path}. Add at least one translation.")
    return target, sources
