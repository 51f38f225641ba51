"""The steps of a build: English data, signals, cross-validation, the final fit and the card."""

import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np

from hf_crosslingual.atomic import atomic_directory
from hf_crosslingual.cli import print_json
from hf_langvec.profile.english.data import FILE_NAME, EnglishData, load_english
from hf_langvec.profile.linking.linked_text import MAX_VERSES
from hf_langvec.profile.predictor.model import FULL, RELIABLE_VERSES, TIERS
from hf_langvec.profile.predictor.neighbour_opinions import MODES
from hf_langvec.rebuild.profile import validation
from hf_langvec.rebuild.profile.card import profile_card
from hf_langvec.rebuild.profile.english_index import index_english
from hf_langvec.rebuild.profile.fitting import Corpus, Sample, fit_model
from hf_langvec.rebuild.profile.other_texts import book_sample, sentence_pair_sample, udhr_sample
from hf_langvec.rebuild.profile.samples import corpus_files, measure_corpus
from hf_langvec.rebuild.profile.tagger_training import train_tagger
from hf_langvec.rebuild.profile.validation import Validation, cross_validate
from hf_langvec.texts.bibles import read_bible
from hf_langvec.typology.released import load_released_vectors
from hf_langvec.typology.uriel import load_uriel

MIN_TESTED_LANGUAGES = 10  # an accuracy that rests on fewer is not shown to users
UDHR = "a few pairs"  # the tier that is calibrated on the Declaration of Human Rights
TEST_BOOKS = {"Mark": "MRK", "Genesis": "GEN", "Psalms": "PSA"}
LONG_TIERS = [number for number, tier in enumerate(TIERS) if tier.is_bible and tier.verses >= RELIABLE_VERSES]


def build_english(data_dir: Path, cache: Path) -> EnglishData:
    if not (cache / FILE_NAME).exists():
        tagger = train_tagger(data_dir / "ud" / "en_ewt-ud-train.conllu.xz")
        index_english(read_bible(data_dir / "bible" / "corpus" / "eng-engwebp.txt.xz"), tagger).save(cache)
    return load_english(cache)


def build_corpus(files: dict[str, Path], udhr: Sample, data: EnglishData, cache: Path) -> Corpus:
    """Every language gives its Gospels and Acts, and those that URIEL documents give excerpts too."""
    documented = set(load_uriel().documented_codes())
    labelled = {code: path for code, path in files.items() if code in documented}
    sizes = tuple(tier.verses for tier in TIERS[:FULL])
    excerpts = measure_corpus(labelled, sizes, data, cache)
    by_size = {size: Sample(np.array(list(labelled)), signals) for size, signals in zip(sizes, excerpts, strict=True)}
    by_size[MAX_VERSES] = Sample(np.array(list(files)), measure_corpus(files, (MAX_VERSES,), data, cache)[0])
    # No large set of pairs comes in many languages, so Bible excerpts stand in for those.
    return Corpus([udhr if tier.name == UDHR else by_size[tier.verses] for tier in TIERS])


def core_languages(corpus: Corpus) -> list[str]:
    """Those with a Bible, a vector of 2017 and URIEL data."""
    return sorted(set(corpus.samples[FULL].codes.tolist()) & set(corpus.pool) & set(load_released_vectors()[0]))


def _report(test: str, result: Validation) -> None:
    print_json({"test": test, "texts": len(result.codes), "scores": result.scores()})


def build(data_dir: Path, cache: Path, output: Path, seed: int) -> None:
    files = corpus_files(data_dir / "bible" / "corpus")
    data = build_english(data_dir, cache)
    # The small samples come first, so that a missing file is noticed before the slow part.
    others = {"Hindi and Chinese sentence pairs": (sentence_pair_sample(data_dir / "parallel", data, cache), False)}
    for name, book in TEST_BOOKS.items():
        others[f"{name}, four languages"] = book_sample(files, book, data, cache), True
    corpus = build_corpus(files, udhr_sample(data_dir / "udhr", data, cache), data, cache)
    core = core_languages(corpus)
    tests = {tier.name: (sample, tier.is_bible) for tier, sample in zip(TIERS, corpus.samples, strict=True)}
    results = cross_validate(corpus, tests | others, core, "language", seed)
    for tier in TIERS[: FULL + 1]:
        _report(tier.name, results[tier.name].among(core))
    # The design was chosen by scores on the other half, and on the languages outside the core.
    untouched = [code for code in core if zlib.crc32(code.encode()) % 2]
    headline = results[TIERS[FULL].name]
    _report("Gospels and Acts, the half not used in development", headline.among(untouched))
    for name in (UDHR, *others):
        _report("Declaration of Human Rights" if name == UDHR else name, results[name])

    accuracy = [[results[tier.name].feature_accuracy(mode, MIN_TESTED_LANGUAGES) for mode in MODES] for tier in TIERS]
    majority = [results[tier.name].feature_accuracy("majority", MIN_TESTED_LANGUAGES) for tier in TIERS]
    model = replace(fit_model(corpus)[0], accuracy=np.array(accuracy), majority_accuracy=np.array(majority))
    with atomic_directory(output) as folder:
        data.save(folder)
        model.save(folder)
        profile_card(len(model.codes), len(core), validation.FOLDS, seed, headline.among(core).scores()).write(folder)

    full = {"full": tests[TIERS[FULL].name]}
    for split, core_only in (("family", False), ("language", True), ("family", True)):
        result = cross_validate(corpus, full, core, split, seed, ("text", "language"), LONG_TIERS, core_only)["full"]
        _report(f"Gospels and Acts, {split} folds" + ", trained on the core alone" * core_only, result.among(core))
