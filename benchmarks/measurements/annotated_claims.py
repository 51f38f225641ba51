"""Do the values that glosses and trees settle agree with WALS and Grambank, and the sketch's claims with URIEL?

The rules were written by reading the DEVELOPMENT languages. The trust in a count is fitted on their treebanks alone,
since the glossed corpora are not free for commercial use. One rule, on English words in a text, came from reading a
TEST language. Each text is read whole and as its first 50 sentences, with no language named. Every pair of a language
and a feature has the same weight, however many texts show it.

With --write, this rebuilds hf_langvec/profile/sketch/reliability.json.
"""

import argparse
import json
import logging
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hf_langvec import profile_database
from hf_langvec.databases.uriel import load_uriel
from hf_langvec.databases.wals_grambank import NO_ROW, TITLES, load_database
from hf_langvec.profile.databases.observed import annotated_shares
from hf_langvec.profile.profiler import predict
from hf_langvec.profile.sketch.annotation import RELIABILITY_FILE, reliability
from hf_langvec.profile.sources import link_annotated
from hf_langvec.texts.annotated import annotated_format, read_annotated

DEVELOPMENT = {
    "lez": ["glossed/lez.txt.xz"],
    "usp": ["glossed/usp.txt.xz"],
    "ddo": ["glossed/ddo.txt.xz"],
    "cmn": ["ud/zh_pud-ud-test.conllu.xz", "ud/zh_gsdsimp-ud-dev.conllu.xz"],
}
TEST = {
    "arp": ["glossed/arp.txt.xz"],
    "hin": ["ud/hi_pud-ud-test.conllu.xz", "ud/v1/hi-ud-test.conllu.xz"],
    "eng": ["ud/en_pud-ud-test.conllu.xz", "ud/en_ewt-ud-test.conllu.xz"],
}
EXCERPT = 50
TRUSTS = np.arange(1, 100) / 100


class Scored(NamedTuple):
    """One answer about a feature that is documented for the language."""

    language: str
    feature: str
    confidence: float
    is_right: bool
    is_guess_right: bool  # the same text with its annotation taken away
    is_majority_right: bool


def linked_texts(languages, data_dir):
    for language, names in languages.items():
        for name in names:
            whole = read_annotated(data_dir / name, annotated_format(data_dir / name))
            for sentences in (whole.sentences, whole.sentences[:EXCERPT]):
                yield language, link_annotated(replace(whole, sentences=sentences), name)


def documented_counts(language, profile, name):
    """Each feature that is both counted and documented, with its count, its value, and the shares of all its values."""
    database, counted = load_database(name), annotated_shares(profile)
    row = database.row_of(language)
    documented = {} if row == NO_ROW else database.documented_values(row)
    for feature, column in zip(database.features, database.values.T, strict=True):
        if feature.id in documented and feature.id in counted:
            shares = np.bincount(column[column >= 0], minlength=len(feature.labels)) / np.sum(column >= 0)
            yield (
                feature.id,
                counted[feature.id],
                documented[feature.id],
                dict(zip(feature.labels, shares, strict=True)),
            )


def score_values(language, profile, guess):
    """Of the values that are sure enough to be shown."""
    for name in TITLES:
        shown, guesses = profile_database(profile, name).sketch(), profile_database(guess, name).features
        for key, _, truth, shares in documented_counts(language, profile, name):
            if key in shown:
                answers = shown[key].cell.value, guesses[key].cell.value, max(shares, key=shares.get)
                yield Scored(language, key, shown[key].cell.probability, *(each == truth for each in answers))


def score_claims(language, profile, guess):
    uriel = load_uriel()
    labels = dict(zip(uriel.features, uriel.labels([language])[0], strict=True))
    shares = dict(zip(uriel.features, np.nanmean(uriel.labels(uriel.documented_codes()), axis=0), strict=True))
    for name, claim in profile.sketch().items():
        if claim.source == "annotated" and not np.isnan(labels[name]):
            answers = (True, guess.features[name].probability > 0.5, shares[name] > 0.5)
            yield Scored(language, name, claim.probability, *(answer == labels[name] for answer in answers))


def weights(rows):
    """Each row begins with a language and a feature."""
    texts = Counter(row[:2] for row in rows)
    return np.array([1 / texts[row[:2]] for row in rows])


def summary(rows):
    columns = np.array([(row.confidence, row.is_right, row.is_guess_right, row.is_majority_right) for row in rows])
    means = (100 * np.average(columns, axis=0, weights=weights(rows))).round(1).tolist()
    names = ("confidence", "accuracy", "guess_accuracy", "majority_accuracy")
    return {"features": round(weights(rows).sum()), **dict(zip(names, means, strict=True))}


def fitted_trust(profiles):
    """The weight that makes the documented values likeliest where nothing else is known, as in a text with no English.

    One case is imagined for the count and one against it, since the languages are few.
    """
    rows = [
        (language, key, counted.get(truth, 0), sum(counted.values()), shares[truth])
        for language, profile in profiles
        for name in TITLES
        for key, counted, truth, shares in documented_counts(language, profile, name)
    ]
    own, total, blind = np.array([row[2:] for row in rows]).T
    chances = TRUSTS[:, None] * own + (1 - TRUSTS[:, None] * total) * blind
    return float(TRUSTS[(np.log(chances) @ weights(rows) + np.log(TRUSTS * (1 - TRUSTS))).argmax()])


def save(**figures):
    RELIABILITY_FILE.write_text(json.dumps(reliability()._asdict() | figures, indent=2) + "\n", encoding="utf-8")
    reliability.cache_clear()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, default="../shared/data")
    parser.add_argument("--write", action="store_true", help="fit the trust again, and store it with the test's scores")
    parser.add_argument("--development-only", action="store_true")
    args = parser.parse_args()
    logging.disable(logging.WARNING)

    splits = {"development": DEVELOPMENT} | ({} if args.development_only else {"test": TEST})
    for split, languages in splits.items():
        texts = list(linked_texts(languages, args.data_dir))
        if args.write and languages is DEVELOPMENT:
            profiles = [(language, predict(text, None, "")) for language, text in texts if text.annotation.has_trees]
            save(trust=fitted_trust(profiles))
        values, claims = [], []
        for language, text in texts:
            profile, guess = (predict(each, None, "") for each in (text, replace(text, annotation=None, glossed=None)))
            values += score_values(language, profile, guess)
            claims += score_claims(language, profile, guess)
        groups = {"all": values}
        groups |= {language: [row for row in values if row.language == language] for language in languages}
        for name, rows in (groups | {"sketch": claims}).items():
            if rows:
                print(json.dumps({"split": split, "of": name, **summary(rows)}))
        wrong = {f"{row.language} {row.feature}" for row in values + claims if not row.is_right}
        print(json.dumps({"split": split, "wrong": sorted(wrong)}))
        if args.write and languages is TEST:
            save(**{name: summary(values)[name] for name in ("accuracy", "majority_accuracy")})


if __name__ == "__main__":
    main()
