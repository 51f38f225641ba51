"""Open an annotated text: a file, or a folder of them. The format is told from the content."""

import logging
import re
from collections.abc import Collection, Iterator
from itertools import chain, islice
from pathlib import Path

from hf_crosslingual.errors import InputError, first_few
from hf_crosslingual.files import StrPath, open_binary
from hf_crosslingual.options import table_option
from hf_crosslingual.tables import TableOptions
from hf_langvec.texts.annotated.abbreviations import Abbreviations, interpreted, read_abbreviations
from hf_langvec.texts.annotated.cldf import read_cldf
from hf_langvec.texts.annotated.conllu import read_conllu
from hf_langvec.texts.annotated.flex import read_flex
from hf_langvec.texts.annotated.sentences import AnnotatedText, Omissions, Sentence
from hf_langvec.texts.annotated.toolbox import read_toolbox
from hf_langvec.texts.bibles.bible import MAX_VERSE_LENGTH
from hf_langvec.texts.bibles.reading import MAX_FILES

logger = logging.getLogger(__name__)

MAX_CHARACTERS = 1_300_000  # of the sentences and their translations; later ones are not read
_SAMPLE_BYTES = 1 << 16
# The marks of these formats are ASCII, so they are looked for in the bytes.
_MARKS = {
    "flex": rb"\A\s*<(?s:.*)<interlinear-text\b",
    "elan": rb"\A\s*<(?s:.*)\bANNOTATION_DOCUMENT\b",
    "conllu": rb"(?m)^# *global\.columns *=|^ *1 *\t(?:[^\t\n]*\t){5} *(?:\d+|_) *(?:\t[^\t\n]*){3}\s*?$",
    "cldf": rb'(?i)\A\s*\{(?s:.*)cldf\.clld\.org|\A(?:.*\n){0,5}(?:.*[,;\t|])?[" ]*Primary_Text[" ]*(?:[,;\t|]|$)',
    "toolbox": rb"(?im)^ *\\(?:tx|t|mb|text|utterance)[ \t@]|\A(?!(?s:.*)\\v\s)(?s:.*)^\\(?:_sh|ref)\s",
    "bible": rb"\\v\s+\d|<osis|<cesDoc",
}
ANNOTATED_FORMATS = ("toolbox", "flex", "cldf", "conllu")
_NOT_TEXTS = (".typ", ".lng", ".prj", ".bak", ".md", ".py")  # Toolbox's settings quote its markers


def _file_format(path: Path) -> str | None:
    with open_binary(path) as stream:
        start = stream.read(_SAMPLE_BYTES).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")  # UTF-16, and any BOM
    start = start.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return next((name for name, mark in _MARKS.items() if re.search(mark, start)), None)


def _files(folder: Path) -> dict[Path, str]:
    """The annotated files of a folder, with their formats. CLDF's metadata stands for its tables."""
    listed = islice(chain(folder.iterdir(), folder.glob("cldf/*.json")), MAX_FILES)
    paths = sorted(path for path in listed if path.is_file() and path.name[0] != "." and path.suffix not in _NOT_TEXTS)
    formats = {path: format for path in paths if (format := _file_format(path))}
    if "bible" in formats.values():
        return {}
    formats = {path: format for path, format in formats.items() if format != "elan"} or formats  # exports come first
    metadata = [path for path, format in formats.items() if format == "cldf" and path.suffix == ".json"]
    return {max(metadata, key=lambda path: b"#ExampleTable" in path.read_bytes()): "cldf"} if metadata else formats


def _elan_refusal(path: Path) -> InputError:
    return InputError(
        f"{path}: ELAN's own files are not read. In ELAN, choose File > Export As > Toolbox File or FLEx File, and "
        "give that export."
    )


def annotated_format(path: StrPath) -> str | None:
    """One of ANNOTATED_FORMATS, or None for any other file or folder."""
    path = Path(path)
    format = next(iter(_files(path).values()), None) if path.is_dir() else _file_format(path)
    if format == "elan":
        raise _elan_refusal(path)
    return format if format in ANNOTATED_FORMATS else None


def _read_file(
    path: Path, format: str, options: TableOptions, language: Collection[str], omissions: Omissions
) -> Iterator[Sentence]:
    if _file_format(path) == "elan":
        raise _elan_refusal(path)
    if format == "toolbox":
        return read_toolbox(path, options.encoding, options.columns, omissions)
    if format == "cldf":
        return read_cldf(path, options, language, omissions)
    return (read_flex if format == "flex" else read_conllu)(path, options.encoding)


def read_annotated(
    path: StrPath,
    format: str,
    options: TableOptions | None = None,
    language: Collection[str] = (),
    abbreviations: Abbreviations | None = None,
) -> AnnotatedText:
    """`language` holds the codes and names by which to choose among the languages of a CLDF data set."""
    path, options = Path(path), options or TableOptions()
    meanings = read_abbreviations(abbreviations or {})
    files = _files(path) if path.is_dir() else {path: format}
    sentences: list[Sentence] = []
    omissions = Omissions()
    characters, is_whole = 0, True
    for sentence in chain.from_iterable(_read_file(*file, options, language, omissions) for file in files.items()):
        if characters > MAX_CHARACTERS:
            logger.info("%s: read the first %d sentences, which are text enough.", path, len(sentences))
            is_whole = False
            break
        sizes = len(sentence.running_text), len(sentence.translation)
        if max(sizes) > MAX_VERSE_LENGTH:
            raise InputError(
                f"{path}, {sentence.reference[:40]}: found a sentence of {max(sizes):,} characters, but the limit is "
                f"{MAX_VERSE_LENGTH:,}. Divide it."
            )
        if sentence.running_text:
            sentences.append(sentence)
            characters += sum(sizes)
    if unaligned := omissions.unaligned:
        logger.warning(
            "%s: the glosses of %d sentences do not line up with their words, and were left out: %.200s",
            *(path, len(unaligned), ", ".join(unaligned[:5])),
        )
    if omissions.markers:
        logger.warning(
            "%s: passed over the markers %s. If one holds the text, morphemes, glosses, translation or parts of "
            "speech, name them in that order, as in %s.",
            path,
            first_few([f"\\{marker[:20]}" for marker in sorted(omissions.markers)], 20),
            table_option("columns", ("tx", "mb", "ge", "ft", "ps")),
        )
    return AnnotatedText(interpreted(sentences, meanings), is_whole)
