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


def _glossed_sentence(generator):
    """(English, words) in a verb-final language with suffixes. A word is its (form, gloss) pairs, and its role."""

    def noun(nouns, role, case):
        name, plural = generator.choice(nouns), generator.random() < 0.4
        morphs = [(_word(name, "ptkmnslrbdaeiou"), name), *[("lar", "PL")] * plural, *case]
        return f"the {name}{'s' * plural}", (morphs, role)

    (subject, first), (object_, second) = noun(NOUNS, "nsubj", []), noun(NOUNS, "obj", [("yi", "ACC")])
    place, third = noun(PLACES, "obl", [("de", "LOC")])
    verb, negated = generator.choice(["help", "follow", "visit", "watch", "kill"]), generator.random() < 0.3
    inflected = [(_word(verb, "ptkmnslrbdaeiou"), verb), *[("me", "NEG")] * negated, ("ti", "PST")]
    english = f"{subject} {f'did not {verb}' if negated else f'{verb}ed'} {object_} in {place}."
    return english.capitalize(), [first, third, second, (inflected, "root")]


@pytest.fixture(scope="session")
def glossed():
    generator = random.Random(0)
    return [_glossed_sentence(generator) for _ in range(60)]


def _tiers(words):
    """The words as written, as analysed and as glossed."""
    joined = ("", 0), ("-", 0), ("-", 1)
    return [[joint.join(morph[side] for morph in morphs) for morphs, _ in words] for joint, side in joined]


def _toolbox(sentences):
    yield "\\_sh v3.0  400  Text\n\\id tale"
    for number, (english, words) in enumerate(sentences):
        written, analysed, glosses = map(" ".join, _tiers(words))
        morphemes, glosses = analysed.replace("-", " -"), glosses.replace("-", " -")
        yield f"\n\\ref s{number}\n\\tx {written}.\n\\mb {morphemes}\n\\ge {glosses}\n\n\\ft {english}"


def _flex(sentences):
    yield '<?xml version="1.0" encoding="utf-8"?>\n<document version="2"><interlinear-text><paragraphs>'
    for number, (english, words) in enumerate(sentences):
        yield f'<paragraph><phrases><phrase><item type="segnum" lang="en">s{number}</item><words>'
        for written, (morphs, _) in zip(_tiers(words)[0], words, strict=True):
            yield f'<word><item type="txt" lang="qaa">{written}</item><morphemes>'
            for position, (form, gloss) in enumerate(morphs):
                yield f'<morph type="{"suffix" if position else "stem"}"><item type="txt" lang="qaa">'
                yield f'{"-" * bool(position)}{form}</item><item type="gls" lang="en">{gloss}</item></morph>'
            yield "</morphemes></word>"
        yield '<word><item type="punct" lang="qaa">.</item></word></words>'
        yield f'<item type="gls" lang="en">{english}</item></phrase></phrases></paragraph>'
    yield "</paragraphs></interlinear-text></document>"


def _cldf(sentences):
    yield "ID,Language_ID,Primary_Text,Analyzed_Word,Gloss,Translated_Text"
    for number, (english, words) in enumerate(sentences):
        written, analysed, glosses = _tiers(words)
        yield ",".join([f"s{number}", "toy", " ".join(written) + ".", "\t".join(analysed), "\t".join(glosses), english])


def _conllu(sentences):
    features = {"PL": "Number=Plur", "ACC": "Case=Acc", "LOC": "Case=Loc", "NEG": "Polarity=Neg", "PST": "Tense=Past"}
    for number, (english, words) in enumerate(sentences):
        yield f"# sent_id = s{number}" + f"\n# text_en = {english}" * bool(english)
        for position, (written, (morphs, role)) in enumerate(zip(_tiers(words)[0], words, strict=True), start=1):
            tag, head = ("VERB", 0) if role == "root" else ("NOUN", len(words))
            own = "|".join(features[gloss] for _, gloss in morphs[1:]) or "_"
            yield f"{position}\t{written}\t{morphs[0][0]}\t{tag}\t_\t{own}\t{head}\t{role}\t_\t_"
        yield ""


@pytest.fixture
def annotated_file(tmp_path, glossed):
    """Write the glossed sentences in a format, with their English or with one other translation for all."""

    def write(format, translation=None, encoding="utf-8", newline="\n"):
        sentences = [(english if translation is None else translation, words) for english, words in glossed]
        lines = {"toolbox": _toolbox, "flex": _flex, "cldf": _cldf, "conllu": _conllu}[format](sentences)
        path = tmp_path / f"{format}.txt"
        path.write_text("\n".join(lines) + "\n", encoding=encoding, newline=newline)
        return path

    return write
