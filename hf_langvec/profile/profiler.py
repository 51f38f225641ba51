"""Profile a translation: read it, link it to English, measure its signals and predict its language's features."""

import contextlib
import logging
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from hf_crosslingual.errors import InputError
from hf_crosslingual.tables import TableOptions
from hf_crosslingual.text import plain_suffix
from hf_langvec.profile.english.data import load_english
from hf_langvec.profile.english.tagger import NOUNS, VERBS
from hf_langvec.profile.linking.linked_text import ParallelText, align_bible, align_pairs, take_pairs
from hf_langvec.profile.predictor.model import RELIABLE_VERSES, TIERS, Model, load_model
from hf_langvec.profile.predictor.neighbour_opinions import (
    MODES,
    NEIGHBOUR_EXPERTS,
    mode_of,
    neighbour_opinions,
    neighbour_weights,
)
from hf_langvec.profile.result import NearLanguage, Prediction, Profile
from hf_langvec.profile.signals.measure import measure
from hf_langvec.profile.storage import SHIPPED
from hf_langvec.texts.bibles import Bible, read_bible
from hf_langvec.texts.bibles.reading import UnknownFormatError
from hf_langvec.texts.sentence_pairs import TABLE_SUFFIXES, read_aligned_lines, read_pair_table
from hf_langvec.typology.languages import Language, load_languages
from hf_langvec.typology.resolve import resolve_language
from hf_langvec.typology.uriel import load_uriel

logger = logging.getLogger(__name__)

MIN_SEGMENTS = 20  # follows from the accuracy by size in docs/results/profiles.md
MIN_WORDS = 20  # different ones; a list of verse references has fewer
MIN_ENGLISH_SHARE, ENGLISH_SAMPLE_PAIRS = 0.5, 200  # see Tagger.known_share
MIN_LINKED_SHARE, MIN_JUDGED_WORDS = 0.1, 1000  # of English nouns and verbs: fewer links suggest misalignment
NEAREST, SHOWN_SHIFTS = 10, 3


def profile_text(
    path: str | Path,
    language: str | Language | None = None,
    *,
    english: str | Path | None = None,
    format: str | None = None,
    options: TableOptions | None = None,
) -> Profile:
    """Profile a Bible (a file or a folder), a table of sentence pairs, or a file aligned by line with `english`.

    `language` (a code, a name, or the result of `language_at`) adds the evidence of relatives and neighbours.
    `format` is one of `texts.bibles.FORMATS` or "pairs", where the content does not tell.
    """
    options = options or TableOptions()
    language = resolve_language(language) if isinstance(language, str) else language
    if english is not None:
        return profile_pairs(read_aligned_lines(english, path, options.encoding), language, name=str(path))
    if format != "pairs" and plain_suffix(path) != ".xlsx":
        try:
            return profile_bible(read_bible(path, options.encoding, format), language, name=str(path))
        except UnknownFormatError as error:
            if plain_suffix(path) not in TABLE_SUFFIXES:
                raise InputError(
                    f"{error} For sentence pairs pass --english FILE (two files) or --format pairs (two columns); "
                    "for an eBible file that lost its last empty lines, --format ebible."
                ) from None
    return profile_pairs(read_pair_table(path, options), language, name=str(path))


def profile_bible(bible: Bible, language: str | Language | None = None, name: str = "the text") -> Profile:
    """Profile a Bible that is already read."""
    _check_size(len(bible.verses), "verses", name)
    with _naming(name):
        text = align_bible(bible, load_english().bible)
        _check_words(text)
    if len(text.texts) < len(bible.verses):
        logger.info("%s: analysed %d of %d verses, the Gospels first.", name, len(text.texts), len(bible.verses))
    return predict(text, language, name)


def profile_pairs(
    pairs: Iterable[tuple[str, str]], language: str | Language | None = None, name: str = "the text"
) -> Profile:
    """Profile (English, translation) sentence pairs."""
    rows, unused = take_pairs(pairs)
    for reason, count in unused.items():
        logger.warning("%s: left out %d pairs %s.", name, count, reason)
    _check_size(len(rows), "distinct sentence pairs", name)
    tagger = load_english().tagger
    sides = zip(*list(rows)[:ENGLISH_SAMPLE_PAIRS], strict=True)
    first_is_english, second_is_english = (tagger.known_share(" ".join(side)) >= MIN_ENGLISH_SHARE for side in sides)
    if second_is_english and not first_is_english:
        logger.warning("%s: the English is on the second side, and was taken from there.", name)
        rows = {pair[::-1]: number for pair, number in rows.items()}
    elif not first_is_english:
        raise InputError(
            f"{name}: neither side looks like English. Pair the text with English; in a table, name the English "
            "column and the other one with --columns."
        )
    with _naming(name):
        text = align_pairs(rows, tagger)
        _check_words(text)
    return predict(text, language, name)


