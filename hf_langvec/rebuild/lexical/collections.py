"""Three collections in which many languages say the same things: word lists, a declaration and Bible verses."""

import re
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from hf_crosslingual.errors import InputError
from hf_crosslingual.text import read_lines
from hf_langvec.languages.resolve import find_code
from hf_langvec.languages.twins import standard_code
from hf_langvec.lookup.scripts import usual_script
from hf_langvec.rebuild.profile.samples import corpus_files
from hf_langvec.texts.bibles.references import book_lines
from hf_langvec.texts.collections import read_declarations

Collection = dict[str, dict[str, str]]  # by language, and then by meaning

WORD_MEANINGS, VERSES = 600, 100
_NAME = re.compile(r"[a-z,] [A-Z][a-z]|Jesus|John|Peter|Pilate")


def wiktionary_files(folder: Path) -> dict[str, Path]:
    """By language, the wordnets that were drawn from Wiktionary."""
    files = {path.name.removeprefix("wn-wikt-")[:3]: path for path in sorted(folder.glob("wn-wikt-???.tab*"))}
    if "eng" not in files:
        raise InputError(f"{folder} holds no wn-wikt-eng.tab. Expected the folder wns/wikt of omw-data.")
    return files


def _wiktionary_words(folder: Path) -> dict[str, dict[str, list[str]]]:
    """By language and synset."""
    languages: dict[str, dict[str, list[str]]] = {}
    for code, path in wiktionary_files(folder).items():
        words = languages[code] = defaultdict(list)
        for synset, *cells in (line.split("\t") for line in read_lines(path, "utf-8") if not line.startswith("#")):
            words[synset] += cells[1:2]
    return languages


def word_lists(folder: Path) -> Collection:
    """The meanings that most languages have a word for. Names are left out, since they are alike everywhere."""
    languages = _wiktionary_words(folder)
    common = {synset for synset, words in languages["eng"].items() if all(map(str.islower, words))}
    counts = Counter(synset for words in languages.values() for synset in words if synset in common)
    meanings = [synset for synset, _ in counts.most_common(WORD_MEANINGS)]
    lists: Collection = {}
    for code in sorted(languages, key=lambda code: len(languages[code])):  # of two twins, the longer list stays
        words = languages[code]
        lists[standard_code(code)] = {synset: " ".join(words[synset]) for synset in meanings if synset in words}
    return lists


def declarations(folder: Path) -> Collection:
    """Each language's fullest Declaration of Human Rights, in its usual script if there is one."""
    translations = {
        (standard_code(code), script, name): articles
        for (language, name, script), articles in read_declarations(folder).items()
        if (code := find_code(language))
    }
    chosen: Collection = {}
    for key in sorted(translations, key=lambda key: (key[1] != usual_script(key[0]), -len(translations[key]), key)):
        chosen.setdefault(key[0], translations[key])
    return chosen


def verses(folder: Path) -> Collection:
    """Verses from all over Mark that have no name in English."""
    files = corpus_files(folder / "corpus")
    english = list(read_lines(files["eng"], "utf-8"))
    nameless = [line for line in book_lines("MRK", "MRK") if english[line] and not _NAME.search(english[line])]
    lines = nameless[:: max(len(nameless) // VERSES, 1)][:VERSES]
    bibles: Collection = {}
    for code, path in tqdm(files.items(), unit="Bible", disable=None):
        text = list(islice(read_lines(path, "utf-8"), lines[-1] + 1))
        bibles[standard_code(code)] = {str(line): text[line] for line in lines if text[line] not in ("", "<range>")}
    return bibles
