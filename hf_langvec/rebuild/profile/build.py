"""The steps of a build: English data, signals, cross-validation, the final fit, the last stage and the card."""

import zlib
from pathlib import Path

import numpy as np

from hf_crosslingual.atomic import atomic_directory
from hf_crosslingual.cli import print_json
from hf_langvec.lookup.released_vectors import load_released_vectors
from hf_langvec.profile.english.data import FILE_NAME, EnglishData, load_english
from hf_langvec.profile.predictor.further_texts import FurtherTexts
from hf_langvec.profile.predictor.model import FULL, RELIABLE_VERSES, TIERS, Model
from hf_langvec.profile.predictor.neighbour_opinions import MODES
from hf_langvec.profile.predictor.refinement import SCORED_ORDERS, SPELLING, SPELLING_TIER, Refinement
from hf_langvec.rebuild.profile import validation
from hf_langvec.rebuild.profile.card import profile_card
from hf_langvec.rebuild.profile.closeness import (
    SPELLING_SHARES,
    Closeness,
    NearestTexts,
    closeness_scores,
    fit_closeness,
)
from hf_langvec.rebuild.profile.corpus import DECLARATION, NEWS, SHORT_NEWS, build_corpus
from hf_langvec.rebuild.profile.english_index import index_english
from hf_langvec.rebuild.profile.fitting import Corpus, Sample, fit_model
from hf_langvec.rebuild.profile.other_texts import book_sample, sentence_pair_sample, untranslated_sample
from hf_langvec.rebuild.profile.refining import (
    NO_FOLD,
    Refiner,
    Tested,
    feature_scores,
    neighbours_dominance,
)
from hf_langvec.rebuild.profile.samples import corpus_files
from hf_langvec.rebuild.profile.spelling_only import fit_spelling
from hf_langvec.rebuild.profile.tagger_training import train_tagger
from hf_langvec.rebuild.profile.validation import Validation, cross_validate
from hf_langvec.texts.bibles import read_bible
from hf_langvec.texts.reserved import language_role

Tests = dict[str, tuple[Sample, bool]]  # by name: a sample, and whether it is of Bibles
NO_ENGLISH = "Declaration of Human Rights, no English"
TEST_BOOKS = {"Mark": "MRK", "Genesis": "GEN", "Psalms": "PSA"}
LONG_TIERS = [number for number, tier in enumerate(TIERS) if tier.is_bible and tier.verses >= RELIABLE_VERSES]


def build_english(data_dir: Path, cache: Path) -> EnglishData:
    if not (cache / FILE_NAME).exists():
        bible = read_bible(data_dir / "bible" / "corpus" / "eng-engwebp.txt.xz")
        treebank, wordnet = data_dir / "ud" / "en_ewt-ud-train.conllu.xz", data_dir / "wordnets/princeton-3.0.tar.xz"
        index_english(bible, train_tagger(treebank, wordnet, bible.verses.values())).save(cache)
    return load_english(cache)


def core_languages(corpus: Corpus) -> list[str]:
    """Those with a Bible, a vector of 2017 and URIEL data."""
    return sorted(set(corpus.samples[FULL].codes.tolist()) & set(corpus.pool) & set(load_released_vectors()[0]))


def _report(test: str, result: Validation, **more: object) -> None:
    print_json({"test": test, "texts": len(result.codes), "scores": result.scores(), **more})


def _unreserved(tested: Tested, name: str) -> Tested:
    """The news of the test languages sets no limit."""
    codes = [code for code in tested.sample.codes if name not in (SHORT_NEWS, NEWS) or language_role(code) != "test"]
    rows = np.isin(tested.sample.codes, codes)
    return Tested(tested.sample.where(rows), tested.kinds[rows], tested.result.among(codes))


def _closeness(model: Model, further: FurtherTexts, tested: Tested, name: str, tier: int) -> Closeness:
    sample, is_alone = tested.sample, name == NO_ENGLISH
    views = model.scalers[tier].views(sample.signals)
    shares = (1.0,) if is_alone else SPELLING_SHARES
    candidates = [
        NearestTexts.find(further.distances(views, model, share), sample.codes, model.codes, share) for share in shares
    ]
    limits = fit_closeness(candidates, np.arange(len(sample.codes)))[1]
    print_json({"kind": name, "nearest": closeness_scores(candidates, tested.result.folds) | limits._asdict()})
    return limits


