"""The model card that every training writes."""

from collections import Counter
from collections.abc import Sequence

from hf_crosslingual.cards import Card, Result, Source
from hf_crosslingual.tables.writing import tsv_text
from hf_langvec.nmt.corpus.translations import Translation
from hf_langvec.texts.collections import CREDITS


def bible_sources(translations: Sequence[Translation]) -> list[Source]:
    """Return one source for each licence, with the number of translations under it."""
    counts = Counter(translation.licence for translation in translations if not translation.pairs)
    return [
        Source(f"{count} Bible translation(s) under {licence}", licence, credit="their translators and publishers")
        for licence, count in counts.most_common()
    ]


def model_card(
    translations: Sequence[Translation], languages: list[str], translates: bool, totals: dict[str, float]
) -> Card:
    kind = "translation model into English" if translates else "language model"
    usage = "langvec extract --model MODEL --output vectors.npz BIBLE"
    if translates:
        usage += "\nlangvec translate --model MODEL --language LANGUAGE TEXT"
    task = "translation" if translates else "text-generation"
    others = [CREDITS[name] for name in dict.fromkeys(item.name.split("-")[0] for item in translations if item.pairs)]
    texts = ", ".join(["Bibles", *(source.name for source in others)])
    loss = totals.get("validation_loss")
    return Card(
        title=f"LSTM {kind} for {len(languages)} languages",
        summary=(
            f"The {kind} of Malaviya, Neubig and Littell (2017), trained on {texts} for {totals['steps']:,} steps "
            f"({totals['wall_minutes']:g} minutes). `training.json` holds the recipe, and `sources.tsv` the licence "
            "and copyright holder of each translation."
        ),
        licence="other",
        languages=languages,
        sources=[*bible_sources(translations), *others],
        intended_use="Extracting language vectors for typology prediction and for comparing languages.",
        limits=f"It has seen only {texts}. Its output shows whether it learned, and is not fit for readers. "
        "Its language vectors cannot be compared with those of another model.",
        results=[] if loss is None else [Result("Held-out Bible verses", "loss", loss, task)],
        usage=f"```\n{usage}\n```",
    )


def sources_table(translations: Sequence[Translation]) -> str:
    rows = [(item.language, item.name, item.licence, item.copyright_holder) for item in translations]
    return tsv_text([("language", "translation", "licence", "copyright"), *rows])
