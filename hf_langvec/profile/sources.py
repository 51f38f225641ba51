"""From whatever a user gives to a linked text: tell its kind, check that there is enough of it, and link it."""

import contextlib
import logging
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, islice

from hf_crosslingual.errors import InputError
from hf_crosslingual.files import StrPath, plain_suffix
from hf_crosslingual.options import option
from hf_crosslingual.tables import TableOptions, TableSource
from hf_crosslingual.tables.named_records import Dataset, has_named_columns
from hf_crosslingual.tables.table import NOT_TEXT_SUFFIXES, WORKBOOK_SUFFIXES, with_encoding
from hf_crosslingual.text import read_lines, tidy
from hf_langvec.profile.english.data import load_english
from hf_langvec.profile.evidence.labels_in_place import with_labels_in_place
from hf_langvec.profile.evidence.word_classes import with_word_classes
from hf_langvec.profile.linking.linked_text import (
    MAX_PAIR_CHARACTERS,
    ParallelText,
    align_annotated,
    align_bible,
    align_pairs,
    take_pairs,
    without_english,
)
from hf_langvec.texts.annotated import ANNOTATED_FORMATS, Abbreviations, AnnotatedText, annotated_format, read_annotated
from hf_langvec.texts.bibles import Bible, read_bible
from hf_langvec.texts.bibles.reading import UnknownFormatError
from hf_langvec.texts.samples import foreign_side, split_sentences
from hf_langvec.texts.sentence_pairs import TABLE_SUFFIXES, read_aligned_lines, read_pair_table
from hf_langvec.texts.text_columns import TextColumns

logger = logging.getLogger(__name__)

MIN_SEGMENTS = 20  # follows from the accuracy by size in docs/results/profiles.md
MIN_WORDS = 20  # different ones; a list of verse references has fewer
ENGLISH_SAMPLE = 200  # sentences
MIN_ENGLISH_SHARE, CLEAR_LEAD = 0.5, 0.1  # see Tagger.known_share; a creole can pass the first
_MISSING_VERSES = 500  # empty lines in a row, which only the eBible layout has


class TooLittleTextError(InputError):
    """`texts` are the few verses or sentences that there are, without their English."""

    texts: Sequence[str] = ()


def source_label(source: TableSource) -> str:
    return "the data set" if isinstance(source, Dataset) else str(source)


@contextlib.contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _check_size(
    texts: Collection[str], unit: str, name: str, advice: str = "a whole Gospel or a thousand sentences"
) -> None:
    if len(texts) < MIN_SEGMENTS:
        error = TooLittleTextError(
            f"{name}: found {len(texts)} {unit}, too little text for a profile. "
            f"Give at least {MIN_SEGMENTS}, and if you can {advice}."
        )
        error.texts = list(texts)
        raise error


def _checked(text: ParallelText) -> ParallelText:
    count = sum(any(map(str.isalpha, word)) for word in text.translation.words)
    if count < MIN_WORDS:
        raise InputError(
            f"found only {count} different words, in texts such as {text.texts[0][:40]!r}. "
            "Check that this is the translation, and not a list of references or numbers."
        )
    return text


