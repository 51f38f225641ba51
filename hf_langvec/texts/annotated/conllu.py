"""CoNLL-U treebanks, of either version of Universal Dependencies. Any column after FORM may be left as `_`.

In CoNLL-U Plus, the comment `global.columns` names the columns, and any after FORM may be missing.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path

from hf_crosslingual.errors import InputError
from hf_crosslingual.text import read_lines, tidy
from hf_langvec.texts.annotated.interlinear import split_word
from hf_langvec.texts.annotated.sentences import NO_HEAD, Sentence, Word

MAX_SENTENCE_WORDS = 5_000
COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_COMMENT = re.compile(r"#\s*([^=]+?)\s*=(.*)")
_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")
_TRANSLATIONS = ("text_en", "text_eng", "text[en]", "text[eng]", "text_english", "english_text", "translation")


@lru_cache(maxsize=1 << 12)
def _attributes(cell: str) -> Mapping[str, str]:
    return dict(item.split("=", 1) for item in cell.split("|") if "=" in item)


def _word(cells: dict[str, str], where: str) -> Word:
    form, filled = cells["FORM"], {name: cell for name, cell in cells.items() if cell != "_"}
    _, _, lemma, tag, _, features, head, relation, _, notes = (filled.get(name, "") for name in COLUMNS)
    if head and not (head.isdecimal() and len(head) < 9):
        raise InputError(f"{where}: found the HEAD {head[:20]!r}, expected a word's ID, 0 or _.")
    misc = _attributes(notes)
    gloss = misc.get("MGloss") or misc.get("Gloss", "")
    morphs = split_word(misc.get("MSeg", form), gloss) if gloss else ()
    position = int(head) - 1 if head else NO_HEAD
    return Word(form, morphs, tag, lemma, _attributes(features), position, relation, misc.get("SpaceAfter") != "No")


def _sentence(words: list[Word], comments: dict[str, str], number: int, where: str) -> Sentence:
    if (head := max(word.head for word in words)) >= len(words):
        raise InputError(f"{where}: the sentence that ends here has {len(words)} words, but names the HEAD {head + 1}.")
    text = comments.get("text") or " ".join(word.form for word in words)
    translation = next((comments[key] for key in _TRANSLATIONS if comments.get(key)), "")
    return Sentence(comments.get("sent_id") or f"sentence {number}", text, translation, tuple(words))


def read_conllu(path: Path, encoding: str | None) -> Iterator[Sentence]:
    words: list[Word] = []
    comments: dict[str, str] = {}
    count, where, columns = 0, str(path), list(COLUMNS)
    for number, line in enumerate(read_lines(path, encoding), start=1):
        line, where = line.strip(), f"{path}, line {number}"
        cells = [cell.strip() for cell in line.split("\t")]
        named = dict(zip(columns, cells, strict=False))
        word_id = named.get("ID", "")
        if words and (not line or line.startswith("#") or word_id == "1"):
            count += 1
            yield _sentence(words, comments, count, where)
            words, comments = [], {}
        if comment := _COMMENT.match(line):
            comments[comment[1].lower()] = tidy(comment[2])
            if comment[1].lower() == "global.columns":
                columns = comment[2].upper().split()
                if not {"ID", "FORM"} <= set(columns):
                    raise InputError(f"{where}: global.columns names no ID or no FORM. Both columns are needed.")
        if not line or line.startswith("#") or _RANGE_OR_EMPTY_NODE.fullmatch(word_id):
            continue
        if len(cells) != len(columns):
            raise InputError(f"{where}: found {len(cells)} tab-separated columns, expected {len(columns)}.")
        if word_id != str(len(words) + 1):
            raise InputError(f"{where}: found the ID {word_id[:20]!r}, expected {len(words) + 1}.")
        if len(words) == MAX_SENTENCE_WORDS:
            raise InputError(f"{where}: this sentence runs past the limit of {MAX_SENTENCE_WORDS:,} words. Divide it.")
        words.append(_word(named, where))
    if words:
        yield _sentence(words, comments, count + 1, where)
