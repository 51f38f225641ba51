"""An annotated text in memory. Each reader fills in what its format holds, and leaves the rest empty."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple

NO_HEAD = -1
_JOINTS = {"stem": "-{}", "prefix": "{}-", "suffix": "-{}", "infix": "<{}>", "proclitic": "{}=", "enclitic": "={}"}


class Morph(NamedTuple):
    form: str  # without hyphens
    gloss: str
    kind: str = "stem"  # or "prefix", "suffix", "infix", "proclitic", "enclitic"
    labels: frozenset[str] = frozenset()  # what the gloss says; see `abbreviations.interpreted`
    words: tuple[str, ...] = ()


class Word(NamedTuple):
    form: str  # as written, in a glossed text with its punctuation
    morphs: tuple[Morph, ...] = ()
    tag: str = ""  # a part of speech of Universal Dependencies
    lemma: str = ""
    features: Mapping[str, str] = MappingProxyType({})
    head: int = NO_HEAD  # a position in the sentence, from 0
    relation: str = ""
    space_after: bool = True
    part_of_speech: str = ""  # as a glossed text names it

    @property
    def labels(self) -> frozenset[str]:
        return frozenset().union(*(morph.labels for morph in self.morphs))

    @property
    def stem(self) -> Morph:
        return next((morph for morph in self.morphs if morph.kind == "stem"), Morph("", ""))

    @property
    def analysed(self) -> str:
        """In the Leipzig notation, as in `kitab-ı`."""
        return self._joined(morph.form for morph in self.morphs) or self.form

    @property
    def gloss(self) -> str:
        return self._joined(morph.gloss for morph in self.morphs)

    def _joined(self, pieces: Iterable[str]) -> str:
        joined = "".join(_JOINTS[morph.kind].format(piece) for morph, piece in zip(self.morphs, pieces, strict=True))
        return joined.replace("--", "-").replace("=-", "=").strip("-")


class Sentence(NamedTuple):
    reference: str
    text: str
    translation: str = ""  # in any language
    words: tuple[Word, ...] = ()

    @property
    def running_text(self) -> str:
        """The words with spaces between all of them, or the text if it is not divided into words."""
        return " ".join(word.form for word in self.words) or self.text


@dataclass(frozen=True)
class Omissions:
    """What the readers left out, collected so that a whole folder gets one warning."""

    unaligned: list[str] = field(default_factory=list)  # the sentences whose glosses do not line up with their words
    markers: set[str] = field(default_factory=set)  # of Toolbox


@dataclass(frozen=True)
class AnnotatedText:
    sentences: list[Sentence]
    is_whole: bool = True  # False if reading stopped early
    unknown_labels: Mapping[str, int] = field(default_factory=dict)  # how often each was not understood

    @cached_property
    def has_glosses(self) -> bool:
        return any(word.morphs for sentence in self.sentences for word in sentence.words)

    @cached_property
    def has_trees(self) -> bool:
        return any(word.head != NO_HEAD for sentence in self.sentences for word in sentence.words)
