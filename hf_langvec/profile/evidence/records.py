"""The forms that evidence takes. Its `source` is "links" (guessed from the English), "glosses" or "trees"."""

from dataclasses import dataclass
from typing import Any

import regex

Marked = list[tuple[str, str]]  # pieces of a text, each with its role: "dependent", "head" or ""
MAX_LISTED_WORDS = 4
CATEGORIES = {
    "plural": "Plural",
    "case": "Case and adpositions",
    "tense": "Tense and aspect",
    "negation": "Negation",
    "article": "Articles",
    "question": "Questions",
}
FUSED = "fused"  # the place of a meaning that the glosses do not part from the stem, as in `see.PST`
_HYPHENS = {"prefix": "{}-", "suffix": "-{}", "infix": "-{}-", "proclitic": "{}=", "enclitic": "={}", "word": "{}"}
_LONE_MARK = regex.compile(r"(?<![\p{L}\p{M}◌])(?=\p{M})")


def with_base(letters: str) -> str:
    """A vowel sign or accent that was cut from its letter gets a dotted circle to sit on."""
    return str(_LONE_MARK.sub("◌", letters))


def as_rate(count: int, cases: int) -> str:
    return "<1%" if 0 < 100 * count < cases else f"{count / max(cases, 1):.0%}"


@dataclass(frozen=True)
class Quotation:
    reference: str
    english: Marked
    translation: Marked
    glosses: list[tuple[str, str, str]]  # for each word of a glossed text: its form, its gloss and its role


@dataclass(frozen=True)
class WordPair:
    english: tuple[str, str]  # dependent, head; empty where the text does not say
    translation: tuple[str, str]
    before: int
    after: int


@dataclass(frozen=True)
class OrderExample(Quotation):
    dependent_first: bool


@dataclass(frozen=True)
class OrderFinding:
    """The order of one relation."""

    relation: str
    dependent: str
    head: str
    cases: int  # where both ends were found, as two words
    share_before: float  # of links: weighted by their sureness, and with fixed phrases discounted
    pairs: list[WordPair]
    examples: list[OrderExample]
    words: int  # different dependents
    words_after: int  # those of them that mostly come after the head
    source: str = "links"

    @property
    def key(self) -> str:
        return f"order-{self.relation}"


@dataclass(frozen=True)
class Use:
    """A word that carries a marker, or stands beside it."""

    word: str
    meaning: str
    unmarked: str = ""  # the same word without the marker


@dataclass(frozen=True)
class Marker:
    letters: str
    place: str  # "prefix", "suffix", "infix", "proclitic", "enclitic", "word" or FUSED
    count: int
    count_elsewhere: int | None  # in the cases that it is compared with; None where the annotation names it outright
    uses: list[Use]
    example: Quotation
    position: str = ""  # of a word: "before" or "after" its host, or "first", "second" or "last" in its clause
    is_inner: bool = False  # another affix nearly always stands outside it

    @property
    def form(self) -> str:
        if self.place == FUSED:
            return "fused with the stem"
        return _HYPHENS["infix" if self.is_inner else self.place].format(self.letters.strip("-"))


@dataclass(frozen=True)
class Marking:
    """How one meaning is marked. With no markers, it was looked for and not found."""

    category: str  # one of CATEGORIES
    meaning: str  # such as "past" or "object"
    cases: int
    other_cases: int | None  # those that it is compared with
    markers: list[Marker]
    source: str = "links"

    @property
    def key(self) -> str:
        return "marking-" + self.meaning.strip("“”").replace(" ", "-")

    def to_dicts(self) -> list[dict[str, Any]]:
        """One for each marker."""
        return [
            {"category": self.category, "meaning": self.meaning, "form": marker.form, "place": marker.place}
            | {"count": marker.count, "cases": self.cases, "source": self.source}
            | {"words": [use.word for use in marker.uses], "reference": marker.example.reference}
            for marker in self.markers
        ]


@dataclass(frozen=True)
class Spelling:
    """The letters that suggest a sound, and how many different words hold them."""

    feature: str
    letters: list[tuple[str, int]]
    words: list[str]

    @property
    def key(self) -> str:
        return f"spelling-{self.feature}"
