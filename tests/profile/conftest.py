import random
import zlib
from pathlib import Path

import pytest

from hf_langvec.profile.profiler import profile_bible
from hf_langvec.texts.bibles import read_bible

EXAMPLE = Path(__file__).parents[2] / "examples" / "data" / "spanish-gospels.txt.xz"
NOUNS = [
    "king",
    "servant",
    "brother",
    "sister",
    "dog",
    "horse",
    "farmer",
    "doctor",
    "teacher",
    "girl",
    "boy",
    "friend",
    "soldier",
    "bird",
    "driver",
]
PLACES = ["house", "city", "garden", "river", "field", "market", "village", "street"]
VERBS = ["saw", "found", "killed", "loved", "helped", "followed", "asked", "visited", "watched", "took"]
ADJECTIVES = ["good", "small", "old", "young", "poor", "happy"]


def _word(english, alphabet):
    generator = random.Random(zlib.crc32(english.encode()))
    return "".join(generator.choice(alphabet[:-5]) + generator.choice(alphabet[-5:]) for _ in range(3))


@pytest.fixture(scope="session")
def invented():
    """Sentence pairs in a made-up language whose grammar is known: head-final with suffixes, or the mirror image."""

    def pairs(head_final, count=400, alphabet="ptkmnslrbdaeiou", space=" "):
        generator = random.Random(0)

        def phrase(nouns):
            noun, plural = generator.choice(nouns), generator.random() < 0.4
            adjectives = [generator.choice(ADJECTIVES)] if generator.random() < 0.4 else []
            stem, affix = _word(noun, alphabet), _word("plural", alphabet)[:2] * plural
            foreign = [_word(word, alphabet) for word in adjectives] + [stem + affix if head_final else affix + stem]
            return " ".join(["the", *adjectives, noun + "s" * plural]), foreign

        rows = []
        for _ in range(count):
            subject, object_, place = phrase(NOUNS), phrase(NOUNS), phrase(PLACES)
            verb, preposition = generator.choice(VERBS), generator.choice(["in", "near", "behind", "at"])
            parts = [[*place[1], _word(preposition, alphabet)], object_[1], [_word(verb, alphabet)]]
            words = [word for part in parts for word in part]
            words = subject[1] + words if head_final else subject[1][::-1] + words[::-1]
            english = f"{subject[0]} {verb} {object_[0]} {preposition} {place[0]}."
            rows.append((english.capitalize(), space.join(words) + "."))
        return rows

    return pairs


@pytest.fixture(scope="session")
def spanish():
    return read_bible(EXAMPLE)


@pytest.fixture(scope="session")
def spanish_profile(spanish):
    return profile_bible(spanish)
