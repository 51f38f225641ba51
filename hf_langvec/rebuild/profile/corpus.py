"""Gather the texts that the model learns from, and put sentence pairs on the scale of Bibles."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from hf_langvec.databases.uriel import load_uriel
from hf_langvec.profile.english.data import EnglishData
from hf_langvec.profile.linking.linked_text import MAX_VERSES
from hf_langvec.profile.predictor.kernels import Scaler
from hf_langvec.profile.predictor.model import FULL, TIERS
from hf_langvec.rebuild.profile.fitting import Corpus, Sample
from hf_langvec.rebuild.profile.other_texts import collection_sample
from hf_langvec.rebuild.profile.samples import corpus_files, measure_corpus
from hf_langvec.texts.reserved import language_role

DECLARATION, NEWS, SHORT_NEWS, EVERYDAY = "Declaration of Human Rights", "news", "200 sentences of news", "Tatoeba"
SHORT_NEWS_LINES = 200
MIN_EVIDENCE = 400  # a text with fewer linked words is too noisy to learn from


def _changed(sample: Sample, change: Callable[[str, np.ndarray], np.ndarray]) -> Sample:
    blocks = {name: change(name, block) for name, block in sample.signals.blocks.items()}
    return Sample(sample.codes, replace(sample.signals, blocks=blocks))


def in_style_of(pairs: Sample, excerpts: Sample) -> Sample:
    """Bible excerpts, moved by the mean difference to `pairs` in the languages that have both.

    The pairs' own mean would not do as a scale, since their languages are mostly those of Europe and Asia.
    """
    both, row_of = np.isin(pairs.codes, excerpts.codes), {code: row for row, code in enumerate(excerpts.codes)}
    own, rows = pairs.signals.rows(both).blocks, [row_of[code] for code in pairs.codes[both]]
    return _changed(excerpts, lambda name, block: block + (own[name] - block[rows]).mean(axis=0))


def rescaled(sample: Sample, yardstick: Sample, target: Sample) -> Sample:
    """Signals that lie as far from the mean of `target` as they did from that of `yardstick`, in its spreads."""
    views, scaler = Scaler.fit(yardstick.signals).views(sample.signals), Scaler.fit(target.signals)
    return _changed(sample, lambda name, _: scaler.means[name] + scaler.spreads[name] * views[name])


def build_corpus(data_dir: Path, data: EnglishData, cache: Path) -> Corpus:
    """Every Bible gives its Gospels and Acts, and those in languages that URIEL documents give excerpts too."""
    # The small samples come first, so that a missing file is noticed before the slow part.
    tests = {
        DECLARATION: collection_sample(data_dir, "udhr", data, cache),
        NEWS: collection_sample(data_dir, "ntrex", data, cache),
        SHORT_NEWS: collection_sample(data_dir, "ntrex", data, cache, SHORT_NEWS_LINES),
        EVERYDAY: collection_sample(data_dir, "tatoeba", data, cache),
    }
    news, short_news, everyday = (
        sample.where((np.vectorize(language_role)(sample.codes) != "test") & (sample.signals.evidence >= MIN_EVIDENCE))
        for sample in (tests[NEWS], tests[SHORT_NEWS], tests[EVERYDAY])
    )
    files, documented = corpus_files(data_dir / "bible" / "corpus"), set(load_uriel().documented_codes())
    labelled = {code: path for code, path in files.items() if code in documented}
    sizes = tuple(tier.verses for tier in TIERS[:FULL])
    bibles = [Sample(np.array(list(labelled)), signals) for signals in measure_corpus(labelled, sizes, data, cache)]
    bibles.append(Sample(np.array(list(files)), measure_corpus(files, (MAX_VERSES,), data, cache)[0]))

    excerpts = [bibles[sizes.index(tier.verses)] for tier in TIERS[FULL + 1 :]]
    few, hundreds, thousands = map(in_style_of, (tests[DECLARATION], short_news + everyday, news), excerpts)
    of_news = rescaled(news, thousands, bibles[FULL])
    of_everyday = rescaled(everyday, in_style_of(everyday, excerpts[1]), bibles[FULL])
    texts = bibles[FULL] + of_news + of_everyday
    is_first = np.isin(np.arange(len(texts.codes)), np.unique(texts.codes, return_index=True)[1])
    # Few languages have long sets of pairs, so excerpts stand in for the others.
    longer = [
        sample + stand_ins.without(sample.codes.tolist())
        for sample, stand_ins in ((short_news + everyday, hundreds), (news, thousands))
    ]
    samples, yardsticks = [*bibles, tests[DECLARATION], *longer], [*bibles, few, hundreds, thousands]
    return Corpus(texts.where(is_first), texts.where(~is_first), samples, yardsticks, tests)
