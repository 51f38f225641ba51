"""What parts of speech an English word can have, by Princeton WordNet. A treebank of web text lacks many words."""

import re
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hf_langvec.profile.english.tagger import Tag

_PARTS = {"noun": "1", "verb": "2", "adj": "35", "adv": "4"}  # the digits of each in a sense key
_BASE_TAGS = {"noun": Tag.SINGULAR_NOUN, "verb": Tag.PRESENT_VERB, "adj": Tag.ADJECTIVE, "adv": Tag.ADVERB}
_ENDINGS = {  # of inflected forms, and what the base has in their place
    "noun": (("s", ""), ("es", ""), ("ies", "y"), ("men", "man")),
    "verb": (("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
    "adj": (("er", ""), ("er", "e"), ("est", ""), ("est", "e")),
    "adv": (),
}
_SENSE_COUNT = 0.5  # added for each sense to the number of times that it was seen


class Analysis(NamedTuple):
    tag: Tag
    lemma: str
    frequency: float


def _inflected_tags(word: str, part: str) -> list[Tag]:
    if part != "verb":
        return [Tag.PLURAL_NOUN if part == "noun" else _BASE_TAGS[part]]
    if word.endswith(("ing", "s")):
        return [Tag.ING_VERB if word.endswith("ing") else Tag.PRESENT_VERB]
    return [Tag.PARTICIPLE] if re.search("(en|wn|rn)$", word) else [Tag.PAST_VERB, Tag.PARTICIPLE]


class WordNetTags:
    def __init__(self, archive: Path) -> None:
        with tarfile.open(archive) as tar:
            files = {
                Path(member.name).name: file.read().decode().splitlines()
                for member in tar
                if (file := tar.extractfile(member))
            }
        self._counts: dict[tuple[str, str], float] = defaultdict(float)
        for key, *_, count in map(str.split, files["index.sense"]):
            lemma, _, kind = key.partition("%")
            part = next(part for part, digits in _PARTS.items() if kind[0] in digits)
            self._counts[lemma, part] += int(count) + _SENSE_COUNT
        synsets = (line.split() for line in files["data.noun"] if not line.startswith(" "))
        self._common_nouns = {word for fields in synsets for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]}
        self._irregular: dict[tuple[str, str], list[str]] = defaultdict(list)
        for part in _PARTS:
            for form, *lemmas in map(str.split, files[f"{part}.exc"]):
                self._irregular[form, part] += lemmas

    def analyses(self, word: str) -> Iterator[Analysis]:
        """`word` is in lower case."""
        for part, endings in _ENDINGS.items():
            if count := self._counts[word, part]:
                is_name = part == "noun" and word not in self._common_nouns
                yield Analysis(Tag.NAME if is_name else _BASE_TAGS[part], word, count)
            regular = [word.removesuffix(ending) + base for ending, base in endings if word.endswith(ending)]
            lemmas = self._irregular.get((word, part)) or [lemma for lemma in regular if len(lemma) > 2]
            lemma = max(lemmas, key=lambda lemma: self._counts[lemma, part], default=word)
            if lemma != word and (count := self._counts[lemma, part]):
                tags = _inflected_tags(word, part)
                yield from (Analysis(tag, lemma, count / 2 / len(tags)) for tag in tags)
