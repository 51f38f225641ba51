"""Build the shipped lexicon from WordNet 3.0, the Open Multilingual Wordnet, Wiktionary's wordnets and word lists.

python -m hf_lexrel.rebuild.lexicon --data-dir DATA [--only PART ...]

The word lists are built against the wordnets that ship. After those have changed, build the lists again.
"""

import argparse
import math
import shutil
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import regex
import wordfreq

from hf_crosslingual.atomic import atomic_directory
from hf_crosslingual.cards import Card, Source
from hf_crosslingual.cli import run_guarded
from hf_crosslingual.languages import language_code
from hf_crosslingual.text import read_lines
from hf_lexrel.data.dictionaries import read_cedict
from hf_lexrel.data.multilexrel import CANDIDATE_SOURCES
from hf_lexrel.data.wordnet import WordNet, read_omw
from hf_lexrel.lexicon import lists
from hf_lexrel.lexicon.senses import Lexicon
from hf_lexrel.lexicon.spelling import filing_key, without_reading_aids
from hf_lexrel.lexicon.store import (
    CAPITALISED,
    FOLDER,
    FORMAT_VERSION,
    LINKS,
    NO_SYNSET,
    ZIPF_STEPS,
    Sources,
    write_table,
)
from hf_lexrel.lexicon.synsets import Synset
from hf_lexrel.rebuild import lexicon_lists, lexicon_vocabulary
from hf_lexrel.supervision.word_pool import CEDICT_FILE, data_file

OMW = "https://github.com/omwn/omw-data"
AUTOMATIC_WORDNETS = ("fra", "slv", "msa", "por", "tha")  # filled by programs, and only partly checked
PARTS = ("wordnets", *lexicon_lists.TITLES, lexicon_vocabulary.NAME)
MAX_WORDS = 4
FREQUENT_WORDS = 6000  # of each language, so that a search can offer words that no wordnet has
_WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}\u200c\u200d '’.·-]*")
_LETTERS = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_CYRILLIC = regex.compile(r"\p{Cyrillic}")

Words = dict[str, dict[tuple[str, str], int]]  # language: (word, synset): sources


def simplified_characters(data_dir: Path) -> dict[int, str]:
    """For each character that is only ever traditional, its usual simplified form."""
    pairs = Counter(
        pair
        for entry in read_cedict(data_file(data_dir, CEDICT_FILE))
        for pair in zip(entry.traditional, entry.simplified, strict=False)
    )
    kept = {new for _, new in pairs}
    return {ord(old): new for (old, new), _ in reversed(pairs.most_common()) if old not in kept}


def _header(path: Path) -> list[str]:
    """A wordnet's name, language, address and licence."""
    return [cell.strip("# ") for cell in next(read_lines(path, "utf-8")).split("\t")[:4]]


def wordnet_credits(folder: Path) -> list[Source]:
    return [Source("Wordnets from Wiktionary", "CC BY-SA 3.0", OMW, "Bond and Foster (2013)")] + [
        Source(f"{name} ({code})", licence.replace("wordnet", "WordNet-style licence"), url)
        for name, code, url, licence in map(_header, sorted(folder.glob("omw-1.4/*/wn-data-*")))
        if code != "eng"
    ]


def read_wordnets(folder: Path, wordnet: WordNet) -> Words:
    words: Words = defaultdict(lambda: defaultdict(int))
    for path in sorted([*folder.glob("omw-1.4/*/wn-data-*"), *folder.glob("wikt-all/wn-wikt-*")]):
        if (code := _header(path)[1]) == "eng":
            continue
        if path.parent.name == "wikt-all":
            source = Sources.WIKTIONARY
        else:
            source = Sources.AUTOMATIC if path.parent.name in AUTOMATIC_WORDNETS else Sources.CURATED
        language = language_code(code)
        for key, lemmas in read_omw(path, "utf-8").items():
            if key not in wordnet.synsets:
                continue
            for rank, word in enumerate(_usable(lemmas)):
                first = Sources.FIRST_IN_WIKTIONARY if source == Sources.WIKTIONARY and rank == 0 else 0
                words[language][word, key] |= source | first
                if code == "hbs" and not _CYRILLIC.search(word):  # Wiktionary files Croatian under Serbo-Croatian
                    words["hr"][word, key] |= source
    return words


def _usable(lemmas: list[str]) -> list[str]:
    """Without paraphrases, notes and placeholders."""
    words = (without_reading_aids(" ".join(lemma.replace("_", " ").split())) for lemma in lemmas)
    return [word for word in words if _WORD.fullmatch(word) and word.count(" ") < MAX_WORDS]