def build_refinement(
    model: Model, further: FurtherTexts, corpus: Corpus, tests: Tests, results: dict[str, Validation], alone: Sample
) -> tuple[Refinement, dict[str, Validation]]:
    """The last stage, and `results` after it. `alone` is the Declaration with no English."""
    tested = {name: Tested.routed(sample, is_bible, results[name], model) for name, (sample, is_bible) in tests.items()}
    spelling_weights, spelt = fit_spelling(model, corpus, alone, results[DECLARATION])
    tested[NO_ENGLISH] = Tested(alone, np.full(len(alone.codes), SPELLING), spelt)
    kinds = [*(tier.name for tier in TIERS), NO_ENGLISH]
    refiner = Refiner([tested[name] for name in kinds])
    refined = {name: refiner.refined(one) for name, one in tested.items()}

    order_scores = []
    for name in kinds:
        codes = tested[name].sample.codes
        scores, errors = zip(*(refiner.order_scores(codes, refined[name][1][mode]) for mode in MODES), strict=True)
        order_scores.append(scores)
        baseline = refiner.order_scores(codes, neighbours_dominance(tested[name].result))[0][:, 0]
        rows = np.column_stack([scores[0][:, :2], baseline]).round(1).tolist()  # text alone, majority, 3 neighbours
        orders = dict(zip(SCORED_ORDERS, rows, strict=True))
        print_json({"kind": name, "dominant_orders": orders, "order_ece": round(errors[0], 4)})
    # Excerpts of Bibles stand in for sets of pairs elsewhere, but share far more words with the training texts.
    real_texts = [*kinds[: FULL + 1], DECLARATION, SHORT_NEWS, NEWS, NO_ENGLISH]
    tiers = [*range(len(TIERS)), SPELLING_TIER]
    closeness = [
        _closeness(model, further, _unreserved(tested[name], name), name, tier)
        for name, tier in zip(real_texts, tiers, strict=True)
    ]
    by_feature = np.array([[feature_scores(refined[name][0], mode) for mode in MODES] for name in kinds])
    refinement = Refinement(
        refiner.weights[NO_FOLD], spelling_weights, by_feature, np.array(order_scores), *np.array(closeness).T
    )
    return refinement, {name: result for name, (result, _) in refined.items()}


def report_results(refined: dict[str, Validation], core: list[str]) -> None:
    for tier in TIERS[: FULL + 1]:
        _report(tier.name, refined[tier.name].among(core))
    # The design was chosen by scores on the other half, and on the languages outside the core.
    untouched = [code for code in core if zlib.crc32(code.encode()) % 2]
    _report("Gospels and Acts, the half not used in development", refined[TIERS[FULL].name].among(untouched))
    for name in (name for name in refined if name not in [tier.name for tier in TIERS]):
        _report(name, refined[name], behind_neighbours=refined[name].behind_neighbours("language"))


def build(data_dir: Path, cache: Path, output: Path, seed: int) -> None:
    files = corpus_files(data_dir / "bible" / "corpus")
    data = build_english(data_dir, cache)
    # The small samples come first, so that a missing file is noticed before the slow part.
    others = {"Hindi and Chinese sentence pairs": (sentence_pair_sample(data_dir / "parallel", data, cache), False)}
    for name, book in TEST_BOOKS.items():
        others[f"{name}, four languages"] = book_sample(files, book, data, cache), True
    alone, corpus = untranslated_sample(data_dir, data, cache), build_corpus(data_dir, data, cache)
    others |= {name: (sample, False) for name, sample in corpus.tests.items()}
    core = core_languages(corpus)
    tests = {tier.name: (sample, tier.is_bible) for tier, sample in zip(TIERS, corpus.samples, strict=True)}
    results = cross_validate(corpus, tests | others, core, "language", seed)

    model = fit_model(corpus)[0]
    rows = np.array([model.codes.tolist().index(code) for code in corpus.further.codes], dtype=np.int32)
    further = FurtherTexts(rows, model.scalers[FULL].views(corpus.further.signals))
    refinement, refined = build_refinement(model, further, corpus, tests | others, results, alone)
    report_results(refined, core)
    headline = refined[TIERS[FULL].name].among(core).scores()
    with atomic_directory(output) as folder:
        for part in (data, model, further, refinement):
            part.save(folder)
        profile_card(len(model.codes), len(core), validation.FOLDS, seed, headline).write(folder)

    full = {"full": tests[TIERS[FULL].name]}
    by_family = cross_validate(corpus, full, core, "family", seed, ("text", "language"), LONG_TIERS)["full"]
    _report("Gospels and Acts, families held out, before the last stage", by_family.among(core))