@contextlib.contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _check_size(count: int, unit: str, name: str) -> None:
    if count < MIN_SEGMENTS:
        raise InputError(
            f"{name}: found {count} {unit}, too little text for a profile. "
            f"Give at least {MIN_SEGMENTS}, and if you can a whole Gospel or a thousand sentences."
        )


def _check_words(text: ParallelText) -> None:
    count = sum(any(map(str.isalpha, word)) for word in text.translation.words)
    if count < MIN_WORDS:
        raise InputError(
            f"found only {count} different words, in texts such as {text.texts[0][:40]!r}. "
            "Check that this is the translation, and not a list of references or numbers."
        )


def _warnings(text: ParallelText, model: Model, tier: int, mode: str) -> list[str]:
    warnings = []
    content_words = int(text.english.has_tag(NOUNS, VERBS).sum())
    misaligned = content_words > MIN_JUDGED_WORDS and text.evidence < MIN_LINKED_SHARE * content_words
    if text.shifts and not misaligned:  # if the words are still unlinked, the shifts were no correction
        runs = "; ".join(map(str, sorted(text.shifts, key=lambda shift: -shift.verses)[:SHOWN_SHIFTS]))
        more = f"; and {len(text.shifts) - SHOWN_SHIFTS} more runs" if len(text.shifts) > SHOWN_SHIFTS else ""
        warnings.append(f"The versification is shifted, and was corrected: {runs}{more}.")
    if misaligned:
        warnings.append(
            "Few words could be linked to the English, so the two sides may be misaligned. The profile rests mostly on "
            "spelling, and its stated accuracies may be too high."
        )
    if TIERS[tier].verses < RELIABLE_VERSES:
        syntax = load_uriel().columns("syntax")
        accuracy = np.nanmean(model.accuracy[tier, MODES.index(mode), syntax])
        majority = np.nanmean(model.majority_accuracy[tier, syntax])
        warnings.append(
            f"Little text: at this size about {accuracy:.0f}% of syntax values are right, where guessing gets "
            f"{majority:.0f}%. Give {RELIABLE_VERSES} verses or a thousand sentences if you can."
        )
    return warnings


def _neighbours(language: Language | None, model: Model) -> np.ndarray:
    if language is None:
        return np.zeros((1, len(model.shares), len(NEIGHBOUR_EXPERTS)), dtype=np.float32)
    uriel, table = load_uriel(), load_languages()
    pool = uriel.documented_codes()
    weights = neighbour_weights([language], [table[code] for code in pool])
    return neighbour_opinions(weights, uriel.labels(pool), model.shares)


def _describe(language: Language) -> str:
    if language.code:
        return str(language)
    family = f" of the group {language.lineage[-1]}" if language.lineage else ""
    place = f" at latitude {language.latitude:g}, longitude {language.longitude:g}"
    return "a language" + family + ("" if np.isnan(language.latitude) else place)


def _number(value: float, digits: int) -> float | None:
    return None if np.isnan(value) else round(float(value), digits)


def predict(text: ParallelText, language: str | Language | None, name: str, folder: Path = SHIPPED) -> Profile:
    """`name` only labels the result. `folder` holds the English data and the model."""
    model, table = load_model(folder), load_languages()
    language = resolve_language(language) if isinstance(language, str) else language
    tier, mode = model.tier_of(text.evidence, text.is_bible), mode_of(language)
    views, kernels = model.compare(measure(text, load_english(folder)), tier)
    probabilities = model.combine(model.experts.predict(views, kernels), _neighbours(language, model), tier, mode)[0]

    code = language.code if language and language.code else None
    documented = load_uriel().values_with_loans(table.rows([code]))[0] if code else np.full(len(probabilities), np.nan)
    columns = probabilities, model.accuracy[tier, MODES.index(mode)], model.majority_accuracy[tier], documented
    features = {
        feature: Prediction(round(float(probability), 4), _number(accuracy, 1), _number(majority, 1), _number(value, 4))
        for feature, probability, accuracy, majority, value in zip(
            model.experts.features.tolist(), *columns, strict=True
        )
    }
    distances = np.clip(1 - kernels["likeness"][0], 0, None)
    nearest = [
        NearLanguage(near.code, round(float(distances[row]), 4), near.name, near.family)
        for row in np.argsort(distances, kind="stable")[:NEAREST]
        for near in [table[model.codes[row]]]
    ]
    warnings = _warnings(text, model, tier, mode)
    if language and mode == "text":
        warnings.append(f"No family or location is known for {_describe(language)}, so only the text was used.")
    for warning in warnings:
        logger.warning("%s: %s", name, warning)
    neighbours = _describe(language) if language and mode != "text" else None
    return Profile(name, features, nearest, code, neighbours, warnings, text, (language and language.given) or code)
