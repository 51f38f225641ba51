"""Development and test sets of what users ask, from the English terms and the languages that training never sees."""

from hf_lexrel.supervision.examples import Example
from hf_lexrel.supervision.reserved import Reserved
from hf_lexrel.supervision.splits import DEVELOPMENT, LANGUAGES
from hf_lexrel.supervision.wide_drawing import OTHER_LANGUAGES, WideSupervision
from hf_lexrel.supervision.word_lists import WordLists

# Each part, with how many pairs it takes of each kind.
PARTS = {
    "translations": {"everyday_translations": 150, "translations_of_related": 200, "translations": 100},
    "opposites": {"listed_opposites": 130, "antonyms": 70},
    "siblings": {"listed_siblings": 150, "co_hyponyms": 50},
    "hypernyms": {"listed_hypernyms": 200, "hypernyms": 100},
    "others": {"listed_related": 80, "parts": 40, "listed_unrelated": 60, "everyday_unrelated": 60},
    "terms": {"terms": 200, "term_siblings": 80, "term_hypernyms": 60, "term_others": 60},
    "phrases": {"phrases": 150, "rewordings": 50, "changed_words": 100, "unrelated_phrases": 30},
}
IN_UNSEEN_LANGUAGES = {
    "everyday_translations": 70,
    "terms": 50,
    "listed_opposites": 40,
    "listed_siblings": 40,
    "listed_hypernyms": 60,
    "everyday_unrelated": 40,
}
WEIGHTS = {
    **dict.fromkeys(("de", "fr", "es", "it", "pt", "ru", "pl", "zh", "ja", "ko", "ar", "hi", "tr", "uk", "nl"), 1.0),
    OTHER_LANGUAGES: 0.02,
}


def _held_out(reserved: Reserved, lists: WordLists, split: str) -> WideSupervision:
    supervision = WideSupervision(reserved, lists, WEIGHTS, seed=0)
    supervision.hold_out(split)
    return supervision


def everyday_words(reserved: Reserved) -> list[Example]:
    """Development pairs of plain words, which need no data but what `lexrel data` fetches."""
    supervision = _held_out(reserved, WordLists(reserved.data_dir, ["gatitos"]), DEVELOPMENT)
    parts = (counts for name, counts in PARTS.items() if name not in ("terms", "phrases"))
    return [example for counts in parts for example in supervision.draw(counts)]


def everyday_sets(reserved: Reserved, lists: WordLists, split: str) -> dict[str, list[Example]]:
    """The parts of the split `development` or `test`. No mix or weight of a recipe changes them."""
    supervision = _held_out(reserved, lists, split)
    parts = {name: supervision.draw(counts) for name, counts in PARTS.items()}
    supervision.hold_out(split, LANGUAGES[split])
    parts["unseen languages"] = supervision.draw(IN_UNSEEN_LANGUAGES)
    # Drawn pairs have the narrower term and the whole first.
    return {name: [e.swapped() if at % 2 else e for at, e in enumerate(part)] for name, part in parts.items() if part}