def _is_worth_its_room(word: str, synset: Synset, sources: int, frequent: bool) -> bool:
    """Rare names of people and taxa, and long paraphrases, would take a tenth of the file."""
    is_name = not any(lemma.islower() for lemma in synset.lemmas)
    return frequent or bool(sources & Sources.WIKTIONARY) or not (is_name or word.count(" ") > 1)


def zipf_table(language: str) -> dict[str, float]:
    """The frequency of each word of a language, commonest first, or nothing if wordfreq lacks the language."""
    language = "sh" if language in ("hr", "sr") else language
    if language not in wordfreq.available_languages("small"):
        return {}
    return {word: math.log10(share) + 9 for word, share in wordfreq.get_frequency_dict(language, "small").items()}


def word_table(words: Words, wordnet: WordNet, simplified: Mapping[int, str]) -> tuple[pa.Table, dict[str, Any]]:
    row_of = {key: row for row, key in enumerate(sorted(wordnet.synsets))}
    words["en"] = {
        (next(lemma for lemma in wordnet.synsets[key].lemmas if lemma.lower() == word), key): Sources.CURATED
        for word, senses in wordnet.uses.items()
        for key in senses
    }
    languages, rows = sorted(words), []
    for number, language in enumerate(languages):
        frequencies = zipf_table(language)
        seen: dict[tuple[str, str], tuple[str, int]] = {}
        for (word, synset), sources in words[language].items():
            if language != "en" and not _is_worth_its_room(
                word, wordnet.synsets[synset], sources, word.casefold() in frequencies
            ):
                continue
            key = filing_key(word, simplified)
            spelling, earlier = seen.get((key, synset), (word, 0))
            seen[key, synset] = (key if word == key else spelling, sources | earlier)
        known = {key for key, _ in seen}
        for word in islice(filter(_LETTERS.fullmatch, frequencies), FREQUENT_WORDS):
            if (key := filing_key(word, simplified)) not in known:
                seen[key, ""] = (word, 0)
        # English senses keep WordNet's order, which says how common they are.
        for (key, synset), (word, sources) in seen.items() if language == "en" else sorted(seen.items()):
            uses = wordnet.uses[word.lower()][synset] if language == "en" and synset else 0
            zipf = round(frequencies.get(word.casefold(), frequencies.get(key, 0)) * ZIPF_STEPS)
            spelling = {key.capitalize(): CAPITALISED, key: ""}.get(word, word)
            rows.append((key, spelling, number, row_of.get(synset, NO_SYNSET), sources, uses, zipf))
    rows.sort(key=lambda row: row[0])
    types = {"key": pa.string(), "spelling": pa.string(), "language": pa.uint8(), "synset": pa.int32()}
    types |= {"sources": pa.uint8(), "uses": pa.uint16(), "zipf": pa.uint8()}
    header = {
        "languages": languages,
        "synsets_covered": [len({synset for _, synset in words[language]}) for language in languages],
        "irregular": wordnet.irregular,
        "traditional_and_simplified": ["".join(map(chr, simplified)), "".join(simplified.values())],
    }
    return pa.table([list(column) for column in zip(*rows, strict=True)], schema=pa.schema(types)), header


def synset_table(wordnet: WordNet) -> pa.Table:
    row_of = {key: row for row, key in enumerate(sorted(wordnet.synsets))}
    english, frequency = zipf_table("en"), dict.fromkeys(row_of, 0.0)
    for word, senses in wordnet.uses.items():
        weights = {key: uses + 1 / rank**2 for rank, (key, uses) in enumerate(senses.items(), start=1)}
        for key, weight in weights.items():
            frequency[key] += 10 ** english.get(word, 2) * weight / sum(weights.values())
    rows = []
    for key in row_of:
        synset = wordnet.synsets[key]
        antonyms = [{"own": own, "synset": row_of[target], "other": other} for own, target, other in synset.antonyms]
        first_example = '; "'.join(synset.gloss.split('; "')[:2])
        row = {"id": key, "lemmas": synset.lemmas, "lexfile": synset.lexfile, "gloss": first_example}
        row |= {name: [row_of[target] for target in getattr(synset, name)] for name in LINKS}
        rows.append(row | {"antonyms": antonyms, "zipf": round(math.log10(1 + frequency[key]) * ZIPF_STEPS)})
    return pa.Table.from_pylist(rows)


