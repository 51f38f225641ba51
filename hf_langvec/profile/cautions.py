"""What a reader must know about a profile before trusting it."""

import numpy as np

from hf_crosslingual.errors import first_few
from hf_crosslingual.options import option
from hf_langvec.languages.table import Language, load_languages
from hf_langvec.languages.twins import are_twins
from hf_langvec.profile.linking.linked_text import ParallelText
from hf_langvec.profile.linking.paragraphs import LONG_PAIR
from hf_langvec.profile.prediction import ANNOTATED, Prediction
from hf_langvec.profile.predictor.model import RELIABLE_VERSES, TIERS

MISALIGNED = (
    "Few words could be linked to the English, so the two sides seem misaligned, and the English was not used. "
    "Check that each line or verse is the translation of the English one in its place."
)
MIN_PART_WORDS = 300  # English nouns and verbs, on each side of a place where the links end
MAX_DROPPED_SHARE = 0.4  # of the rate of links before that place
MAX_LISTED_SHIFTS, MAX_LISTED_LABELS = 3, 15


def _where_links_end(text: ParallelText) -> int | None:
    """The segment from which far fewer words are linked than before, as after a missing page."""
    is_linked = text.is_surely_linked
    if len(is_linked) < 2 * MIN_PART_WORDS or text.annotation or text.is_bible:
        return None
    lead = np.cumsum(is_linked - is_linked.mean())[MIN_PART_WORDS - 1 : len(is_linked) - MIN_PART_WORDS]
    split = MIN_PART_WORDS + int(lead.argmax())
    has_dropped = is_linked[split:].mean() < MAX_DROPPED_SHARE * is_linked[:split].mean()
    return int(text.english.verses[text.content_words[split]]) if has_dropped else None


def _linking_warnings(text: ParallelText) -> list[str]:
    if (segment := _where_links_end(text)) is not None:
        return [
            f"From about {text.reference(segment)} on, few words could be linked to the English, so the rest added "
            "little. Check whether one side lacks some lines there."
        ]
    if np.median(list(map(len, text.texts))) > LONG_PAIR:
        return ["The segments are too long for their words to be linked well. Divide them into sentences."]
    return []


def shift_warnings(text: ParallelText) -> list[str]:
    if not text.shifts:
        return []
    runs = [str(shift) for shift in sorted(text.shifts, key=lambda shift: -shift.verses)]
    fault = "The versification is shifted" if text.is_bible else "One side is shifted, as by a missing line"
    return [f"{fault}, and was corrected: {first_few(runs, MAX_LISTED_SHIFTS, '; ')}."]


def label_warnings(text: ParallelText) -> list[str]:
    if not (text.annotation and text.annotation.unknown_labels):
        return []
    labels = [f"{label[:20]} ({count:,})" for label, count in text.annotation.unknown_labels.items()]
    return [
        f"These labels were not understood, or do not fit their words: {first_few(labels, MAX_LISTED_LABELS)}. "
        f"They count for nothing, unless {option('abbreviations', 'FILE')} says what they mean."
    ]


def text_warnings(text: ParallelText, tier: int, features: dict[str, Prediction]) -> list[str]:
    is_analysed = text.annotation is not None and (text.annotation.has_glosses or text.annotation.has_trees)
    if not text.has_english:
        if is_analysed:
            return ["With no English translation, this holds only what the annotation and the spelling can tell."]
        return [
            "The text has no translation, so this holds only what its spelling can tell: sounds, and no grammar. "
            f"For more, give its English with {option('english', 'FILE')}."
        ]
    warnings = shift_warnings(text) + _linking_warnings(text)
    syntax = [
        (feature.accuracy, feature.majority_accuracy)
        for name, feature in features.items()
        if name.startswith("S_") and feature.accuracy is not None and feature.source != ANNOTATED
    ]
    if TIERS[tier].verses < RELIABLE_VERSES and syntax:
        accuracy, majority = np.array(syntax).mean(axis=0)
        values = "the syntax values that the annotation leaves open" if is_analysed else "syntax values"
        warnings.append(
            f"Little text: at this size about {accuracy:.0f}% of {values} are right, where guessing gets "
            f"{majority:.0f}%. Give {RELIABLE_VERSES} verses or a thousand sentences if you can."
        )
    return warnings


def training_note(language: Language | None, lookalike: str | None, codes: list[str]) -> tuple[str | None, list[str]]:
    """The training language that this is, if any, and a note that says so. `lookalike` is judged from the text."""
    caution = "the model has seen its features, and does better here than the stated accuracies say."
    if language and language.code:
        twins = (code for code, is_twin in zip(codes, are_twins([language.code], codes)[0], strict=True) if is_twin)
        if code := language.code if language.code in codes else next(twins, None):
            return code, [f"{load_languages()[code]} was in training, so {caution}"]
        return None, []
    if lookalike:
        return lookalike, [f"This looks like {load_languages()[lookalike]}, which was in training. If it is, {caution}"]
    return None, []
