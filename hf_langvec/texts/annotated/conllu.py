"""CoNLL-U treebanks, of either version of Universal Dependencies. Any column after FORM may be left as `_`."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path

from hf_crosslingual.errors import InputError
from hf_crosslingual.text import read_lines, tidy
from hf_langvec.texts.annotated.interlinear import split_word
from hf_langvec.texts.annotated.sentences import NO_HEAD, Sentence, Word

MAX_SENTENCE_WORDS = 5_000
COLUMNS = 10
_COMMENT = re.compile(r"#\s*([^=]+?)\s*=(.*)")
_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")
_TRANSLATIONS = ("text_en", "text_eng", "text[en]", "text[eng]", "text_english", "english_text", "translation")


@lru_cache(maxsize=1 << 12)
def _attributes(cell: str) -> Mapping[str, str]:
    return dict(item.split("=", 1) for item in cell.split("|") if "=" in item)


def _word(cells: list[str], where: str) -> Word:
    _, _, lemma, tag, _, features, head, relation, _, notes = ("" if cell == "_" else cell for cell in cells)
    if head and not (head.isdecimal() and len(head) < 9):
        raise InputError(f"{where}: found the HEAD {head[:20]!r}, expected a word's ID, 0 or _.")
    misc = _attributes(notes)
    gloss = misc.get("MGloss") or misc.get("Gloss", "")
    morphs = split_word(misc.get("MSeg", cells[1]), gloss) if gloss else ()
    position = int(head) - 1 if head else NO_HEAD
    return Word(cells[1], morphs, tag, lemma, _attributes(features), position, relation, misc.get("SpaceAfter") != "No")


def _sentence(words: list[Word], comments: dict[str, str], number: int, where: str) -> Sentence:
    if (head := max(word.head for word in words)) >= len(words):
        raise InputError(f"{where}: the sentence that ends here has {len(words)} words, but names the HEAD {head + 1}.")
    text = comments.get("text") or " ".join(word.form for word in words)
    translation = next((comments[key] for key in _TRANSLATIONS if comments.get(key)), "")
    return Sentence(comments.get("sent_id") or f"sentence {number}", text, translation, tuple(words))


def read_conllu(path: Path, encoding: str | None) -> Iterator[Sentence]:
    words: list[Word] = []
    comments: dict[str, str] = {}
    count, where = 0, str(path)
    for number, line in enumerate(read_lines(path, encoding), start=1):
        line, where = line.strip(), f"{path}, line {number}"
        cells = [cell.strip() for cell in line.split("\t")]
        if words and (not line or line.startswith("#") or cells[0] == "1"):
            count += 1
            yield _sentence(words, comments, count, where)
            words, comments = [], {}
        if comment := _COMMENT.match(line):
            comments[comment[1].lower()] = tidy(comment[2])
        if not line or line.startswith("#") or _RANGE_OR_EMPTY_NODE.fullmatch(cells[0]):
            continue
        if len(cells) != COLUMNS:
            raise InputError(f"{where}: found {len(cells)} tab-separated columns, but CoNLL-U has {COLUMNS}.")
        if cells[0] != str(len(words) + 1):
            raise InputError(f"{where}: found the ID {cells[0][:20]!r}, expected {len(words) + 1}.")
        if len(words) == MAX_SENTENCE_WORDS:
            raise InputError(f"{where}: this sentence runs past the limit of {MAX_SENTENCE_WORDS:,} words. Divide it.")
        words.append(_word(cells, where))
    if words:
        yield _sentence(words, comments, count + 1, where)
