"""The card of a trained cross-encoder, with the sources that its recipe drew on."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from hf_crosslingual.cards import Card, Result, Source
from hf_lexrel.configuration_cross_encoder import CrossEncoderConfig
from hf_lexrel.configuration_relation import RELATIONS
from hf_lexrel.data.multilexrel import CANDIDATE_SOURCES, SOURCE
from hf_lexrel.modeling_cross_encoder import CrossEncoderForRelationClassification
from hf_lexrel.supervision.drawing import PAPER_KINDS
from hf_lexrel.supervision.word_lists import SOURCES as WORD_LIST_SOURCES
from hf_lexrel.training.cross_encoder.recipe import Recipe

WITHOUT_LEXICON = "development, without the lexicon"
OMW = "https://github.com/omwn/omw-data"
ADDED_SOURCES = (
    Source("WordNet 3.0", "WordNet 3.0 licence", "https://wordnet.princeton.edu", "Princeton University"),
    Source("Open Multilingual Wordnet 1.4", "open licences, listed with the lexicon", OMW, "Bond and Foster (2013)"),
    Source("Wordnets from Wiktionary", "CC BY-SA 3.0", OMW, "Bond and Foster (2013)"),
    Source("wordfreq", "CC BY-SA 4.0", "https://github.com/rspeer/wordfreq", "Speer (2022)"),
)
LISTED_PAIRS = Source("Lists of opposites, kinds, parts and near words (model-labelled)", "Apache-2.0")
DEVELOPMENT_SOURCES = (
    Source("EVALution (calibration only)", "not stated", credit="Santus et al. (2015)"),
    Source("BLESS (calibration only)", "not stated", credit="Baroni and Lenci (2011)"),
)
USAGE = """```python
import hf_lexrel.auto
from transformers import pipeline

classify = pipeline("lexical-relation", model="FOLDER_OR_REPOSITORY")
classify("dog", "Tier")
```
"""
REBUILD = """
Rebuild it with `lexrel train --recipe {name} --data-dir DATA --output FOLDER`.{start}
"""
LIMITS = """Without hf_lexrel's lexicon it sees no context, so a word with several senses is read in its commonest.
In a language that the encoder does not know, an answer under 0.5 is no better than chance. """
CALIBRATED = """Probabilities are calibrated for a mix in which every relation is
common, so on a list that is nearly all translations they understate `equivalence`."""


def _encoder_source(name: str, licence: str, role: str) -> Source:
    if Path(name).exists():
        return Source(f"{Path(name).name} ({role})", licence)
    return Source(f"{name} ({role})", licence, f"https://huggingface.co/{name}")


def _sources(recipe: Recipe, config: CrossEncoderConfig) -> list[Source]:
    data = recipe.data
    sources = [_encoder_source(config.encoder_name, recipe.model.licence, "encoder")] if config.encoder_name else []
    if recipe.teacher and recipe.teacher.model:
        sources.append(Source(f"{Path(recipe.teacher.model).name} (teacher)", recipe.teacher.licence))
    elif recipe.teacher:
        sources.append(_encoder_source(recipe.teacher.encoder, recipe.teacher.licence, "teacher"))
    if data.examples:
        sources += [SOURCE, CANDIDATE_SOURCES["en-zh"]]
        sources += [CANDIDATE_SOURCES["en-hi"]] if "paper" in data.examples else []
        sources += ADDED_SOURCES if set(data.examples) - set(PAPER_KINDS) else ()
        sources += [WORD_LIST_SOURCES[name] for name in data.word_lists] + [LISTED_PAIRS] * bool(data.word_lists)
        sources += () if data.validation_file else DEVELOPMENT_SOURCES
    files = (data.train_file, data.validation_file, *data.dictionaries.values())
    return sources + [Source(Path(file).name, "not stated") for file in files if file]


def model_card(
    recipe: Recipe,
    model: CrossEncoderForRelationClassification,
    examples: int,
    scores: Mapping[str, Mapping[str, float]],
    further_sources: Sequence[Source] = (),
    rank: int | None = None,
) -> Card:
    config = model.config
    sources, labels = [*_sources(recipe, config), *further_sources], tuple(config.label2id or ())
    answers = "are equivalent, narrower, broader, mutually exclusive or none of these"
    answers = answers if labels == RELATIONS else f"have one of the relations {', '.join(labels)}"
    scores = {name: values for name, values in scores.items() if name != "before"}
    if WITHOUT_LEXICON in scores:  # a card leads with what everyone gets
        joined = scores["development"]
        scores["development"], scores["development, with the lexicon"] = scores.pop(WITHOUT_LEXICON), joined
    version = 2 if recipe.model.adapter_bits == 8 else config.format_version
    adapter = (
        f"This is a LoRA adapter of rank {rank} and a classifier (format version {version}). "
        f"Loading it fetches the encoder, and merges the two.\n\n{model.describe_lexicon()}"
    )
    start = f" That goes on from the model `{Path(recipe.model.start).name}`." if recipe.model.start else ""
    results = [Result(name, "weighted F1", values["f1"]) for name, values in scores.items()]
    # On the other development sets the calibration has seen the answers.
    unfitted = [name for name in scores if "development" not in name or name.endswith("unfitted half")]
    results += [Result(name, "calibration error", scores[name]["calibration_error"]) for name in unfitted]
    return Card(
        title="Cross-encoder for lexical relations",
        summary=(
            f"Says whether two terms, each in any language that the encoder knows, {answers}. "
            f"It was trained on {examples:,} pairs{', after those that its start had seen' * bool(recipe.model.start)}."
        ),
        licence="cc-by-nc-4.0" if any(source.non_commercial for source in sources) else "other",
        languages=config.encoder_languages or ["multilingual"],
        sources=sources,
        intended_use="Checking bilingual dictionaries and glossaries, projecting lexicons, and lexical semantics.",
        limits=LIMITS + (CALIBRATED if "development" in scores else "Its probabilities are not calibrated."),
        results=results,
        usage=USAGE + (REBUILD.format(name=recipe.name, start=start) if recipe.name else ""),
        this_copy=adapter if rank else model.describe_copy("FOLDER_OR_REPOSITORY"),
    )
