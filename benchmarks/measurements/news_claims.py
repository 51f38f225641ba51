"""How true is the sketch of 1,000 sentences of news, in a language whose news and Bible the model has not read?

A claim is wrong if URIEL denies a feature that it implies. No language is named to the model.
"""

import argparse
import json
import logging
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from hf_langvec.databases.uriel import load_uriel
from hf_langvec.languages.twins import are_twins
from hf_langvec.profile.predictor.model import load_model
from hf_langvec.profile.profiler import predict
from hf_langvec.profile.sources import link_pairs
from hf_langvec.profile.storage import SHIPPED
from hf_langvec.texts.collections import first_texts
from hf_langvec.texts.reserved import ROLES, language_role


def judged(profile, code):
    """The profile with URIEL's values beside its own, as if its language had been named afterwards."""
    uriel = load_uriel()
    values = dict(zip(uriel.features, uriel.labels([code])[0].tolist(), strict=True))
    features = {
        name: replace(feature, documented=None if np.isnan(values[name]) else values[name])
        for name, feature in profile.features.items()
    }
    return replace(profile, features=features)


def count(profile, shares):
    counts = Counter(texts=1, looks_like_another=int(profile.in_training is not None))
    for name, feature in profile.features.items():
        if name.startswith("S_") and feature.documented is not None:
            counts["syntax_values"] += 1
            counts["syntax_right"] += (feature.probability > 0.5) == feature.documented
            counts["syntax_right_by_majority"] += bool((shares[name] > 0.5) == feature.documented)
    for claim in profile.claims:
        is_documented = any(profile.features[name].documented is not None for name in claim.implies)
        for kind in ["claims"] + ["claims_with_no_evidence"] * (not claim.evidence):
            counts.update({kind: 1, f"{kind}_documented": int(is_documented), f"{kind}_wrong": int(bool(claim.denied))})
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, default="../shared/data")
    parser.add_argument("--model", type=Path, default=SHIPPED, help="a folder from hf_langvec.rebuild.profile")
    parser.add_argument("--roles", nargs="+", choices=ROLES, default=["test"], help="of the languages to score")
    args = parser.parse_args()
    logging.disable(logging.WARNING)

    model, documented = load_model(args.model), set(load_uriel().documented_codes())
    texts = first_texts(args.data_dir, "ntrex")
    shares, total = dict(zip(load_uriel().features, model.shares, strict=True)), Counter()
    for code, text in sorted(texts.items()):
        is_read = code in model.codes or are_twins([code], model.codes.tolist()).any()
        if code in documented and language_role(code) in args.roles and not is_read:
            profile = judged(predict(link_pairs(text.read(), code), None, code, args.model), code)
            total.update(count(profile, shares))
            wrong = [claim.statement for claim in profile.claims if claim.denied]
            print(json.dumps({"language": code, "looks_like": profile.in_training, "wrong": wrong}))
    print(json.dumps(total))


if __name__ == "__main__":
    main()
