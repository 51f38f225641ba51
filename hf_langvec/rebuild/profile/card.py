"""The card of the shipped profile data."""

from hf_crosslingual.cards import Card, Result, Source
from hf_langvec.databases.uriel import GROUPS
from hf_langvec.profile.storage import FORMAT_VERSION
from hf_langvec.texts.collections import CREDITS

SOURCES = (
    Source("URIEL", "CC BY-SA 4.0", "https://github.com/antonisa/lang2vec", "Littell et al. (2017)"),
    Source("WALS", "CC BY 4.0", "https://wals.info", "Dryer and Haspelmath (2013); the place of obliques"),
    Source("World English Bible", "public domain", "https://ebible.org/web/", "eBible.org"),
    Source(
        "UD English Web Treebank",
        "CC BY-SA 4.0",
        "https://github.com/UniversalDependencies/UD_English-EWT",
        "Silveira et al. (2014); trains the tagger",
    ),
    Source(
        "eBible corpus",
        "each translation's own, mostly CC BY-NC-ND 4.0",
        "https://github.com/davidbaines/ebible_data",
        "the translators and publishers; only statistics are kept, no text",
    ),
    Source("Princeton WordNet 3.0", "WordNet 3.0 licence", "https://wordnet.princeton.edu", "the tagger's lexicon"),
    Source("wordfreq", "CC BY-SA 4.0", "https://github.com/rspeer/wordfreq", "Robyn Speer; chooses the tagger's words"),
    *CREDITS.values(),
)
_METHODS = {"majority": "majority class", "text": "text alone", "language": "text and neighbours"}


def profile_card(languages: int, tested: int, folds: int, seed: int, scores: dict[str, dict[str, float]]) -> Card:
    dataset = f"URIEL, {tested} languages, {folds} folds, seed {seed}"
    return Card(
        title="Typological profiles from text",
        summary=(
            f"What `langvec profile` reads, in format version {FORMAT_VERSION}. `english.npz` holds a tagger and "
            f"the World English Bible as words by verse. `model.npz` holds signals measured in {languages} languages, "
            "and the regressions on them. `further-texts.npz` holds the signals of those languages' other texts. "
            "`refinement.npz` holds the models of dominant orders and of text with no "
            "translation, the limits of a close match, and the cross-validated accuracies. All are plain NumPy arrays."
        ),
        licence="cc-by-sa-4.0",
        library="hf-crosslingual",
        languages=["multilingual"],
        sources=SOURCES,
        intended_use="A first sketch of a language's word order, marking and sounds, from a text aligned with English.",
        limits=(
            "Predictions are hypotheses. Translations follow their sources, spelling hides sounds, and nearly all "
            "training texts are in Latin script. Many features are predicted no better than by the majority class."
        ),
        results=[
            Result(dataset, f"{group} accuracy, {title}", scores[method][group], "tabular-classification")
            for method, title in _METHODS.items()
            for group in GROUPS
        ],
        usage="Rebuild it with:\n\n    python -m hf_langvec.rebuild.profile --data-dir DATA --cache-dir CACHE",
    )