def lexicon_card(lexicon: Lexicon, credits: list[Source]) -> Card:
    listed = (found for code in lexicon.lists.languages for found in lexicon.lists.of(code).by_key.values())
    translations = sum(len({each.english.text for each in found} - {lists.NO_TERM}) for found in listed)
    counts = Source("wordfreq (frequencies)", "CC BY-SA 4.0", "https://github.com/rspeer/wordfreq", "Speer (2022)")
    princeton = Source("WordNet 3.0", "WordNet 3.0 licence", "https://wordnet.princeton.edu", "Princeton University")
    return Card(
        title="The lexicon of hf_lexrel",
        summary=f"{lexicon.table.sense_count:,} senses of words in {len(lexicon.table.languages)} languages, with "
        f"WordNet's glosses, links and sense counts (format version {FORMAT_VERSION}). Each wordnet's own notice is in "
        f"`NOTICES.txt`.\n\n`lists/` adds {translations:,} translations of English terms (format version "
        f"{lists.FORMAT_VERSION}), which makes {len(lexicon.languages)} languages. Each file there is cut down from "
        "one source, and keeps its licence: see `lists/NOTICES.txt`.",
        licence="other",
        library="hf-crosslingual",
        languages=lexicon.languages,
        sources=[
            princeton,
            *credits,
            counts,
            CANDIDATE_SOURCES["en-zh"],
            *lexicon_lists.CREDITS,
            lexicon_vocabulary.CREDIT,
        ],
        usage='`hf_lexrel.load_lexicon().senses("pain", "fr")`\n\n'
        "Rebuild it with `python -m hf_lexrel.rebuild.lexicon --data-dir DATA`.",
        intended_use="Evidence for `lexrel classify`, and candidates for `lexrel related`.",
        limits="The wordnets are noisy and incomplete, and many languages have a few hundred words. Senses are "
        "English WordNet's. CC-CEDICT gave only the table of traditional and simplified characters. "
        "A word list does not say which sense it translates, so its words' senses are guesses. No speaker has checked "
        "the model-written list. The lists leave out MultiLexRel's test pairs and the entries of `corrections/`, on "
        "which the audit is measured. They hold most of GATITOS, which therefore cannot test the lexicon.",
    )


def _notices(princeton: Path, folder: Path) -> str:
    """The licences that ask for their text to go with every copy."""
    files = [princeton / "LICENSE", *sorted(folder.glob("omw-1.4/*/LICENSE*")), folder / "wikt-all" / "LICENSE"]
    return "\n".join(f"==== {file.parent.name}\n\n" + "\n".join(read_lines(file)).strip() + "\n" for file in files)


def build_wordnets(data_dir: Path, output: Path) -> None:
    folder = data_dir / "wordnets"
    with tempfile.TemporaryDirectory() as unpacked:
        shutil.unpack_archive(data_file(folder, "princeton-3.0.tar"), unpacked, filter="data")
        princeton = Path(unpacked) / "princeton-3.0"
        wordnet, notices = WordNet(princeton), _notices(princeton, folder)
    table, header = word_table(read_wordnets(folder, wordnet), wordnet, simplified_characters(data_dir))
    sorted_text = {"key": "DELTA_BYTE_ARRAY", "synset": "BYTE_STREAM_SPLIT"}
    small = ["language", "sources", "uses", "zipf"]
    with atomic_directory(output) as partial:
        write_table(partial / "words.parquet", table, header, use_dictionary=small, column_encoding=sorted_text)
        links = {f"{name}.list.element": "DELTA_BINARY_PACKED" for name in LINKS} | {"id": "DELTA_BYTE_ARRAY"}
        write_table(partial / "synsets.parquet", synset_table(wordnet), {}, use_dictionary=False, column_encoding=links)
        (partial / "NOTICES.txt").write_text(notices, encoding="utf-8")


def build(data_dir: Path, output: Path, parts: Collection[str]) -> None:
    if "wordnets" in parts:
        build_wordnets(data_dir, output)
    if names := [name for name in lexicon_lists.TITLES if name in parts]:
        kept_out = lexicon_lists.KeptOut(data_dir)
        for name in names:
            lexicon_lists.build_list(name, data_dir, kept_out, output / "lists")
    if lexicon_vocabulary.NAME in parts:
        lexicon_vocabulary.build_vocabulary(data_dir, output / "lists")
    lexicon_card(Lexicon(output), wordnet_credits(data_dir / "wordnets")).write(output)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data-dir", type=Path, required=True)
    parser.add_argument("--output", type=Path, default=FOLDER)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, metavar="PART", help=", ".join(PARTS))
    args = parser.parse_args()
    return run_guarded("lexicon", lambda: build(args.data_dir, args.output, args.only))


if __name__ == "__main__":
    sys.exit(main())