def _english_share(sentences: Sequence[str]) -> float:
    return load_english().tagger.known_share(" ".join(sentences[:: len(sentences) // ENGLISH_SAMPLE + 1]))


def link_bible(bible: Bible, name: str) -> ParallelText:
    _check_size(bible.verses.values(), "verses", name)
    with _naming(name):
        text = _checked(align_bible(bible, load_english().bible))
    if len(text.texts) < len(bible.verses):
        logger.info("%s: analysed %d of %d verses, the Gospels first.", name, len(text.texts), len(bible.verses))
    return text


def _as_pair(pair: object, name: str) -> tuple[str, str]:
    """A string or a dictionary would unpack too, into its letters or its keys."""
    sides = tuple(pair) if isinstance(pair, Iterable) and not isinstance(pair, str | Mapping) else ()
    if len(sides) != 2 or not all(isinstance(side, str) for side in sides):
        raise InputError(
            f"{name}: found {pair!r:.60} where a pair was expected. Give (English, translation) pairs of strings, or "
            "a `datasets.Dataset`, as `Dataset.from_list`, `from_dict` and `from_pandas` make."
        )
    return sides


def link_pairs(pairs: Iterable[tuple[str, str]], name: str) -> ParallelText:
    rows, unused = take_pairs(_as_pair(pair, name) for pair in pairs)
    for reason, count in unused.items():
        logger.warning("%s: left out %d pairs %s.", name, count, reason)
    _check_size(foreign_side(list(rows)), "distinct sentence pairs", name)
    first_share, second_share = map(_english_share, zip(*rows, strict=True))
    if second_share >= max(MIN_ENGLISH_SHARE, first_share + CLEAR_LEAD):
        logger.warning("%s: the English is on the second side, and was taken from there.", name)
        rows = {pair[::-1]: number for pair, number in rows.items()}
    elif first_share < MIN_ENGLISH_SHARE:
        first, second = next(iter(rows))
        raise InputError(
            f"{name}: neither side looks like English ({first[:30]!r}, {second[:30]!r}). "
            "Sentence pairs can be used only if one side is English."
        )
    with _naming(name):
        return _checked(align_pairs(rows, load_english().tagger))


def link_annotated(annotation: AnnotatedText, name: str) -> ParallelText:
    """Its translations are used if there are enough, and they are English. Its glosses and trees need none."""
    sentences = annotation.sentences
    unit = "sentences of a treebank" if annotation.has_trees else "sentences of glossed text"
    _check_size(dict.fromkeys(sentence.running_text for sentence in sentences), unit, name, "some hundreds")
    translated = [place for place, sentence in enumerate(sentences) if sentence.translation]
    if translated and _english_share([sentences[place].translation for place in translated]) < MIN_ENGLISH_SHARE:
        logger.warning("%s: the translations are not English, and were not used.", name)
        translated = []
    elif 0 < len(translated) < MIN_SEGMENTS:
        logger.warning("%s: only %d sentences have a translation, too few to use.", name, len(translated))
        translated = []
    if annotation.has_glosses:
        annotation = with_labels_in_place(with_word_classes(annotation, load_english().tagger))
    with _naming(name):
        return _checked(align_annotated(annotation, translated, load_english().tagger))


def _with_translations(annotation: AnnotatedText, english: StrPath, name: str) -> AnnotatedText:
    lines, sentences = [tidy(line) for line in read_lines(english)], annotation.sentences
    if len(lines) < len(sentences) or (annotation.is_whole and any(lines[len(sentences) :])):
        raise InputError(
            f"{english} has {len(lines):,} lines, but {name} has {len(sentences):,} sentences. "
            "Line N must translate sentence N."
        )
    translated = [sentence._replace(translation=line) for sentence, line in zip(sentences, lines, strict=False)]
    return replace(annotation, sentences=translated)


def link_plain(lines: Iterable[str], name: str) -> ParallelText:
    sentences: dict[str, None] = {}
    characters = 0
    for sentence in split_sentences(lines):
        if characters > MAX_PAIR_CHARACTERS:
            logger.info("%s: read the first %d sentences, which are text enough.", name, len(sentences))
            break
        sentences[sentence] = None
        characters += len(sentence)
    _check_size(sentences, "sentences with no translation", name, f"their English with {option('english', 'FILE')}")
    with _naming(name):
        return _checked(without_english(sentences, load_english().tagger))


def _pairs_or_text(path: StrPath, options: TableOptions, not_a_bible: UnknownFormatError) -> str:
    if plain_suffix(path) in TABLE_SUFFIXES or options.columns or options.delimiter:
        return "pairs"
    lines = [line.strip() for line in islice(read_lines(path, options.encoding), 50_000)]
    longest_gap = max((len(list(run)) for is_filled, run in groupby(lines, bool) if not is_filled), default=0)
    if longest_gap >= _MISSING_VERSES or "<range>" in lines or plain_suffix(path) in NOT_TEXT_SUFFIXES:
        raise InputError(
            f"{not_a_bible} For an eBible file that lost its last empty lines pass {option('format', 'ebible')}; for "
            f"sentence pairs, {option('english', 'FILE')} (two files) or {option('format', 'pairs')} (two columns); "
            f"for plain text, {option('format', 'text')}."
        )
    return "pairs" if 2 * sum("\t" in line for line in lines) > sum(map(bool, lines)) else "text"


def link_records(source: TableSource, format: str | None, options: TableOptions, name: str) -> ParallelText:
    """A data set, JSON Lines or Parquet: sentence pairs, or plain text if it has one column or one is chosen."""
    if format not in (None, "pairs", "text"):
        raise InputError(f"{name} is a table, so {option('format', format)} does not fit. Expected pairs or text.")
    table = TextColumns(source, options)
    if format == "text" or (format is None and len(table.chosen) == 1):
        return link_plain(table.lines(), name)
    return link_pairs(read_pair_table(source, options), name)


def link_source(
    path: TableSource,
    english: StrPath | None,
    format: str | None,
    options: TableOptions,
    language: Collection[str],
    abbreviations: Abbreviations | None = None,
) -> ParallelText:
    """`language` holds the codes and names that choose among the languages of a CLDF data set."""
    name = source_label(path)
    if isinstance(path, Dataset) or has_named_columns(path):
        if english is not None:
            raise InputError(f"{name} is a table, so {option('english')} does not fit. Put the English in a column.")
        return link_records(path, format, options, name)
    if format is None and (format := annotated_format(path)) == "cldf" and options.columns:
        format = "pairs"  # the user chose two of its columns
    if format in ANNOTATED_FORMATS:
        annotation = read_annotated(path, format, options, language, abbreviations)
        return link_annotated(annotation if english is None else _with_translations(annotation, english, name), name)
    if english is not None:
        return link_pairs(read_aligned_lines(english, path, options.encoding), name)
    if format not in ("pairs", "text") and plain_suffix(path) not in WORKBOOK_SUFFIXES:
        try:
            return link_bible(read_bible(path, options.encoding, format), name)
        except UnknownFormatError as error:
            options = with_encoding(path, options)
            format = _pairs_or_text(path, options, error)
    if format == "text":
        return link_plain(read_lines(path, options.encoding), name)
    return link_pairs(read_pair_table(path, options), name)
