"""The morphemes that an annotation names outright: by their glosses, or as the function words of a treebank."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hf_langvec.profile.evidence.quoting import quote_sentence
from hf_langvec.profile.evidence.records import FUSED, MAX_LISTED_WORDS, Marker, Marking, Use
from hf_langvec.profile.evidence.word_classes import is_noun
from hf_langvec.texts.annotated import AnnotatedText, Sentence, Word
from hf_langvec.texts.annotated.interlinear import bare
from hf_langvec.texts.annotated.labels import CASES, PERSONS, TENSES
from hf_langvec.texts.annotated.sentences import NO_HEAD

MAX_LISTED_MARKERS = 6
# The category and meaning of each Leipzig label. A treebank's features are put into these labels too.
MEANINGS = {
    "PL": ("plural", "plural"),
    "ACC": ("case", "accusative"),
    "NOM": ("case", "nominative"),
    "ERG": ("case", "ergative"),
    "ABS": ("case", "absolutive"),
    "GEN": ("case", "genitive"),
    "DAT": ("case", "dative"),
    "LOC": ("case", "locative"),
    "INE": ("case", "inessive"),
    "ILL": ("case", "illative"),
    "ALL": ("case", "allative"),
    "ABL": ("case", "ablative"),
    "ELA": ("case", "elative"),
    "ADE": ("case", "adessive"),
    "ESS": ("case", "essive"),
    "LAT": ("case", "lative"),
    "INS": ("case", "instrumental"),
    "COM": ("case", "comitative"),
    "OBL": ("case", "oblique"),
    "ADP": ("case", "adposition"),
    "PST": ("tense", "past"),
    "PRS": ("tense", "present"),
    "FUT": ("tense", "future"),
    "NPST": ("tense", "non-past"),
    "NFUT": ("tense", "non-future"),
    "AOR": ("tense", "aorist"),
    "PFV": ("tense", "perfective"),
    "IPFV": ("tense", "imperfective"),
    "COMPL": ("tense", "completive"),
    "INCOMPL": ("tense", "incompletive"),
    "PRF": ("tense", "perfect"),
    "PROG": ("tense", "progressive"),
    "HAB": ("tense", "habitual"),
    "NEG": ("negation", "negation"),
    "DEF": ("article", "definite"),
    "INDF": ("article", "indefinite"),
    "Q": ("question", "yes-no question"),
}
_FEATURE_LABELS = {
    ("Number", "Plur"): "PL",
    ("Number", "Pl"): "PL",
    ("Tense", "Past"): "PST",
    ("Tense", "Pres"): "PRS",
    ("Tense", "Fut"): "FUT",
    ("Polarity", "Neg"): "NEG",
    ("Negative", "Neg"): "NEG",
    ("Definite", "Def"): "DEF",
    ("Definite", "Ind"): "INDF",
    ("PartType", "Int"): "Q",
    ("Mood", "Int"): "Q",
    ("Clitic", "Ko"): "Q",
    **{("Case", label.capitalize()): label for label in CASES},
}
_CORE_CASES = {"NOM": ("nsubj",), "ACC": ("obj", "dobj")}  # and the relations of the nouns that they mark
_FUNCTION_RELATIONS = ("case", "det", "aux", "advmod", "neg", "discourse", "mark")  # these depend on their hosts

_NOUN_RELATIONS = ("nsubj", "obj", "dobj", "iobj", "obl", "nmod", "conj", "appos", "root")


class Occurrence(NamedTuple):
    label: str
    letters: str
    place: str
    sentence: Sentence
    position: int


def feature_labels(word: Word) -> set[str]:
    return {_FEATURE_LABELS[item] for item in word.features.items() if item in _FEATURE_LABELS}


def _glossed(sentence: Sentence, position: int) -> Iterator[Occurrence]:
    word = sentence.words[position]
    for morph in word.morphs:
        labels, place = morph.labels, morph.kind
        if place == "stem":
            # A pronoun may carry a label, as in `1SG.ACC`, but is no marker.
            if word.tag == "PRON" or (labels & {*PERSONS, "DEM"} and not labels & {"NEG", *TENSES}):
                continue
            place = FUSED if morph.words else "word"
        if labels & PERSONS or not (labels == {"PL"} if place == "word" else is_noun(word)):
            labels -= {"PL"}  # agreement, not the plural of a noun
        if (letters := bare(morph.form).lower()) not in ("", "∅", "ø", "0"):
            letters = "" if place == FUSED else letters
            yield from (Occurrence(label, letters, place, sentence, position) for label in labels & MEANINGS.keys())


def _function_word(sentence: Sentence, position: int) -> Iterator[Occurrence]:
    word = sentence.words[position]
    carried = {
        # A plural particle that heads its noun is a suffix, which the treebank has cut off.
        "PART": {"NEG", "Q", *TENSES} | (set() if word.relation.startswith(_NOUN_RELATIONS) else {"PL"}),
        "AUX": {"NEG", "Q", *TENSES} if word.relation.startswith("aux") else {"NEG", "Q"},
        "ADV": {"NEG"},
        "DET": {"DEF", "INDF"} if word.features.get("PronType") == "Art" else set(),
    }
    labels = feature_labels(word) & carried.get(word.tag, set())
    labels |= {{"neg": "NEG", "aux:q": "Q"}.get(word.relation, "")} - {""}
    if word.relation == "case":
        # A treebank may give an adposition the case that it governs, as Hindi's "in" has the accusative.
        role = "" if word.head == NO_HEAD else sentence.words[word.head].relation
        misfits = {case for case, roles in _CORE_CASES.items() if not role.startswith(roles)}
        labels |= feature_labels(word) & (CASES - misfits) or {"ADP"}
    return (Occurrence(label, word.form.lower(), "word", sentence, position) for label in labels)


def _side(occurrences: list[Occurrence]) -> str:
    words = [(found.sentence.words[found.position], found.position) for found in occurrences]
    attached = [(word, position) for word, position in words if word.relation.startswith(_FUNCTION_RELATIONS)]
    sides = Counter("before" if position < word.head else "after" for word, position in attached)
    return next((side for side, count in sides.items() if count > 2 / 3 * len(occurrences)), "")


def named_marker(occurrences: list[Occurrence], count_elsewhere: int | None = None, is_inner: bool = False) -> Marker:
    """From all occurrences of one form."""
    _, letters, place, sentence, position = min(occurrences, key=lambda found: abs(len(found.sentence.words) - 5))
    carriers = [found.sentence.words[found.position] for found in occurrences if place != "word"]
    uses = Counter(Use(bare(word.form).lower(), word.stem.gloss, word.lemma) for word in carriers)
    return Marker(
        *(letters, place, len(occurrences), count_elsewhere, [use for use, _ in uses.most_common(MAX_LISTED_WORDS)]),
        example=quote_sentence(sentence, {position: "dependent"}),
        position=_side(occurrences) if place == "word" else "",
        is_inner=is_inner,
    )


def _markings(text: AnnotatedText, find: Callable[[Sentence, int], Iterator[Occurrence]], source: str) -> list[Marking]:
    by_label: dict[str, dict[tuple[str, str], list[Occurrence]]] = defaultdict(lambda: defaultdict(list))
    for sentence in text.sentences:
        for position in range(len(sentence.words)):
            for found in find(sentence, position):
                by_label[found.label][found.letters, found.place].append(found)
    markings = []
    for label in (label for label in MEANINGS if label in by_label):
        forms = sorted(by_label[label].values(), key=len, reverse=True)
        markers = [named_marker(occurrences) for occurrences in forms[:MAX_LISTED_MARKERS]]
        markings.append(Marking(*MEANINGS[label], sum(map(len, forms)), None, markers, source))
    return markings


def find_glossed_markings(text: AnnotatedText) -> list[Marking]:
    return _markings(text, _glossed, "glosses")


def find_function_words(text: AnnotatedText) -> list[Marking]:
    return _markings(text, _function_word, "trees")
